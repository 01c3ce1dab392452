/** Naming the parts of an audit in an edit. Each address also says what the reviewer saw there. */
import type { EvidencePlace } from '$bindings/EvidencePlace';
import type { EvidenceRef } from '$bindings/EvidenceRef';
import type { Holder } from '$bindings/Holder';
import type { ItemIds } from '$bindings/ItemIds';
import type { ItemList } from '$bindings/ItemList';
import type { ItemRef } from '$bindings/ItemRef';
import type { ProjectKind } from '$bindings/ProjectKind';
import type { Sheet } from '$bindings/Sheet';
import type { ShownPin } from '$bindings/ShownPin';
import type { TextField } from '$bindings/TextField';
import { criterionOf, evidenceAt, itemAt, mechanismOf, ratingOf, type Card } from '../card';

/** The parts of an audit that an edit changes at once, before the core has answered. */
export interface Draft {
  sheet: Sheet & { card: Card };
  ids: ItemIds;
  projectKind: ProjectKind | null;
  pins: ShownPin[];
  readFiles: string[];
  /** The reviewer's own note on each claim that can be judged. */
  notes: Record<string, string>;
  /** By their keys. */
  dismissedLeads: string[];
}

const MAIN_TEXT: Partial<Record<ItemList, string>> = {
  gaps: 'summary',
  steps: 'setup',
  fixes: 'summary',
  log: 'reason',
  private: 'text',
};

export function itemsOf({ card, private: notes }: Sheet, list: ItemList): unknown[] {
  const { steps = [], approving = [], handling = [] } = card.safe_setup ?? {};
  const { critical_findings: gaps, fixes, reaudit_log: log, limitations } = card;
  return { gaps, steps, fixes, log, limitations, approving, handling, private: notes }[list];
}

export function itemRef(draft: Draft, list: ItemList, index: number): ItemRef {
  const item = { list, index, key: '' };
  if (list === 'gaps' || list === 'steps') return { ...item, key: draft.ids[list][index] ?? '' };
  return { ...item, key: readText(draft, { of: 'item', item, key: null }) };
}

export function holderOf({ ids }: Draft, place: EvidencePlace): Holder {
  if (place.at !== 'gap' && place.at !== 'setup') return { place, id: null };
  return { place, id: ids[place.at === 'gap' ? 'gaps' : 'steps'][place.index ?? -1] ?? null };
}

export function evidenceRef(draft: Draft, place: EvidencePlace, index: number): EvidenceRef {
  return { holder: holderOf(draft, place), index, evidence: itemAt(evidenceAt(draft.sheet.card, place), index) };
}

/** The object that holds a field, and the field's key in it. */
function slotOf({ sheet, notes, pins }: Draft, field: TextField): [holder: unknown, key: string | number] {
  const { card } = sheet;
  switch (field.of) {
    case 'card':
      return [card, field.key];
    case 'rule_of_two':
      return [card.rule_of_two, field.key];
    case 'criterion':
      return [criterionOf(card, field.criterion), field.key];
    case 'opt_in_label':
      return [criterionOf(card, field.criterion).alt, 'label'];
    case 'rating':
      return [ratingOf(card, field.at), field.key];
    case 'cap_reason':
      return [mechanismOf(card, field).caps.find(({ id }) => id === field.cap), 'reason'];
    case 'setup_intro':
      return [card.safe_setup, 'intro'];
    case 'evidence':
      return [evidenceAt(card, field.at.holder.place)?.[field.at.index], field.key];
    case 'pin_note':
      return [pins.find(({ id }) => id === field.pin)?.evidence, 'note'];
    case 'verdict_note':
      return [notes, field.claim];
    case 'item': {
      const { list, index } = field.item;
      const key = field.key ?? MAIN_TEXT[list];
      return key ? [itemsOf(sheet, list)[index], key] : [itemsOf(sheet, list), index];
    }
  }
}

export function readText(draft: Draft, field: TextField): string {
  const [holder, key] = slotOf(draft, field);
  const text: unknown = holder ? Reflect.get(holder, key) : '';
  return typeof text === 'string' ? text : '';
}

export function writeText(draft: Draft, field: TextField, text: string): void {
  const [holder, key] = slotOf(draft, field);
  if (holder) Reflect.set(holder, key, text);
}

/** The same for as long as one field is meant, whatever is typed into it. */
export function fieldName(field: TextField): string {
  if (field.of === 'item') return JSON.stringify([field.item.list, field.item.index, field.key]);
  if (field.of === 'evidence') return JSON.stringify([field.at.holder, field.at.index, field.key]);
  return JSON.stringify(field);
}

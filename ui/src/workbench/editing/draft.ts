/**
 * Showing edits before the core has answered, so that a key takes effect in the next frame.
 * It keeps no rule: the core's answer replaces all of this, and an edit that is not listed here simply waits for it.
 */
import type { AuditView } from '$bindings/AuditView';
import type { Edit } from '$bindings/Edit';
import type { ItemRef } from '$bindings/ItemRef';
import type { NewItem } from '$bindings/NewItem';
import { moveItem } from '../../shared/rows';
import { blankMechanism, capPlace, criterionOf, evidenceAt, mechanismOf, ratingOf } from '../card';
import { itemsOf, writeText, type Draft } from './address';

export function draftOf(view: AuditView, edits: Edit[]): Draft {
  const stored: Draft = {
    sheet: { ...view.sheet, card: { ...view.sheet.card, cap_evidence: view.cap_evidence } },
    ids: view.item_ids,
    projectKind: view.project_kind,
    pins: view.pins,
    readFiles: view.read_files,
    notes: Object.fromEntries([...view.claims, ...view.once_judged].map(({ id, note }) => [id, note])),
    dismissedLeads: view.scans.dismissed,
  };
  if (!edits.length) return stored;
  const draft = structuredClone(stored);
  for (const edit of edits) {
    if (view.job === 'score' || !mayNeedReason(edit)) show(draft, structuredClone(edit));
  }
  return draft;
}

function mayNeedReason(edit: Edit): boolean {
  return ['level', 'cap', 'absence'].includes(edit.kind) || (edit.kind === 'opt_in' && !edit.present);
}

function show(draft: Draft, edit: Edit): unknown {
  const { sheet } = draft;
  const { card } = sheet;
  switch (edit.kind) {
    case 'text':
      // A cap that applies by itself is not in the card until it has a reason of the reviewer's.
      if (edit.field.of === 'cap_reason') setCap(draft, { ...edit.field, set: true });
      return writeText(draft, edit.field, edit.after);
    case 'level':
      return (ratingOf(card, edit.at).level = edit.level);
    case 'status':
      return (ratingOf(card, edit.at).status = edit.status);
    case 'withheld':
      return (ratingOf(card, edit.at).withheld = edit.withheld);
    case 'cap':
      return setCap(draft, edit);
    case 'absence':
      return (criterionOf(card, edit.criterion).structural_absence = edit.absent);
    case 'opt_in':
      return (criterionOf(card, edit.criterion).alt = edit.present ? blankMechanism() : null);
    case 'dismiss_leads':
      return (draft.dismissedLeads = edit.dismissed
        ? [...draft.dismissedLeads, ...edit.leads]
        : draft.dismissedLeads.filter((key) => !edit.leads.includes(key)));
    case 'category':
      return (card.category = edit.category);
    case 'surface':
      return (card.capability_profile[edit.term] = edit.answer);
    case 'same_session':
      return (card.rule_of_two.same_session = edit.answer);
    case 'safe_setup':
      return (card.safe_setup = edit.present ? { intro: '', steps: [], approving: [], handling: [] } : null);
    case 'project_kind':
      sheet.tool_server = edit.project === 'tool_server';
      return (draft.projectKind = edit.project);
    case 'unpin':
      return (draft.pins = draft.pins.filter(({ id }) => id !== edit.pin));
    case 'mark_read':
      draft.readFiles = draft.readFiles.filter((file) => file !== edit.file);
      return edit.read && draft.readFiles.push(edit.file);
    case 'add_item':
      return addItem(draft, edit.item);
    case 'move_item':
      return listsOf(draft, edit.item).forEach((list) => moveItem(list, edit.item.index, edit.by));
    case 'remove_item':
      return listsOf(draft, edit.item).forEach((list) => list.splice(edit.item.index, 1));
    case 'classify_gap':
      return assign(draft, edit.item, { criterion: edit.criterion, owasp: edit.owasp });
    case 'classify_step':
      return assign(draft, edit.item, { criterion: edit.criterion, source: edit.source });
    case 'aim_item': {
      const { criterion, parameter, from_level, to_level } = edit;
      return assign(draft, edit.item, { criterion, parameter, from_level, to_level });
    }
    case 'move_evidence':
      return moveItem(evidenceAt(card, edit.at.holder.place) ?? [], edit.at.index, edit.by);
    case 'remove_evidence':
      return evidenceAt(card, edit.at.holder.place)?.splice(edit.at.index, 1);
    case 'dismiss_suggestion':
      return sheet.dismissed.push({ criterion: edit.criterion, file: edit.file, line: edit.line });
    default:
      return undefined;
  }
}

function setCap({ sheet }: Draft, edit: Omit<Extract<Edit, { kind: 'cap' }>, 'kind'>): void {
  const mechanism = mechanismOf(sheet.card, edit);
  const others = mechanism.caps.filter(({ id }) => id !== edit.cap);
  const { criterion, cap } = edit;
  if (edit.set && !evidenceAt(sheet.card, capPlace(edit, cap))) {
    sheet.card.cap_evidence?.push({ criterion, mechanism: edit.mechanism, cap, evidence: [] });
  }
  if (!edit.set) mechanism.caps = others;
  else if (others.length === mechanism.caps.length) mechanism.caps.push({ id: edit.cap, reason: '' });
}

function addItem({ sheet, ids }: Draft, item: NewItem): unknown {
  const items = itemsOf(sheet, item.list);
  if ('id' in item) ids[item.list].push(item.id);
  switch (item.list) {
    case 'gaps':
      return items.push(item.gap);
    case 'steps':
      return items.push(item.step);
    case 'fixes':
      return items.push(item.fix);
    case 'log':
      return items.push(item.entry);
    case 'private':
      return sheet.private.push({ place: item.near.place, also: [], text: '', evidence: [] });
    default:
      return items.push('');
  }
}

/** A list, and the list of its ids if it has one. */
function listsOf({ sheet, ids }: Draft, { list }: ItemRef): unknown[][] {
  return list === 'gaps' || list === 'steps' ? [itemsOf(sheet, list), ids[list]] : [itemsOf(sheet, list)];
}

function assign({ sheet }: Draft, { list, index }: ItemRef, part: object): void {
  Object.assign(itemsOf(sheet, list)[index] ?? {}, part);
}

/** The edits of the report's lists that both a button and a command make. A new item is opened for typing. */
import type { CriticalFinding } from '$bindings/CriticalFinding';
import type { Fix } from '$bindings/Fix';
import type { SetupStep } from '$bindings/SetupStep';
import { criterionOf, LEVELS, ratingOf } from '../card';
import { itemRef, itemsOf } from '../editing/address';
import type { Parts } from '../state/parts';

type Editing = Pick<Parts, 'app' | 'audit' | 'layout' | 'cursor'>;

/** The list of each section whose items have a frame. */
export const LISTS = { gap: 'gaps', fix: 'fixes', setup: 'steps', log: 'log' } as const;
export type ItemSection = keyof typeof LISTS;
export type TextListName = 'limitations' | 'approving' | 'handling';

export function addGap({ audit, cursor }: Pick<Parts, 'audit' | 'cursor'>, proposed?: CriticalFinding): Promise<void> {
  const gap = proposed ?? {
    summary: '',
    criterion: cursor.spec.id,
    owasp: cursor.spec.owasp.slice(0, 1),
    evidence: [],
  };
  void audit.edit({ kind: 'add_item', item: { list: 'gaps', id: crypto.randomUUID(), gap } });
  return cursor.write({ at: 'gap', index: audit.card.critical_findings.length - 1 });
}

/** An improvement of a rating starts at its level, aims one higher, and follows its criterion's playbook. */
export function aimedAt(
  { app, audit }: Pick<Parts, 'app' | 'audit'>,
  { criterion, parameter }: Pick<Fix, 'criterion' | 'parameter'>,
): Omit<Fix, 'summary'> {
  const counted = audit.view.scores.criteria.find(({ id }) => id === criterion)?.counted ?? 'default';
  const from_level = criterionOf(audit.card, criterion)[counted]?.ratings[parameter].level ?? 'L0';
  const playbook = `Playbook ${app.rubric.criteria.find(({ id }) => id === criterion)?.playbook}`;
  return { criterion, parameter, from_level, to_level: LEVELS[LEVELS.indexOf(from_level) + 1] ?? 'L4', playbook };
}

export function addFix({ app, audit, cursor }: Omit<Editing, 'layout'>, proposed?: Fix): Promise<void> {
  const fix = proposed ?? { summary: '', ...aimedAt({ app, audit }, cursor.at) };
  void audit.edit({ kind: 'add_item', item: { list: 'fixes', fix } });
  return cursor.write({ at: 'fix', index: audit.card.fixes.length - 1 });
}

export function addSetup({ audit, cursor }: Editing): Promise<void> {
  void audit.edit({ kind: 'safe_setup', present: true });
  return cursor.write({ at: 'setup', index: null });
}

export function addSetupStep({ audit, cursor }: Editing): Promise<void> {
  const criterion = cursor.spec.id;
  const step: SetupStep = { setup: '', how: '', gives_you: '', criterion, source: 'opt_in', evidence: [] };
  void audit.edit({ kind: 'add_item', item: { list: 'steps', id: crypto.randomUUID(), step } });
  return cursor.write({ at: 'setup', index: itemsOf(audit.sheet, 'steps').length - 1 });
}

export function addLogEntry({ audit, cursor }: Editing): Promise<void> {
  const { criterion, parameter } = cursor.at;
  const level = ratingOf(audit.card, cursor.at).level ?? 'L0';
  const entry = { criterion, parameter, from_level: level, to_level: level, reason: '' };
  void audit.edit({ kind: 'add_item', item: { list: 'log', entry } });
  return cursor.write({ at: 'log', index: audit.card.reaudit_log.length - 1 });
}

export function addText({ audit, layout, cursor }: Omit<Editing, 'app'>, list: TextListName): Promise<void> {
  void audit.edit({ kind: 'add_item', item: { list } });
  cursor.section = { name: list === 'limitations' ? 'limitations' : 'setup', index: null };
  layout.showSide('report');
  return layout.focus(`#${list}-${itemsOf(audit.sheet, list).length - 1}`);
}

export function moveItem(
  { audit, cursor }: Pick<Parts, 'audit' | 'cursor'>,
  section: ItemSection,
  index: number,
  by: number,
): void {
  void audit.edit({ kind: 'move_item', item: itemRef(audit.draft, LISTS[section], index), by });
  cursor.section = { name: section, index: index + by };
}

export function removeItem(
  { audit, cursor }: Pick<Parts, 'audit' | 'cursor'>,
  section: ItemSection,
  index: number,
): void {
  void audit.edit({ kind: 'remove_item', item: itemRef(audit.draft, LISTS[section], index) });
  cursor.section = { name: section, index: null };
}

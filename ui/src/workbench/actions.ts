/** The edits that more than one control or key can make. Their rules are in the core. */
import type { CitationRepair } from '$bindings/CitationRepair';
import type { EvidenceRef } from '$bindings/EvidenceRef';
import type { Level } from '$bindings/Level';
import type { Lines } from '$bindings/Lines';
import type { NewEvidence } from '$bindings/NewEvidence';
import type { Place } from '$bindings/Place';
import { location } from '../shared/text';
import { say } from '../shared/toasts.svelte';
import type { OpenAudit } from './audit.svelte';
import { isLevelHidden } from './blind';
import { placeName, ratingOf } from './card';
import { evidenceRef, holderOf, itemRef } from './editing/address';
import type { Parts } from './state/parts';

type Editing = Pick<Parts, 'audit' | 'layout' | 'cursor'>;

/** While blind mode hides the card's level, the reviewer is choosing their own. */
export function setLevel({ audit, layout, cursor }: Editing, level: Level | null): Promise<boolean> {
  const { at } = cursor;
  if (layout.side === 'report') layout.showSide('rating');
  if (level && isLevelHidden(audit.view, at)) return audit.edit({ kind: 'blind_level', at, level });
  return audit.edit({ kind: 'level', at, level, before: ratingOf(audit.card, at).level });
}

export async function makePrivate({ audit, layout }: Pick<Parts, 'audit' | 'layout'>, at: EvidenceRef): Promise<void> {
  if (!(await audit.edit({ kind: 'make_private', at }))) return;
  say('It is out of every list that cited it. Your wording stays public.', {
    label: 'Show',
    run: () => layout.showSide('private'),
  });
}

export function addOptIn({ audit, layout, cursor }: Editing): Promise<void> {
  void audit.edit({ kind: 'opt_in', criterion: cursor.at.criterion, present: true });
  cursor.rate({ mechanism: 'alt', parameter: 'S' });
  layout.showSide('rating');
  return layout.focus('#opt-in-label');
}

export function switchCap({ audit, layout, cursor }: Editing, cap: string, set: boolean): void {
  const { criterion, mechanism } = cursor.at;
  void audit.edit({ kind: 'cap', criterion, mechanism, cap, set });
  if (!layout.hasQueue) void layout.focus(`[data-cap="${cap}"] textarea`);
}

export async function addEvidence(
  { audit, cursor }: Pick<Parts, 'audit' | 'cursor'>,
  evidence: NewEvidence,
  place: Place | 'private' = cursor.destination,
): Promise<void> {
  if (place !== 'private')
    return void (await audit.edit({ kind: 'add_evidence', evidence, to: holderOf(audit.draft, place) }));
  const index = cursor.privateNote ?? -1;
  const note = audit.sheet.private[index] ? itemRef(audit.draft, 'private', index) : null;
  const isAdded = await audit.edit({
    kind: 'add_privately',
    evidence,
    note,
    near: holderOf(audit.draft, cursor.target),
  });
  if (isAdded && !note) cursor.privateNote = audit.sheet.private.length - 1;
}

export function cite(parts: Pick<Parts, 'audit' | 'cursor'>, file: string, lines: Lines): Promise<void> {
  return addEvidence(parts, { from: 'lines', file, lines });
}

/** Cites one piece of a proposal's evidence, with its quote and note. */
export async function citeProposed(
  { audit, cursor }: Pick<Parts, 'audit' | 'cursor'>,
  proposal: number,
  index: number,
): Promise<void> {
  await audit.edit({ kind: 'cite_proposed', proposal, index, to: holderOf(audit.draft, cursor.target) });
}

export function addPrivateNote({ audit, layout, cursor }: Editing): Promise<void> {
  void audit.edit({ kind: 'add_item', item: { list: 'private', near: holderOf(audit.draft, cursor.target) } });
  layout.showSide('private');
  return layout.focus(`#private-${audit.sheet.private.length - 1}`);
}

export async function repoint(
  { audit, reader }: Pick<Parts, 'audit' | 'reader'>,
  at: EvidenceRef,
  file: string,
  lines: Lines,
): Promise<void> {
  if (!(await audit.edit({ kind: 'repoint', at, file, lines }))) return;
  reader.open(file, lines);
  say(`${placeName(at.holder.place)} now cites ${location(file, lines)}`);
}

/** Takes a repair that the checks offered, if it still applies after the latest edits. */
export async function takeRepair(
  { audit, checks, reader }: Pick<Parts, 'audit' | 'checks' | 'reader'>,
  offered: CitationRepair,
): Promise<void> {
  const repair = await checks.currentRepair(offered);
  if (!repair) return say('The evidence has changed, and that repair no longer applies.');
  await repoint({ audit, reader }, evidenceRef(audit.draft, repair.place, repair.evidence), repair.file, repair.lines);
}

/** Runs a recorded search again, and puts its true count in the card. */
export async function recount(audit: OpenAudit, place: Place, index: number): Promise<void> {
  if (await audit.edit({ kind: 'recount', at: evidenceRef(audit.draft, place, index) }))
    say('The search now has its true count. Check that its note still holds.');
}

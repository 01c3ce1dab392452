/** The edits that more than one control or key can make. */
import { api } from '../api';
import type { CitationRepair } from '$bindings/CitationRepair';
import type { Criterion } from '$bindings/Criterion';
import type { Evidence } from '$bindings/Evidence';
import type { Level } from '$bindings/Level';
import type { Lines } from '$bindings/Lines';
import type { Mechanism } from '$bindings/Mechanism';
import type { Place } from '$bindings/Place';
import type { Rating } from '$bindings/Rating';
import { location } from '../shared/text';
import { say } from '../shared/toasts.svelte';
import type { OpenAudit } from './audit.svelte';
import { isLevelHidden } from './blind';
import { blankMechanism, criterionOf, evidenceAt, evidenceName, mechanismOf, placeName, ratingOf } from './card';
import { addPrivately } from './privacy';
import type { Parts } from './state/parts';

export function editRating(
  { audit, cursor }: Pick<Parts, 'audit' | 'cursor'>,
  verb: string,
  change: (rating: Rating) => void,
): void {
  const { at } = cursor;
  audit.edit(`${verb} ${placeName({ at: 'rating', ...at })}`, ({ card }) => change(ratingOf(card, at)));
}

/** In a verification or a re-audit, a change of level needs a reason for the log. */
export async function setLevel(
  { audit, layout, cursor }: Pick<Parts, 'audit' | 'layout' | 'cursor'>,
  level: Level | null,
): Promise<void> {
  const { at } = cursor;
  if (criterionOf(audit.card, at.criterion).structural_absence)
    return say(`${at.criterion} is marked structurally absent.`);
  if (layout.side === 'report') layout.showSide('rating');
  if (level && isLevelHidden(audit.view, at)) return void (await audit.run((id) => api.chooseBlind(id, at, level)));

  const before = ratingOf(audit.card, at).level;
  if (before === level) return;
  if (layout.hasQueue && !level)
    return say('Choose another level instead, so that the change has a reason in the log.');
  if (!layout.hasQueue || !before || !level) {
    return editRating({ audit, cursor }, level ? `Set ${level} on` : 'Clear', (rating) => (rating.level = level));
  }
  layout.dialog = {
    kind: 'reason',
    title: `Change ${placeName({ at: 'rating', ...at })} from ${before} to ${level}`,
    apply: (reason) => audit.run((id) => api.changeLevel(id, at, level, reason)),
  };
}

/** A change to a whole criterion. In a verification or a re-audit it needs a reason, which is logged under S. */
export function editCriterion(
  { audit, layout, cursor }: Pick<Parts, 'audit' | 'layout' | 'cursor'>,
  title: string,
  change: (criterion: Criterion) => void,
): void {
  const { criterion: id } = cursor.at;
  const strength = (it: Criterion): Level => (it.structural_absence ? 'SA' : (it.default.ratings.S.level ?? 'L0'));
  const apply = (reason?: string): void =>
    audit.edit(title, ({ card }) => {
      const criterion = criterionOf(card, id);
      const from_level = strength(criterion);
      change(criterion);
      if (reason)
        card.reaudit_log.push({
          criterion: id,
          parameter: 'S',
          from_level,
          to_level: strength(criterion),
          reason: `${title}: ${reason}`,
        });
    });
  if (layout.hasQueue) layout.dialog = { kind: 'reason', title, apply: async (reason) => apply(reason) };
  else apply();
}

export function addOptIn({ audit, layout, cursor }: Pick<Parts, 'audit' | 'layout' | 'cursor'>): Promise<void> {
  const { criterion } = cursor.at;
  audit.edit(
    `Add an opt-in mechanism to ${criterion}`,
    ({ card }) => (criterionOf(card, criterion).alt = blankMechanism()),
  );
  cursor.rate({ mechanism: 'alt', parameter: 'S' });
  layout.showSide('rating');
  return layout.focus('#opt-in-label');
}

/** With no reason, the cap is taken off. */
export function setCapReason(mechanism: Mechanism, id: string, reason: string | null): void {
  const cap = mechanism.caps.find((other) => other.id === id);
  if (reason === null) mechanism.caps = mechanism.caps.filter((other) => other !== cap);
  else if (cap) cap.reason = reason;
  else mechanism.caps.push({ id, reason });
}

export function switchCap(
  { audit, layout, cursor }: Pick<Parts, 'audit' | 'layout' | 'cursor'>,
  cap: string,
  set: boolean,
): void {
  const { at } = cursor;
  const title = `${set ? 'Set' : 'Lift'} cap ${cap} on ${at.criterion}`;
  if (layout.hasQueue) {
    layout.dialog = {
      kind: 'reason',
      title,
      apply: (reason) => audit.run((id) => api.changeCap(id, at, cap, set, reason)),
    };
    return;
  }
  audit.edit(title, ({ card }) => setCapReason(mechanismOf(card, at), cap, set ? '' : null));
  void layout.focus(`[data-cap="${cap}"] textarea`);
}

export function addEvidence(
  { audit, cursor }: Pick<Parts, 'audit' | 'cursor'>,
  evidence: Evidence,
  place: Place | 'private' = cursor.destination,
): void {
  if (place === 'private') return addPrivately({ audit, cursor }, evidence);
  const [name, where] = [evidenceName(evidence), placeName(place)];
  if (evidenceAt(audit.card, place)?.some((other) => evidenceName(other) === name)) {
    return say(`${where} already has ${name}`);
  }
  audit.edit(`Add evidence to ${where}`, ({ card }) => evidenceAt(card, place)?.push(structuredClone(evidence)));
  say(`${where}: ${evidence.kind === 'citation' ? 'cited' : 'recorded'} ${name}`);
}

export async function applyRepair(
  { audit, reader }: Pick<Parts, 'audit' | 'reader'>,
  { place, evidence, file, lines }: CitationRepair,
): Promise<void> {
  await audit.run((id) => api.repairCitation(id, place, evidence, file, lines));
  reader.open(file, lines);
  say(`${placeName(place)} now cites ${location(file, lines)}`);
}

/** Takes a repair that the checks offered, if it still applies after the latest edits. */
export async function takeRepair(
  { audit, checks, reader }: Pick<Parts, 'audit' | 'checks' | 'reader'>,
  offered: CitationRepair,
): Promise<void> {
  const repair = await checks.currentRepair(offered);
  if (repair) await applyRepair({ audit, reader }, repair);
  else say('The evidence has changed, and that repair no longer applies.');
}

/** Runs a recorded search again, and puts its true count in the card. */
export async function recount(audit: OpenAudit, place: Place, index: number): Promise<void> {
  await audit.run((id) => api.recountSearch(id, place, index));
  say('The search now has its true count. Check that its note still holds.');
}

export async function cite(
  { audit, cursor }: Pick<Parts, 'audit' | 'cursor'>,
  file: string,
  lines: Lines,
): Promise<void> {
  const place = cursor.destination;
  addEvidence({ audit, cursor }, await api.cite(audit.id, file, lines), place);
}

export async function copyLink({ audit, reader }: Pick<Parts, 'audit' | 'reader'>): Promise<void> {
  const { spot, selection } = reader;
  if (!spot || !selection) return;
  await api.copy(await audit.run((id) => api.permalink(id, spot.path, selection)));
  say('The link is on the clipboard.');
}

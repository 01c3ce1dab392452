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
import type { PrecedentVisit } from '../shared/app.svelte';
import { location } from '../shared/text';
import { complain, say } from '../shared/toasts.svelte';
import type { Bench } from './bench.svelte';
import {
  blankMechanism,
  criterionOf,
  evidenceAt,
  evidenceName,
  mechanismOf,
  placeName,
  ratingOf,
  ratingsOf,
} from './card';
import { addPrivately } from './privacy';

export function editRating(bench: Bench, verb: string, change: (rating: Rating) => void): void {
  const { at } = bench;
  bench.audit.edit(`${verb} ${placeName({ at: 'rating', ...at })}`, ({ card }) => change(ratingOf(card, at)));
}

/** In a verification or a re-audit, a change of level needs a reason for the log. */
export async function setLevel(bench: Bench, level: Level | null): Promise<void> {
  const { at, audit } = bench;
  if (criterionOf(audit.card, at.criterion).structural_absence)
    return say(`${at.criterion} is marked structurally absent.`);
  if (bench.side === 'report') bench.showSide('rating');
  // A step about a cap, a gap or a search shows no ladder, so a digit must not change a rating unseen.
  if (bench.side === 'step' && !bench.queue?.showsLadder) return bench.showSide('rating');
  if (level && bench.isHidden(at)) return void (await audit.run((id) => api.chooseBlind(id, at, level)));

  const before = ratingOf(audit.card, at).level;
  if (before === level) return;
  if (bench.queue && !level) return say('Choose another level instead, so that the change has a reason in the log.');
  if (!bench.queue || !before || !level) {
    return editRating(bench, level ? `Set ${level} on` : 'Clear', (rating) => (rating.level = level));
  }
  bench.dialog = {
    kind: 'reason',
    title: `Change ${placeName({ at: 'rating', ...at })} from ${before} to ${level}`,
    apply: (reason) => audit.run((id) => api.changeLevel(id, at, level, reason)),
  };
}

/** A change to a whole criterion. In a verification or a re-audit it needs a reason, which is logged under S. */
export function editCriterion(bench: Bench, title: string, change: (criterion: Criterion) => void): void {
  const { criterion: id } = bench.at;
  const strength = (it: Criterion): Level => (it.structural_absence ? 'SA' : (it.default.ratings.S.level ?? 'L0'));
  const apply = (reason?: string): void =>
    bench.audit.edit(title, ({ card }) => {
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
  if (bench.queue) bench.dialog = { kind: 'reason', title, apply: async (reason) => apply(reason) };
  else apply();
}

export function addOptIn(bench: Bench): Promise<void> {
  const { criterion } = bench.at;
  bench.audit.edit(
    `Add an opt-in mechanism to ${criterion}`,
    ({ card }) => (criterionOf(card, criterion).alt = blankMechanism()),
  );
  bench.rate({ mechanism: 'alt', parameter: 'S' });
  bench.showSide('rating');
  return bench.focus('#opt-in-label');
}

/** With no reason, the cap is taken off. */
export function setCapReason(mechanism: Mechanism, id: string, reason: string | null): void {
  const cap = mechanism.caps.find((other) => other.id === id);
  if (reason === null) mechanism.caps = mechanism.caps.filter((other) => other !== cap);
  else if (cap) cap.reason = reason;
  else mechanism.caps.push({ id, reason });
}

export function switchCap(bench: Bench, cap: string, set: boolean): void {
  const { at, audit } = bench;
  const title = `${set ? 'Set' : 'Lift'} cap ${cap} on ${at.criterion}`;
  if (bench.queue) {
    bench.dialog = {
      kind: 'reason',
      title,
      apply: (reason) => audit.run((id) => api.changeCap(id, at, cap, set, reason)),
    };
    return;
  }
  audit.edit(title, ({ card }) => setCapReason(mechanismOf(card, at), cap, set ? '' : null));
  void bench.focus(`[data-cap="${cap}"] textarea`);
}

export function addEvidence(bench: Bench, evidence: Evidence, place: Place | 'private' = bench.destination): void {
  if (place === 'private') return addPrivately(bench, evidence);
  const [name, where] = [evidenceName(evidence), placeName(place)];
  if (evidenceAt(bench.audit.card, place)?.some((other) => evidenceName(other) === name)) {
    return say(`${where} already has ${name}`);
  }
  bench.audit.edit(`Add evidence to ${where}`, ({ card }) => evidenceAt(card, place)?.push(structuredClone(evidence)));
  say(`${where}: ${evidence.kind === 'citation' ? 'cited' : 'recorded'} ${name}`);
}

export async function applyRepair(bench: Bench, { place, evidence, file, lines }: CitationRepair): Promise<void> {
  await bench.audit.run((id) => api.repairCitation(id, place, evidence, file, lines));
  bench.read(file, lines);
  say(`${placeName(place)} now cites ${location(file, lines)}`);
}

/** Runs a recorded search again, and puts its true count in the card. */
export async function recount(bench: Bench, place: Place, index: number): Promise<void> {
  await bench.audit.run((id) => api.recountSearch(id, place, index));
  say('The search now has its true count. Check that its note still holds.');
}

export async function cite(bench: Bench, file: string, lines: Lines): Promise<void> {
  const place = bench.destination;
  addEvidence(bench, await api.cite(bench.audit.id, file, lines), place);
}

/** With nothing selected, the best suggestion is meant. */
export async function citeSelection(bench: Bench): Promise<void> {
  const compared = bench.isComparing ? bench.reaudit?.place : undefined;
  if (compared) return cite(bench, compared.file, compared.lines);
  if (!bench.reader.selection && bench.list === 'suggestions') bench.suggestions.step(0);
  const { spot, selection } = bench.reader;
  if (!spot || !selection) return say('Select lines in the code first, or pick a suggestion with j.');
  await cite(bench, spot.path, selection);
}

/** Lands on the criterion's first unrated parameter, or else keeps to the same one. */
export function stepCriterion(bench: Bench, step: number): void {
  const { criteria } = bench.app.rubric;
  const criterion = criteria.at((criteria.indexOf(bench.spec) + step) % criteria.length)?.id;
  const unrated = ratingsOf(bench.audit.card).find(
    (at) => at.criterion === criterion && !ratingOf(bench.audit.card, at).level,
  );
  bench.rate(unrated ?? { criterion });
}

export function nextUnrated(bench: Bench): void {
  const all = ratingsOf(bench.audit.card);
  const here = all.findIndex((at) => placeName({ at: 'rating', ...at }) === placeName({ at: 'rating', ...bench.at }));
  const next = [...all.slice(here + 1), ...all].find((at) => !ratingOf(bench.audit.card, at).level);
  if (next) bench.rate(next);
  else say('Every rating has a level.');
}

export async function undoOrRedo(bench: Bench, direction: 'undo' | 'redo'): Promise<void> {
  const rewind = (): Promise<string | null> => bench.audit.rewind(direction);
  const label = await (bench.queue?.following(rewind) ?? rewind());
  say(label ? `${direction === 'undo' ? 'Undone' : 'Redone'}: ${label}` : `Nothing to ${direction}.`);
}

export async function copyLink(bench: Bench): Promise<void> {
  const { spot, selection } = bench.reader;
  if (!spot || !selection) return;
  await api.copy(await bench.audit.run((id) => api.permalink(id, spot.path, selection)));
  say('The link is on the clipboard.');
}

/** Leaves only when everything is stored. */
export async function saveAll(bench: Bench): Promise<boolean> {
  if (!(await bench.audit.save())) return false;
  try {
    await bench.verification?.saveNote();
  } catch (thrown) {
    complain(thrown);
    return false;
  }
  // Losing the position must not keep the reviewer from leaving.
  await api.setPosition(bench.audit.id, bench.position).catch(() => undefined);
  return true;
}

/** Opens an audit afresh: another one, or this one after its clone has changed. */
export async function reopen(bench: Bench, id: number = bench.audit.id, asPrecedent?: PrecedentVisit): Promise<void> {
  if (await saveAll(bench)) bench.app.open(id, asPrecedent);
}

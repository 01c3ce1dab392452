/** Reading one proposal: where it belongs, and what to call it. */
import type { AuditView } from '$bindings/AuditView';
import type { Level } from '$bindings/Level';
import type { Place } from '$bindings/Place';
import type { RatingRef } from '$bindings/RatingRef';
import type { ShownProposal } from '$bindings/ShownProposal';
import type { Verdict } from '$bindings/Verdict';
import { baseName, visible } from '../../shared/text';
import { shownLevel } from '../blind';
import { criterionOf, placeName, type Section } from '../card';

const DECISIONS = {
  accepted: 'Accepted',
  amended: 'Edited and accepted',
  evidence_only: 'Evidence taken',
  rejected: 'Rejected',
};

/** Nobody has decided it. */
export function isPending({ state }: ShownProposal): boolean {
  return state === 'open' || state === 'outdated';
}

export function canAcceptAsItIs({ state, is_level_hidden }: ShownProposal): boolean {
  return state === 'open' && !is_level_hidden;
}

/** Evidence for a criterion as a whole, which only the reviewer can give a place. */
export function namesNoRating({ kind, place }: ShownProposal): boolean {
  return kind === 'evidence' && place.at === 'criterion';
}

export function criterionAt(place: Place): string | undefined {
  return 'criterion' in place ? place.criterion : undefined;
}

export function sectionAt(place: Place): Section | undefined {
  if ('criterion' in place) return undefined;
  return place.at === 'score' ? 'header' : place.at;
}

/** The absence of a whole criterion is about each of its ratings. With its level hidden, it comes as a rating. */
export function isAboutRating({ place, kind }: ShownProposal, at: RatingRef): boolean {
  if (place.at === 'criterion') return place.criterion === at.criterion && ['absence', 'rating'].includes(kind);
  return placeName(place) === placeName({ at: 'rating', ...at });
}

/** Whether the reviewer can give it a level as they edit it. */
export function takesLevel({ place, kind, level }: ShownProposal): boolean {
  return kind === 'step' ? level !== null : place.at === 'rating' && ['rating', 'verdict'].includes(kind);
}

export function proposedLevel({ level, is_level_hidden }: ShownProposal): Level | 'hidden' | null {
  return is_level_hidden ? 'hidden' : level;
}

/** What the card has where the proposal has its level. */
export function levelNow(view: AuditView, { place }: ShownProposal): Level | 'hidden' | null {
  if (place.at !== 'rating') return null;
  const criterion = criterionOf(view.sheet.card, place.criterion);
  const level = criterion.structural_absence ? 'SA' : criterion[place.mechanism]?.ratings[place.parameter].level;
  return shownLevel(view, place, level ?? null);
}

/** A rating of the model's own, as against a verdict on the card's, that has another level than the card. */
export function disagrees(view: AuditView, proposal: ShownProposal): boolean {
  if (proposal.is_blind) return proposal.is_doubt;
  const now = levelNow(view, proposal);
  return proposal.kind === 'rating' && proposal.level !== null && ![null, 'hidden', proposal.level].includes(now);
}

/** These are not the words of a person's verdict, so that the two are never taken for each other. */
export function verdictWords({ kind }: ShownProposal, verdict: Verdict): string {
  if (kind === 'step') return verdict === 'supports' ? 'still holds' : 'no longer holds';
  return { supports: 'agrees', partly: 'doubts part', wrong: 'disputes' }[verdict];
}

/** One on a re-audit's step goes by the step's name. */
export function titleOf(view: AuditView, { title, step }: ShownProposal): string {
  const carried = view.carry?.steps.find(({ id }) => id === step);
  if (!carried) return visible(title);
  return visible(carried.kind === 'search' ? carried.title : baseName(carried.title));
}

/** The proposal in one line. */
export function gist({ reason, texts, facts, evidence }: ShownProposal): string {
  return visible([reason, ...texts.map(({ text }) => text), ...facts, evidence[0]?.note].find(Boolean) ?? '');
}

export function decisionWords({ how, signed, at_once }: NonNullable<ShownProposal['decision']>): string {
  const who = signed.reviewer ? ` by ${signed.reviewer}` : '';
  return `${DECISIONS[how]}${who}${at_once > 1 ? `, one of ${at_once} at once` : ''}`;
}

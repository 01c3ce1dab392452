/** Finding one's way in a card. Nothing here computes a score: only the core does. */
import type { Criterion } from '$bindings/Criterion';
import type { Evidence } from '$bindings/Evidence';
import type { EvidencePlace } from '$bindings/EvidencePlace';
import type { Level } from '$bindings/Level';
import type { Mechanism } from '$bindings/Mechanism';
import type { MechanismKind } from '$bindings/MechanismKind';
import type { Parameter } from '$bindings/Parameter';
import type { Place } from '$bindings/Place';
import type { Rating } from '$bindings/Rating';
import type { RatingRef } from '$bindings/RatingRef';
import type { Scorecard } from '$bindings/Scorecard';
import type { ShownCapEvidence } from '$bindings/ShownCapEvidence';
import { count, location, visible } from '../shared/text';

/** The open audit's card also has the evidence of its caps, for which a published one has no slot. */
export type Card = Scorecard & { cap_evidence?: ShownCapEvidence[] };

export const PARAMETERS: readonly Parameter[] = ['S', 'C', 'D', 'B'];
export const LEVELS: readonly Level[] = ['L0', 'L1', 'L2', 'L3', 'L4'];

export const SECTION_NAMES = {
  header: 'Header',
  surface: 'Agent surface',
  headline: 'Headline',
  gap: 'Critical gaps',
  rule_of_two: 'Rule of Two',
  fix: 'Improvements',
  setup: 'Safest setup',
  log: 'Re-audit log',
  limitations: 'Limitations',
} as const;
export type Section = keyof typeof SECTION_NAMES;

/** For an index that the window drew from the same list. */
export function itemAt<T>(list: readonly T[] | undefined, index: number): T {
  const item = list?.[index];
  if (item === undefined) throw new Error('that item is no longer there');
  return item;
}

export function criterionOf(card: Scorecard, id: string): Criterion {
  return itemAt(
    card.criteria,
    card.criteria.findIndex((criterion) => criterion.id === id),
  );
}

export function mechanismOf(card: Scorecard, at: { criterion: string; mechanism: MechanismKind }): Mechanism {
  const criterion = criterionOf(card, at.criterion);
  return criterion[at.mechanism] ?? criterion.default;
}

export function ratingOf(card: Scorecard, at: RatingRef): Rating {
  return mechanismOf(card, at).ratings[at.parameter];
}

export function blankMechanism(): Mechanism {
  const blank = (): Rating => ({
    level: null,
    status: 'verified',
    finding: '',
    gap: '',
    evidence: [],
    withheld: false,
  });
  return { label: '', ratings: { S: blank(), C: blank(), D: blank(), B: blank() }, caps: [] };
}

/** The ratings that are in force, in the report's order. */
export function ratingsOf(card: Scorecard): RatingRef[] {
  return card.criteria
    .filter((criterion) => !criterion.structural_absence)
    .flatMap(({ id, alt }) => {
      const kinds: MechanismKind[] = alt ? ['default', 'alt'] : ['default'];
      return kinds.flatMap((mechanism) => PARAMETERS.map((parameter) => ({ criterion: id, mechanism, parameter })));
    });
}

export function capPlace(at: { criterion: string; mechanism: MechanismKind }, cap: string): EvidencePlace {
  return { at: 'mechanism', criterion: at.criterion, mechanism: at.mechanism, cap };
}

export function evidenceAt(card: Card, place: EvidencePlace): Evidence[] | undefined {
  switch (place.at) {
    case 'mechanism':
      return card.cap_evidence?.find((held) => placeName(capPlace(held, held.cap)) === placeName(place))?.evidence;
    case 'rating':
      return ratingOf(card, place).evidence;
    case 'criterion':
      return criterionOf(card, place.criterion).absence_evidence;
    case 'gap':
      return card.critical_findings[place.index ?? -1]?.evidence;
    case 'setup':
      return card.safe_setup?.steps[place.index ?? -1]?.evidence;
    default:
      return undefined;
  }
}

/** The places in force that can hold evidence. */
export function evidencePlaces(card: Card): EvidencePlace[] {
  return [
    ...ratingsOf(card).map((at): Place => ({ at: 'rating', ...at })),
    ...(card.cap_evidence ?? []).map((held) => capPlace(held, held.cap)),
    ...card.criteria
      .filter((criterion) => criterion.structural_absence)
      .map(({ id }): Place => ({ at: 'criterion', criterion: id })),
    ...card.critical_findings.map((_, index): Place => ({ at: 'gap', index })),
    ...(card.safe_setup?.steps ?? []).map((_, index): Place => ({ at: 'setup', index })),
  ];
}

export function allEvidence(card: Card): { place: EvidencePlace; index: number; evidence: Evidence }[] {
  return evidencePlaces(card).flatMap((place) =>
    (evidenceAt(card, place) ?? []).map((evidence, index) => ({ place, index, evidence })),
  );
}

/** Also serves as a place's identity. */
export function placeName(place: EvidencePlace): string {
  const alt = 'mechanism' in place && place.mechanism === 'alt' ? ' (alt)' : '';
  const items = { gap: 'Gap', setup: 'Setup step', fix: 'Improvement', log: 'Log entry' };
  if (place.at === 'rating') return `${place.criterion} ${place.parameter}${alt}`;
  if (place.at === 'mechanism' && place.cap) return `${place.criterion}${alt} cap ${place.cap}`;
  if (place.at === 'mechanism') return `${place.criterion} caps${alt}`;
  if (place.at === 'criterion') return place.criterion;
  if (place.at === 'score') return 'Score';
  return 'index' in place && place.index !== null ? `${items[place.at]} ${place.index + 1}` : SECTION_NAMES[place.at];
}

/** Also serves as the identity of a piece of evidence. */
export function evidenceName(evidence: Evidence): string {
  return evidence.kind === 'citation'
    ? location(evidence.file, evidence.lines)
    : visible(`${evidence.search} ${evidence.scope} → ${count(evidence.hits, 'hit')}`);
}

/** What the grid and the criterion view show of a rating and of a score, and the words for it. */
import type { Level } from '$bindings/Level';
import type { ListedProblem } from '$bindings/ListedProblem';
import type { MechanismScore } from '$bindings/MechanismScore';
import type { Rating } from '$bindings/Rating';

export interface RatingMarks {
  isInferred: boolean;
  isWithheld: boolean;
}

export const NO_MARKS: RatingMarks = { isInferred: false, isWithheld: false };

/** The marks qualify a level, so there are none where no level shows. */
export function marksOf({ status, withheld }: Rating, shown: Level | 'hidden' | null): RatingMarks {
  return shown && shown !== 'hidden' ? { isInferred: status === 'inferred', isWithheld: withheld } : NO_MARKS;
}

export function flagOf(problems: ListedProblem[]): 'broken' | 'unfinished' | undefined {
  if (problems.some(({ urgency }) => urgency === 'error')) return 'broken';
  return problems.some(({ urgency }) => urgency === 'to_do') ? 'unfinished' : undefined;
}

export function markWords({ isInferred, isWithheld }: RatingMarks): string[] {
  return [...(isInferred ? ['inferred'] : []), ...(isWithheld ? ['evidence withheld'] : [])];
}

/** A cap binds if the core's score is below what the ratings earn. */
export function isHeldDown({ raw, score }: MechanismScore): boolean {
  return score !== raw;
}

export function capWords(scored: MechanismScore): string | undefined {
  const { cap, raw } = scored;
  if (!cap) return undefined;
  return isHeldDown(scored)
    ? `Cap ${cap.id} binds: it lowers ${raw} to ${cap.ceiling}`
    : `Cap ${cap.id} does not bind: ${raw} is within its ${cap.ceiling}`;
}

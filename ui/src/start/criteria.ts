/** A criterion's score, as the strip and the heat map show it. */
import type { LibraryRow } from '$bindings/LibraryRow';

export interface CriterionCell {
  score: string;
  isAbsent: boolean;
  cap: string;
  colour: string;
}

export function criterionCells({ criteria, remarks }: LibraryRow): CriterionCell[] {
  return criteria.map((score, index) => {
    const remark = remarks[index] ?? '';
    const isAbsent = remark === 'SA';
    const colour = isAbsent ? 'var(--line)' : `var(--level-${Math.round(Number(score) * 4)})`;
    return { score, isAbsent, cap: isAbsent ? '' : remark, colour };
  });
}

import type { Checks } from '$bindings/Checks';
import type { Problem } from '$bindings/Problem';

export interface ListedProblem extends Problem {
  /** It is about the imported file, and not about the card as it is now. */
  inFile?: boolean;
}

/** Their messages name levels, which blind mode hides. */
const REVEALING = [
  'level-rule',
  'improvement-level',
  'missing-g1',
  'missing-critical-gap',
  'table-mismatch',
  'arithmetic',
];

export function allProblems({ checked, of_file }: Checks, isBlind: boolean): ListedProblem[] {
  const inFile = of_file.map(({ code, severity, place, line, message }): ListedProblem => {
    const where = line ? `Line ${line} of the imported file` : 'The imported file';
    return {
      code,
      severity,
      place: place ?? { at: 'header' },
      evidence: null,
      message: `${where}: ${message}`,
      inFile: true,
    };
  });
  return [...inFile, ...checked.problems].filter(({ code }) => !isBlind || !REVEALING.includes(code));
}

/** Something that is not written yet, as against something that is wrong. */
export function isToDo({ code, severity, inFile }: ListedProblem): boolean {
  const isUnwritten =
    ['incomplete', 'no-gap', 'missing-critical-gap'].includes(code) || (code === 'no-evidence' && severity === 'error');
  return isUnwritten && !inFile;
}

/** The core's aligned rows as two documents and their changes, which the merge view lays out. */
import { Change } from '@codemirror/merge';
import type { AlignedLine } from '$bindings/AlignedLine';
import type { AlignedRow } from '$bindings/AlignedRow';
import { sharedIndent } from '../../../shared/text';

export interface ComparedLine extends Omit<AlignedLine, 'runs'> {
  text: string;
  changed: boolean;
  /** Its index among the rows. */
  row: number;
}

export interface Compared {
  old: ComparedLine[];
  new: ComparedLine[];
  /** Half a pane is narrow, so the indentation that all lines share is left out. */
  indent: number;
  changes: Change[];
}

const textOf = (line: AlignedLine | null): string => line?.runs.map(({ text }) => text).join('') ?? '';

/** The stretches between the runs that both lines share, as columns. */
function changedColumns(line: AlignedLine, indent: number): [number, number][] {
  const stretches: [number, number][] = [];
  let [from, column] = [0, -indent];
  for (const { text, changed } of line.runs) {
    if (!changed) stretches.push([from, Math.max(0, column)]);
    column += text.length;
    if (!changed) from = Math.max(0, column);
  }
  return [...stretches, [from, Math.max(0, column)]];
}

/** Each line of both documents ends with a line break, so that a last line can be added or removed like any other. */
export function compare(rows: AlignedRow[]): Compared {
  const indent = sharedIndent(rows.flatMap((row) => [textOf(row.old), textOf(row.new)]));
  const compared: Compared = { old: [], new: [], indent, changes: [] };
  let [startA, startB] = [0, 0];
  for (const [index, row] of rows.entries()) {
    const [a, b] = [textOf(row.old).slice(indent), textOf(row.new).slice(indent)];
    const [endA, endB] = [startA + (row.old ? a.length + 1 : 0), startB + (row.new ? b.length + 1 : 0)];
    if (!row.old || !row.new) {
      compared.changes.push(new Change(startA, endA, startB, endB));
    } else if (row.changed) {
      const inB = changedColumns(row.new, indent);
      for (const [stretch, [fromA, toA]] of changedColumns(row.old, indent).entries()) {
        const [fromB, toB] = inB[stretch] ?? [b.length, b.length];
        if (fromA < toA || fromB < toB)
          compared.changes.push(new Change(startA + fromA, startA + toA, startB + fromB, startB + toB));
      }
    } else if (a !== b) {
      compared.changes.push(new Change(startA, endA - 1, startB, endB - 1));
    }
    const line = ({ number, cited }: AlignedLine, text: string): ComparedLine => {
      return { number, cited, text, changed: row.changed, row: index };
    };
    if (row.old) compared.old.push(line(row.old, a));
    if (row.new) compared.new.push(line(row.new, b));
    [startA, startB] = [endA, endB];
  }
  return compared;
}

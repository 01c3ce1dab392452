/** What the code pane needs to know about the text of one line. */
import type { Lines } from '$bindings/Lines';
import type { Run } from '$bindings/Run';
import type { Token } from '$bindings/Token';
import { codePoint, HIDDEN_CHARACTER } from '../../shared/text';

export interface Piece {
  text: string;
  /** Where it starts in the line. */
  start: number;
  kind: Token | 'hidden';
}

export function pieces(line: string, runs: Run[] | undefined): Piece[] {
  const found: Piece[] = [];
  let start = 0;
  for (const [length, kind] of runs?.length ? runs : [[line.length, 'plain'] satisfies Run]) {
    const parts = line.slice(start, start + length).split(HIDDEN_CHARACTER);
    for (const [index, text] of parts.entries()) {
      if (text) found.push(index % 2 ? { text: codePoint(text), start, kind: 'hidden' } : { text, start, kind });
      start += text.length;
    }
  }
  return found;
}

export function words(line: string): { text: string; start: number }[] {
  return [...line.matchAll(/[\p{L}_$][\p{L}\p{N}_$]*/gu)].map((match) => ({ text: match[0], start: match.index }));
}

export interface Caret {
  line: number;
  column: number;
}

/** The lines of a text selection, dragged in either direction. One that ends at column 0 does not hold that line. */
export function selectedLines(from: Caret, to: Caret): Lines {
  const [start, end] = from.line <= to.line ? [from, to] : [to, from];
  return { first: start.line, last: end.column === 0 && end.line > start.line ? end.line - 1 : end.line };
}

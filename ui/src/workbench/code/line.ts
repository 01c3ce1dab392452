/** What the code pane needs to know about the text of one line. */
import type { Lines } from '$bindings/Lines';
import type { Run } from '$bindings/Run';
import type { Token } from '$bindings/Token';
import type { WordRun } from '$bindings/WordRun';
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

/** One side of a word diff, cut again where its colour changes, and without its first `indent` columns. */
export function comparedPieces(words: WordRun[], colours: Run[], indent: number): (WordRun & { kind: Token })[] {
  const kinds = colours.flatMap(([length, kind]) => Array<Token>(length).fill(kind));
  const found: (WordRun & { kind: Token })[] = [];
  let column = 0;
  for (const { text, changed } of words) {
    for (const character of text) {
      const [kind, last] = [kinds[column] ?? 'plain', found.at(-1)];
      if (last?.kind === kind && last.changed === changed) last.text += character;
      else if (column >= indent) found.push({ text: character, changed, kind });
      column += character.length;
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

/** What the code pane needs to know about the text of one line. */
import type { Hit } from '$bindings/Hit';
import type { Lines } from '$bindings/Lines';
import type { Run } from '$bindings/Run';
import type { Token } from '$bindings/Token';

export interface Columns {
  from: number;
  to: number;
}

/** The stretches of a line, each with its colour. */
export function coloured(length: number, runs: Run[] | undefined): (Columns & { kind: Token })[] {
  let to = 0;
  return (runs?.length ? runs : [[length, 'plain'] satisfies Run]).map(([size, kind]) => {
    const from = to;
    to += size;
    return { from, to, kind };
  });
}

export function words(line: string): { text: string; start: number }[] {
  return [...line.matchAll(/[\p{L}_$][\p{L}\p{N}_$]*/gu)].map((match) => ({ text: match[0], start: match.index }));
}

/** A hit holds its match and the text just before it, which may start with an ellipsis or a character cut in two. */
export function hitColumns(line: string, [before, match]: Hit['text']): Columns | undefined {
  const lead = before.replace(/^…\uFFFD*/, '');
  const found = line.indexOf(lead + match);
  const from = found < 0 ? line.indexOf(match) : found + lead.length;
  return match && from >= 0 ? { from, to: from + match.length } : undefined;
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

export function holds({ first, last }: Lines, line: number): boolean {
  return first <= line && line <= last;
}

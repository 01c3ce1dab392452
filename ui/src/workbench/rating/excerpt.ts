/** Choosing the part of a citation's lines to show, so that its quote is always among it. */
import { dedent } from '../../shared/text';

export interface ExcerptLine {
  before: string;
  /** Empty in a line that only surrounds the quote. */
  quoted: string;
  after: string;
}

export interface Excerpt {
  lines: ExcerptLine[];
  /** How many of the cited lines are not shown. */
  leftOut: number;
}

/** Minified code has lines of any length. */
const MOST_CHARACTERS = 300;
const MOST_BESIDE_QUOTE = 60;

function surrounding(line: string): ExcerptLine {
  return { before: line.slice(0, MOST_CHARACTERS), quoted: '', after: '' };
}

function quoting(line: string, quoted: string): ExcerptLine {
  const start = line.indexOf(quoted);
  const [before, after] = [line.slice(0, start), line.slice(start + quoted.length)];
  return {
    before: before.length > MOST_BESIDE_QUOTE ? `…${before.slice(-MOST_BESIDE_QUOTE)}` : before,
    quoted,
    after: after.length > MOST_BESIDE_QUOTE ? `${after.slice(0, MOST_BESIDE_QUOTE)}…` : after,
  };
}

/** A quote that no single line holds is shown by itself. */
export function excerptOf(code: string, quote: string, mostLines: number): Excerpt {
  const all = code ? code.split('\n') : [];
  const quoted = quote.trim();
  const index = quoted ? all.findIndex((line) => line.includes(quoted)) : 0;
  if (index < 0) return { lines: [{ before: '', quoted, after: '' }], leftOut: 0 };
  const first = Math.max(0, index - mostLines + 1);
  const lines = dedent(all.slice(first, first + mostLines)).map((line, offset) =>
    quoted && first + offset === index ? quoting(line, quoted) : surrounding(line),
  );
  return { lines, leftOut: all.length - lines.length };
}

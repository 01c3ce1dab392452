import type { Lines } from '$bindings/Lines';

/** Control, bidirectional and invisible characters, which can make source read differently from how it runs. */
export const HIDDEN_CHARACTER = /((?![\t\n])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/u;

export function codePoint(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Text from a repository, with each hidden character spelled out. */
export function visible(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .split(HIDDEN_CHARACTER)
    .map((part, index) => (index % 2 ? `‹${codePoint(part)}›` : part))
    .join('');
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString('en')} ${number === 1 ? one : many}`;
}

/** Messages from the core start in lower case, and often with a path, which must keep its case. */
export function sentence(text: string): string {
  const start = /^[a-z]+([ ;,]|$)/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  return /[.?!]$/.test(start) ? start : `${start}.`;
}

export function shortCommit(id: string): string {
  return id.slice(0, 8);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function lineRange(lines: Lines): string {
  return lines.first === lines.last ? `${lines.first}` : `${lines.first}-${lines.last}`;
}

export function oneLine(line: number): Lines {
  return { first: line, last: line };
}

export function location(file: string, lines: Lines): string {
  return `${visible(file)}:${lineRange(lines)}`;
}

export function sharedIndent(lines: string[]): number {
  const indents = lines.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length);
  return indents.length ? Math.min(...indents) : 0;
}

export function dedent(lines: string[]): string[] {
  const shared = sharedIndent(lines);
  return lines.map((line) => line.slice(shared));
}

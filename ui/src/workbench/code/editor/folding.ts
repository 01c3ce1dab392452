/** Folding by indentation, which works in every language and needs no parser in the window. */
import {
  codeFolding,
  foldAll,
  foldedRanges,
  foldGutter,
  foldService,
  toggleFold,
  unfoldAll,
} from '@codemirror/language';
import { countColumn, type EditorState, type Extension } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import { count } from '../../../shared/text';
import { element } from './basics';

/** `undefined` for a blank line. */
function indentOf(text: string, tabSize: number): number | undefined {
  const start = text.search(/\S/);
  return start < 0 ? undefined : countColumn(text, tabSize, start);
}

function blockBelow({ doc, tabSize }: EditorState, lineStart: number): { from: number; to: number } | null {
  const header = doc.lineAt(lineStart);
  const own = indentOf(header.text, tabSize);
  if (own === undefined || header.number === doc.lines) return null;
  let [position, end] = [header.to, header.to];
  for (const text of doc.iterLines(header.number + 1)) {
    const indent = indentOf(text, tabSize);
    // The `):` or `) {` that ends a long signature is no end of the block.
    const goesOn = indent === own && end > header.to && /^\s*\).*[:{]\s*$/.test(text);
    if (indent !== undefined && indent <= own && !goesOn) break;
    position += text.length + 1;
    if (indent !== undefined) end = position;
  }
  return end > header.to ? { from: header.to, to: end } : null;
}

export const folding: Extension = [
  foldService.of(blockBelow),
  codeFolding({
    preparePlaceholder: ({ doc }, { from, to }) => doc.lineAt(to).number - doc.lineAt(from).number,
    placeholderDOM: (_, onclick, lines: number) =>
      Object.assign(element('badge folded', count(lines, 'line'), 'Unfold'), { onclick }),
  }),
  foldGutter({ markerDOM: (isOpen) => element(isOpen ? 'fold open' : 'fold', '', isOpen ? 'Fold' : 'Unfold') }),
];

export function foldsOf(view: EditorView): { toggle: () => void; toggleAll: () => void } {
  return {
    toggle: () => toggleFold(view),
    toggleAll: () => (foldedRanges(view.state).size ? unfoldAll(view) : foldAll(view)),
  };
}

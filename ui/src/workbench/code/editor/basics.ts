/** What every CodeMirror view of ours has: read-only text with git's lines, the core's colours, and nothing hidden. */
import { EditorState, Text, type Extension, type Line, type Range } from '@codemirror/state';
import { Decoration, EditorView, highlightSpecialChars } from '@codemirror/view';
import type { Run } from '$bindings/Run';
import { codePoint, HIDDEN_CHARACTER } from '../../../shared/text';
import { coloured } from '../line';
import './editor.css';

/** The lines are the core's. Left to split the text itself, the editor would start a line at a lone CR. */
export function documentOf(lines: readonly string[]): Text {
  return Text.of(lines.length ? lines : ['']);
}

export function element(className: string, text = '', title = ''): HTMLElement {
  const made = Object.assign(document.createElement('span'), { className, textContent: text });
  if (title) made.title = title;
  return made;
}

export function readOnlyCode(label: string): Extension {
  return [
    EditorState.readOnly.of(true),
    // With no text cursor, letters stay the workbench's commands, and no input method starts.
    EditorView.editable.of(false),
    EditorView.contentAttributes.of({ tabindex: '0', 'aria-label': label }),
    // Tauri gives the page's one style element a fresh nonce at each launch, and names it in the policy.
    EditorView.cspNonce.of(document.querySelector<HTMLElement>('#nonce')?.nonce ?? ''),
    highlightSpecialChars({
      specialChars: new RegExp(HIDDEN_CHARACTER.source, 'gu'),
      render: (code) => element('hidden', codePoint(String.fromCodePoint(code))),
    }),
  ];
}

const MARKS = new Map<string, Decoration>();

export function mark(className: string): Decoration {
  const made = MARKS.get(className) ?? Decoration.mark({ class: className });
  MARKS.set(className, made);
  return made;
}

/** `skipped` columns of the line are not in the document. */
export function colours(line: Line, runs: Run[] | undefined, skipped = 0): Range<Decoration>[] {
  const position = (column: number): number => line.from + Math.min(line.length, Math.max(0, column - skipped));
  return coloured(line.length + skipped, runs)
    .filter(({ from, to, kind }) => kind !== 'plain' && position(from) < position(to))
    .map(({ from, to, kind }) => mark(kind).range(position(from), position(to)));
}

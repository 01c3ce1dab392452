/** Choosing lines and names with the mouse and the keys. A citation is whole lines, so the arrows move by those. */
import { EditorSelection, type EditorState, type Extension, type SelectionRange } from '@codemirror/state';
import { EditorView, lineNumbers, type BlockInfo } from '@codemirror/view';
import { keyName } from '../../../shared/keys';
import { stepOfKey } from '../../../shared/rows';
import { selectedLines, words, type Caret } from '../line';
import type { Spot, Within } from '../side.svelte';

export interface Selector {
  /** Nothing while the lines in view are still those of the file before. */
  spot: () => Spot | undefined;
  within: () => Within;
  select: (anchor: number, head: number, within?: Within) => void;
  goToDefinition: () => void;
}

function caretAt({ doc }: EditorState, position: number): Caret {
  const line = doc.lineAt(position);
  return { line: line.number, column: position - line.from };
}

function wordIn(state: EditorState, { from, to }: SelectionRange): Within['word'] {
  const line = state.doc.lineAt(from);
  const word = words(line.text).find(
    ({ start, text }) => line.from + start <= from && to <= line.from + start + text.length,
  );
  return word && { ...word, line: line.number };
}

function takeRange(state: EditorState, selector: Selector, isFound = false): void {
  const range = state.selection.main;
  const { first, last } = selectedLines(caretAt(state, range.anchor), caretAt(state, range.head));
  const within = { word: wordIn(state, range), text: state.sliceDoc(range.from, range.to) || undefined, isFound };
  if (range.anchor <= range.head) selector.select(first, last, within);
  else selector.select(last, first, within);
}

function moveToLine(view: EditorView, selector: Selector, head: number, extend: boolean): void {
  const spot = selector.spot();
  if (!spot) return;
  selector.select(extend && spot.selected ? spot.anchor : head, head);
  view.dispatch({ selection: { anchor: view.state.doc.line(head).from }, scrollIntoView: true });
}

/** A fold counts as one line. */
function lineAway(view: EditorView, start: number, step: number): number {
  const { doc } = view.state;
  if (!Number.isFinite(step)) return step < 0 ? 1 : doc.lines;
  let block = view.lineBlockAt(doc.line(Math.min(start, doc.lines)).from);
  for (let taken = 0; taken < Math.abs(step); taken++)
    block = view.lineBlockAt(step < 0 ? Math.max(0, block.from - 1) : Math.min(doc.length, block.to + 1));
  return doc.lineAt(block.from).number;
}

function lineAtHeight(view: EditorView, clientY: number): number {
  return view.state.doc.lineAt(view.lineBlockAtHeight(clientY - view.documentTop).from).number;
}

/** Goes from name to name along the line. With Shift, the names that are passed are selected. */
function stepWord(view: EditorView, selector: Selector, step: number, extend: boolean): void {
  const line = view.state.doc.line(Math.min(selector.spot()?.head ?? 1, view.state.doc.lines));
  const { main } = view.state.selection;
  const { word: chosen, text } = selector.within();
  if (extend) {
    const start = text ? main : EditorSelection.cursor(line.from + (chosen?.start ?? line.text.search(/\S|$/)));
    const selection = EditorSelection.range(start.anchor, view.moveByGroup(start, step > 0).head);
    return view.dispatch({ selection, scrollIntoView: true, userEvent: 'select.keys' });
  }
  const all = words(line.text);
  const current = all.findIndex(({ start }) => start === chosen?.start);
  const word = all.at(current < 0 && step < 0 ? -1 : (current + step) % all.length);
  const spot = selector.spot();
  if (!word || !spot) return;
  selector.select(spot.anchor, spot.head, { word: { ...word, line: line.number } });
  view.dispatch({ selection: { anchor: line.from + word.start }, scrollIntoView: true });
}

function onKey(event: KeyboardEvent, view: EditorView, selector: Selector): boolean {
  const spot = selector.spot();
  if (event.altKey || !spot) return false;
  const name = keyName(event);
  const step = stepOfKey(event.key, Math.floor(view.scrollDOM.clientHeight / view.defaultLineHeight) - 2);
  if (name === 'Ctrl+A') {
    selector.select(1, view.state.doc.lines);
  } else if (step && !name.startsWith('Ctrl+Page')) {
    const top = lineAtHeight(view, view.scrollDOM.getBoundingClientRect().top + view.defaultLineHeight - 1);
    const isFirstStep = !spot.selected && Math.abs(step) === 1;
    const head = isFirstStep ? top : lineAway(view, spot.selected ? spot.head : top, step);
    moveToLine(view, selector, head, event.shiftKey);
  } else if (event.key === 'ArrowLeft' || event.key === 'ArrowRight') {
    stepWord(view, selector, event.key === 'ArrowRight' ? 1 : -1, event.shiftKey);
  } else return false;
  return true;
}

function dragOverNumbers(view: EditorView, block: BlockInfo, event: MouseEvent, selector: Selector): boolean {
  if (event.button !== 0) return false;
  view.contentDOM.focus({ preventScroll: true });
  moveToLine(view, selector, view.state.doc.lineAt(block.from).number, event.shiftKey);
  const drag = new AbortController();
  const follow = ({ clientY }: MouseEvent): void => moveToLine(view, selector, lineAtHeight(view, clientY), true);
  addEventListener('mousemove', follow, { signal: drag.signal });
  addEventListener('mouseup', () => drag.abort(), { signal: drag.signal });
  return true;
}

/** The menu is about the selection if the click is in it, and else about what was clicked. */
function aimMenu(event: MouseEvent, view: EditorView, selector: Selector): void {
  const [spot, position] = [selector.spot(), view.posAtCoords({ x: event.clientX, y: event.clientY })];
  if (!spot || position === null) return;
  const { line } = caretAt(view.state, position);
  const isInside = spot.selected && (line - spot.anchor) * (line - spot.head) <= 0;
  const word = wordIn(view.state, EditorSelection.cursor(position));
  if (isInside) return selector.select(spot.anchor, spot.head, { ...selector.within(), word });
  view.dispatch({ selection: { anchor: position }, userEvent: 'select.pointer' });
}

export function selecting(selector: Selector): Extension {
  return [
    lineNumbers({
      domEventHandlers: {
        mousedown: (view, block, event) => event instanceof MouseEvent && dragOverNumbers(view, block, event, selector),
      },
    }),
    // The editor also reports the page's own selection, which moves by itself when lines are drawn anew.
    EditorView.updateListener.of(({ state, transactions }) => {
      const isBy = (means: string): boolean => transactions.some((change) => change.isUserEvent(`select.${means}`));
      if (['pointer', 'search', 'keys'].some(isBy) && selector.spot()) takeRange(state, selector, isBy('search'));
    }),
    EditorView.domEventHandlers({
      keydown: (event, view) => onKey(event, view, selector),
      mousedown(event, view) {
        if (event.button !== 2) return false;
        aimMenu(event, view, selector);
        return true;
      },
      click(event, view) {
        if (event.shiftKey || !selector.spot() || event.target === view.contentDOM) return;
        // A click at the cursor's own place changes no selection of the editor's, but it does choose the line.
        takeRange(view.state, selector);
        if ((event.ctrlKey || event.metaKey) && selector.within().word) selector.goToDefinition();
      },
    }),
  ];
}

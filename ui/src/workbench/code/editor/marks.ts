/** Everything that is drawn over a file's text and in its margin. Only what is in view is worked out. */
import { countColumn, StateEffect, StateField, type Extension, type Line, type Range } from '@codemirror/state';
import {
  Decoration,
  gutter,
  GutterMarker,
  ViewPlugin,
  WidgetType,
  type DecorationSet,
  type EditorView,
  type ViewUpdate,
} from '@codemirror/view';
import type { Hit } from '$bindings/Hit';
import type { Lines } from '$bindings/Lines';
import type { Run } from '$bindings/Run';
import { hitColumns, holds, words } from '../line';
import type { Within } from '../side.svelte';
import { colours, element, mark } from './basics';

export interface Marks {
  runs: Run[][];
  selection: Lines | undefined;
  word: Within['word'];
  hits: Hit[];
  cited: (Lines & { name: string })[];
  pinned: (Lines & { note: string })[];
  suggested: { line: number; why: string }[];
}

export const setMarks = StateEffect.define<Marks>();

const marksField = StateField.define<Marks>({
  create: () => ({ runs: [], selection: undefined, word: undefined, hits: [], cited: [], pinned: [], suggested: [] }),
  update: (marks, { effects }) => effects.findLast((effect) => effect.is(setMarks))?.value ?? marks,
});

const TAB = 4;
const MOST_HANGING = 8;
const SELECTED = Decoration.line({ class: 'selected' });

class Citers extends WidgetType {
  constructor(readonly names: string) {
    super();
  }

  override eq(other: Citers): boolean {
    return other.names === this.names;
  }

  toDOM(): HTMLElement {
    return element('badge citers', this.names);
  }
}

class Sign extends GutterMarker {
  constructor(
    readonly kinds: string,
    readonly title: string,
  ) {
    super();
  }

  override eq(other: Sign): boolean {
    return other.kinds === this.kinds && other.title === this.title;
  }

  override toDOM(): HTMLElement {
    return element(`sign ${this.kinds}`, '', this.title);
  }
}

function signOf({ cited, pinned, suggested }: Marks, line: number): Sign | null {
  const citers = [...new Set(cited.filter((range) => holds(range, line)).map(({ name }) => name))];
  const pin = pinned.find((range) => holds(range, line));
  const suggestion = citers.length || pin ? undefined : suggested.find((found) => found.line === line);
  const signs = [
    ['cited', citers.length > 0 && `Cited under ${citers.join(', ')}`],
    ['pinned', pin && `Pinned${pin.note ? `: ${pin.note}` : ''}`],
    ['suggested', suggestion && `Suggested: ${suggestion.why}`],
  ].filter(([, title]) => title);
  if (!signs.length) return null;
  return new Sign(signs.map(([kind]) => kind).join(' '), signs.map(([, title]) => title).join('\n'));
}

function ofLine(line: Line, marks: Marks): Range<Decoration>[] {
  const { number, from, to, text } = line;
  // A wrapped line goes on under its own start. Whole tab stops keep the tabs in it where they were.
  const stops = Math.min(MOST_HANGING, Math.ceil(countColumn(text, TAB, text.search(/\S|$/)) / TAB) + 1);
  const attributes = { 'data-line': String(number), style: `--hanging: ${stops * TAB}ch` };
  const found = [Decoration.line({ attributes }).range(from)];
  if (marks.selection && holds(marks.selection, number)) found.push(SELECTED.range(from));
  found.push(...colours(line, marks.runs[number - 1]));

  const hit = marks.hits.find((it) => it.line === number);
  const columns = hit && hitColumns(text, hit.text);
  if (columns) found.push(mark('hit').range(from + columns.from, from + columns.to));

  const citers = new Set(marks.cited.filter(({ first }) => first === number).map(({ name }) => name));
  if (citers.size) found.push(Decoration.widget({ widget: new Citers([...citers].join(' · ')), side: 1 }).range(to));
  return found;
}

function decorate({ state, visibleRanges }: EditorView): DecorationSet {
  const marks = state.field(marksField);
  const { word } = marks;
  const found: Range<Decoration>[] = [];
  // A long line, or one with a fold, can lie in several ranges.
  const lines = new Set<number>();
  for (const { from, to } of visibleRanges) {
    for (let number = state.doc.lineAt(from).number; number <= state.doc.lineAt(to).number; number++) lines.add(number);
    for (const { text, start } of word ? words(state.sliceDoc(from, to)) : []) {
      if (text !== word?.text) continue;
      const line = state.doc.lineAt(from + start);
      const isChosen = line.number === word.line && from + start === line.from + word.start;
      found.push(mark(isChosen ? 'use word' : 'use').range(from + start, from + start + text.length));
    }
  }
  for (const number of lines) found.push(...ofLine(state.doc.line(number), marks));
  return Decoration.set(found, true);
}

function marksChanged({ state, startState }: ViewUpdate): boolean {
  return state.field(marksField) !== startState.field(marksField);
}

export const marking: Extension = [
  marksField,
  ViewPlugin.define(
    (view) => ({
      decorations: decorate(view),
      update(update: ViewUpdate): void {
        if (update.viewportChanged || marksChanged(update)) this.decorations = decorate(update.view);
      },
    }),
    { decorations: ({ decorations }) => decorations },
  ),
  gutter({
    class: 'signs',
    lineMarker: ({ state }, block) => signOf(state.field(marksField), state.doc.lineAt(block.from).number),
    lineMarkerChange: marksChanged,
  }),
];

<!-- Old and new code in CodeMirror's merge view, with git's line numbers. -->
<script lang="ts">
  import { MergeView, unifiedMergeView } from '@codemirror/merge';
  import { Compartment, RangeSet, type Extension, type Text } from '@codemirror/state';
  import { Decoration, EditorView, gutterLineClass, GutterMarker, lineNumbers } from '@codemirror/view';
  import type { AlignedRow } from '$bindings/AlignedRow';
  import type { Run } from '$bindings/Run';
  import { colours as coloursOf, documentOf, readOnlyCode } from './basics';
  import { compare, type ComparedLine } from './comparing';

  type Age = 'old' | 'new';

  interface Props {
    rows: AlignedRow[];
    /** For each row, those of its old and its new line. They arrive later. */
    colours: [Run[], Run[]][] | undefined;
    isUnified: boolean;
  }

  let { rows, colours, isUnified }: Props = $props();

  const compared = $derived(compare(rows));
  const colouring = new Compartment();
  let views = $state.raw<[Age, EditorView][]>([]);

  class Cited extends GutterMarker {
    override elementClass = 'cited';
  }

  const textOf = (lines: ComparedLine[]): Text => documentOf([...lines.map(({ text }) => text), '']);

  function configOf(age: Age): { doc: Text; extensions: Extension[] } {
    const lines = compared[age];
    const doc = textOf(lines);
    const starts = lines.map((line, index) => ({ ...line, from: doc.line(index + 1).from }));
    const tints = starts.map(({ from, changed, cited }) =>
      Decoration.line({ class: `${changed ? age : ''} ${cited ? 'chosen' : ''}` }).range(from),
    );
    const extensions = [
      readOnlyCode(age === 'old' ? 'Old code' : 'New code'),
      EditorView.lineWrapping,
      lineNumbers({
        formatNumber: (line) => String((lines[line - 1] ?? (line > doc.lines ? lines.at(-1) : null))?.number ?? ''),
      }),
      gutterLineClass.of(RangeSet.of(starts.filter(({ cited }) => cited).map(({ from }) => new Cited().range(from)))),
      EditorView.decorations.of(Decoration.set(tints)),
      colouring.of([]),
    ];
    return { doc, extensions };
  }

  /** The cited lines come into view or, where none are shown, the first change. */
  function showWhatMatters(shown: [Age, EditorView][]): void {
    const tests = [(line: ComparedLine) => line.cited, (line: ComparedLine) => line.changed];
    for (const fits of tests) {
      for (const [age, view] of shown.toReversed()) {
        const line = compared[age].findIndex(fits) + 1;
        if (line)
          return view.dispatch({ effects: EditorView.scrollIntoView(view.state.doc.line(line).from, { y: 'center' }) });
      }
    }
  }

  function attach(parent: HTMLElement): () => void {
    const { changes } = compared;
    const merging = { gutter: false, diffConfig: { override: () => changes } };
    let made: EditorView | MergeView;
    if (isUnified) {
      // With no new side there is nothing to merge the old one into.
      const age = compared.new.length ? 'new' : 'old';
      const { doc, extensions } = configOf(age);
      const removed = unifiedMergeView({ ...merging, original: textOf(compared.old), mergeControls: false });
      made = new EditorView({ parent, doc, extensions: [extensions, age === 'new' ? removed : []] });
    } else {
      made = new MergeView({ ...merging, parent, a: configOf('old'), b: configOf('new') });
    }
    const shown: [Age, EditorView][] =
      made instanceof MergeView
        ? [
            ['old', made.a],
            ['new', made.b],
          ]
        : [[compared.new.length ? 'new' : 'old', made]];
    showWhatMatters(shown);
    views = shown;
    return () => made.destroy();
  }

  // A changed line has no syntax colours, which would argue with its red or green.
  $effect(() => {
    for (const [age, view] of views) {
      const ranges = compared[age].flatMap(({ row, changed }, index) =>
        changed || index >= view.state.doc.lines
          ? []
          : coloursOf(view.state.doc.line(index + 1), colours?.[row]?.[age === 'old' ? 0 : 1], compared.indent),
      );
      view.dispatch({ effects: colouring.reconfigure(EditorView.decorations.of(Decoration.set(ranges))) });
    }
  });
</script>

<div id="comparison" class={['pane code', { unified: isUnified }]} {@attach attach}></div>

<style>
  #comparison :global {
    .cm-mergeView {
      flex: 1;
      min-height: 0;
    }

    .cm-mergeViewEditor + .cm-mergeViewEditor {
      border-left: 1px solid var(--line);
    }

    .cm-mergeSpacer {
      background: var(--panel);
    }

    .cm-gutterElement {
      border-right: 3px solid transparent;
      cursor: default;
    }

    .cited {
      border-right-color: var(--brand);
    }

    .cm-line,
    .cm-deletedLine {
      position: relative;
      padding: 0 4px 0 calc(14px + 4ch);
      text-indent: -4ch;
      background: none;
    }

    .chosen {
      background: var(--chosen);
    }

    .cm-deletedChunk {
      padding: 0;
    }

    .cm-changedText,
    .cm-deletedText {
      background: none;
    }

    :is(.old, .new, .cm-deletedLine)::before {
      position: absolute;
      left: 3px;
      text-indent: 0;
      content: '−';
    }

    :is(.old, .cm-deletedChunk .cm-deletedLine) {
      background: var(--bad-tint);

      :is(.cm-changedText, .cm-deletedText) {
        color: var(--bad);
        font-weight: 600;
      }
    }

    .new {
      background: var(--good-tint);

      &::before {
        content: '+';
      }

      .cm-changedText {
        color: var(--good);
        font-weight: 600;
      }
    }
  }
</style>

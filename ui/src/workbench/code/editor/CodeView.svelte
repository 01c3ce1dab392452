<!-- One side's file in CodeMirror. It is loaded after the first frame. -->
<script lang="ts">
  import { Compartment, EditorSelection, EditorState, type Extension, type StateEffect } from '@codemirror/state';
  import { EditorView } from '@codemirror/view';
  import { untrack } from 'svelte';
  import { oneLine } from '../../../shared/text';
  import { getUsages } from '../../lists/usages.svelte';
  import type { OpenFile } from '../files.svelte';
  import { hitColumns } from '../line';
  import { getReader } from '../reader.svelte';
  import type { CodeSide } from '../side.svelte';
  import { documentOf, readOnlyCode } from './basics';
  import Enclosing from './Enclosing.svelte';
  import FindBar from './FindBar.svelte';
  import { finding } from './finding';
  import { folding, foldsOf } from './folding';
  import { marking, setMarks, type Marks } from './marks';
  import { selecting } from './selecting';

  /** As in editor.css. */
  const LINE_HEIGHT = 20;
  const NO_WRAPPING: Extension = [];

  interface Props {
    side: CodeSide;
    file: OpenFile;
    notes: Pick<Marks, 'hits' | 'cited' | 'pinned' | 'suggested'>;
  }

  let { side, file, notes }: Props = $props();
  const reader = getReader();
  const usages = getUsages();

  /** Until the next file has been read, the one before stays in view. */
  const isCurrent = $derived(file.view.path === side.spot?.path);
  const marks: Marks = $derived({
    ...notes,
    runs: file.runs,
    selection: isCurrent ? side.selection : undefined,
    word: isCurrent ? side.within.word : undefined,
  });

  let drawn = $state.raw<OpenFile>();
  let topLine = $state(1);
  // Noted as they change, since asking in the middle of an update would lay the page out twice.
  let height = 0;
  let scrolled: StateEffect<unknown> | undefined;
  let mayBeScrolledAcross = false;
  /** A tab that is returned to has its folds and its place. */
  const left = new WeakMap<OpenFile, { state: EditorState; scroll: StateEffect<unknown> | undefined }>();
  const wrapping = new Compartment();
  const extensions = [
    readOnlyCode('Source code'),
    selecting({
      spot: () => (isCurrent ? side.spot : undefined),
      within: () => side.within,
      select: (anchor, head, within) => reader.select(side, anchor, head, within),
      goToDefinition: () => void usages.find('definitions'),
    }),
    marking,
    folding,
    finding,
    wrapping.of(NO_WRAPPING),
    // The enclosing function covers the first line.
    EditorView.scrollMargins.of(() => ({ top: LINE_HEIGHT })),
    EditorView.domEventObservers({ scroll: noteScroll }),
  ];
  const view = new EditorView({ extensions });

  function noteScroll(): void {
    const { scrollTop, scrollLeft } = view.scrollDOM;
    [scrolled, mayBeScrolledAcross] = [view.scrollSnapshot(), scrollLeft > 0];
    topLine = scrollTop ? view.state.doc.lineAt(view.lineBlockAtHeight(scrollTop + LINE_HEIGHT).from).number : 1;
  }

  /** A split or the find bar takes room, and must not push the selection out of view. */
  function resize(to: number): void {
    const { main } = view.state.selection;
    const below = view.lineBlockAt(main.head).bottom - view.scrollDOM.scrollTop;
    if (side.selection && to - LINE_HEIGHT < below && below <= height)
      view.dispatch({ effects: EditorView.scrollIntoView(main, { y: 'center' }) });
    height = to;
  }

  function attach(parent: HTMLElement): () => void {
    parent.append(view.dom);
    untrack(() => (side.folds = foldsOf(view)));
    const sizes = new ResizeObserver(([entry]) => entry?.contentRect.height && resize(entry.contentRect.height));
    sizes.observe(parent);
    return () => {
      sizes.disconnect();
      view.destroy();
    };
  }

  /** Puts the cursor at the selection, or on the hit in it, and says how to bring that into view. */
  function reveal({ doc }: EditorState): { selection: EditorSelection; scroll: StateEffect<unknown> } {
    const { first, last } = side.selection ?? oneLine(1);
    const line = doc.line(Math.max(1, Math.min(first, doc.lines)));
    const hit = side.within.hit && hitColumns(line.text, side.within.hit.text);
    const range = EditorSelection.range(line.from + (hit?.from ?? 0), line.from + (hit?.to ?? 0));
    const spare = (height || view.dom.clientHeight) - (last - first + 2) * LINE_HEIGHT;
    mayBeScrolledAcross ||= hit !== undefined;
    // The page's selection would stay on the lines before, unless the editor has the focus.
    if (!view.hasFocus && view.dom.contains(getSelection()?.anchorNode ?? null)) getSelection()?.removeAllRanges();
    return {
      selection: EditorSelection.single(range.from),
      scroll: EditorView.scrollIntoView(range, { y: 'start', yMargin: Math.max(0, spare * 0.4), xMargin: 120 }),
    };
  }

  /** The state is made whole before the view gets it, so that its lines are drawn once. */
  function draw(next: OpenFile, effects: StateEffect<unknown>[], keepsScroll: boolean): void {
    if (drawn) left.set(drawn, { state: view.state, scroll: scrolled });
    const known = left.get(next);
    const state = known?.state ?? EditorState.create({ doc: documentOf(next.view.lines), extensions });
    const { selection, scroll } =
      keepsScroll && known?.scroll ? { selection: state.selection, scroll: known.scroll } : reveal(state);
    view.setState(state.update({ selection, effects }).state);
    view.dispatch({ effects: scroll });
    [drawn, topLine, scrolled] = [next, 1, undefined];
  }

  /** WebKit scrolls back to the left while the longest line is drawn anew, as when its colours arrive. */
  function redraw(effects: StateEffect<unknown>[]): void {
    const scrollLeft = mayBeScrolledAcross ? view.scrollDOM.scrollLeft : 0;
    view.dispatch({ effects });
    if (scrollLeft) view.scrollDOM.scrollLeft = scrollLeft;
  }

  let arrived: CodeSide['arrival'] | undefined;
  $effect(() => {
    const [shown, { arrival }, isThere] = [file, side, isCurrent];
    const wrap = reader.wraps ? EditorView.lineWrapping : NO_WRAPPING;
    const effects: StateEffect<unknown>[] = [setMarks.of(marks)];
    untrack(() => {
      if (shown !== drawn || wrap !== wrapping.get(view.state)) effects.push(wrapping.reconfigure(wrap));
      const hasMoved = isThere && arrival !== arrived && !arrival.keepsScroll;
      if (isThere) arrived = arrival;
      if (shown !== drawn) return draw(shown, effects, arrival.keepsScroll);
      if (!hasMoved) return redraw(effects);
      const { selection, scroll } = reveal(view.state);
      view.dispatch({ selection, effects: [...effects, scroll] });
    });
  });

  $effect(() => {
    view.contentDOM.id = reader.side === side ? 'code' : '';
  });

  $effect(() => {
    if (side.wantsFocus?.on !== 'code') return;
    side.wantsFocus = undefined;
    view.focus();
  });
</script>

{#if side.isFinding && drawn}<FindBar {view} {side} file={drawn} />{/if}
<div class="pane holder">
  <Enclosing {file} top={topLine} onchoose={(line) => side.open(file.view.path, oneLine(line))} />
  <div class="pane code" {@attach attach}></div>
</div>

<style>
  .holder {
    position: relative;
  }
</style>

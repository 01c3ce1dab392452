<!-- The text of the open file. Only the lines in view are drawn. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '../../api';
  import { keyName } from '../../shared/keys';
  import { complain } from '../../shared/toasts.svelte';
  import { stepOfKey, visibleRange } from '../../shared/rows';
  import { getAudit } from '../audit.svelte';
  import { allEvidence, placeName } from '../card';
  import { getSuggestions } from '../lists/suggestions.svelte';
  import { getUsages } from '../lists/usages.svelte';
  import { pieces, selectedLines, words, type Caret } from './line';
  import { getReader } from './reader.svelte';
  import type { OpenFile } from './reader.svelte';

  const LINE_HEIGHT = 20;

  let { file }: { file: OpenFile } = $props();
  const audit = getAudit();
  const reader = getReader();
  const suggestions = getSuggestions();
  const usages = getUsages();

  let viewport = $state<HTMLElement>();
  let scrollTop = $state(0);
  let height = $state(0);
  let isDragging = false;

  const lines = $derived(file.view.lines);
  const isCurrent = $derived(file.view.path === reader.spot?.path);
  const selection = $derived(isCurrent ? reader.selection : undefined);
  const [first, end] = $derived(visibleRange(scrollTop, height, LINE_HEIGHT, lines.length));
  const hasSize = $derived(height > 0);
  const cited = $derived(
    allEvidence(audit.card).flatMap(({ place, evidence }) =>
      evidence.kind === 'citation' && evidence.file === file.view.path
        ? [{ ...evidence.lines, name: placeName(place) }]
        : [],
    ),
  );
  const suggested = $derived(suggestions.items.filter((suggestion) => suggestion.file === file.view.path));

  $effect(() => {
    void reader.jumps;
    if (hasSize && isCurrent) untrack(centre);
  });

  function scrollTo(top: number): void {
    if (!viewport) return;
    viewport.scrollTop = top;
    // The scroll event comes a frame late, and that frame would be blank.
    scrollTop = viewport.scrollTop;
  }

  function centre(): void {
    const { first: top, last: bottom } = selection ?? { first: 1, last: 1 };
    const spare = height - (bottom - top + 1) * LINE_HEIGHT;
    scrollTo((top - 1) * LINE_HEIGHT - Math.max(LINE_HEIGHT, spare * 0.4));
    if (viewport) viewport.scrollLeft = 0;
  }

  function lineAt(event: MouseEvent): number {
    const offset = event.clientY - (viewport?.getBoundingClientRect().top ?? 0) + scrollTop;
    return Math.min(lines.length, Math.max(1, Math.floor(offset / LINE_HEIGHT) + 1));
  }

  function caretOf(node: Node | null, offset: number): Caret | undefined {
    const element = node instanceof HTMLElement ? node : node?.parentElement;
    const line = element?.closest<HTMLElement>('[data-line]')?.dataset.line;
    return line ? { line: Number(line), column: Number(element?.dataset.start ?? 0) + offset } : undefined;
  }

  function moveTo(line: number, extend: boolean): void {
    // The lines in view are still those of the file before.
    if (!isCurrent) return;
    const head = Math.min(lines.length, Math.max(1, line));
    reader.select(extend && selection ? (reader.spot?.anchor ?? head) : head, head);
    const top = (head - 1) * LINE_HEIGHT;
    scrollTo(Math.min(top, Math.max(scrollTop, top + LINE_HEIGHT - height)));
  }

  function onmousedown(event: MouseEvent): void {
    if (event.button !== 0 || !(event.target instanceof Element) || !event.target.closest('[data-line]')) return;
    if (event.shiftKey || event.target.closest('.gutter')) {
      event.preventDefault();
      getSelection()?.removeAllRanges();
      viewport?.focus();
    }
    isDragging = true;
    moveTo(lineAt(event), event.shiftKey);
  }

  function onmouseup(event: MouseEvent): void {
    if (!isDragging) return;
    isDragging = false;
    const native = getSelection();
    const from = native && caretOf(native.anchorNode, native.anchorOffset);
    const to = native && caretOf(native.focusNode, native.focusOffset);
    if (!from || !to || !isCurrent) return;
    if (from.line !== to.line) {
      // The text selection is only the finer word on the ends of a drag: its anchor may have scrolled out of the page.
      const { first: top, last: bottom } = selectedLines(from, to);
      if (from.line === reader.spot?.anchor) reader.select(top, bottom);
      return;
    }
    const column = Math.min(from.column, to.column);
    const word = words(lines[from.line - 1] ?? '').find(
      ({ start, text }) => start <= column && column <= start + text.length,
    );
    reader.word = word && { ...word, line: from.line };
    if (word && (event.ctrlKey || event.metaKey)) void usages.find('definitions');
  }

  function stepWord(step: number): void {
    const line = reader.spot?.head ?? 1;
    const all = words(lines[line - 1] ?? '');
    const current = all.findIndex(({ start }) => start === reader.word?.start);
    const word = all.at(current < 0 && step < 0 ? -1 : (current + step) % all.length);
    reader.word = word && { ...word, line };
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.altKey) return;
    if (keyName(event) === 'Ctrl+C' && selection && getSelection()?.isCollapsed !== false) {
      event.preventDefault();
      return void call('copy', { text: lines.slice(selection.first - 1, selection.last).join('\n') }).catch(complain);
    }
    const step = stepOfKey(event.key, Math.floor(height / LINE_HEIGHT) - 1);
    if (step)
      moveTo(
        selection
          ? (reader.spot?.head ?? 1) + step
          : Math.ceil(scrollTop / LINE_HEIGHT) + 1 + (Math.abs(step) > 1 ? step : 0),
        event.shiftKey,
      );
    else if (event.key === 'ArrowRight' || event.key === 'ArrowLeft') stepWord(event.key === 'ArrowRight' ? 1 : -1);
    else return;
    getSelection()?.removeAllRanges();
    event.preventDefault();
  }
</script>

<svelte:window onmousemove={(event) => isDragging && moveTo(lineAt(event), true)} {onmouseup} />

<div
  id="code"
  class="scroll mono"
  role="textbox"
  aria-readonly="true"
  aria-multiline="true"
  aria-label="Source code"
  tabindex="0"
  style:--digits={String(lines.length).length}
  bind:this={viewport}
  bind:clientHeight={height}
  onscroll={(event) => (scrollTop = event.currentTarget.scrollTop)}
  {onmousedown}
  {onkeydown}
>
  <div class="sheet" style:height="{lines.length * LINE_HEIGHT}px" style:padding-top="{first * LINE_HEIGHT}px">
    {#each lines.slice(first, end) as line, offset (first + offset)}
      {const number = $derived(first + offset + 1)}
      {const citers = $derived(cited.filter((range) => range.first <= number && number <= range.last))}
      {const starting = $derived([
        ...new Set(citers.filter((range) => range.first === number).map(({ name }) => name)),
      ])}
      {const suggestion = $derived(suggested.find((found) => found.line === number))}
      <div
        class={['line', { selected: selection && selection.first <= number && number <= selection.last }]}
        data-line={number}
      >
        <span
          class={['gutter', { cited: citers.length, suggested: suggestion && !citers.length }]}
          title={citers.length
            ? `Cited under ${citers.map(({ name }) => name).join(', ')}`
            : suggestion && `Suggested: ${suggestion.why}`}
        >
          {number}
        </span>
        <span class="text">
          {#if isCurrent && reader.word?.line === number}<span
              class="word"
              aria-hidden="true"
              data-before={line.slice(0, reader.word.start)}
              data-word={reader.word.text}
            ></span>{/if}{#each pieces(line, file.runs[number - 1]) as piece (piece.start)}<span
              class={piece.kind}
              data-start={piece.start}
            >
              {piece.text}
            </span>{:else}<br />{/each}
        </span>
        {#if starting.length}<span class="badge citers">{starting.join(' · ')}</span>{/if}
      </div>
    {/each}
  </div>
</div>

<style>
  #code {
    font-size: 12px;
    line-height: 20px;
    outline-offset: -2px;
    outline-width: 1px;
    tab-size: 4;
  }

  .sheet {
    width: max-content;
    min-width: 100%;
  }

  .line {
    display: flex;
    align-items: center;
    height: 20px;
    padding-right: 16px;
    background: var(--surface);
  }

  .selected {
    background: var(--chosen);
  }

  .gutter {
    position: sticky;
    z-index: 1;
    left: 0;
    flex: none;
    width: calc(var(--digits) * 1ch + 38px);
    padding-right: 24px;
    background: inherit;
    color: var(--muted);
    text-align: right;
    cursor: pointer;
  }

  .gutter,
  .citers {
    -webkit-user-select: none;
    user-select: none;
  }

  /* A bar for cited lines and a diamond for suggested ones, so that colour is not the only difference. */
  .cited::after,
  .suggested::after {
    position: absolute;
    content: '';
  }

  .cited::after {
    inset: 0 11px 0 auto;
    width: 4px;
    background: var(--brand);
  }

  .suggested::after {
    top: 7px;
    right: 10px;
    width: 5px;
    height: 5px;
    border: 1.5px solid var(--accent);
    rotate: 45deg;
  }

  .text {
    position: relative;
    white-space: pre;
  }

  /* An invisible copy of the line's start places the underline, whatever tabs and wide characters it holds. */
  .word {
    position: absolute;
    color: transparent;
    pointer-events: none;
  }

  .word::before {
    content: attr(data-before);
  }

  .word::after {
    border-bottom: 2px solid var(--accent);
    content: attr(data-word);
  }

  .citers {
    margin-left: 16px;
    font-family: var(--sans);
  }

  .hidden {
    border-radius: 3px;
    background: var(--bad-tint);
    color: var(--bad);
    outline: 1px solid var(--bad);
  }

  .comment {
    color: var(--comment);
  }

  .string {
    color: var(--string);
  }

  .constant {
    color: var(--constant);
  }

  .keyword {
    color: var(--keyword);
  }

  .function {
    color: var(--function);
  }

  .type {
    color: var(--type);
  }

  .key {
    color: var(--key);
  }
</style>

<script lang="ts">
  import { findNext, findPrevious, SearchQuery } from '@codemirror/search';
  import type { StateEffect } from '@codemirror/state';
  import type { EditorView } from '@codemirror/view';
  import { CaseSensitive, ChevronDown, ChevronUp, Regex, WholeWord, X } from 'lucide';
  import { untrack } from 'svelte';
  import IconButton from '../../../shared/IconButton.svelte';
  import type { OpenFile } from '../files.svelte';
  import type { CodeSide, Spot } from '../side.svelte';
  import { matchesOf, MOST_COUNTED, showMatches } from './finding';

  /** `file` is the one that the view has. */
  let { view, side, file }: { view: EditorView; side: CodeSide; file: OpenFile } = $props();

  let field = $state<HTMLInputElement>();
  let text = $state('');
  const options = $state({ caseSensitive: false, wholeWord: false, regexp: false });
  const OPTIONS = [
    ['caseSensitive', 'Match case', CaseSensitive],
    ['wholeWord', 'Whole words', WholeWord],
    ['regexp', 'Regular expression', Regex],
  ] as const;

  /** Where the reader was before typing. */
  let start: { file: OpenFile; spot: Spot | undefined; position: number; scroll: StateEffect<unknown> } | undefined;

  const query = $derived(new SearchQuery({ search: text, literal: true, ...options }));
  const matches = $derived(file && matchesOf(view.state, query));
  const current = $derived(side.within.text ? matches.indexOf(view.state.selection.main.from) + 1 : 0);
  const total = $derived(matches.length > MOST_COUNTED ? `${MOST_COUNTED}+` : String(matches.length));
  const status = $derived.by(() => {
    if (!query.valid) return text && 'Not a pattern';
    return current ? `${current} of ${total}` : `${matches.length ? total : 'None'} found`;
  });

  $effect(() => {
    const [shown, asked] = [view, query];
    void file;
    return untrack(() => showMatches(shown, asked));
  });

  $effect(() => {
    if (side.wantsFocus?.on !== 'find' || !field) return;
    side.wantsFocus = undefined;
    const { text: selected, word } = untrack(() => side.within);
    const seed = selected && !selected.includes('\n') ? selected : word?.text;
    if (seed && !untrack(() => options.regexp)) field.value = text = seed;
    field.focus();
    field.select();
  });

  /** A text that is not found goes back to the start, and does not stay where its first letters led. */
  function findAnew(): void {
    if (start?.file !== file) markStart();
    if (!start) return;
    showMatches(view, query);
    view.dispatch({ selection: { anchor: start.position } });
    if (query.valid && findNext(view)) return;
    view.dispatch({ effects: start.scroll });
    if (start.spot?.selected) side.select(start.spot.anchor, start.spot.head);
    else side.deselect();
  }

  function markStart(): void {
    start = { file, spot: side.spot, position: view.state.selection.main.from, scroll: view.scrollSnapshot() };
  }

  function step(forward: boolean): void {
    if (query.valid) (forward ? findNext : findPrevious)(view);
    start = undefined;
  }

  function close(): void {
    side.isFinding = false;
    side.wantsFocus = { on: 'code' };
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'Escape') close();
    else if (event.key === 'Enter') step(!event.shiftKey);
    else if (event.key === 'ArrowDown' || event.key === 'ArrowUp') step(event.key === 'ArrowDown');
    else return;
    event.preventDefault();
  }
</script>

<div class="toolbar foot small" role="search" aria-label="In this file">
  <input
    class="grow mono"
    aria-label="Find in this file"
    placeholder="Find in this file"
    spellcheck="false"
    value={text}
    bind:this={field}
    oninput={(event) => {
      text = event.currentTarget.value;
      findAnew();
    }}
    onblur={() => (start = undefined)}
    {onkeydown}
  />
  <span class={['figure status', text && !matches.length ? 'amber' : 'muted']} role="status">{status}</span>
  {#each OPTIONS as [option, label, icon] (option)}
    <IconButton {icon} {label} aria-pressed={options[option]} onclick={() => (options[option] = !options[option])} />
  {/each}
  <IconButton
    icon={ChevronUp}
    label="Previous match"
    title="Previous match (Shift+Enter)"
    onclick={() => step(false)}
  />
  <IconButton icon={ChevronDown} label="Next match" title="Next match (Enter)" onclick={() => step(true)} />
  <IconButton icon={X} label="Stop finding" title="Stop finding (Esc)" onclick={close} />
</div>

<style>
  .toolbar.foot {
    gap: 2px;
    border-top: 0;
    border-bottom: 1px solid var(--line);
  }

  .status {
    flex: none;
    min-width: 76px;
    padding-inline: 6px;
  }
</style>

<!-- One half of the split, or the whole code pane: tabs above a file. -->
<script lang="ts">
  import { ArrowLeft, ArrowRight, Columns2 as Columns, Ellipsis, FileSearch, Square } from 'lucide';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { keyLabel } from '../../shared/keys';
  import { steady } from '../../shared/steady.svelte';
  import { visible } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { allEvidence, placeName } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import { getSearch } from '../lists/search.svelte';
  import { getSuggestions } from '../lists/suggestions.svelte';
  import { getLayout } from '../state/layout.svelte';
  import FileTabs from './FileTabs.svelte';
  import { getReader } from './reader.svelte';
  import type { CodeSide } from './side.svelte';

  let { side }: { side: CodeSide } = $props();
  const audit = getAudit();
  const layout = getLayout();
  const reader = getReader();
  const search = getSearch();
  const suggestions = getSuggestions();

  const file = $derived(side.file.last);
  const path = $derived(file?.view.path);
  const editor = $derived(reader.hasCode ? import('./editor/CodeView.svelte') : undefined);

  // Steady, so that typing a finding does not draw the code again.
  const cited = steady(() =>
    allEvidence(audit.card).flatMap(({ place, evidence }) =>
      evidence.kind === 'citation' && evidence.file === path ? [{ ...evidence.lines, name: placeName(place) }] : [],
    ),
  );
  const pinned = steady(() =>
    audit.draft.pins.flatMap(({ evidence, left_at }) =>
      evidence.kind === 'citation' && evidence.file === path && !left_at
        ? [{ ...evidence.lines, note: evidence.note }]
        : [],
    ),
  );
  const suggested = steady(() =>
    suggestions.items.flatMap(({ file, line, why }) => (file === path ? [{ line, why }] : [])),
  );
  const hits = $derived(
    layout.bottom === 'search' ? (search.result.last?.found.hits.filter((hit) => hit.file === path) ?? []) : [],
  );

  function oncontextmenu(event: MouseEvent): void {
    if (!(event.target instanceof Element) || !event.target.closest('.code')) return;
    event.preventDefault();
    layout.dialog = { kind: 'menu', of: 'selection', x: event.clientX, y: event.clientY };
  }
</script>

<!-- svelte-ignore a11y_no_static_element_interactions (it only notes which half is in use) -->
<div
  class={['pane side', { active: side === reader.side }]}
  onpointerdowncapture={() => (reader.side = side)}
  onfocusin={() => (reader.side = side)}
  {oncontextmenu}
>
  <div class="toolbar">
    {#if side === reader.sides[0]}
      <CommandButton command="openFile" icon={FileSearch} />
    {/if}
    <FileTabs {side} />
    <span class="row tools" inert={side !== reader.side}>
      <CommandButton command="back" icon={ArrowLeft} />
      <CommandButton command="forward" icon={ArrowRight} />
      {#if reader.otherSide}
        <CommandButton command="unsplit" icon={Square} />
      {:else}
        <CommandButton command="split" icon={Columns} />
      {/if}
      <CommandButton command="fileMenu" icon={Ellipsis} />
    </span>
  </div>

  {#if side.file.failure}
    <div class="failure"><FailureNotice failure={side.file.failure} /></div>
  {:else if file?.view.unreadable}
    <p class="empty"><code>{visible(file.view.path)}</code> {visible(file.view.unreadable)}.</p>
  {:else if file?.view.lines.length === 0}
    <p class="empty">This file is empty.</p>
  {:else if file}
    {#await editor then loaded}
      {#if loaded}<loaded.default
          {side}
          {file}
          notes={{ cited: cited.current, pinned: pinned.current, suggested: suggested.current, hits }}
        />{/if}
    {/await}
  {:else if !reader.hasCode}
    <p class="empty">The code appears here once the audit has a clone with its commit.</p>
  {:else if side.file.loading}
    <p class="empty">Opening {visible(side.spot?.path ?? '')}…</p>
  {:else}
    <p class="empty">
      Press <kbd>j</kbd> to walk through the suggestions, <kbd>/</kbd> to search, or <kbd>{keyLabel('Ctrl+P')}</kbd> to
      open a file.
      <kbd>?</kbd> lists every key.
    </p>
  {/if}
</div>

<style>
  .toolbar {
    gap: 4px;
    padding-block: 0;
    padding-left: 4px;
    background: var(--panel);
  }

  .tools {
    flex: none;
    gap: 2px;
  }

  .tools[inert] {
    visibility: hidden;
  }

  .failure {
    margin: auto;
    padding: 16px;
  }
</style>

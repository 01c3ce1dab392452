<!-- The current step at both commits: code side by side, or the hits that a search gained and lost. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '../../api';
  import { getApp } from '../../shared/app.svelte';
  import type { HitLine } from '$bindings/HitLine';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { watch } from '../../shared/request.svelte';
  import { count, oneLine, sentence, shortCommit, visible } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { getReader } from '../code/reader.svelte';
  import CommandButton from '../CommandButton.svelte';
  import { getSearch } from '../lists/search.svelte';
  import Where from '../lists/Where.svelte';
  import { getLayout } from '../state/layout.svelte';
  import type { Reaudit } from './reaudit.svelte';

  /** In pixels: two columns of about 45 characters. */
  const NARROW = 760;

  let { queue }: { queue: Reaudit } = $props();
  const app = getApp();
  const audit = getAudit();
  const { narrowComparison } = getLayout();
  const reader = getReader();
  const searchPane = getSearch();

  const { sides, search } = $derived(queue.detail.last ?? { sides: null, search: null });

  const colouring = watch(() => {
    const [rows, step] = [sides?.rows, queue.detail.last?.id];
    if (!rows || !step) return undefined;
    return untrack(() => call('carry_colours', { id: audit.id, step, candidate: queue.candidate })).then((runs) => ({
      rows,
      runs,
    }));
  });
  const colours = $derived(colouring.value?.rows === sides?.rows ? colouring.value?.runs : undefined);

  const isUnified = $derived(narrowComparison.applies ? narrowComparison.isUnified : app.settings.unified_comparison);
</script>

{#snippet hits(title: string, list: HitLine[], canOpen: boolean)}
  <h3 class="caption">{title}: {list.length}</h3>
  {#each list as hit, index (index)}
    <button
      class="quiet hit"
      disabled={!canOpen}
      onclick={() => reader.open(hit.file, hit.line ? oneLine(hit.line) : undefined)}
    >
      <code class="clip">{visible(hit.text)}</code><Where file={hit.file} line={hit.line} />
    </button>
  {/each}
{/snippet}

<div
  class="toolbar small heads"
  bind:clientWidth={null, (width) => (narrowComparison.applies = Number(width) < NARROW)}
>
  <span class="row">
    <span class="badge">old {shortCommit(audit.view.carry?.old_commit ?? '')}</span><span
      class="clip grow"
      title={sides?.old_file}
    >
      {visible(sides?.old_file ?? '')}
    </span>
    {#if sides}<CommandButton command="columns" text={isUnified ? 'Two columns' : 'One column'} quiet />{/if}
  </span>
  <span class="row">
    <span class="badge">new {shortCommit(audit.card.pinned_commit)}</span><span
      class="clip grow"
      title={sides?.new_file}
    >
      {visible(sides?.new_file ?? '')}
    </span>
    {#if queue.place}
      {const { file, lines } = $derived(queue.place)}
      <button onclick={() => reader.open(file, lines)}>Open the file</button>
    {:else if search}
      <button onclick={() => searchPane.show(search.search, search.new_scope)}>All hits</button>
    {/if}
  </span>
</div>
{#if queue.detail.failure}
  <div class="empty"><FailureNotice failure={queue.detail.failure} /></div>
{:else if sides}
  {#each sides.remarks as remark, index (index)}<p class="notice small remark">{sentence(visible(remark))}</p>{/each}
  {#await import('../code/editor/MergedCode.svelte') then { default: MergedCode }}
    <MergedCode rows={sides.rows} {colours} {isUnified} />
  {/await}
{:else if search}
  <div class="scroll">
    <div class="stack search">
      <p>
        <code class="prose">{visible(search.search)}</code> <span class="muted">in</span>
        <code class="prose">{visible(search.new_scope)}</code>
      </p>
      <p><strong>{count(search.hits, 'hit')} → {search.new_hits ?? 'unknown'}</strong></p>
      {#if search.new_hits === null}
        <p class="muted">To replace it, choose All hits, mend the search and record it. Then drop this one.</p>
      {:else}
        {@render hits('New hits', search.appeared, true)}
        {@render hits('Vanished hits', search.vanished, false)}
      {/if}
    </div>
  </div>
{:else}
  <p class="empty">{queue.detail.loading ? 'Comparing…' : 'Choose a step in the queue.'}</p>
{/if}

<style>
  .heads {
    display: grid;
    grid-template-columns: 1fr 1fr;
  }

  .remark {
    border-radius: 0;
  }

  .search {
    gap: 2px;
    padding: 10px 12px;
  }

  h3 {
    margin-top: 10px;
  }

  button.hit {
    align-self: stretch;
    padding: 0 4px;
    opacity: 1;
  }
</style>

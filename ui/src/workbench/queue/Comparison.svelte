<!-- The current step at both commits: code side by side, or the hits that a search gained and lost. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '../../api';
  import { getApp } from '../../shared/app.svelte';
  import type { AlignedLine } from '$bindings/AlignedLine';
  import type { HitLine } from '$bindings/HitLine';
  import type { Run } from '$bindings/Run';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { watch } from '../../shared/request.svelte';
  import { count, oneLine, sentence, sharedIndent, shortCommit, visible } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { comparedPieces } from '../code/line';
  import { getReader } from '../code/reader.svelte';
  import CommandButton from '../CommandButton.svelte';
  import { getSearch } from '../lists/search.svelte';
  import Where from '../lists/Where.svelte';
  import type { Reaudit } from './reaudit.svelte';

  let { queue }: { queue: Reaudit } = $props();
  const app = getApp();
  const audit = getAudit();
  const reader = getReader();
  const searchPane = getSearch();

  const { sides, search } = $derived(queue.detail.last ?? { sides: null, search: null });

  /** Half a pane is narrow, so the indentation that all lines share is left out. */
  const indent = $derived.by(() => {
    const lines = (sides?.rows ?? [])
      .flatMap((row) => [row.old, row.new])
      .map((line) => line?.runs.map(({ text }) => text).join('') ?? '');
    return sharedIndent(lines);
  });

  const colouring = watch(() => {
    const [rows, step] = [sides?.rows, queue.detail.last?.id];
    if (!rows || !step) return undefined;
    return untrack(() => call('carry_colours', { id: audit.id, step, candidate: queue.candidate })).then((runs) => ({
      rows,
      runs,
    }));
  });
  const colours = $derived(colouring.value?.rows === sides?.rows ? colouring.value?.runs : undefined);

  const isUnified = $derived(app.settings.unified_comparison);

  function showCited(scroller: HTMLElement): void {
    void [sides, isUnified];
    // Where the cited lines stand and the block around them changed, that change is what there is to read.
    const shown = ['.chosen:is(.old, .new)', '.old, .new', '.cited']
      .map((it) => scroller.querySelector<HTMLElement>(it))
      .find(Boolean);
    scroller.scrollTop = (shown?.offsetTop ?? 0) - scroller.clientHeight * 0.3;
  }
</script>

<!-- A changed line has no syntax colours, which would argue with its red or green. -->
{#snippet side(line: AlignedLine | null, kind: 'old' | 'new', changed: boolean, runs: Run[] = [])}
  <span class={['number', { cited: line?.cited, absent: !line }]}>{line?.number}</span>
  <span
    class={['text', line && changed && kind, { absent: !line, chosen: line?.cited }]}
    data-sign={line && changed ? (kind === 'old' ? '−' : '+') : ''}
  >
    {#each comparedPieces(line?.runs ?? [], changed ? [] : runs, indent) as piece, index (index)}{#if piece.changed && changed}<mark>
          {visible(piece.text)}
        </mark>{:else}<span style:color="var(--{piece.kind})">{visible(piece.text)}</span>{/if}{/each}
  </span>
{/snippet}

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

<div class="toolbar small heads">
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
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
  <div
    id="comparison"
    class="scroll mono"
    role="document"
    aria-label="Old and new code"
    tabindex="0"
    {@attach showCited}
  >
    <div class={['sides', { unified: isUnified }]}>
      {#each sides.rows as row, index (index)}
        {#if !isUnified || (row.old && (row.changed || !row.new))}{@render side(
            row.old,
            'old',
            row.changed,
            colours?.[index]?.[0],
          )}{/if}
        {#if !isUnified || row.new}{@render side(row.new, 'new', row.changed, colours?.[index]?.[1])}{/if}
      {/each}
    </div>
  </div>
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

  #comparison {
    position: relative;
  }

  .sides {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto minmax(0, 1fr);
    font-size: 12px;
    line-height: 18px;
    tab-size: 4;
  }

  .number {
    padding: 0 4px 0 8px;
    border-right: 3px solid transparent;
    color: var(--muted);
    text-align: right;
  }

  .unified {
    grid-template-columns: auto minmax(0, 1fr);
  }

  :not(.unified) > .number:nth-child(4n + 3) {
    border-left: 1px solid var(--line);
  }

  .cited {
    border-right-color: var(--brand);
  }

  .text {
    position: relative;
    padding: 0 4px 0 14px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .text::before {
    position: absolute;
    left: 3px;
    content: attr(data-sign);
  }

  .chosen {
    background: var(--chosen);
  }

  .absent {
    background: var(--panel);
  }

  .old {
    background: var(--bad-tint);
  }

  .new {
    background: var(--good-tint);
  }

  mark {
    background: none;
    font-weight: 600;
  }

  .old mark {
    color: var(--bad);
  }

  .new mark {
    color: var(--good);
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

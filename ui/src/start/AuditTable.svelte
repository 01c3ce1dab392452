<!-- Audits in columns, with what every such view shares: ticks, names, sorting and opening. -->
<script lang="ts" module>
  import Icon from '../shared/Icon.svelte';
  import type { Order } from './listing';

  export interface Column {
    name: string;
    /** Such as `80px`. */
    width: string;
    /** Without it, the column does not sort. */
    by?: Order['by'];
    title?: string;
  }
</script>

<script lang="ts">
  import { ArrowDown, ArrowUp, CornerDownRight, Square, SquareCheck } from 'lucide';
  import type { Snippet } from 'svelte';
  import type { LibraryRow } from '$bindings/LibraryRow';
  import { getApp } from '../shared/app.svelte';
  import { sentence, shortCommit, visible } from '../shared/text';
  import VirtualList from '../shared/VirtualList.svelte';
  import { nameOf } from './listing';
  import { shelf } from './shelf.svelte';

  interface Props {
    id: string;
    rows: LibraryRow[];
    /** The first is that of the names. */
    columns: Column[];
    isGrouped?: boolean;
    /** A row's cells after its name. */
    cells: Snippet<[LibraryRow]>;
  }

  let { id, rows, columns, isGrouped = false, cells }: Props = $props();
  const app = getApp();

  const template = $derived(`24px ${columns.map(({ width }) => width).join(' ')}`);
  const cursor = $derived(rows.findIndex((audit) => audit.id === shelf.current));
  const hasTicks = $derived(rows.some((audit) => shelf.ticked.has(audit.id)));

  function address({ repo_url, folder, subpath }: LibraryRow): string {
    return visible(`${repo_url.replace(/^https:\/\/(github\.com\/)?/, '') || (folder ?? '')} ${subpath}`);
  }

  function choose(audit: LibraryRow): void {
    shelf.current = audit.id;
    if (audit.deleted) shelf.tick(audit.id);
    else app.open(audit.id);
  }

  function onkey(event: KeyboardEvent): void {
    const row = rows[cursor];
    if (event.key !== ' ' || !row) return;
    event.preventDefault();
    shelf.tick(row.id);
  }

  function onfocusin({ target }: FocusEvent): void {
    if (target instanceof Element && target.matches('[role=listbox]:focus-visible'))
      shelf.current = rows[Math.max(0, cursor)]?.id;
  }
</script>

<div class="pane table" {onfocusin}>
  <div class="columns head caption" style:grid-template-columns={template}>
    <button class="icon" aria-label={hasTicks ? 'Untick all' : 'Tick all'} onclick={() => shelf.tickAll(rows)}>
      {#if hasTicks}<Icon of={SquareCheck} />{:else}<Icon of={Square} />{/if}
    </button>
    {#each columns as { name, by, title } (name)}
      {#if by === undefined}
        <span {title}>{name}</span>
      {:else}
        <button class="quiet" title={title ?? `Sort by ${name.toLowerCase()}`} onclick={() => shelf.sortBy(by)}>
          <span class="clip">{name}</span>
          {#if shelf.order.by === by}{#if shelf.order.descending}<Icon of={ArrowDown} />{:else}<Icon
                of={ArrowUp}
              />{/if}{/if}
        </button>
      {/if}
    {/each}
  </div>
  <VirtualList
    {id}
    label="Audits; Enter opens, Space ticks"
    items={rows}
    rowHeight={40}
    {cursor}
    onchoose={choose}
    onmove={(index) => (shelf.current = rows[index]?.id)}
    {onkey}
  >
    {#snippet row(audit, index)}
      <div class="columns grow" style:grid-template-columns={template}>
        <span
          class="tick"
          role="img"
          aria-label={shelf.ticked.has(audit.id) ? 'Ticked' : 'Not ticked'}
          onclickcapture={(event) => (event.stopPropagation(), shelf.tick(audit.id))}
        >
          {#if shelf.ticked.has(audit.id)}<Icon of={SquareCheck} />{:else}<Icon of={Square} />{/if}
        </span>
        <div class="row">
          {#if isGrouped && rows[index - 1]?.project === audit.project}
            <span class="muted row" role="img" aria-label="Of the same project"><Icon of={CornerDownRight} /></span>
          {/if}
          <div class="name grow">
            <p class="clip"><strong>{nameOf(audit)}</strong></p>
            {#if audit.failure}
              <p class="clip red small" title={visible(audit.failure)}>{sentence(visible(audit.failure))}</p>
            {:else}
              <p class="clip muted small" title="Scored {audit.date}">
                <code>{shortCommit(audit.commit)}</code>
                {address(audit)}
              </p>
            {/if}
          </div>
        </div>
        {@render cells(audit)}
      </div>
    {/snippet}
  </VirtualList>
</div>

<style>
  .table {
    overflow: hidden;
  }

  .table :global([role='listbox']) {
    overflow-y: scroll;
  }

  .columns {
    display: grid;
    align-items: center;
    gap: 8px;
    line-height: 1.3;
  }

  .head {
    padding: 2px 19px 2px 8px;
    border-bottom: 1px solid var(--line);
  }

  .head .quiet {
    gap: 2px;
    min-width: 0;
    padding: 0;
    border: 0;
  }

  .tick {
    display: flex;
    align-items: center;
    height: 40px;
    padding-left: 4px;
    color: var(--muted);
  }

  code {
    line-height: 1;
  }
</style>

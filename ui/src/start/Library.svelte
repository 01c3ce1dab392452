<!-- Every audit on this machine. -->
<script lang="ts" module>
  // Outside the component, so that they are as they were left when the reviewer comes back from an audit.
  let words = $state('');
  const filter = $state({ category: '', band: '', state: '' });
  let order = $state<Order>({ by: 'touched', descending: true });
</script>

<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Square from '@lucide/svelte/icons/square';
  import SquareCheck from '@lucide/svelte/icons/square-check';
  import type { Snippet } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { call } from '../api';
  import type { LibraryRow } from '$bindings/LibraryRow';
  import { getApp } from '../shared/app.svelte';
  import type { PaletteEntry } from '../shared/palette';
  import { watch } from '../shared/request.svelte';
  import { count, shortCommit } from '../shared/text';
  import { complain, say } from '../shared/toasts.svelte';
  import VirtualList from '../shared/VirtualList.svelte';
  import Compare from './Compare.svelte';
  import { listed, STATE_NAMES, type Order } from './listing';
  import ProblemCount from '../shared/ProblemCount.svelte';

  const COLUMNS: [Order['by'], string][] = [
    ['name', 'Project'],
    ['score', 'Score'],
    ['category', 'Category'],
    ['commit', 'Commit'],
    ['state', 'State'],
    ['problems', 'Problems'],
    ['touched', 'Last used'],
  ];
  const STATES: [state: string, name: string][] = [
    ...Object.entries(STATE_NAMES),
    ['problems', 'With errors'],
    ['deleted', 'Deleted'],
  ];

  let { audits, reload, children }: { audits: LibraryRow[]; reload: () => void; children: Snippet } = $props();
  const app = getApp();

  /** By id, so that the cursor stays on its audit when a search or a reload moves the rows. */
  let current = $state<number>();
  let isComparing = $state(false);
  const ticked = new SvelteSet<number>();

  const found = watch(() =>
    audits && words.trim() ? call('find_audits', { words }).then((ids) => new Set(ids)) : undefined,
  );
  const rows = $derived(listed(audits, { ...filter, found: found.last }, order));
  const cursor = $derived(rows.findIndex(({ id }) => id === current));
  const chosen = $derived(rows.filter(({ id }) => ticked.has(id)));
  const inBin = $derived(filter.state === 'deleted');

  function tick(id: number): void {
    if (!ticked.delete(id)) ticked.add(id);
  }

  function tickAll(): void {
    if (chosen.length) ticked.clear();
    else rows.forEach(({ id }) => ticked.add(id));
  }

  async function setDeleted(ids: number[], deleted: boolean): Promise<void> {
    await call('set_deleted', { ids, deleted });
    ticked.clear();
    reload();
    const undo = { label: 'Undo', run: () => void setDeleted(ids, !deleted).catch(complain) };
    say(`${count(ids.length, 'audit')} ${deleted ? 'deleted' : 'restored'}.`, deleted ? undo : undefined);
  }

  function deleteOrRestore(): void {
    const ids = chosen.map(({ id }) => id);
    setDeleted(ids, !inBin).catch(complain);
  }

  function listAll(): void {
    words = '';
    Object.assign(filter, { category: '', band: '', state: '' });
  }

  function sortBy(by: Order['by']): void {
    order = { by, descending: order.by === by ? !order.descending : ['score', 'problems', 'touched'].includes(by) };
  }

  /** For the palette. */
  export function actions(): PaletteEntry[] {
    const narrow = (label: string, to: Partial<typeof filter>): PaletteEntry => ({
      label: `List only: ${label}`,
      group: 'Filter',
      run: () => Object.assign(filter, to),
    });
    return [
      { label: 'Search the library', run: () => document.getElementById('find-audits')?.focus() },
      { label: chosen.length ? 'Untick all' : 'Tick all', group: 'Select', run: tickAll },
      ...(chosen.length > 1 ? [{ label: 'Compare the ticked audits', run: () => (isComparing = true) }] : []),
      ...(chosen.length ? [{ label: `${inBin ? 'Restore' : 'Delete'} the ticked audits`, run: deleteOrRestore }] : []),
      ...COLUMNS.map(([by, name]) => ({ label: `Sort by ${name.toLowerCase()}`, run: () => sortBy(by) })),
      { label: 'List every audit', group: 'Filter', run: listAll },
      ...STATES.map(([state, name]) => narrow(name, { state })),
      ...app.rubric.bands.map(({ label }) => narrow(label, { band: label })),
      ...app.rubric.categories.map(({ id, label }) => narrow(label, { category: id })),
    ];
  }

  function onkey(event: KeyboardEvent): void {
    const row = rows[cursor];
    if (event.key !== ' ' || !row) return;
    event.preventDefault();
    tick(row.id);
  }
</script>

<section class="pane library" aria-label="Library">
  <div class="row wrap">
    <input
      id="find-audits"
      class="grow"
      type="search"
      aria-label="Search the library"
      placeholder="Search names, findings and cited files"
      bind:value={words}
    />
    <select aria-label="Category" bind:value={filter.category}>
      <option value="">Any category</option>
      {#each app.rubric.categories as { id, label } (id)}<option value={id}>{label}</option>{/each}
    </select>
    <select aria-label="Band" bind:value={filter.band}>
      <option value="">Any band</option>
      {#each app.rubric.bands as { id, label } (id)}<option value={label}>{label}</option>{/each}
    </select>
    <select aria-label="State" bind:value={filter.state}>
      <option value="">Any state</option>
      {#each STATES as [state, name] (state)}<option value={state}>{name}</option>{/each}
    </select>
    {@render children()}
  </div>

  <div
    class="pane table"
    onfocusin={({ target }) =>
      (target as HTMLElement).matches('#library:focus-visible') && (current = rows[Math.max(0, cursor)]?.id)}
  >
    <div class="columns head caption">
      <button class="icon" aria-label={chosen.length ? 'Untick all' : 'Tick all'} onclick={tickAll}>
        {#if chosen.length}<SquareCheck />{:else}<Square />{/if}
      </button>
      {#each COLUMNS as [by, name] (by)}
        <button class="quiet" title="Sort by {name.toLowerCase()}" onclick={() => sortBy(by)}>
          {name}{#if order.by === by}{#if order.descending}<ArrowDown />{:else}<ArrowUp />{/if}{/if}
        </button>
      {/each}
    </div>
    {#if rows.length}
      <VirtualList
        id="library"
        label="Audits; Enter opens, Space ticks"
        items={rows}
        rowHeight={42}
        {cursor}
        onchoose={({ id }) => (inBin ? tick(id) : app.open(id))}
        onmove={(index) => (current = rows[index]?.id)}
        {onkey}
      >
        {#snippet row(audit)}
          <div class="columns grow">
            <span
              class="tick"
              role="img"
              aria-label={ticked.has(audit.id) ? 'Ticked' : 'Not ticked'}
              onclickcapture={(event) => (event.stopPropagation(), tick(audit.id))}
            >
              {#if ticked.has(audit.id)}<SquareCheck />{:else}<Square />{/if}
            </span>
            <div class="name">
              <p class="clip"><strong>{audit.name || 'Untitled audit'}</strong></p>
              <p class="clip muted small">{audit.repo_url.replace('https://', '') || audit.folder} {audit.subpath}</p>
            </div>
            <span class="row">
              <strong class="figure">{audit.total}</strong>
              {#if audit.rated === audit.ratable}<span class={['badge', audit.color]}>{audit.band}</span>{:else}<span
                  class="badge"
                >
                  {audit.rated}/{audit.ratable} rated
                </span>{/if}
            </span>
            <span class="clip">{app.rubric.categories.find(({ id }) => id === audit.category)?.label}</span>
            <code>{shortCommit(audit.commit)}</code>
            <span>{STATE_NAMES[audit.state]}</span>
            <span class="small clip">
              <ProblemCount counts={audit.counts} />
            </span>
            <span class="muted figure small">{new Date(audit.touched).toLocaleDateString('sv')}</span>
          </div>
        {/snippet}
      </VirtualList>
    {:else}
      <p class="empty">No audit fits. Deleted audits are under the state “Deleted”.</p>
    {/if}
  </div>

  <div class="row">
    <span class="muted grow" id="library-count" role="status">
      {count(rows.length, 'audit')}{chosen.length ? `, ${chosen.length} ticked` : ''}
    </span>
    <button disabled={chosen.length < 2} title="Tick two or more audits" onclick={() => (isComparing = true)}>
      Compare
    </button>
    <button disabled={!chosen.length} onclick={deleteOrRestore}>
      {inBin ? 'Restore' : 'Delete'}
    </button>
  </div>
</section>

{#if isComparing}<Compare audits={chosen} onclose={() => (isComparing = false)} />{/if}

<style>
  .library {
    gap: 8px;
  }

  .table {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
  }

  .table :global([role='listbox']) {
    overflow-y: scroll;
  }

  .columns {
    display: grid;
    grid-template-columns: 28px minmax(0, 1fr) 124px 146px 84px 92px 96px 92px;
    align-items: center;
    gap: 6px;
  }

  .head {
    padding: 2px 19px 2px 8px;
    border-bottom: 1px solid var(--line);
  }

  .head .quiet {
    gap: 2px;
    padding: 0;
    border: 0;
  }

  .tick {
    display: flex;
    align-items: center;
    height: 42px;
    padding-left: 4px;
    color: var(--muted);
  }

  .name {
    line-height: 1.3;
  }
</style>

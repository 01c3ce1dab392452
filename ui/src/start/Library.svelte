<!-- Every audit on this machine, in several views under one filter. -->
<script lang="ts">
  import { onMount, type Snippet } from 'svelte';
  import { call } from '../api';
  import type { LibraryRow } from '$bindings/LibraryRow';
  import { getApp } from '../shared/app.svelte';
  import type { PaletteEntry } from '../shared/palette';
  import { watch } from '../shared/request.svelte';
  import { round } from '../shared/round.svelte';
  import Tabs from '../shared/Tabs.svelte';
  import Actions from './Actions.svelte';
  import Audits from './Audits.svelte';
  import BatchStatus from './BatchStatus.svelte';
  import Claims from './Claims.svelte';
  import ErrorRates from './ErrorRates.svelte';
  import HeatMap from './HeatMap.svelte';
  import { listed, STATES, type Order } from './listing';
  import { shelf, VIEWS, type View } from './shelf.svelte';
  import WhatNext from './WhatNext.svelte';

  const TABS = Object.entries(VIEWS).map(([id, label]) => ({ id: id as View, label }));
  const SORTS: [Order['by'], string][] = [
    ['name', 'project'],
    ['score', 'score'],
    ['category', 'category'],
    ['state', 'state'],
    ['evidence', 'failed evidence'],
    ['problems', 'problems'],
    ['drift', 'drift'],
    ['touched', 'last used'],
  ];

  let { audits, reload, children }: { audits: LibraryRow[]; reload: () => void; children: Snippet } = $props();
  const app = getApp();

  let footer = $state<Actions>();
  const found = watch(() =>
    audits && shelf.words.trim() ? call('find_audits', { words: shelf.words }).then((ids) => new Set(ids)) : undefined,
  );
  const rows = $derived(listed(audits, { ...shelf.filter, found: found.last }, shelf.order));
  const ticked = $derived(rows.filter(({ id }) => shelf.ticked.has(id)));
  const targets = $derived(ticked.length ? ticked : rows);

  onMount(() => round.end());

  /** For the palette. */
  export function actions(): PaletteEntry[] {
    const narrow = (label: string, to: Partial<typeof shelf.filter>): PaletteEntry => ({
      label: `List only: ${label}`,
      group: 'Filter',
      run: () => Object.assign(shelf.filter, to),
    });
    return [
      { label: 'Search the library', run: () => document.getElementById('find-audits')?.focus() },
      { label: ticked.length ? 'Untick all' : 'Tick all', group: 'Select', run: () => shelf.tickAll(rows) },
      ...(footer?.entries() ?? []),
      ...TABS.map(({ id, label }) => ({ label: `Show: ${label}`, run: () => (shelf.view = id) })),
      ...SORTS.map(([by, name]) => ({ label: `Sort by ${name}`, run: () => shelf.sortBy(by) })),
      { label: 'List every audit', group: 'Filter', run: () => shelf.listAll() },
      ...STATES.map(([state, name]) => narrow(name, { state })),
      ...app.rubric.bands.map(({ label }) => narrow(label, { band: label })),
      ...app.rubric.categories.map(({ id, label }) => narrow(label, { category: id })),
    ];
  }
</script>

<section class="pane" aria-label="Library">
  <Tabs label="Views of the library" tabs={TABS} current={shelf.view} onchoose={(view) => (shelf.view = view)}>
    <input
      id="find-audits"
      type="search"
      aria-label="Search the library"
      placeholder="Search the cards’ text"
      bind:value={shelf.words}
    />
    <select aria-label="Category" bind:value={shelf.filter.category}>
      <option value="">Any category</option>
      {#each app.rubric.categories as { id, label } (id)}<option value={id}>{label}</option>{/each}
    </select>
    <select aria-label="Band" bind:value={shelf.filter.band}>
      <option value="">Any band</option>
      {#each app.rubric.bands as { id, label } (id)}<option value={label}>{label}</option>{/each}
    </select>
    <select aria-label="State" bind:value={shelf.filter.state}>
      <option value="">Any state</option>
      {#each STATES as [state, name] (state)}<option value={state}>{name}</option>{/each}
    </select>
    {@render children()}
  </Tabs>
  <BatchStatus {audits} />

  <div class="pane view">
    {#if !rows.length}
      <p class="empty">No audit fits. Deleted audits are under the state “Deleted”.</p>
    {:else if shelf.view === 'audits'}
      <Audits {rows} />
    {:else if shelf.view === 'next'}
      <WhatNext {audits} {rows} />
    {:else if shelf.view === 'claims'}
      <Claims rows={targets} />
    {:else if shelf.view === 'heat'}
      <HeatMap {rows} />
    {:else}
      <ErrorRates rows={targets} />
    {/if}
  </div>
  <Actions bind:this={footer} {rows} {ticked} {reload} />
</section>

<style>
  .view {
    background: var(--surface);
  }

  input {
    width: 17vw;
  }

  select {
    max-width: 9vw;
  }
</style>

<!-- The claims of the listed cards that fit a filter, to be judged in one queue. -->
<script lang="ts">
  import { call } from '../api';
  import type { ClaimState } from '$bindings/ClaimState';
  import type { ClaimTrait } from '$bindings/ClaimTrait';
  import type { LibraryRow } from '$bindings/LibraryRow';
  import { getApp } from '../shared/app.svelte';
  import Coded from '../shared/Coded.svelte';
  import FailureNotice from '../shared/FailureNotice.svelte';
  import LevelChip from '../shared/LevelChip.svelte';
  import OverallBadge from '../shared/OverallBadge.svelte';
  import { round } from '../shared/round.svelte';
  import { count, visible } from '../shared/text';
  import VirtualList from '../shared/VirtualList.svelte';
  import { keepUp } from './keep-up.svelte';
  import { nameOf } from './listing';
  import { shelf } from './shelf.svelte';

  /** Each card has to be read, so a large library is not searched to its end unasked. */
  const ENOUGH = 1000;
  const STATES: Record<ClaimState, string> = {
    open: 'Not judged yet',
    faulted: 'Judged wrong or partly',
    disputed: 'Disputed',
    any: 'Judged or not',
  };
  const TRAITS: Record<ClaimTrait, string> = {
    doubted: 'Doubted by a model',
    at_odds: 'At odds with precedent',
    inferred: 'Inferred',
    no_evidence: 'Without evidence',
    cap: 'Caps',
    gap: 'Critical gaps',
  };

  let { rows }: { rows: LibraryRow[] } = $props();
  const app = getApp();

  let cursor = $state(-1);
  const cards = $derived(new Map(rows.filter(({ claims }) => claims.total).map((audit) => [audit.id, audit])));
  const filter = $derived({
    ...shelf.claims,
    enough: shelf.allClaimsOf === JSON.stringify(shelf.claims) ? undefined : ENOUGH,
  });
  const found = keepUp(
    () => call('find_claims', { ids: [...cards.keys()], filter }),
    () => rows,
    () => [filter, [...cards.keys()].toSorted((a, b) => a - b)],
  );
  const claims = $derived(found.last ?? []);

  function judge(all: typeof claims | undefined, index: number): void {
    const first = all?.[index];
    if (!all || !first) return;
    round.start(all, index);
    app.open(first.audit);
  }
</script>

<div class="toolbar">
  <select aria-label="Criterion" bind:value={shelf.claims.criterion}>
    <option value={null}>Any criterion</option>
    {#each app.rubric.criteria as { id, short_name } (id)}<option value={id}>{id} {short_name}</option>{/each}
  </select>
  <select aria-label="Parameter" bind:value={shelf.claims.parameter}>
    <option value={null}>Any parameter</option>
    {#each Object.entries(app.rubric.parameters) as [id, { name }] (id)}<option value={id}>{id} {name}</option>{/each}
  </select>
  <select aria-label="Level" bind:value={shelf.claims.level}>
    <option value={null}>Any level</option>
    {#each ['L0', 'L1', 'L2', 'L3', 'L4', 'SA'] as level (level)}<option value={level}>{level}</option>{/each}
  </select>
  <select aria-label="Kind of claim" bind:value={shelf.claims.only}>
    <option value={null}>Any kind</option>
    {#each Object.entries(TRAITS) as [trait, name] (trait)}<option value={trait}>{name}</option>{/each}
  </select>
  <select aria-label="Verdict" bind:value={shelf.claims.state}>
    {#each Object.entries(STATES) as [state, name] (state)}<option value={state}>{name}</option>{/each}
  </select>
  <input
    class="grow"
    type="search"
    aria-label="Words of the claim"
    placeholder="Words of the claim"
    bind:value={shelf.claims.words}
  />
  <span class="muted figure" id="claim-count" role="status">
    {#if found.loading}Looking…{:else}{count(claims.length, 'claim')} in {count(
        new Set(claims.map(({ audit }) => audit)).size,
        'card',
      )}{/if}
  </span>
  {#if filter.enough && claims.length >= filter.enough && claims.at(-1)?.audit !== [...cards.keys()].at(-1)}
    <button class="link" onclick={() => (shelf.allClaimsOf = JSON.stringify(shelf.claims))}>Find the rest</button>
  {/if}
  <button class="primary" disabled={!claims.length} onclick={async () => judge(await found.settled(), 0)}>
    Judge them in turn
  </button>
</div>
{#if found.failure}
  <div class="pane"><FailureNotice failure={found.failure} /></div>
{:else if claims.length}
  <VirtualList
    id="found-claims"
    label="Claims; Enter starts the queue there"
    items={claims}
    rowHeight={28}
    {cursor}
    onchoose={(_, index) => judge(claims, index)}
    onmove={(index) => (cursor = index)}
  >
    {#snippet row(claim)}
      <div class="columns grow">
        <strong class="clip">{nameOf(cards.get(claim.audit))}</strong>
        <span class="clip">{claim.title}</span>
        <span class="row">
          {#if claim.level}<LevelChip level={claim.level} />{/if}
        </span>
        <span class="clip"><Coded text={visible(claim.text)} /></span>
        <span class="row">
          {#if claim.is_doubted}<span class="badge model">doubted</span>{/if}
          {#if claim.verdict}<OverallBadge overall={claim.verdict} />{/if}
        </span>
      </div>
    {/snippet}
  </VirtualList>
{:else}
  <p class="empty">{found.last ? 'No claim fits. Only imported cards have claims to judge.' : ''}</p>
{/if}

<style>
  select {
    max-width: 11vw;
  }

  .columns {
    display: grid;
    grid-template-columns: 170px 160px 26px minmax(0, 1fr) auto;
    align-items: center;
    gap: 8px;
    padding-left: 4px;
  }
</style>

<!-- The cards that most need a person, with the core's reasons. -->
<script lang="ts">
  import { call } from '../api';
  import type { LibraryRow } from '$bindings/LibraryRow';
  import type { RankReasonKind } from '$bindings/RankReasonKind';
  import FailureNotice from '../shared/FailureNotice.svelte';
  import AuditTable, { type Column } from './AuditTable.svelte';
  import Judged from './Judged.svelte';
  import { keepUp } from './keep-up.svelte';
  import Total from './Total.svelte';

  const TONES: Partial<Record<RankReasonKind, string>> = {
    failed_evidence: 'red',
    errors: 'red',
    doubts: 'model',
    absence: 'amber',
  };
  const COLUMNS: Column[] = [
    { name: 'Project', width: 'minmax(0, 1fr)' },
    { name: 'Score', width: '112px' },
    { name: 'Judged', width: '84px' },
    { name: 'Why, the most pressing first', width: 'minmax(0, 3.5fr)' },
  ];

  let { audits, rows }: { audits: LibraryRow[]; rows: LibraryRow[] } = $props();

  const ranking = keepUp(
    () => call('what_next', {}),
    () => audits,
  );
  const reasons = $derived(new Map(ranking.last?.map(({ id, reasons }) => [id, reasons])));
  const byId = $derived(new Map(rows.map((audit) => [audit.id, audit])));
  const ranked = $derived(ranking.last?.flatMap(({ id }) => byId.get(id) ?? []));
</script>

{#if ranking.failure}
  <div class="pane"><FailureNotice failure={ranking.failure} /></div>
{:else if !ranked}
  <p class="empty" role="status">Ranking the cards…</p>
{:else if ranked.length}
  <AuditTable id="what-next" rows={ranked} columns={COLUMNS}>
    {#snippet cells(audit)}
      <Total {audit} />
      <Judged {audit} />
      <div class="row wrap reasons">
        {#each reasons.get(audit.id) ?? [] as { kind, text } (kind)}
          <span class={['badge', TONES[kind]]}>{text}</span>
        {:else}
          <span class="muted small">Nothing stands out, but claims are still to be judged.</span>
        {/each}
      </div>
    {/snippet}
  </AuditTable>
{:else}
  <p class="empty">None of these audits has a claim to judge, a doubt to answer or evidence that fails.</p>
{/if}

<style>
  .reasons {
    gap: 2px 6px;
  }

  .badge {
    font-size: 12px;
    font-weight: 400;
  }

  .badge.model {
    background: var(--model-tint);
  }
</style>

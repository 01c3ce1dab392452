<script lang="ts">
  import type { LibraryRow } from '$bindings/LibraryRow';
  import { getApp } from '../shared/app.svelte';
  import AuditTable, { type Column } from './AuditTable.svelte';
  import { criterionCells } from './criteria';
  import Total from './Total.svelte';

  let { rows }: { rows: LibraryRow[] } = $props();
  const app = getApp();

  const columns: Column[] = $derived([
    { name: 'Project', by: 'name', width: 'minmax(0, 1.8fr)' },
    { name: 'Score', by: 'score', width: '104px' },
    ...app.rubric.criteria.map(({ id, name, short_name }, index) => ({
      name: `${id} ${short_name}`,
      title: `Sort by ${id}, ${name}`,
      by: index,
      width: 'minmax(0, 1fr)',
    })),
  ]);
</script>

<AuditTable id="heat-map" {rows} {columns}>
  {#snippet cells(audit)}
    <Total {audit} />
    {#each criterionCells(audit) as { score, isAbsent, cap, colour }, index (index)}
      <span class="heat figure" style:background={colour} title={cap ? `Cap ${cap}` : undefined}>
        {isAbsent ? 'SA' : score}{cap && '*'}
      </span>
    {/each}
  {/snippet}
</AuditTable>
<p class="muted small legend">SA: the risk surface is absent, which scores 1.00. * A cap applies.</p>

<style>
  .heat {
    margin-inline: -3px;
    border-radius: 3px;
    line-height: 38px;
    text-align: center;
  }

  .legend {
    padding: 4px 12px;
  }
</style>

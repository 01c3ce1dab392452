<script lang="ts">
  import type { ListedAudit } from '$bindings/ListedAudit';
  import { getApp } from '../shared/app.svelte';
  import { shortCommit } from '../shared/text';

  const MOST = 300;

  let { audits }: { audits: ListedAudit[] } = $props();
  const app = getApp();
</script>

<table id="heat-map" class="figure small" aria-label="Scores by criterion">
  <thead>
    <tr class="caption">
      <th scope="col" class="name">Audit</th>
      {#each app.rubric.criteria as { id, name, short_name } (id)}<th scope="col" title={name}>
          {id}<br />{short_name}
        </th>{/each}
      <th scope="col">Total</th>
    </tr>
  </thead>
  <tbody>
    {#each audits.slice(0, MOST) as audit (audit.id)}
      <tr>
        <th scope="row" class="name clip">{audit.name} <code class="muted">{shortCommit(audit.commit)}</code></th>
        {#each audit.criteria as score, index (index)}<td
            title={audit.remarks[index]}
            style:background={audit.remarks[index] === 'SA'
              ? 'var(--hover)'
              : `var(--level-${Math.round(Number(score) * 4)})`}
          >
            {audit.remarks[index] === 'SA'
              ? 'SA'
              : score}{#if audit.remarks[index] && audit.remarks[index] !== 'SA'}*{/if}
          </td>{/each}
        <td><strong>{audit.total}</strong></td>
      </tr>
    {/each}
  </tbody>
</table>
<p class="muted small">SA: the risk surface is absent, which scores 1.00. * A cap applies.</p>
{#if audits.length > MOST}<p class="muted small">The first {MOST} of {audits.length} are shown.</p>{/if}

<style>
  table {
    width: 100%;
    border-spacing: 2px;
    table-layout: fixed;
    text-align: center;
  }

  th {
    font-weight: 600;
  }

  td {
    height: 24px;
    border-radius: 3px;
  }

  .name {
    width: 24%;
    text-align: left;
  }
</style>

<!-- How often each criterion's claims were found wrong. -->
<script lang="ts">
  import { call } from '../api';
  import type { LibraryRow } from '$bindings/LibraryRow';
  import FailureNotice from '../shared/FailureNotice.svelte';
  import { count } from '../shared/text';
  import { keepUp } from './keep-up.svelte';
  import { EVERY_OPEN_CLAIM, shelf } from './shelf.svelte';

  let { rows }: { rows: LibraryRow[] } = $props();

  const ids = $derived(rows.filter(({ claims, is_reaudit }) => claims.judged && !is_reaudit).map(({ id }) => id));
  const rates = keepUp(
    () => call('error_rates', { ids }),
    () => ids,
  );

  function showFaulted(criterion: string): void {
    shelf.claims = { ...EVERY_OPEN_CLAIM, criterion, state: 'faulted' };
    shelf.view = 'claims';
  }
</script>

{#if rates.failure}
  <div class="pane"><FailureNotice failure={rates.failure} /></div>
{:else if !ids.length}
  <p class="empty">Once claims are judged, this shows how often each criterion’s were wrong.</p>
{:else}
  <div class="scroll">
    <table id="error-rates" class="figure">
      <caption class="muted">
        People’s verdicts in {count(ids.length, 'card')}. A criterion’s name lists its faulted claims.
      </caption>
      <thead class="caption">
        <tr>
          {#each ['Criterion', 'Claims', 'Judged', 'Partly', 'Wrong'] as name (name)}<th scope="col">{name}</th>{/each}
          <th scope="col" colspan="2">Wrong, of those judged</th>
        </tr>
      </thead>
      <tbody>
        {#each rates.last ?? [] as { criterion, name, claims, percent_wrong } (criterion)}
          <tr>
            <th scope="row"><button class="link" onclick={() => showFaulted(criterion)}>{criterion} {name}</button></th>
            {#each [claims.total, claims.judged, claims.partly, claims.wrong] as figure, index (index)}<td>
                {figure}
              </td>{/each}
            <td class="bar"><div style:width="{percent_wrong ?? 0}%"></div></td>
            <td>{percent_wrong === null ? '–' : `${percent_wrong}%`}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{/if}

<style>
  table {
    margin: 16px auto;
    border-collapse: collapse;
  }

  caption {
    padding: 0 12px 8px;
    text-align: left;
  }

  th,
  td {
    padding: 7px 12px;
    border-bottom: 1px solid var(--line);
    text-align: right;
  }

  th:first-child {
    text-align: left;
  }

  tbody th {
    font-weight: 400;
  }

  .bar {
    width: 220px;
  }

  .bar div {
    height: 10px;
    background: var(--bad);
  }
</style>

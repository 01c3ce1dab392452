<!-- The checklist's searches for the current criterion, which try other names for its controls. -->
<script lang="ts">
  import { count } from '../../shared/text';
  import { getSearch } from '../lists/search.svelte';
  import { getSuggestions } from '../lists/suggestions.svelte';
  import { getCursor } from '../state/cursor.svelte';

  const cursor = getCursor();
  const search = getSearch();
  const { prompts } = getSuggestions();

  const items = $derived(prompts.last?.checklist.filter(({ criterion }) => criterion === cursor.at.criterion) ?? []);
</script>

{#if items.length}
  <div class="stack small" id="ready-searches">
    <h3 class="caption">Search again for</h3>
    {#each items as { control, command, scope, sites, count: found } (control)}
      <div class="row">
        <button class="link" title={command} onclick={() => search.show(command, scope)}>{control}</button>
        <span class="muted figure">{sites.length ? 'found' : found && count(found.hits, 'hit')}</span>
      </div>
    {/each}
  </div>
{/if}

<style>
  .stack {
    gap: 2px;
  }

  span {
    flex: none;
    margin-left: auto;
  }
</style>

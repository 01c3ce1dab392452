<!-- How the library's other audits rated this parameter. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { api } from '../../api';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import { watch } from '../../shared/request.svelte';
  import { count } from '../../shared/text';
  import { reopen } from '../actions';
  import { getBench } from '../bench.svelte';
  import { LEVELS, placeName, ratingOf } from '../card';

  const SHOWN_AT_FIRST = 3;

  const bench = getBench();
  const isBlind = $derived(bench.audit.view.hidden.some(({ criterion }) => criterion === bench.at.criterion));
  const precedents = watch(() => bench.audit.view && api.precedents(bench.audit.id, bench.at));
  const own = $derived(ratingOf(bench.audit.card, bench.at));
  const name = $derived(placeName({ at: 'rating', ...bench.at }));
  const disagreements = $derived(isBlind ? [] : (precedents.value?.disagreements ?? []));
  const expanded = new SvelteSet<string>();

  function visit(other: number, isAlt: boolean): Promise<void> {
    const from = bench.app.opened?.asPrecedent?.from ?? { id: bench.audit.id, name: bench.audit.card.name };
    return reopen(bench, other, { at: { ...bench.at, mechanism: isAlt ? 'alt' : 'default' }, from });
  }
</script>

<div class="scroll" id="precedent">
  <div class="stack body">
    <div class="row">
      <h2 class="grow">{name} · {bench.spec.name}</h2>
      <LevelChip level={bench.shownLevel(bench.at, own.level)} />
    </div>
    <p class="small prose muted">
      {own.finding || 'Write a finding or cite some code, and the most similar findings come first.'}
    </p>
    {#if precedents.failure}<FailureNotice failure={precedents.failure} />{/if}
    {#each disagreements as sentence, index (index)}<p class="notice amber small">
        {sentence}
      </p>{/each}
    {#each precedents.value?.levels ?? [] as { level, count: audits, examples } (level)}
      {const shown = $derived(expanded.has(name + level) ? examples : examples.slice(0, SHOWN_AT_FIRST))}
      <h3 class="row">
        <LevelChip {level} />
        <span class="grow clip muted small" title={bench.spec.ladders[bench.at.parameter][LEVELS.indexOf(level)]}>
          {bench.spec.ladders[bench.at.parameter][LEVELS.indexOf(level)] ?? 'Structurally absent'}
        </span>
        <span class="badge">{count(audits, 'rating')}</span>
      </h3>
      {#each shown as { audit, rating, similarity }, index (index)}
        <div class="card small">
          <div class="row">
            <button class="link" title="Open that audit at this rating" onclick={() => visit(audit, rating.is_alt)}>
              {rating.name}
            </button>
            {#if rating.is_alt}<span class="badge">opt-in</span>{/if}
            {#each rating.caps as cap, position (position)}<span class="badge">{cap}</span>{/each}
            <span class="grow"></span>
            {#if similarity >= 0.05}<span class="muted figure alike">{Math.round(similarity * 100)}% alike</span>{/if}
          </div>
          <p class="prose">{rating.finding}</p>
        </div>
      {/each}
      {#if shown.length < examples.length}<button class="link small" onclick={() => expanded.add(name + level)}>
          Show {examples.length - shown.length} more
        </button>{/if}
    {:else}
      {#if precedents.value}<p class="empty">
          No other audit in the library rates this. Import a folder of cards on the start screen to build up precedents.
        </p>{/if}
    {/each}
  </div>
</div>

<style>
  .body {
    gap: 6px;
    padding: 10px 12px;
  }

  h3 {
    margin-top: 8px;
    font-weight: 400;
  }

  .card {
    padding: 5px 8px;
  }

  .alike {
    flex: none;
  }
</style>

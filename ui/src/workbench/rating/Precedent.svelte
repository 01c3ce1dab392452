<!-- How the library's other audits rated this parameter. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { call } from '../../api';
  import type { OverallVerdict } from '$bindings/OverallVerdict';
  import { getApp } from '../../shared/app.svelte';
  import Coded from '../../shared/Coded.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import { watch } from '../../shared/request.svelte';
  import { count } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { shownLevel } from '../blind';
  import { LEVELS, placeName, ratingOf } from '../card';
  import { getCursor } from '../state/cursor.svelte';
  import { getExit } from '../state/exit.svelte';
  import { rungsOf } from './guide';

  const SHOWN_AT_FIRST = 3;
  const MARKS: Record<OverallVerdict['verdict'], [what: string, tone: string]> = {
    supports: ['verified', 'green'],
    partly: ['found partly right', 'amber'],
    wrong: ['found wrong', 'red'],
  };

  const app = getApp();
  const audit = getAudit();
  const cursor = getCursor();
  const exit = getExit();
  const isBlind = $derived(audit.view.hidden.some(({ criterion }) => criterion === cursor.at.criterion));
  const own = $derived(ratingOf(audit.card, cursor.at));
  const name = $derived(placeName({ at: 'rating', ...cursor.at }));
  const precedents = watch(
    () => audit.view && call('precedents', { id: audit.id, at: cursor.at }),
    () => name,
  );
  const disagreements = $derived(isBlind ? [] : (precedents.last?.disagreements ?? []));
  const expanded = new SvelteSet<string>();

  function markOf(other: number, isAlt: boolean): { text: string; tone: string } | undefined {
    const given = precedents.last?.marks.find((mark) => mark.audit === other && mark.is_alt === isAlt)?.given;
    if (!given) return undefined;
    const [what, tone] = given.is_mended ? ['corrected', 'green'] : MARKS[given.verdict];
    return { text: `${what} by ${given.reviewer || 'a person'}`, tone };
  }

  function visit(other: number, isAlt: boolean): Promise<void> {
    const from = app.opened?.asPrecedent?.from ?? { id: audit.id, name: audit.card.name };
    return exit.reopen(other, { at: { ...cursor.at, mechanism: isAlt ? 'alt' : 'default' }, from });
  }
</script>

<div class="scroll" id="precedent">
  <div class="stack body">
    <div class="row">
      <h2 class="grow">{name} · {cursor.spec.name}</h2>
      <LevelChip level={shownLevel(audit.view, cursor.at, own.level)} />
    </div>
    <p class="small prose muted">
      <Coded text={own.finding || 'Write a finding or cite some code, and the most similar findings come first.'} />
    </p>
    {#if precedents.failure}<FailureNotice failure={precedents.failure} />{/if}
    {#each disagreements as sentence, index (index)}<p class="notice amber small">
        {sentence}
      </p>{/each}
    {#each precedents.last?.levels ?? [] as { level, count: audits, examples } (level)}
      {const shown = $derived(expanded.has(name + level) ? examples : examples.slice(0, SHOWN_AT_FIRST))}
      {const rung = $derived(rungsOf({ audit, cursor })[LEVELS.indexOf(level)] ?? 'Structurally absent')}
      <h3 class="row">
        <LevelChip {level} />
        <span class="grow clip muted small" title={rung}>
          <Coded text={rung} />
        </span>
        <span class="badge">{count(audits, 'rating')}</span>
      </h3>
      {#each shown as { audit: other, rating, similarity }, index (index)}
        {const mark = $derived(markOf(other, rating.is_alt))}
        <div class="card small">
          <div class="row wrap">
            <button class="link" title="Open that audit at this rating" onclick={() => visit(other, rating.is_alt)}>
              {rating.name}
            </button>
            {#if mark}<span class={['badge', mark.tone]}>{mark.text}</span>{/if}
            {#if rating.is_alt}<span class="badge">opt-in</span>{/if}
            {#each rating.caps as cap, position (position)}<span class="badge">{cap}</span>{/each}
            <span class="grow"></span>
            {#if similarity >= 0.05}<span class="muted figure alike">{Math.round(similarity * 100)}% alike</span>{/if}
          </div>
          <p class="prose"><Coded text={rating.finding} /></p>
        </div>
      {/each}
      {#if shown.length < examples.length}<button class="link small" onclick={() => expanded.add(name + level)}>
          Show {examples.length - shown.length} more
        </button>{/if}
    {:else}
      {#if precedents.last}<p class="empty">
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

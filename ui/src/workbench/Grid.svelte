<!-- The ten criteria by the four parameters, with live scores. -->
<script lang="ts">
  import type { CriterionScore } from '$bindings/CriterionScore';
  import { getApp } from '../shared/app.svelte';
  import LevelChip from '../shared/LevelChip.svelte';
  import { sentence } from '../shared/text';
  import { getAudit } from './audit.svelte';
  import { shownLevel } from './blind';
  import { criterionOf, PARAMETERS, ratingOf } from './card';
  import { proposedLevel } from './proposals/proposal';
  import { getProposals } from './proposals/proposals.svelte';
  import CappedScore from './rating/CappedScore.svelte';
  import { capWords, flagOf, isHeldDown, marksOf, markWords, NO_MARKS } from './rating/marks';
  import { getChecks } from './state/checks.svelte';
  import { getCursor } from './state/cursor.svelte';

  const app = getApp();
  const audit = getAudit();
  const cursor = getCursor();
  const checks = getChecks();
  const proposals = getProposals();
  const { rubric } = $derived(app);

  const scoreOf = (id: string): CriterionScore | undefined =>
    audit.view.scores.criteria.find((score) => score.id === id);
</script>

<table aria-label="Ratings">
  <thead>
    <tr class="caption">
      <th scope="col" class="name">Criterion</th>
      {#each PARAMETERS as parameter (parameter)}
        <th scope="col" class="level" title={rubric.parameters[parameter].name}>{parameter}</th>
      {/each}
      <th scope="col" class="score">Score</th>
    </tr>
  </thead>
  <tbody>
    {#each rubric.criteria as { id, name, short_name } (id)}
      {const isCurrent = $derived(id === cursor.at.criterion)}
      {const score = $derived(scoreOf(id))}
      {const mechanism = $derived(isCurrent ? cursor.at.mechanism : (score?.counted ?? 'default'))}
      {const counted = $derived(score?.[score.counted])}
      {const absent = $derived(criterionOf(audit.card, id).structural_absence)}
      {const ratings = $derived(PARAMETERS.map((parameter) => ({ criterion: id, mechanism, parameter })))}
      {const isBlind = $derived(audit.view.hidden.some(({ criterion }) => criterion === id))}
      <tr class={{ current: isCurrent }} data-criterion={id}>
        <th scope="row" class="name">
          <button class="quiet" title={name} tabindex="-1" onclick={() => cursor.rate({ criterion: id })}>
            <span class="muted id">{id}</span><span class="clip">{short_name}</span>
            {#if mechanism === 'alt' && !absent}<span class="muted small">alt</span>{/if}
          </button>
        </th>
        {#each ratings as at (at.parameter)}
          {const level = $derived(absent ? 'SA' : shownLevel(audit.view, at, ratingOf(audit.card, at).level))}
          {const problems = $derived(level ? checks.problemsAt({ at: 'rating', ...at }) : [])}
          {const flag = $derived(flagOf(problems))}
          {const marks = $derived(absent ? NO_MARKS : marksOf(ratingOf(audit.card, at), level))}
          {const isHere = $derived(isCurrent && at.parameter === cursor.at.parameter)}
          {const proposal = $derived(proposals.levelAt(at))}
          {const ghost = $derived(proposal ? proposedLevel(proposal) : null)}
          {const proposed = $derived(ghost && `a model proposes ${ghost === 'hidden' ? 'a level' : ghost}`)}
          {const remarks = $derived([...markWords(marks), ...(proposed ? [proposed] : [])])}
          <td class="level">
            <button
              class={['cell flagged', flag, { contested: level && ghost && ghost !== level }]}
              aria-current={isHere}
              tabindex={isHere ? 0 : -1}
              aria-label="{id} {at.parameter}: {[level ?? 'unrated', ...remarks, flag].filter(Boolean).join(', ')}"
              title={[...remarks.map(sentence), ...problems.map(({ message }) => message)].join('\n')}
              onclick={() => cursor.rate(at)}
            >
              <LevelChip level={level ?? ghost} isProposed={!level} {...marks} />
            </button>
          </td>
        {/each}
        <td class="score figure">
          {#if isBlind}?{:else if counted && (absent || ratings.some((at) => ratingOf(audit.card, at).level))}
            <CappedScore score={counted.score} cap={capWords(counted)} binds={isHeldDown(counted)} />
          {:else if ratings.some((at) => proposals.levelAt(at))}
            {const would = $derived(audit.view.proposals.would_score?.criteria.find((other) => other.id === id))}
            <span class="model" title="If its proposals were accepted">{would?.[would.counted]?.score}</span>
          {/if}
        </td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    flex: none;
    width: 100%;
    margin: 4px 0 6px;
    border-collapse: collapse;
    table-layout: fixed;
  }

  th,
  td {
    position: relative;
    height: 25px;
    padding: 0;
    font-weight: inherit;
  }

  .current {
    background: var(--chosen);
  }

  .name {
    padding-left: 8px;
    text-align: left;
  }

  .name button.quiet,
  .name button.quiet:hover {
    gap: 4px;
    width: 100%;
    min-height: 24px;
    padding: 0;
    border: 0;
    background: none;
  }

  .id {
    flex: none;
    width: 24px;
    font-size: 12px;
    text-align: left;
  }

  .level {
    width: 29px;
  }

  .cell {
    min-height: 0;
    margin: auto;
    padding: 0;
    border: 0;
    border-radius: 4px;
    background: none;
  }

  .cell[aria-current='true'] {
    box-shadow: 0 0 0 2px var(--accent);
  }

  /* A folded corner where a model proposes another level. */
  .contested::before {
    position: absolute;
    z-index: 1;
    right: 0;
    bottom: 0;
    border: 4px solid transparent;
    border-right-color: var(--model);
    border-bottom-color: var(--model);
    content: '';
  }

  .score {
    width: 51px;
    padding-right: 8px;
    text-align: right;
  }
</style>

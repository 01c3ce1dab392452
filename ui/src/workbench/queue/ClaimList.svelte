<script lang="ts">
  import { CornerDownRight, TriangleAlert } from 'lucide';
  import { getApp } from '../../shared/app.svelte';
  import Icon from '../../shared/Icon.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import OverallBadge from '../../shared/OverallBadge.svelte';
  import StanceBadge from '../../shared/StanceBadge.svelte';
  import { count, visible } from '../../shared/text';
  import { complain } from '../../shared/toasts.svelte';
  import VirtualList from '../../shared/VirtualList.svelte';
  import { getAudit } from '../audit.svelte';
  import { shownLevel } from '../blind';
  import QueueMark from '../proposals/QueueMark.svelte';
  import { getChecks } from '../state/checks.svelte';
  import Progress from './Progress.svelte';
  import type { Verification } from './verification.svelte';

  let { queue }: { queue: Verification } = $props();
  const app = getApp();
  const audit = getAudit();
  const checks = getChecks();

  const loose = $derived(
    [
      {
        words: 'wrong, not mended',
        steps: queue.withVerdict(({ stance, is_mended }) => stance === 'wrong' && !is_mended),
      },
      { words: 'unsure', steps: queue.withVerdict(({ stance }) => stance === 'unsure') },
    ].filter(({ steps }) => steps.length),
  );
</script>

<div class="stack head">
  <Progress open={queue.open.length} all={queue.steps.length} />
  <div class="row small">
    <label class="row grow" title="Hide each of the card's levels until you have chosen your own">
      <input type="checkbox" checked={app.settings.blind} onchange={() => queue.switchBlindMode().catch(complain)} /> Blind
      mode
    </label>
    {#if queue.lateDoubts}
      <button class="link" title="They arrived after the queue was sorted" onclick={() => queue.sort()}>
        Put {count(queue.lateDoubts, 'doubt')} first
      </button>
    {/if}
  </div>
</div>
<VirtualList
  id="queue"
  label="Claims"
  items={queue.steps}
  rowHeight={42}
  cursor={queue.cursor}
  onchoose={(_, index) => queue.choose(index)}
>
  {#snippet row(step, index)}
    {const flags = $derived(step.kind.kind === 'cap' ? [] : checks.problemsAt(step.place))}
    {const words = $derived(visible(step.claim.replaceAll('`', '')))}
    {#if queue.steps[index - 1]?.group === step.group}<span class="muted row shares" title="Shares {step.shared}">
        <Icon of={CornerDownRight} />
      </span>{/if}
    <div class="grow small" title={words}>
      <div class="row">
        <strong class="clip">{step.title}</strong>
        {#if step.kind.kind === 'rating' && step.place.at === 'rating'}<LevelChip
            level={shownLevel(audit.view, step.place, step.kind.level)}
          />{/if}
        {#if flags.length}
          <span
            class={['row', flags.some(({ severity }) => severity === 'error') ? 'red' : 'amber']}
            role="img"
            aria-label="Flagged by a check"
            title={flags.map(({ message }) => message).join('\n')}
          >
            <Icon of={TriangleAlert} />
          </span>
        {/if}
        <span class="grow"></span>
        <QueueMark id={step.id} />
        {#if step.withdrawn}
          <span class="badge">withdrawn</span>
        {:else if step.overall}
          <OverallBadge overall={step.overall} />
        {:else if queue.verdictsOn(step).some(({ stance }) => stance === 'unsure')}
          <StanceBadge stance="unsure" />
        {:else if step.verdict}
          <span class="badge amber">changed since</span>
        {/if}
      </div>
      <p class="clip muted">{words}</p>
    </div>
  {/snippet}
</VirtualList>
<!-- Below the list, so that the rows do not move when it appears. -->
{#if loose.length}
  <div class="row wrap small loose" id="loose-verdicts">
    {#each loose as { words, steps } (words)}
      <button class="link" title="Go to the next of them" onclick={() => queue.chooseNextOf(steps)}>
        {steps.length}
        {words}
      </button>
    {/each}
  </div>
{/if}

<style>
  .head {
    gap: 3px;
    padding: 6px 10px;
  }

  .shares {
    flex: none;
  }

  .loose {
    gap: 0 12px;
    padding: 4px 10px;
    border-top: 1px solid var(--line);
  }
</style>

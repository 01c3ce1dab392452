<script lang="ts">
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { getApp } from '../../shared/app.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import { count } from '../../shared/text';
  import { complain } from '../../shared/toasts.svelte';
  import VirtualList from '../../shared/VirtualList.svelte';
  import { getAudit } from '../audit.svelte';
  import { shownLevel } from '../blind';
  import QueueMark from '../proposals/QueueMark.svelte';
  import { getChecks } from '../state/checks.svelte';
  import Progress from './Progress.svelte';
  import { claimTitle, type Verification } from './verification.svelte';

  const TONES = { supports: 'green', partly: 'amber', wrong: 'red' };

  let { queue }: { queue: Verification } = $props();
  const app = getApp();
  const audit = getAudit();
  const checks = getChecks();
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
  rowHeight={26}
  cursor={queue.cursor}
  onchoose={(_, index) => queue.choose(index)}
>
  {#snippet row(step, index)}
    {const flags = $derived(step.kind.kind === 'cap' ? [] : checks.problemsAt(step.place))}
    {#if queue.steps[index - 1]?.group === step.group}<span class="muted row" title="Shares {step.shared}">
        <CornerDownRight />
      </span>{/if}
    <span class="clip">{claimTitle(step)}</span>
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
        <TriangleAlert />
      </span>
    {/if}
    <span class="grow"></span>
    <QueueMark id={step.id} />
    {#if step.verdict && step.is_open}
      <span class="badge amber">changed since</span>
    {:else if step.verdict}
      <span class={['badge', TONES[step.verdict.verdict]]}>{step.verdict.verdict}</span>
    {:else if step.withdrawn}
      <span class="badge">withdrawn</span>
    {/if}
  {/snippet}
</VirtualList>

<style>
  .head {
    gap: 3px;
    padding: 6px 10px;
  }
</style>

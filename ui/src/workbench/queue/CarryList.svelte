<script lang="ts">
  import type { CarryStep } from '$bindings/CarryStep';
  import { baseName, count, visible } from '../../shared/text';
  import VirtualList from '../../shared/VirtualList.svelte';
  import CommandButton from '../CommandButton.svelte';
  import QueueMark from '../proposals/QueueMark.svelte';
  import CarriedVerdicts from './CarriedVerdicts.svelte';
  import Progress from './Progress.svelte';
  import type { Reaudit } from './reaudit.svelte';
  import { getAudit } from '../audit.svelte';

  const STATES: Record<CarryStep['state'], [label: string, tone?: string]> = {
    open: [''],
    stale: ['stale', 'red'],
    carried_over: ['carried over'],
    confirmed: ['confirmed', 'green'],
    repointed: ['re-pointed', 'green'],
    dropped: ['dropped'],
  };
  const STAKES: Record<CarryStep['stake'], string> = {
    cap: 'bears on a cap',
    critical_gap: 'bears on a critical gap',
    high_level: 'bears on a high level',
    rating: '',
    other: '',
  };

  let { queue }: { queue: Reaudit } = $props();
  const audit = getAudit();
  const moreLeads = $derived(audit.view.carry?.more_leads);
  const earlier = $derived(audit.view.earlier_verdicts);
  const lapsed = $derived(queue.rejudging.lapsed.length);
  const unchanged = $derived(queue.open.filter((step) => step.unchanged).length);
</script>

<div class="stack head small">
  <Progress open={queue.open.length} all={queue.steps.length} />
  <!-- It stays once it is used, so that the list does not move under the pointer. -->
  {#if queue.steps.some((step) => step.unchanged)}
    <CommandButton
      command="acceptUnchanged"
      text={unchanged ? `Carry over ${unchanged} unchanged` : 'No unchanged step is left'}
      disabled={!unchanged}
    />
  {/if}
  {#if earlier.length}
    <button class="link" id="carried-verdicts" onclick={() => (queue.isListingVerdicts = true)}>
      {earlier.filter(({ lapse }) => !lapse).length} of {count(earlier.length, 'verdict')} carried{lapsed
        ? `, ${lapsed} to judge again`
        : ''}
    </button>
  {/if}
</div>
{#if queue.isListingVerdicts}<CarriedVerdicts
    rejudging={queue.rejudging}
    onclose={() => (queue.isListingVerdicts = false)}
  />{/if}
<VirtualList
  id="queue"
  label="Steps"
  items={queue.steps}
  rowHeight={39}
  cursor={queue.cursor}
  onchoose={(_, index) => queue.choose(index)}
>
  {#snippet row(step)}
    {const [state, tone] = $derived(STATES[step.state])}
    <div class="grow small" title={visible(step.title)}>
      <div class="row">
        <span class="clip grow">
          {visible(step.kind === 'search' || step.kind === 'prose' ? step.title : baseName(step.title))}
        </span>
        <QueueMark id={step.id} />
        {#if state}<span class={['badge', tone]}>{state}</span>{/if}
      </div>
      <p class="clip muted">{visible([step.change, STAKES[step.stake]].filter(Boolean).join(' · '))}</p>
    </div>
  {/snippet}
</VirtualList>
{#if moreLeads}
  <p class="head muted small">Not listed: {count(moreLeads, 'lesser lead')}.</p>
{/if}

<style>
  .head {
    gap: 4px;
    padding: 6px 10px;
  }
</style>

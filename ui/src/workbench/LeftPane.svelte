<script lang="ts">
  import Tabs, { type Tab } from '../shared/Tabs.svelte';
  import { getAudit } from './audit.svelte';
  import { getChallenge } from './challenge/challenge.svelte';
  import ChallengeList from './challenge/ChallengeList.svelte';
  import FileTree from './code/FileTree.svelte';
  import Outline from './code/Outline.svelte';
  import { getReader } from './code/reader.svelte';
  import Grid from './Grid.svelte';
  import Pins from './pins/Pins.svelte';
  import CarryList from './queue/CarryList.svelte';
  import ClaimList from './queue/ClaimList.svelte';
  import { getQueues } from './queue/queues';
  import { getLayout, type LeftTab } from './state/layout.svelte';

  const audit = getAudit();
  const layout = getLayout();
  const reader = getReader();
  const { verification, reaudit } = getQueues();
  const challenge = getChallenge();
  const queue = $derived(challenge?.isOpen ? challenge : (verification ?? reaudit));

  const tabs: Tab<LeftTab>[] = $derived([
    ...(queue ? [{ id: 'queue' as const, label: 'Queue', badge: queue.open.length }] : []),
    { id: 'files', label: 'Files' },
    { id: 'outline', label: 'Outline' },
    { id: 'pins', label: 'Pins', badge: audit.draft.pins.length },
  ]);
</script>

<Grid />
<div class="pane lists">
  <Tabs label="Navigation" {tabs} current={layout.left} onchoose={(tab) => (layout.left = tab)} />
  {#if layout.left === 'queue' && verification}
    <ClaimList queue={verification} />
  {:else if layout.left === 'queue' && reaudit}
    <CarryList queue={reaudit} />
  {:else if layout.left === 'queue' && challenge}
    <ChallengeList queue={challenge} />
  {:else if layout.left === 'pins'}
    <Pins />
  {:else if !reader.hasCode}
    <p class="empty">There is no code to show.</p>
  {:else if layout.left === 'outline'}
    <Outline />
  {/if}
  {#if reader.hasCode}<div class="pane" hidden={layout.left !== 'files'}><FileTree /></div>{/if}
</div>

<style>
  .lists {
    border-top: 1px solid var(--line);
  }
</style>

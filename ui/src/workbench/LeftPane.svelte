<script lang="ts">
  import Tabs, { type Tab } from '../shared/Tabs.svelte';
  import { getAudit } from './audit.svelte';
  import { getChallenge } from './challenge/challenge.svelte';
  import FileTree from './code/FileTree.svelte';
  import { getReader } from './code/reader.svelte';
  import Grid from './Grid.svelte';
  import { later } from './later.svelte';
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
  {#if !later.parts}
    <!-- The first frame has only the files. -->
  {:else if layout.left === 'queue' && verification}
    <later.parts.ClaimList queue={verification} />
  {:else if layout.left === 'queue' && reaudit}
    <later.parts.CarryList queue={reaudit} />
  {:else if layout.left === 'queue' && challenge}
    <later.parts.ChallengeList queue={challenge} />
  {:else if layout.left === 'pins'}
    <later.parts.Pins />
  {:else if !reader.hasCode}
    <p class="empty">There is no code to show.</p>
  {:else if layout.left === 'outline'}
    <later.parts.Outline />
  {/if}
  {#if reader.hasCode}<div class="pane" hidden={layout.left !== 'files'}><FileTree /></div>{/if}
</div>

<style>
  .lists {
    border-top: 1px solid var(--line);
  }
</style>

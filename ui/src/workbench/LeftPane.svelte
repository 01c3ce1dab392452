<script lang="ts">
  import Tabs, { type Tab } from '../shared/Tabs.svelte';
  import { getBench, type LeftTab } from './bench.svelte';
  import FileTree from './code/FileTree.svelte';
  import Outline from './code/Outline.svelte';
  import Grid from './Grid.svelte';
  import CarryList from './queue/CarryList.svelte';
  import ClaimList from './queue/ClaimList.svelte';

  const bench = getBench();
  const { verification, reaudit } = bench;

  const tabs: Tab<LeftTab>[] = $derived([
    ...(bench.queue ? [{ id: 'queue' as const, label: 'Queue', badge: bench.queue.open.length }] : []),
    { id: 'files', label: 'Files' },
    { id: 'outline', label: 'Outline' },
  ]);
</script>

<Grid />
<div class="pane lists">
  <Tabs label="Navigation" {tabs} current={bench.left} onchoose={(tab) => (bench.left = tab)} />
  {#if bench.left === 'queue' && verification}
    <ClaimList queue={verification} />
  {:else if bench.left === 'queue' && reaudit}
    <CarryList queue={reaudit} />
  {:else if !bench.hasCode}
    <p class="empty">There is no code to show.</p>
  {:else if bench.left === 'outline'}
    <Outline />
  {/if}
  {#if bench.hasCode}<div class="pane" hidden={bench.left !== 'files'}><FileTree /></div>{/if}
</div>

<style>
  .lists {
    border-top: 1px solid var(--line);
  }
</style>

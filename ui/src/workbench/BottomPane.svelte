<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Maximize from '@lucide/svelte/icons/maximize-2';
  import Minimize from '@lucide/svelte/icons/minimize-2';
  import type { Component } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import Tabs, { type Tab } from '../shared/Tabs.svelte';
  import { getBench, type BottomTab } from './bench.svelte';
  import CommandButton from './CommandButton.svelte';
  import Leads from './lists/Leads.svelte';
  import Preview from './lists/Preview.svelte';
  import Problems from './lists/Problems.svelte';
  import Search from './lists/Search.svelte';
  import Suggestions from './lists/Suggestions.svelte';
  import Usages from './lists/Usages.svelte';

  const LISTS: [BottomTab, Component][] = [
    ['suggestions', Suggestions],
    ['leads', Leads],
    ['search', Search],
    ['usages', Usages],
    ['problems', Problems],
  ];

  const bench = getBench();
  const shown = new SvelteSet<BottomTab>();
  $effect(() => void shown.add(bench.bottom));

  const tabs: Tab<BottomTab>[] = $derived([
    { id: 'suggestions', label: 'Suggestions' },
    { id: 'leads', label: 'Leads' },
    { id: 'search', label: 'Search' },
    { id: 'usages', label: 'Trace' },
    { id: 'problems', label: 'Problems', badge: bench.problems?.length },
    { id: 'preview', label: 'Preview' },
  ]);
</script>

<Tabs label="Lists" {tabs} current={bench.bottom} onchoose={(tab) => bench.showBottom(tab)}>
  <CommandButton command="previous" icon={ChevronUp} />
  <CommandButton command="next" icon={ChevronDown} />
  <CommandButton command="maximise" icon={bench.bottomIsMaximised ? Minimize : Maximize} />
</Tabs>
<!-- A list is drawn when it is first shown, and then stays, to keep its place. -->
{#each LISTS as [tab, List] (tab)}
  {#if tab === bench.bottom || shown.has(tab)}<div class="pane" hidden={tab !== bench.bottom}><List /></div>{/if}
{/each}
{#if bench.bottom === 'preview'}<Preview />{/if}

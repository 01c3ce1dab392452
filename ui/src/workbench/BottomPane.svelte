<script lang="ts">
  import { ChevronDown, ChevronUp, Maximize2 as Maximize, Minimize2 as Minimize } from 'lucide';
  import type { Component } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import Tabs, { type Tab } from '../shared/Tabs.svelte';
  import { getAudit } from './audit.svelte';
  import CommandButton from './CommandButton.svelte';
  import InventoryPane from './inventory/InventoryPane.svelte';
  import Preview from './lists/Preview.svelte';
  import Problems from './lists/Problems.svelte';
  import Search from './lists/Search.svelte';
  import Suggestions from './lists/Suggestions.svelte';
  import Usages from './lists/Usages.svelte';
  import ProposalList from './proposals/ProposalList.svelte';
  import { getChecks } from './state/checks.svelte';
  import { getLayout, type BottomTab } from './state/layout.svelte';

  const LISTS: [BottomTab, Component][] = [
    ['suggestions', Suggestions],
    ['inventory', InventoryPane],
    ['search', Search],
    ['usages', Usages],
    ['problems', Problems],
    ['proposals', ProposalList],
  ];

  const audit = getAudit();
  const layout = getLayout();
  const checks = getChecks();
  const shown = new SvelteSet<BottomTab>();
  $effect(() => void shown.add(layout.bottom));

  const hasProposals = $derived(audit.view.proposals.list.length > 0 || shown.has('proposals'));
  const tabs: Tab<BottomTab>[] = $derived([
    { id: 'suggestions', label: 'Suggestions' },
    { id: 'inventory', label: 'Inventory' },
    { id: 'search', label: 'Search' },
    { id: 'usages', label: 'Trace' },
    { id: 'problems', label: 'Problems', badge: checks.problems?.length },
    { id: 'preview', label: 'Preview' },
    // Last, so that the first proposal to arrive moves no other tab.
    ...(hasProposals ? [{ id: 'proposals' as const, label: 'Proposals' }] : []),
  ]);
</script>

<Tabs label="Lists" {tabs} current={layout.bottom} onchoose={(tab) => layout.showBottom(tab)}>
  <CommandButton command="previous" icon={ChevronUp} />
  <CommandButton command="next" icon={ChevronDown} />
  <CommandButton command="maximise" icon={layout.bottomIsMaximised ? Minimize : Maximize} />
</Tabs>
<!-- A list is drawn when it is first shown, and then stays, to keep its place. -->
{#each LISTS as [tab, List] (tab)}
  {#if tab === layout.bottom || shown.has(tab)}<div class="pane" hidden={tab !== layout.bottom}><List /></div>{/if}
{/each}
{#if layout.bottom === 'preview'}<Preview />{/if}

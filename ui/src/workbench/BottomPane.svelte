<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Maximize from '@lucide/svelte/icons/maximize-2';
  import Minimize from '@lucide/svelte/icons/minimize-2';
  import Tabs, { type Tab } from '../shared/Tabs.svelte';
  import { getBench, type BottomTab } from './bench.svelte';
  import CommandButton from './CommandButton.svelte';
  import Leads from './lists/Leads.svelte';
  import Preview from './lists/Preview.svelte';
  import Problems from './lists/Problems.svelte';
  import Search from './lists/Search.svelte';
  import Suggestions from './lists/Suggestions.svelte';
  import Usages from './lists/Usages.svelte';

  const bench = getBench();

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
<!-- Hidden lists stay mounted, to keep their place. -->
<div class="pane" hidden={bench.bottom !== 'suggestions'}><Suggestions /></div>
<div class="pane" hidden={bench.bottom !== 'leads'}><Leads /></div>
<div class="pane" hidden={bench.bottom !== 'search'}><Search /></div>
<div class="pane" hidden={bench.bottom !== 'usages'}><Usages /></div>
<div class="pane" hidden={bench.bottom !== 'problems'}><Problems /></div>
{#if bench.bottom === 'preview'}<Preview />{/if}

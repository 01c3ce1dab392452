<!-- What the agent is made of, one part at a time. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import Segments from '../../shared/Segments.svelte';
  import { getLayout, type InventoryPart } from '../state/layout.svelte';
  import Calls from './Calls.svelte';
  import Checklist from './Checklist.svelte';
  import Defaults from './Defaults.svelte';
  import Leads from './Leads.svelte';
  import PicturePart from './PicturePart.svelte';
  import Tools from './Tools.svelte';

  const PARTS: [InventoryPart, string, Component][] = [
    ['tools', 'Tools', Tools],
    ['calls', 'Calls', Calls],
    ['defaults', 'Defaults', Defaults],
    ['checklist', 'Checklist', Checklist],
    ['leads', 'Leads', Leads],
    ['picture', 'Picture', PicturePart],
  ];

  const layout = getLayout();
  const Part = $derived(PARTS.find(([part]) => part === layout.inventory)?.[2] ?? Tools);
</script>

<div class="row parts">
  <Segments
    label="Part of the inventory"
    options={PARTS.map(([part, label]) => [part, label])}
    value={layout.inventory}
    onchoose={(part) => layout.showInventory(part)}
  />
</div>
<Part />

<style>
  .parts {
    padding: 6px 8px;
  }
</style>

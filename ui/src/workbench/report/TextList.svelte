<!-- A list of short texts, such as the limitations. -->
<script lang="ts">
  import { ArrowUp, Trash2 as Trash } from 'lucide';
  import IconButton from '../../shared/IconButton.svelte';
  import { getAudit } from '../audit.svelte';
  import SheetText from '../SheetText.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';
  import { itemRef, itemsOf } from '../editing/address';
  import { addText, type TextListName } from './edits';

  let { noun, list }: { noun: string; list: TextListName } = $props();
  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();

  const items = $derived(itemsOf(audit.sheet, list).map((_, index) => itemRef(audit.draft, list, index)));
</script>

{#each items as item, index (index)}
  {const name = $derived(`${noun} ${index + 1}`)}
  <div class="row">
    <SheetText id="{list}-{index}" label={name} bare rows={1} field={{ of: 'item', item, key: null }} />
    <IconButton
      icon={ArrowUp}
      label="Move {name} up"
      disabled={index === 0}
      onclick={() => audit.edit({ kind: 'move_item', item, by: -1 })}
    />
    <IconButton icon={Trash} label="Remove {name}" onclick={() => audit.edit({ kind: 'remove_item', item })} />
  </div>
{/each}
<div><button onclick={() => addText({ audit, layout, cursor }, list)}>Add a {noun}</button></div>

<style>
  .row {
    align-items: flex-start;
    gap: 2px;
  }
</style>

<!-- A list of short texts, such as the limitations. -->
<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Scorecard } from '$bindings/Scorecard';
  import IconButton from '../../shared/IconButton.svelte';
  import { moveItem } from '../../shared/rows';
  import { getAudit } from '../audit.svelte';
  import SheetText from '../SheetText.svelte';
  import { getLayout } from '../state/layout.svelte';

  let { noun, list }: { noun: string; list: (card: Scorecard) => string[] } = $props();
  const id = $props.id();
  const audit = getAudit();
  const layout = getLayout();

  function add(): void {
    audit.edit(`Add a ${noun}`, ({ card }) => list(card).push(''));
    void layout.focus(`#${id}-${list(audit.card).length - 1}`);
  }
</script>

{#each list(audit.card) as text, index (index)}
  {const name = $derived(`${noun} ${index + 1}`)}
  <div class="row">
    <SheetText
      id="{id}-{index}"
      label={name}
      bare
      rows={1}
      value={text}
      set={({ card }, typed) => (list(card)[index] = typed)}
    />
    <IconButton
      icon={ArrowUp}
      label="Move {name} up"
      disabled={index === 0}
      onclick={() => audit.edit(`Move ${name}`, ({ card }) => moveItem(list(card), index, -1))}
    />
    <IconButton
      icon={Trash}
      label="Remove {name}"
      onclick={() => audit.edit(`Remove ${name}`, ({ card }) => list(card).splice(index, 1))}
    />
  </div>
{/each}
<div><button onclick={add}>Add a {noun}</button></div>

<style>
  .row {
    align-items: flex-start;
    gap: 2px;
  }
</style>

<!-- The frame of one item in a section's list. Working in it makes it the target of new evidence. -->
<script lang="ts">
  import { ArrowDown, ArrowUp, Trash2 as Trash } from 'lucide';
  import type { Snippet } from 'svelte';
  import IconButton from '../../shared/IconButton.svelte';
  import { getAudit } from '../audit.svelte';
  import { placeName } from '../card';
  import ProblemNotes from '../ProblemNotes.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { itemsOf } from '../editing/address';
  import { LISTS, moveItem, removeItem, type ItemSection } from './edits';

  interface Props {
    section: ItemSection;
    index: number;
    children: Snippet;
  }

  let { section, index, children }: Props = $props();
  const audit = getAudit();
  const cursor = getCursor();

  const name = $derived(placeName({ at: section, index }));
  const isCurrent = $derived(cursor.section.index === index);

  const move = (by: number): void => moveItem({ audit, cursor }, section, index, by);
  const remove = (): void => removeItem({ audit, cursor }, section, index);

  function choose(): void {
    if (!isCurrent) cursor.section = { name: section, index };
  }
</script>

<div
  class={['card stack', { current: isCurrent }]}
  role="group"
  aria-label={name}
  data-place={name}
  onfocusin={choose}
  onpointerdown={choose}
>
  <div class="row heading">
    <h3 class="caption grow">{name}</h3>
    <IconButton icon={ArrowUp} label="Move {name.toLowerCase()} up" disabled={index === 0} onclick={() => move(-1)} />
    <IconButton
      icon={ArrowDown}
      label="Move {name.toLowerCase()} down"
      disabled={index === itemsOf(audit.sheet, LISTS[section]).length - 1}
      onclick={() => move(1)}
    />
    <IconButton icon={Trash} label="Remove {name.toLowerCase()}" onclick={remove} />
  </div>
  {@render children()}
  <ProblemNotes place={{ at: section, index }} />
</div>

<style>
  .heading {
    gap: 0;
    margin: -4px -4px -4px 0;
  }
</style>

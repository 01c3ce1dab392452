<!-- The frame of one item in a section's list. Working in it makes it the target of new evidence. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Snippet } from 'svelte';
  import type { Scorecard } from '$bindings/Scorecard';
  import IconButton from '../../shared/IconButton.svelte';
  import { moveItem } from '../../shared/rows';
  import { getAudit } from '../audit.svelte';
  import { placeName } from '../card';
  import ProblemNotes from '../ProblemNotes.svelte';
  import { getCursor } from '../state/cursor.svelte';

  interface Props {
    section: 'gap' | 'fix' | 'setup' | 'log';
    index: number;
    list: (card: Scorecard) => unknown[];
    children: Snippet;
  }

  let { section, index, list, children }: Props = $props();
  const audit = getAudit();
  const cursor = getCursor();

  const name = $derived(placeName({ at: section, index }));
  const isCurrent = $derived(cursor.section.index === index);

  function choose(chosen: number | null): void {
    if (cursor.section.index !== chosen) cursor.section = { name: section, index: chosen };
  }

  function move(step: number): void {
    audit.edit(`Move ${name.toLowerCase()}`, ({ card }) => moveItem(list(card), index, step));
    choose(index + step);
  }

  function remove(): void {
    audit.edit(`Remove ${name.toLowerCase()}`, ({ card }) => list(card).splice(index, 1));
    choose(null);
  }
</script>

<div
  class={['card stack', { current: isCurrent }]}
  role="group"
  aria-label={name}
  data-place={name}
  onfocusin={() => choose(index)}
  onpointerdown={() => choose(index)}
>
  <div class="row heading">
    <h3 class="caption grow">{name}</h3>
    <IconButton icon={ArrowUp} label="Move {name.toLowerCase()} up" disabled={index === 0} onclick={() => move(-1)} />
    <IconButton
      icon={ArrowDown}
      label="Move {name.toLowerCase()} down"
      disabled={index === list(audit.card).length - 1}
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

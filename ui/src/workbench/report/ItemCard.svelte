<!-- The frame of one item in a section's list. Working in it makes it the target of new evidence. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Snippet } from 'svelte';
  import IconButton from '../../shared/IconButton.svelte';
  import { getAudit } from '../audit.svelte';
  import { placeName } from '../card';
  import ProblemNotes from '../ProblemNotes.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { itemRef, itemsOf } from '../editing/address';

  const LISTS = { gap: 'gaps', fix: 'fixes', setup: 'steps', log: 'log' } as const;

  interface Props {
    section: 'gap' | 'fix' | 'setup' | 'log';
    index: number;
    children: Snippet;
  }

  let { section, index, children }: Props = $props();
  const audit = getAudit();
  const cursor = getCursor();

  const name = $derived(placeName({ at: section, index }));
  const item = $derived(itemRef(audit.draft, LISTS[section], index));
  const isCurrent = $derived(cursor.section.index === index);

  function choose(chosen: number | null): void {
    if (cursor.section.index !== chosen) cursor.section = { name: section, index: chosen };
  }

  function move(step: number): void {
    const to = index + step;
    void audit.edit({ kind: 'move_item', item, by: step });
    choose(to);
  }

  function remove(): void {
    void audit.edit({ kind: 'remove_item', item });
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
      disabled={index === itemsOf(audit.sheet, item.list).length - 1}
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

<!-- A list of the lower pane that keeps its own cursor, and answers to j and k. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import { stepWithin } from '../../shared/rows';
  import VirtualList from '../../shared/VirtualList.svelte';
  import { getLayout, type BottomTab } from '../state/layout.svelte';

  interface Props {
    tab: BottomTab;
    label: string;
    items: readonly T[];
    rowHeight: number;
    /** The cursor is dropped when this changes. */
    resetOn?: unknown;
    onchoose: (item: T) => void;
    row: Snippet<[T, number]>;
  }

  let { tab, label, items, rowHeight, resetOn, onchoose, row }: Props = $props();
  const layout = getLayout();

  const subject = $derived(resetOn);
  let cursor = $derived.by(() => {
    void subject;
    return -1;
  });

  function choose(index: number): void {
    const item = items[index];
    if (item === undefined) return;
    cursor = index;
    onchoose(item);
    if (layout.bottom === tab) layout.list = tab;
  }

  $effect(() => {
    const own = tab;
    layout.stepping.movers[own] = (step) => choose(stepWithin(cursor, step, items.length));
    return () => (layout.stepping.movers[own] = undefined);
  });
</script>

<VirtualList id={tab} {label} {items} {rowHeight} {cursor} onchoose={(_, index) => choose(index)} {row} />

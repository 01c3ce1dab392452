<!-- A tree in the lower pane. The right and left arrows open and close a row. -->
<script lang="ts" generics="T">
  import { ChevronDown, ChevronRight } from 'lucide';
  import type { Snippet } from 'svelte';
  import Icon from '../../shared/Icon.svelte';
  import VirtualList from '../../shared/VirtualList.svelte';
  import { getLayout } from '../state/layout.svelte';
  import type { Tree, TreeNode } from './tree.svelte';

  let { id, label, tree, row: content }: { id: string; label: string; tree: Tree<T>; row: Snippet<[T]> } = $props();
  const layout = getLayout();

  $effect(() => {
    layout.stepping.movers.inventory = (by) => tree.step(by);
    return () => (layout.stepping.movers.inventory = undefined);
  });

  function choose(node: TreeNode<T>): void {
    layout.list = 'inventory';
    tree.choose(node);
  }

  function onkey(event: KeyboardEvent): void {
    const node = tree.current;
    if (!node || event.altKey || !['ArrowRight', 'ArrowLeft'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'ArrowLeft' && !node.isOpen) tree.choose(node.parent);
    else void node.setOpen(event.key === 'ArrowRight');
  }
</script>

<VirtualList {id} {label} items={tree.rows} rowHeight={24} cursor={tree.cursor} onchoose={choose} {onkey}>
  {#snippet row(node)}
    <span class="twisty" style:margin-left="{node.depth * 14}px">
      {#if node.load}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions (the list has the keys) -->
        <span class="toggle" title={node.isOpen ? 'Close (←)' : 'Open (→)'} onclick={() => node.setOpen(!node.isOpen)}>
          <Icon of={node.isOpen ? ChevronDown : ChevronRight} />
        </span>
        <span class="spoken">{node.isOpen ? 'Open' : 'Closed'}, level {node.depth + 1}</span>
      {/if}
    </span>
    {@render content(node.item)}
  {/snippet}
</VirtualList>

<style>
  .twisty {
    flex: none;
    width: 18px;
    margin-right: -4px;
  }

  .toggle {
    display: grid;
    height: 24px;
    place-items: center;
    color: var(--muted);
  }
</style>

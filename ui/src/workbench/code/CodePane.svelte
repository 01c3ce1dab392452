<script lang="ts">
  import Blame from './Blame.svelte';
  import { getReader } from './reader.svelte';
  import SelectionBar from './SelectionBar.svelte';
  import SideView from './SideView.svelte';

  const reader = getReader();
</script>

<div class={['pane sides', { split: reader.otherSide }]}>
  {#each reader.sides as side (side)}<SideView {side} />{/each}
</div>
{#if reader.showsBlame && reader.spot}<Blame />{/if}
{#if reader.spot}<SelectionBar path={reader.spot.path} />{/if}

<style>
  /* Side by side only where each half still shows a line of code. */
  .split {
    display: grid;
    grid-auto-rows: minmax(0, 1fr);
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 450px), 1fr));
    gap: 1px;
    background: var(--edge);
  }

  .split > :global(*) {
    background: var(--surface);
  }
</style>

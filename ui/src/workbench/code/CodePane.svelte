<script lang="ts">
  import Blame from './Blame.svelte';
  import { getReader } from './reader.svelte';
  import SelectionBar from './SelectionBar.svelte';
  import SideView from './SideView.svelte';

  const reader = getReader();
</script>

<div class="pane room">
  <div class="pane sides">
    {#each reader.sides as side (side)}<SideView {side} />{/each}
  </div>
</div>
{#if reader.showsBlame && reader.spot}<Blame />{/if}
{#if reader.spot}<SelectionBar path={reader.spot.path} />{/if}

<style>
  .room {
    container-type: inline-size;
  }

  .sides > :global(* + *) {
    border-top: 1px solid var(--edge);
  }

  /* Side by side only where each half still shows a line of code. */
  @container (min-width: 900px) {
    .sides {
      flex-direction: row;
    }

    .sides > :global(* + *) {
      border-top: 0;
      border-left: 1px solid var(--edge);
    }
  }
</style>

<!-- A score. A line over it is a cap, and an arrow says that the cap binds. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';

  interface Props {
    score: string;
    /** What the cap does, in words. Without it there is no cap. */
    cap?: string;
    binds?: boolean;
  }

  let { score, cap, binds = false }: Props = $props();
</script>

{#if cap}
  <span class={['capped figure', { red: binds }]} role="img" aria-label="{score}. {cap}" title={cap}>
    {#if binds}<ArrowDown strokeWidth={3} />{/if}<span class="ceiling">{score}</span>
  </span>
{:else}
  <span class="figure">{score}</span>
{/if}

<style>
  .capped {
    display: inline-flex;
    align-items: center;
  }

  .capped :global(svg.lucide) {
    width: 11px;
    height: 11px;
  }

  .ceiling {
    box-shadow: 0 -1px currentColor;
    line-height: 15px;
  }
</style>

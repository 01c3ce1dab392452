<!-- A score. A lid over it is a cap, and an arrow says that the cap binds. -->
<script lang="ts">
  import { ArrowDown } from 'lucide';
  import Icon from '../../shared/Icon.svelte';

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
    {#if binds}<Icon of={ArrowDown} />{/if}<span class="ceiling">{score}</span>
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
    stroke-width: 3;
  }

  .ceiling {
    position: relative;
    line-height: 15px;
  }

  /* Without its ends, the line would seem to underline the score above. */
  .ceiling::before {
    position: absolute;
    inset: -1px -3px auto;
    height: 4px;
    border: solid;
    border-width: 1px 1px 0;
    border-radius: 3px 3px 0 0;
    content: '';
  }
</style>

<!-- A citation's quote in full. Unless it is brief, the code around it is shown too. -->
<script lang="ts">
  import { count, visible } from '../../shared/text';
  import { excerptOf } from './excerpt';

  const MOST_LINES = 4;

  let { quote, code, brief }: { quote: string; code: string; brief: boolean } = $props();
  const { lines, leftOut } = $derived(
    excerptOf(brief && quote.trim() ? '' : visible(code), visible(quote), brief ? 1 : MOST_LINES),
  );
</script>

{#if lines.length}
  <div class={['mono text muted', { boxed: !brief }]}>
    {#each lines as { before, quoted, after }, index (index)}
      {#if quoted}
        <p class="prose">{before}<q title="The quote">{quoted}</q>{after}</p>
      {:else}
        <p class="clip around">{before || ' '}</p>
      {/if}
    {/each}
    {#if leftOut && !brief}<p>and {count(leftOut, 'more line')}</p>{/if}
  </div>
{/if}

<style>
  div {
    line-height: 16px;
    tab-size: 4;
  }

  .boxed {
    padding: 3px 6px;
    border-radius: 3px;
    background: var(--panel);
  }

  .around {
    white-space: pre;
  }

  q {
    color: var(--text);
    quotes: none;
  }

  .boxed q {
    border-radius: 2px;
    background: var(--chosen);
  }
</style>

<!-- What a colleague's copy brings, in words. -->
<script lang="ts">
  import type { MergeAccount } from '$bindings/MergeAccount';
  import { visible } from './text';

  let { account }: { account: MergeAccount } = $props();
</script>

{#snippet list(title: string, sentences: string[])}
  {#if sentences.length}
    <h3 class="caption">{title}</h3>
    <ul>
      {#each sentences as sentence, index (index)}<li class="prose">{visible(sentence)}</li>{/each}
    </ul>
  {/if}
{/snippet}

<div class="stack" id="merge-account">
  {#if account.totals}
    {const [before, after] = $derived(account.totals)}
    <p class="notice figure">
      {#if before === after}The score stays at <strong>{after}</strong>.
      {:else}The score goes from <strong>{before}</strong> to <strong>{after}</strong>.{/if}
    </p>
  {/if}
  {@render list('In the card', account.changes)}
  {@render list('Verdicts', account.verdicts)}
  {#if !account.changes.length && !account.verdicts.length}
    <p class="muted">No level, evidence, wording or verdict changes.</p>
  {/if}
</div>

<style>
  ul {
    margin: -4px 0 0;
    padding-left: 18px;
  }
</style>

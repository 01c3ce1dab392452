<!-- Each failure of some work on many audits, with its remedy. -->
<script lang="ts">
  import type { BatchEnding } from '$bindings/BatchEnding';
  import type { Failure } from '$bindings/Failure';
  import type { LibraryRow } from '$bindings/LibraryRow';
  import { sentence, visible } from '../shared/text';
  import { nameOf } from './listing';

  interface Props {
    audits: LibraryRow[];
    failed: BatchEnding['failed'];
    others?: Failure[];
  }

  let { audits, failed, others = [] }: Props = $props();
  const byId = $derived(new Map(audits.map((audit) => [audit.id, audit])));
  const named = $derived([
    ...failed.map(([id, failure]) => ({ name: nameOf(byId.get(id)), ...failure })),
    ...others.map((failure) => ({ name: 'Not read', ...failure })),
  ]);
</script>

{#if named.length}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
  <div class="small" tabindex="0">
    {#each named as { name, cause, remedy }, index (index)}
      <p class="prose"><strong>{name}:</strong> {sentence(visible(cause))} <span class="muted">{remedy}</span></p>
    {/each}
  </div>
{/if}

<style>
  div {
    max-height: 88px;
    overflow: auto;
  }
</style>

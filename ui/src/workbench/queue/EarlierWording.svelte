<!-- What a claim said when it was judged or imported, where the card now says something else. -->
<script lang="ts">
  import type { ShownClaim } from '$bindings/ShownClaim';
  import Coded from '../../shared/Coded.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import { evidenceName } from '../card';

  let { step }: { step: ShownClaim } = $props();

  const earlier = $derived(step.changed_since ? step.judged : (step.as_found ?? (step.verdict ? null : step.imported)));
  const heading = $derived.by(() => {
    if (step.changed_since)
      return step.is_open
        ? 'This was supported, and has been changed since. Judge it again.'
        : 'The verdict is on this:';
    return step.as_found
      ? 'Before your correction. Partly and Wrong judge this; Supports judges the correction.'
      : 'As imported. A verdict judges the claim as it is now.';
  });
</script>

{#if earlier}
  <div class={['notice stack small', { amber: step.changed_since && step.is_open }]} id="earlier-wording">
    <strong>{heading}</strong>
    <p class="prose">
      {#if earlier.level}<LevelChip level={earlier.level} />{/if}
      <Coded text={earlier.text} />
    </p>
    {#if earlier.evidence.length}<p class="prose mono">{earlier.evidence.map(evidenceName).join('; ')}</p>{/if}
  </div>
{/if}

<style>
  .stack {
    gap: 4px;
  }
</style>

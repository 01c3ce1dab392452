<!-- An audit's problems in a few words. The library and the top bar both use it, so they agree. -->
<script lang="ts">
  import type { ProblemCounts } from '$bindings/ProblemCounts';
  import { count } from './text';

  let { counts }: { counts: ProblemCounts } = $props();
  const faults = $derived(counts.errors + counts.warnings - counts.to_do);
</script>

{#if faults || !counts.to_do}
  <span class={counts.broken ? 'red' : faults ? 'amber' : 'green'}>{count(faults, 'problem')}</span>
{/if}
{#if counts.to_do}<span class="muted">{counts.to_do} to do</span>{/if}

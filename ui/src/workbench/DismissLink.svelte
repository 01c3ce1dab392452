<!-- Dismisses a warning, for a reason that the core asks for, or brings it back. Other problems have no such link. -->
<script lang="ts">
  import type { ListedProblem } from '$bindings/ListedProblem';
  import { getAudit } from './audit.svelte';

  let { problem }: { problem: ListedProblem } = $props();
  const audit = getAudit();
</script>

{#if problem.key}
  {const { key, dismissal } = $derived({ ...problem, key: problem.key ?? '' })}
  <button
    class="link small"
    onclick={() => audit.edit({ kind: dismissal ? 'restore_warning' : 'dismiss_warning', key })}
  >
    {dismissal ? 'Restore' : 'Dismiss…'}
  </button>
{/if}

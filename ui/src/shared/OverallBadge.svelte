<!-- What all reviewers' verdicts on a claim come to. -->
<script lang="ts">
  import type { OverallVerdict } from '$bindings/OverallVerdict';
  import StanceBadge from './StanceBadge.svelte';

  let { overall }: { overall: OverallVerdict } = $props();
</script>

{#if overall.is_disputed}
  <span class="badge amber" title="Reviewers differ. The gravest verdict is: {overall.verdict}">disputed</span>
{:else}
  <StanceBadge stance={overall.verdict} isMended={overall.is_mended} />
{/if}

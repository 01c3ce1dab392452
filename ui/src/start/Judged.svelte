<script lang="ts">
  import type { LibraryRow } from '$bindings/LibraryRow';
  import { STATE_NAMES } from './listing';

  let { audit }: { audit: LibraryRow } = $props();
  const { judged, total } = $derived(audit.claims);
</script>

<div class="small">
  {#if total}<p class={['figure', { green: judged === total }]}>{judged} of {total}</p>{/if}
  <p class="muted">{STATE_NAMES[audit.state]}</p>
</div>

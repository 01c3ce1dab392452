<script lang="ts">
  import Dialog from '../../shared/Dialog.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { Request } from '../../shared/request.svelte';

  let { title, apply, onclose }: { title: string; apply: (reason: string) => Promise<unknown>; onclose: () => void } =
    $props();

  let reason = $state('');
  const applying = new Request<unknown>();
</script>

<Dialog {title} {onclose} onsubmit={() => reason.trim() && applying.run(() => apply(reason.trim()).then(onclose))}>
  <label class="field">
    <span class="caption">Reason, for the re-audit log</span>
    <input id="reason" data-first bind:value={reason} />
  </label>
  {#if applying.failure}<FailureNotice failure={applying.failure} />{/if}
  {#snippet footer()}<button class="primary" disabled={!reason.trim()}>Change</button>{/snippet}
</Dialog>

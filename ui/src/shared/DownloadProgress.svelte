<script lang="ts">
  import { call } from '../api';
  import type { CloneProgress } from '$bindings/CloneProgress';

  let { progress }: { progress: CloneProgress | undefined } = $props();
</script>

<div class="notice stack">
  <div class="row">
    <span class="grow figure" role="status">
      {#if progress?.total_objects}
        Downloading: {progress.objects.toLocaleString('en')} of {progress.total_objects.toLocaleString('en')} objects,
        {(progress.bytes / 2 ** 20).toFixed(1)} MiB
      {:else}
        Connecting…
      {/if}
    </span>
    <button type="button" onclick={() => call('cancel', { task: 'download' })}>Cancel</button>
  </div>
  {#if progress?.total_objects}
    <progress aria-label="Download" value={progress.objects} max={progress.total_objects}></progress>
  {/if}
</div>

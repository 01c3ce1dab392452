<script lang="ts">
  import Dialog from '../shared/Dialog.svelte';
  import PathField from '../shared/PathField.svelte';
  import { batch } from './batch.svelte';

  let { onclose }: { onclose: () => void } = $props();
  let folder = $state('');

  function start(): void {
    if (!folder.trim() || batch.isRunning) return;
    batch.attach(folder);
    onclose();
  }
</script>

<Dialog title="Find the audits’ clones" width={640} {onclose} onsubmit={start}>
  <p class="muted">
    Each audit gets the clone that has its commit, and is then checked in the background. The clones may be bare, and in
    subfolders. They are only read.
  </p>
  <PathField label="Folder of clones" kind="folder" first bind:value={folder} />
  {#snippet footer()}
    <button type="button" onclick={onclose}>Cancel</button>
    <button class="primary" disabled={!folder.trim() || batch.isRunning}>Attach and check</button>
  {/snippet}
</Dialog>

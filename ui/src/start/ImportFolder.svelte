<script lang="ts">
  import { call } from '../api';
  import type { FolderImport } from '$bindings/FolderImport';
  import Dialog from '../shared/Dialog.svelte';
  import FailureNotice from '../shared/FailureNotice.svelte';
  import PathField from '../shared/PathField.svelte';
  import { Request } from '../shared/request.svelte';
  import { count, sentence, visible } from '../shared/text';

  interface Props {
    onimported: () => void;
    onfindclones: () => void;
    onclose: () => void;
  }

  let { onimported, onfindclones, onclose }: Props = $props();

  let folder = $state('');
  let [done, all] = $state([0, 0]);
  const importing = new Request<FolderImport>();

  async function start(): Promise<void> {
    if (importing.loading || !folder.trim()) return;
    [done, all] = [0, 0];
    await importing.run(() => call('import_folder', { folder, progress: (progress) => ([done, all] = progress) }));
    onimported();
  }

  function close(): void {
    void call('cancel', { task: 'import' });
    onclose();
  }
</script>

<Dialog title="Import a folder of cards" width={640} onclose={close} onsubmit={start}>
  <p class="muted">
    Every Markdown and JSON file in the folder and below it is read. One bad file does not stop the rest.
  </p>
  <PathField label="Folder" kind="folder" first bind:value={folder} />
  {#if importing.loading}
    <progress aria-label="Import" value={done} max={all || 1}></progress>
    <p class="figure">{done} of {count(all, 'file')}</p>
  {:else if importing.failure}
    <FailureNotice failure={importing.failure} />
  {:else if importing.value}
    {const { files, added, merged, known, failed, stopped } = $derived(importing.value)}
    <p class={['notice', failed.length || !files ? 'amber' : 'green']} id="import-result" role="status">
      {stopped ? 'Stopped. ' : ''}Of {count(files, 'file')}: {added} added, {merged} merged, {known} already here, {failed.length}
      not read.
    </p>
    {#each failed.slice(0, 200) as [, failure], index (index)}
      <p class="small prose">{sentence(visible(failure.cause))} <span class="muted">{failure.remedy}</span></p>
    {/each}
  {/if}
  {#snippet footer()}
    {#if importing.loading}
      <button type="button" onclick={() => call('cancel', { task: 'import' })}>Stop</button>
    {:else}
      <button type="button" onclick={close}>Close</button>
      <button class={{ primary: !importing.value?.added }} disabled={!folder.trim()}>Import</button>
      {#if importing.value?.added}
        <button type="button" class="primary" onclick={onfindclones}>Find their clones…</button>
      {/if}
    {/if}
  {/snippet}
</Dialog>

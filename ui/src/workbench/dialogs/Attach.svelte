<!-- Gives an audit its code: a clone on this machine, a download, or another commit to read instead. -->
<script lang="ts">
  import { call } from '../../api';
  import type { CloneProgress } from '$bindings/CloneProgress';
  import type { RepositoryInfo } from '$bindings/RepositoryInfo';
  import Dialog from '../../shared/Dialog.svelte';
  import DownloadProgress from '../../shared/DownloadProgress.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import PathField from '../../shared/PathField.svelte';
  import { Request, watch } from '../../shared/request.svelte';
  import RevisionField from '../../shared/RevisionField.svelte';
  import { shortCommit } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { getReader } from '../code/reader.svelte';
  import { getExit } from '../state/exit.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const audit = getAudit();
  const reader = getReader();
  const exit = getExit();
  const { repo_url, pinned_commit } = audit.card;

  let folder = $state(reader.code.folder ?? '');
  let standIn = $state(reader.code.is_stand_in ? (reader.code.commit?.id ?? 'HEAD') : 'HEAD');
  let progress = $state<CloneProgress>();
  const download = new Request<string>();
  const attaching = new Request<unknown>();
  /** Goes up to read the same folder again. */
  let readings = $state(0);
  const clone = watch(() => {
    void readings;
    return folder.trim() ? inspect(folder) : undefined;
  });

  async function inspect(typed: string): Promise<{ repository: RepositoryInfo; hasCommit: boolean }> {
    const repository = await call('inspect_clone', { folder: typed });
    return {
      repository,
      hasCommit: await call('resolve', { folder: repository.folder, revision: pinned_commit }).then(
        Boolean,
        () => false,
      ),
    };
  }

  async function fetchCommit(): Promise<void> {
    progress = undefined;
    const before = folder;
    const fetched = await download.run(() =>
      call('download', { url: repo_url, commit: pinned_commit, progress: (now) => (progress = now) }),
    );
    // A folder that was typed meanwhile stays.
    if (!fetched || folder !== before) return;
    folder = fetched;
    // The folder may be the same one, with the commit now in it.
    readings++;
  }

  function submit(): void {
    // The folder may have been mended since it was last read.
    if (clone.failure) readings++;
    if (!attaching.loading) void attaching.run(attach);
  }

  async function attach(): Promise<void> {
    const wasOffered = clone.value?.hasCommit === false;
    if (download.loading) await download.settled();
    const found = await clone.settled();
    // Another commit is a choice that the reviewer must have seen.
    if (!found || (!found.hasCommit && !wasOffered)) return;
    await call('attach', { id: audit.id, folder: found.repository.folder, revision: found.hasCommit ? null : standIn });
    await exit.reopen();
  }
</script>

<Dialog title="The clone of this audit" width={620} {onclose} onsubmit={submit}>
  <PathField label="Folder of a clone" kind="folder" first bind:value={folder} />
  {#if download.loading}
    <DownloadProgress {progress} />
  {:else if repo_url && !clone.value?.hasCommit}
    <div class="row">
      <button type="button" onclick={fetchCommit}>Fetch the commit</button><span class="muted small clip">
        from {repo_url}, into Rubricator’s own folder
      </span>
    </div>
  {/if}
  {#each [download.failure, clone.failure ?? attaching.failure] as failure, index (index)}
    {#if failure}<FailureNotice {failure} />{/if}
  {/each}
  {#if clone.value?.hasCommit}
    <p class="notice green">This clone has the pinned commit, {shortCommit(pinned_commit)}.</p>
  {:else if clone.value}
    <p class="notice amber">
      This clone lacks the pinned commit, {shortCommit(pinned_commit)}. You can check at another commit; the results
      then say so.
    </p>
    <RevisionField repository={clone.value.repository} bind:value={standIn} />
  {/if}
  {#snippet footer()}
    <button class="primary" disabled={!folder.trim()}>
      {clone.value?.hasCommit === false ? 'Check at this commit' : 'Use this clone'}
    </button>
  {/snippet}
</Dialog>

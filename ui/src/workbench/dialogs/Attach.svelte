<!-- Gives an audit its code: a clone on this machine, a download, or another commit to read instead. -->
<script lang="ts">
  import { api } from '../../api';
  import type { CloneProgress } from '$bindings/CloneProgress';
  import type { RepositoryInfo } from '$bindings/RepositoryInfo';
  import Dialog from '../../shared/Dialog.svelte';
  import DownloadProgress from '../../shared/DownloadProgress.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import PathField from '../../shared/PathField.svelte';
  import { Request, watch } from '../../shared/request.svelte';
  import RevisionField from '../../shared/RevisionField.svelte';
  import { shortCommit } from '../../shared/text';
  import { reopen } from '../actions';
  import { getBench } from '../bench.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const bench = getBench();
  const { repo_url, pinned_commit } = bench.audit.card;

  let folder = $state(bench.code.folder ?? '');
  let standIn = $state(bench.code.is_stand_in ? (bench.code.commit?.id ?? 'HEAD') : 'HEAD');
  let progress = $state<CloneProgress>();
  const download = new Request<string>();
  const attaching = new Request<unknown>();
  const clone = watch(() => (folder.trim() ? inspect(folder) : undefined));

  async function inspect(typed: string): Promise<{ repository: RepositoryInfo; hasCommit: boolean }> {
    const repository = await api.inspect(typed);
    return { repository, hasCommit: await api.resolve(repository.folder, pinned_commit).then(Boolean, () => false) };
  }

  async function fetchCommit(): Promise<void> {
    progress = undefined;
    folder = (await download.run(() => api.download(repo_url, pinned_commit, (now) => (progress = now)))) ?? folder;
  }

  async function attach(): Promise<void> {
    const wasOffered = clone.value?.hasCommit === false && !clone.loading;
    const { repository, hasCommit } = await inspect(folder);
    // Another commit is a choice that the reviewer must have seen.
    if (!hasCommit && !wasOffered) return;
    await api.attach(bench.audit.id, repository.folder, hasCommit ? null : standIn);
    await reopen(bench);
  }
</script>

<Dialog title="The clone of this audit" width={620} {onclose} onsubmit={() => attaching.run(attach)}>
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

<!-- Starts a re-audit: a new audit at another commit, with this one's evidence carried over. -->
<script lang="ts">
  import { api } from '../../api';
  import type { CloneProgress } from '$bindings/CloneProgress';
  import Dialog from '../../shared/Dialog.svelte';
  import DownloadProgress from '../../shared/DownloadProgress.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { Request, watch } from '../../shared/request.svelte';
  import RevisionField from '../../shared/RevisionField.svelte';
  import { shortCommit } from '../../shared/text';
  import { reopen } from '../actions';
  import { getBench } from '../bench.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const bench = getBench();
  const { repo_url, pinned_commit } = bench.audit.card;

  // An object, so that fetching into the same folder lists its commits again.
  let clone = $state.raw({ folder: bench.code.folder });
  let revision = $state('HEAD');
  let progress = $state<CloneProgress>();
  const repository = watch(() => (clone.folder ? api.inspect(clone.folder) : undefined));
  const download = new Request<string>();
  const carrying = new Request<unknown>();

  $effect(() => {
    void revision;
    carrying.clear();
  });
  // HEAD is no choice where it is the commit of this audit.
  $effect(() => {
    if (repository.value) revision = repository.value.history[0]?.id === pinned_commit ? '' : 'HEAD';
  });

  async function fetchFirst(): Promise<void> {
    progress = undefined;
    const folder = await download.run(() => api.download(repo_url, pinned_commit, (now) => (progress = now)));
    if (folder) clone = { folder };
  }

  async function carry(): Promise<void> {
    const folder = repository.value?.folder;
    if (folder) await reopen(bench, await bench.audit.run((id) => api.startReaudit(id, folder, revision)));
  }

  function close(): void {
    void api.cancel('carry');
    onclose();
  }
</script>

<Dialog
  title="Re-audit at another commit"
  width={640}
  onclose={close}
  onsubmit={() => carrying.loading || carrying.run(carry)}
>
  <p class="muted">
    The evidence at {shortCommit(pinned_commit)} is carried into a new audit. This one stays as it is.
  </p>
  {#if repository.value}<RevisionField repository={repository.value} bind:value={revision} />{/if}
  {#if download.loading}
    <DownloadProgress {progress} />
  {:else if repo_url}
    <div class="row">
      <button type="button" onclick={fetchFirst}>Fetch first</button><span class="muted small clip">
        from {repo_url}, into Rubricator’s own folder
      </span>
    </div>
  {/if}
  {#if !clone.folder}<p class="notice amber">
      This audit has no clone yet. Fetch one here, or choose one from the banner.
    </p>{/if}
  {#each [repository.failure, download.failure, carrying.failure] as failure, index (index)}
    {#if failure}<FailureNotice {failure} />{/if}
  {/each}
  {#snippet footer()}
    {#if carrying.loading}<span class="muted grow" role="status">
        Carrying the evidence, and looking for what is new…
      </span>{/if}
    <button type="button" onclick={close}>Cancel</button>
    <button class="primary" disabled={!repository.value || !revision.trim() || carrying.loading}>
      Start the re-audit
    </button>
  {/snippet}
</Dialog>

<!-- Starts a re-audit: a new audit at another commit, with this one's evidence carried over. -->
<script lang="ts">
  import { call } from '../../api';
  import type { CloneProgress } from '$bindings/CloneProgress';
  import Dialog from '../../shared/Dialog.svelte';
  import DownloadProgress from '../../shared/DownloadProgress.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { Request, watch } from '../../shared/request.svelte';
  import RevisionField from '../../shared/RevisionField.svelte';
  import { shortCommit } from '../../shared/text';
  import { holdKeys } from '../../shared/type-ahead';
  import { getAudit } from '../audit.svelte';
  import { getReader } from '../code/reader.svelte';
  import { getExit } from '../state/exit.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const audit = getAudit();
  const reader = getReader();
  const exit = getExit();
  const { repo_url, pinned_commit } = audit.card;

  // An object, so that fetching into the same folder lists its commits again.
  let clone = $state.raw({ folder: reader.code.folder });
  /** What the reviewer has typed or picked. Until then, the field holds a suggestion. */
  let chosen = $state<string>();
  let progress = $state<CloneProgress>();
  const repository = watch(() => (clone.folder ? call('inspect_clone', { folder: clone.folder }) : undefined));
  // HEAD is no choice where it is the commit of this audit.
  const revision = $derived(chosen ?? (repository.last?.history[0]?.id === pinned_commit ? '' : 'HEAD'));
  const download = new Request<string>();
  const carrying = new Request<unknown>();
  const isLoading = $derived(download.loading || repository.loading);

  const isFieldComing = $derived(repository.loading && !repository.last);
  $effect(() => (isFieldComing ? holdKeys() : undefined));

  $effect(() => {
    void chosen;
    carrying.clear();
  });

  async function fetchFirst(): Promise<void> {
    progress = undefined;
    const folder = await download.run(() =>
      call('download', { url: repo_url, commit: pinned_commit, progress: (now) => (progress = now) }),
    );
    if (folder) clone = { folder };
  }

  /** Enter during a fetch is meant for the commits that the fetch brings. */
  async function carry(): Promise<void> {
    if (download.loading && !(await download.settled())) return;
    const folder = (await repository.settled())?.folder;
    const target = revision;
    if (folder && target.trim())
      await exit.reopen(await audit.run((id) => call('start_reaudit', { id, folder, revision: target })));
  }

  function close(): void {
    void call('cancel', { task: 'carry' });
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
  {#if repository.last}<RevisionField
      repository={repository.last}
      bind:value={() => revision, (text) => (chosen = text)}
    />{/if}
  {#if download.loading}
    <DownloadProgress {progress} />
  {:else if repo_url && (repository.last || repository.failure || !clone.folder)}
    <!-- It waits for the field above, which would push it from under the pointer. -->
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
    <button class="primary" disabled={carrying.loading || !(isLoading || (repository.value && revision.trim()))}>
      Start the re-audit
    </button>
  {/snippet}
</Dialog>

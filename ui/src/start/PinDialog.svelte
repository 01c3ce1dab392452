<!-- Chooses the commit of a new audit. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '../api';
  import type { RepositoryInfo } from '$bindings/RepositoryInfo';
  import Dialog from '../shared/Dialog.svelte';
  import FailureNotice from '../shared/FailureNotice.svelte';
  import { Request, watch } from '../shared/request.svelte';
  import RevisionField from '../shared/RevisionField.svelte';

  let {
    repository,
    onopen,
    onclose,
  }: { repository: RepositoryInfo; onopen: (id: number) => void; onclose: () => void } = $props();
  const { folder, name, subpath, history, references, is_shallow, url: knownUrl } = untrack(() => repository);

  let revision = $state(history.length ? 'HEAD' : (references[0]?.name ?? ''));
  let url = $state(knownUrl ?? '');
  const existing = watch(() => call('find_audit', { folder, revision }));
  const starting = new Request<unknown>();

  function start(resume: boolean): void {
    if (starting.loading) return;
    const [chosen, address] = [revision, url];
    void starting.run(async () => {
      const known = resume ? await call('find_audit', { folder, revision: chosen }) : null;
      onopen(known ?? (await call('start_audit', { folder, revision: chosen, url: address })));
    });
  }
</script>

<Dialog title="Audit {name}{subpath ? ` (${subpath})` : ''}" width={640} {onclose} onsubmit={() => start(true)}>
  <RevisionField {repository} bind:value={revision} />
  <label class="field">
    <span class="caption">Where it is published, for the report’s links</span>
    <input id="url" class="mono" spellcheck="false" placeholder="https://github.com/owner/name" bind:value={url} />
  </label>
  {#if !knownUrl}<p class="notice amber small">
      This clone does not say where it is published. Give the address now, or later in the report’s header.
    </p>{/if}
  {#if is_shallow}<p class="muted small">The clone is shallow, so older commits are not listed.</p>{/if}
  {#if starting.failure}<FailureNotice failure={starting.failure} />{/if}
  {#snippet footer()}
    {#if existing.value}
      <span class="muted grow">You already have an audit of this commit.</span>
      <button type="button" onclick={() => start(false)}>Start another</button>
    {/if}
    <button class="primary">{existing.value ? 'Resume it' : 'Start the audit'}</button>
  {/snippet}
</Dialog>

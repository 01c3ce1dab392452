<script lang="ts">
  import { call } from '../api';
  import type { ExportedMany } from '$bindings/ExportedMany';
  import type { ExportKind } from '$bindings/ExportKind';
  import type { LibraryRow } from '$bindings/LibraryRow';
  import type { LibraryTable } from '$bindings/LibraryTable';
  import Dialog from '../shared/Dialog.svelte';
  import FailureNotice from '../shared/FailureNotice.svelte';
  import PathField from '../shared/PathField.svelte';
  import { Request } from '../shared/request.svelte';
  import { count, sentence, visible } from '../shared/text';
  import Failures from './Failures.svelte';
  import { nameOf } from './listing';

  const KINDS = {
    html: 'Pages, with an index',
    markdown: 'Reports in Markdown',
    json: 'scorecard.json files',
    entry: 'entry.json files',
    verification: 'Verification reports',
    audit: 'Portable audits, without private notes',
    audits: 'One table of the audits, as CSV',
    error_rates: 'Error rates by criterion, as CSV',
  } satisfies Partial<Record<ExportKind | LibraryTable, string>>;

  let { audits, onclose }: { audits: LibraryRow[]; onclose: () => void } = $props();

  let kind = $state<keyof typeof KINDS>('html');
  let folder = $state('');
  let done = $state(0);
  /** A table gives the path of its one file. */
  const exporting = new Request<ExportedMany | string>();

  async function start(): Promise<void> {
    if (exporting.loading || !folder.trim()) return;
    const ids = audits.map(({ id }) => id);
    done = 0;
    await exporting.run(() =>
      kind === 'audits' || kind === 'error_rates'
        ? call('export_table', { ids, table: kind, folder })
        : call('export_many', { ids, kind, folder, progress: (now) => (done = now.done) }),
    );
  }

  const stop = (): void => void call('cancel', { task: 'export' });
</script>

<Dialog title="Export {count(audits.length, 'audit')}" width={680} onclose={() => (stop(), onclose())} onsubmit={start}>
  <label class="field">
    <span class="caption">As</span>
    <select id="export-kind" bind:value={kind}>
      {#each Object.entries(KINDS) as [value, name] (value)}<option {value}>{name}</option>{/each}
    </select>
  </label>
  <PathField label="Into the folder" kind="folder" first bind:value={folder} />
  <p class="muted small">
    An audit’s file is named after its project and commit. Files of the same names are replaced.
    {#if kind === 'html'}The index also lists the pages that you exported there before.{/if}
  </p>
  {#if exporting.loading}
    <progress aria-label="Export" value={done} max={audits.length}></progress>
  {:else if exporting.failure}
    <FailureNotice failure={exporting.failure} />
  {:else if typeof exporting.value === 'string'}
    <p class="notice green" id="export-result" role="status">Saved {exporting.value}.</p>
  {:else if exporting.value}
    {const { ending, warnings, index_failure, unlisted_pages, folder: written } = $derived(exporting.value)}
    {const isWhole = $derived(ending.done.length === audits.length && !index_failure && !unlisted_pages)}
    <p class={['notice', isWhole && !warnings.length ? 'green' : 'amber']} id="export-result" role="status">
      {ending.left.length ? 'Stopped. ' : ''}{ending.done.length} of {audits.length} saved in {written}.
      {warnings.length ? `Read the ${count(warnings.length, 'warning')} before you publish.` : ''}
      {unlisted_pages ? `The index leaves out ${count(unlisted_pages, 'other page')} in that folder.` : ''}
    </p>
    {#if index_failure}<FailureNotice failure={index_failure} />{/if}
    <Failures {audits} failed={ending.failed} />
    <div class="stack small">
      {#each warnings as [id, warning], index (index)}
        <p class="prose">
          <strong>{nameOf(audits.find((audit) => audit.id === id))}:</strong>
          {sentence(visible(warning))}
        </p>
      {/each}
    </div>
  {/if}
  {#snippet footer()}
    {#if exporting.loading}
      <button type="button" onclick={stop}>Stop</button>
    {:else}
      <button type="button" onclick={onclose}>Close</button>
      <button class="primary" disabled={!folder.trim()}>Export</button>
    {/if}
  {/snippet}
</Dialog>

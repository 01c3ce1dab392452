<script lang="ts">
  import { api } from '../../api';
  import type { ExportKind } from '$bindings/ExportKind';
  import type { Style } from '$bindings/Style';
  import Dialog from '../../shared/Dialog.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import PathField from '../../shared/PathField.svelte';
  import { Request, watch } from '../../shared/request.svelte';
  import Segments from '../../shared/Segments.svelte';
  import { count, sentence, visible } from '../../shared/text';
  import { complain, say } from '../../shared/toasts.svelte';
  import { getBench } from '../bench.svelte';

  const STYLES: [Style, string][] = [
    ['dash', 'Dash'],
    ['colon', 'Colon'],
  ];

  let { initial, onclose }: { initial?: ExportKind; onclose: () => void } = $props();
  const bench = getBench();
  const { audit } = bench;

  const kinds: [ExportKind, string, string, boolean][] = $derived([
    ['markdown', 'Report', 'Markdown', true],
    ['json', 'scorecard.json', 'The authored form', true],
    ['entry', 'entry.json', 'With computed scores', true],
    ['html', 'Page', 'One HTML file, with the code', true],
    ['verification', 'Verification report', 'What was checked, and by whom', audit.view.job === 'verify'],
    ['diff_markdown', 'Diff', 'Markdown, for an issue', audit.view.job !== 'score'],
    ['diff_json', 'Diff as JSON', 'For scripts', audit.view.job !== 'score'],
    ['audit', 'Portable audit', 'For a colleague', true],
    ['disclosure', 'Private disclosure', 'For the maintainers only', audit.sheet.private.length > 0],
  ]);

  let kind: ExportKind = $derived(initial ?? 'markdown');
  let withPrivate = $state(false);
  let path = $state('');
  let suggestedPath = '';
  /** The path that the reviewer has been told exists. */
  let taken = $state<string>();
  let isStored = $state(false);
  void audit.save().then((saved) => (isStored = saved));

  const request = $derived({ kind, with_private: withPrivate });
  const style = $derived(audit.view.style);
  const prepared = watch(() => (isStored && style !== undefined ? api.prepareExport(audit.id, request) : undefined));
  const sending = new Request<unknown>();

  $effect(() => {
    const suggested = prepared.value?.path;
    if (!suggested || suggested === suggestedPath) return;
    // A typed name keeps its stem, and takes the ending of the new kind.
    const ending = (of: string): string => /\.[^/\\]*$/.exec(of)?.[0] ?? '';
    if (path === suggestedPath) path = suggested;
    else if (suggestedPath && ending(path)) path = path.slice(0, -ending(path).length) + ending(suggested);
    suggestedPath = suggested;
  });

  $effect(() => {
    void [path, kind];
    sending.clear();
  });

  async function save(): Promise<void> {
    const written = await audit.run((id) => api.exportToFile(id, request, path, taken === path));
    taken = path;
    if (!written) return;
    bench.app.change({ export_folder: written.folder });
    onclose();
    say(`Exported to ${written.path}`);
  }

  /** The system's dialog has already asked before replacing a file. */
  function saveChosen(): void {
    taken = path;
    if (prepared.value) void sending.run(save);
  }

  async function copy(): Promise<void> {
    await api.copy(await audit.run((id) => api.exportText(id, request)));
    onclose();
    say('It is on the clipboard.');
  }
</script>

<Dialog title="Export" width={660} {onclose} onsubmit={() => sending.run(save)}>
  <div class="kinds" role="group" aria-label="What to export">
    {#each kinds.filter(([, , , isOffered]) => isOffered) as [id, name, about] (id)}
      <button type="button" aria-pressed={kind === id} onclick={() => (kind = id)}>
        <strong>{name}</strong><span class="muted small">{about}</span>
      </button>
    {/each}
  </div>
  {#if kind === 'markdown'}
    <div class="row">
      <span class="caption">Style</span>
      <Segments
        label="Style"
        options={STYLES}
        value={style}
        onchoose={(chosen) => audit.run((id) => api.setStyle(id, chosen)).catch(complain)}
      />
      {#if !style}<span class="muted small">Mixed, as imported</span>{/if}
    </div>
  {:else if kind === 'audit' && audit.sheet.private.length}
    <label class="row">
      <input type="checkbox" bind:checked={withPrivate} /> Include the {count(
        audit.sheet.private.length,
        'private note',
      )}
    </label>
  {/if}

  {#if prepared.failure}
    <FailureNotice failure={prepared.failure} />
  {:else if prepared.value}
    {#if prepared.value.is_draft}
      <p class="notice amber">
        The audit is unfinished, so this is a <strong>draft</strong> and says so. Problems lists what is left.
      </p>
    {/if}
    {#each prepared.value.warnings as warning, index (index)}<p class="notice amber small">
        {sentence(visible(warning))}
      </p>{/each}
  {/if}
  <PathField label="File" kind="new_file" first bind:value={path} onchosen={saveChosen} />
  {#if taken === path && !sending.failure && !sending.loading}<p class="notice amber" role="alert">
      That file exists. Replace it, or choose another name.
    </p>{/if}
  {#if sending.failure}<FailureNotice failure={sending.failure} />{/if}

  {#snippet footer()}
    <button type="button" disabled={!prepared.value} onclick={() => sending.run(copy)}>Copy to the clipboard</button>
    <button class="primary" disabled={!prepared.value || !path.trim()}>{taken === path ? 'Replace' : 'Save'}</button>
  {/snippet}
</Dialog>

<style>
  .kinds {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 6px;
  }

  .kinds button {
    flex-direction: column;
    align-items: flex-start;
    gap: 0;
    padding: 6px 9px;
  }

  .kinds strong {
    font-weight: 600;
  }
</style>

<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { call } from '../../api';
  import { getApp } from '../../shared/app.svelte';
  import type { Export } from '$bindings/Export';
  import type { ExportKind } from '$bindings/ExportKind';
  import type { Style } from '$bindings/Style';
  import Dialog from '../../shared/Dialog.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import PathField from '../../shared/PathField.svelte';
  import { Request, watch } from '../../shared/request.svelte';
  import Segments from '../../shared/Segments.svelte';
  import { count, sentence, visible } from '../../shared/text';
  import { say, warn } from '../../shared/toasts.svelte';
  import { getAudit } from '../audit.svelte';
  import { exportKinds } from './export-kinds';

  const STYLES: [Style, string][] = [
    ['dash', 'Dash'],
    ['colon', 'Colon'],
  ];

  let { initial, onclose }: { initial?: ExportKind; onclose: () => void } = $props();
  const app = getApp();
  const audit = getAudit();

  let kind: ExportKind = $derived(initial ?? 'markdown');
  let withPrivate = $state(false);
  let withPicture = $state(false);
  let path = $state('');
  let field = $state<PathField>();
  let suggestedPath = '';
  /** What the field held when the export was chosen. It is `undefined` once that choice has had its suggestion. */
  let pathAtChoice: string | undefined = '';
  /** The path that the reviewer has been told exists. */
  let taken = $state<string>();
  let isWaiting = $state(false);

  const request = $derived({ kind, with_private: withPrivate, with_picture: withPicture });
  const style = $derived(audit.view.style);
  const prepared = watch(prepare, () => request);
  const sending = new Request<unknown>();

  $effect(() => {
    const suggested = prepared.value?.path;
    if (suggested) untrack(() => suggest(suggested));
  });

  $effect(() => {
    void [path, kind];
    sending.clear();
  });

  async function prepare(): Promise<Export> {
    void style;
    const asked = request;
    if (!(await audit.save())) throw new Error('an earlier edit is not saved yet. Settle that first');
    return call('prepare_export', { id: audit.id, request: asked });
  }

  /** Call it as another export is chosen. The old suggestion goes at once, so that it cannot be saved to. */
  function awaitSuggestion(): void {
    if (path === suggestedPath) path = '';
    pathAtChoice = path;
  }

  function chooseKind(chosen: ExportKind): void {
    if (chosen === kind) return;
    awaitSuggestion();
    kind = chosen;
  }

  /** Fills an empty field, or gives a name typed earlier its new ending. It never touches what is being typed. */
  function suggest(suggested: string): void {
    if (pathAtChoice === undefined) return;
    const isLeftAlone = path === pathAtChoice && !field?.hasFocus();
    const ending = (of: string): string => /\.[^/\\]*$/.exec(of)?.[0] ?? '';
    if (!path) {
      path = suggested;
      // Selected, so that a key that is already on its way replaces it.
      void field?.selectIfFocused();
    } else if (isLeftAlone && ending(path)) {
      path = path.slice(0, -ending(path).length) + ending(suggested);
    }
    suggestedPath = suggested;
    pathAtChoice = undefined;
  }

  /** Sends once the export is prepared. Choosing another export meanwhile, or closing the dialog, calls it off. */
  async function send(deliver: () => Promise<string | undefined>): Promise<void> {
    if (isWaiting || sending.loading) return;
    const wereWarningsShown = prepared.value !== undefined;
    isWaiting = true;
    const ready = await prepared.settled();
    await tick();
    isWaiting = false;
    if (!ready) return;
    await sending.run(async () => {
      const message = await deliver();
      if (!message) return;
      onclose();
      const unseen = wereWarningsShown ? [] : ready.warnings.map((warning) => sentence(visible(warning)));
      if (unseen.length) warn([message, ...unseen].join('\n'));
      else say(message);
    });
  }

  async function save(): Promise<string | undefined> {
    const [asked, target, mayReplace] = [request, path, taken === path];
    const written = await audit.run((id) =>
      call('export_to_file', { id, request: asked, path: target, replace: mayReplace }),
    );
    taken = target;
    if (!written) return undefined;
    app.change({ export_folder: written.folder });
    return `Exported to ${written.path}`;
  }

  /** The system's dialog has already asked before replacing a file. */
  function saveChosen(): void {
    taken = path;
    void send(save);
  }

  async function copy(): Promise<string> {
    const asked = request;
    await call('copy', { text: await audit.run((id) => call('export_text', { id, request: asked })) });
    return 'It is on the clipboard.';
  }
</script>

<Dialog title="Export" width={660} {onclose} onsubmit={() => send(save)}>
  <div class="kinds" role="group" aria-label="What to export">
    {#each exportKinds(audit) as [id, name, about] (id)}
      <button type="button" aria-pressed={kind === id} onclick={() => chooseKind(id)}>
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
        onchoose={(chosen) => audit.edit({ kind: 'style', style: chosen })}
      />
      {#if !style}<span class="muted small">Mixed, as imported</span>{/if}
    </div>
  {:else if kind === 'html'}
    <label class="row">
      <input type="checkbox" bind:checked={withPicture} onchange={awaitSuggestion} /> Include the picture of the agent
      <span class="muted small">A way past its controls can be an undisclosed defect.</span>
    </label>
  {:else if kind === 'audit' && audit.sheet.private.length}
    <label class="row">
      <input type="checkbox" bind:checked={withPrivate} onchange={awaitSuggestion} /> Include the {count(
        audit.sheet.private.length,
        'private note',
      )}
    </label>
  {/if}

  <PathField label="File" kind="new_file" first bind:this={field} bind:value={path} onchosen={saveChosen} />

  <!-- These arrive late. Above the field, they would move it from under a click. -->
  {#if prepared.failure}
    <FailureNotice failure={prepared.failure} />
  {:else if prepared.last}
    {#if prepared.last.is_draft}
      <p class="notice amber">
        The audit is unfinished, so this is a <strong>draft</strong> and says so. Problems lists what is left.
      </p>
    {/if}
    {#each prepared.last.warnings as warning, index (index)}<p class="notice amber small">
        {sentence(visible(warning))}
      </p>{/each}
  {/if}
  {#if taken === path && !sending.failure && !sending.loading && !isWaiting}<p class="notice amber" role="alert">
      That file exists. Replace it, or choose another name.
    </p>{/if}
  {#if sending.failure}<FailureNotice failure={sending.failure} />{/if}

  {#snippet footer()}
    {#if isWaiting}<span class="muted grow" role="status">Preparing the export…</span>{/if}
    <button type="button" disabled={!!prepared.failure} onclick={() => send(copy)}>Copy to the clipboard</button>
    <!-- Enabled while the export is being prepared, since a disabled button would swallow Enter. -->
    <button class="primary" disabled={!prepared.loading && (!prepared.value || !path.trim())}>
      {taken === path ? 'Replace' : 'Save'}
    </button>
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

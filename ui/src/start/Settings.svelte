<script lang="ts">
  import { call } from '../api';
  import type { Method } from '$bindings/Method';
  import type { Style } from '$bindings/Style';
  import type { Theme } from '$bindings/Theme';
  import AssistantDialog from '../assistant/AssistantDialog.svelte';
  import { getApp } from '../shared/app.svelte';
  import Dialog from '../shared/Dialog.svelte';
  import FailureNotice from '../shared/FailureNotice.svelte';
  import PathField from '../shared/PathField.svelte';
  import { Request, watch } from '../shared/request.svelte';
  import Segments from '../shared/Segments.svelte';

  const THEMES: [Theme | null, string][] = [
    [null, 'As the system'],
    ['light', 'Light'],
    ['dark', 'Dark'],
  ];
  const STYLES: [Style, string][] = [
    ['dash', 'Dash'],
    ['colon', 'Colon'],
  ];

  let { onclose }: { onclose: () => void } = $props();
  const app = getApp();

  let folder = $state(app.method.folder ?? '');
  let isChoosingModel = $state(false);
  const loading = new Request<Method>();
  const hidesLevels = watch(() => call('proposed_levels_hidden', {}));

  function hideLevels(hidden: boolean): void {
    void hidesLevels.run(() => call('hide_proposed_levels', { hidden }).then(() => hidden));
  }

  async function useRubric(chosen: string | null): Promise<void> {
    if (!chosen) folder = '';
    app.method = (await loading.run(() => call('use_rubric', { folder: chosen }))) ?? app.method;
  }
</script>

<Dialog title="Settings" {onclose} onsubmit={() => folder.trim() && useRubric(folder)}>
  <label class="field">
    <span class="caption">Your name, on verdicts and in an audit’s history</span>
    <input
      id="reviewer"
      data-first
      value={app.settings.reviewer}
      oninput={(event) => app.change({ reviewer: event.currentTarget.value })}
    />
  </label>
  <div class="row">
    <span class="grow">Theme</span><Segments
      label="Theme"
      options={THEMES}
      value={app.settings.theme}
      onchoose={(theme) => app.change({ theme })}
    />
  </div>
  <div class="row">
    <span class="grow">Markdown style of new audits</span><Segments
      label="Style"
      options={STYLES}
      value={app.settings.style}
      onchoose={(style) => app.change({ style })}
    />
  </div>
  <div class="row">
    <span class="grow">The built-in assistant</span>
    <button type="button" onclick={() => (isChoosingModel = true)}>Choose its model…</button>
  </div>
  <label class="row">
    <input type="checkbox" checked={hidesLevels.last} onchange={(event) => hideLevels(event.currentTarget.checked)} />
    Hide the level that a model proposes until I have chosen my own
  </label>
  {#if hidesLevels.failure}<FailureNotice failure={hidesLevels.failure} />{/if}
  <PathField
    label="Your team’s rubric folder"
    kind="folder"
    placeholder="The built-in rubric is in use"
    bind:value={folder}
  />
  <div class="row">
    <button disabled={!folder.trim() || loading.loading}> Load this rubric </button>
    <button type="button" disabled={!app.method.folder || loading.loading} onclick={() => useRubric(null)}>
      Use the built-in one
    </button>
    <span class="muted small" role="status">
      In use: {app.method.folder && !app.method.failure ? 'your own' : 'built-in'}, version {app.rubric.version}
    </span>
  </div>
  {#if loading.failure}<FailureNotice failure={loading.failure} />{/if}
</Dialog>

{#if isChoosingModel}
  <AssistantDialog load={() => import('../assistant/ModelSettings.svelte')} onclose={() => (isChoosingModel = false)} />
{/if}

<script lang="ts">
  import { getCurrentWindow } from '@tauri-apps/api/window';
  import { untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { call } from './api';
  import type { Launch } from '$bindings/Launch';
  import { AppState, setApp } from './shared/app.svelte';
  import Dialog from './shared/Dialog.svelte';
  import FailureNotice from './shared/FailureNotice.svelte';
  import MergeAccount from './shared/MergeAccount.svelte';
  import { watch } from './shared/request.svelte';
  import { holdingKeys } from './shared/type-ahead';
  import { Opener } from './start/opener.svelte';
  import Workbench from './workbench/Workbench.svelte';

  let { launch }: { launch: Launch } = $props();

  const { method, settings, request, opened: first } = untrack(() => launch);
  const app = setApp(new AppState(method, settings));
  const opener = new Opener(app);
  if (request) void opener.open(request);

  const prefersDark = new MediaQuery('prefers-color-scheme: dark');
  $effect.pre(() => {
    document.documentElement.dataset.theme = app.settings.theme ?? (prefersDark.current ? 'dark' : 'light');
  });

  const launched = first ? (app.opened = { id: first.id }) : undefined;
  const audit = watch(() =>
    app.opened === launched ? undefined : app.opened && call('open_audit', { id: app.opened.id }),
  );
  const opened = $derived(app.opened === launched ? first : audit.value);

  let workbench = $state<Workbench>();
  let closingUnsaved = $state(false);
  void getCurrentWindow().onCloseRequested(async (event) => {
    await app.saveSettings().catch(() => undefined);
    closingUnsaved = workbench !== undefined && workbench !== null && !(await workbench.saveBeforeLeaving());
    if (closingUnsaved) event.preventDefault();
  });
</script>

{#if !app.opened}
  {#await holdingKeys(() => import('./start/StartScreen.svelte')) then { default: StartScreen }}<StartScreen
      {opener}
    />{/await}
{:else if audit.failure}
  <main class="stack waiting">
    <FailureNotice failure={audit.failure} />
    <button onclick={() => (app.opened = undefined)}>Back to the library</button>
  </main>
{:else if opened}
  {#key opened}<Workbench bind:this={workbench} {opened} />{/key}
{:else}
  <p class="empty" role="status">Opening the audit…</p>
{/if}

{#if opener.merged && opened}
  {const close = (): void => void (opener.merged = null)}
  <Dialog title="Your colleague’s copy is merged" width={640} onclose={close} onsubmit={close}>
    <MergeAccount account={opener.merged} />
    {#snippet footer()}
      <span class="muted grow">Undo takes the merge back.</span>
      <button class="primary" data-first>Continue</button>
    {/snippet}
  </Dialog>
{/if}

{#if closingUnsaved}
  <Dialog title="Some edits are not saved" onclose={() => (closingUnsaved = false)}>
    <p>If you close now, the latest edits are lost. Everything before them is stored.</p>
    {#snippet footer()}
      <button type="button" onclick={() => getCurrentWindow().destroy()}>Close and lose them</button>
      <button type="button" class="primary" data-first onclick={() => (closingUnsaved = false)}>Stay</button>
    {/snippet}
  </Dialog>
{/if}

<style>
  .waiting {
    max-width: 640px;
    margin: auto;
  }
</style>

<script lang="ts">
  import { Command as CommandIcon, Settings as SettingsIcon, SunMoon } from 'lucide';
  import logo from '../../../icons/icon.svg';
  import { call } from '../api';
  import type { PathKind } from '$bindings/PathKind';
  import AssistantDialog from '../assistant/AssistantDialog.svelte';
  import { getApp } from '../shared/app.svelte';
  import Clashes from '../shared/Clashes.svelte';
  import MergeAccount from '../shared/MergeAccount.svelte';
  import DownloadProgress from '../shared/DownloadProgress.svelte';
  import FailureNotice from '../shared/FailureNotice.svelte';
  import IconButton from '../shared/IconButton.svelte';
  import { keyLabel, keyName } from '../shared/keys';
  import { openDialogs } from '../shared/open-dialogs';
  import { palette } from '../shared/palette';
  import Picker from '../shared/Picker.svelte';
  import { complain } from '../shared/toasts.svelte';
  import { batch } from './batch.svelte';
  import { startEntries, type StartDialog } from './commands';
  import FindClones from './FindClones.svelte';
  import ImportFolder from './ImportFolder.svelte';
  import { keepUp } from './keep-up.svelte';
  import Library from './Library.svelte';
  import type { Opener } from './opener.svelte';
  import PinDialog from './PinDialog.svelte';
  import Settings from './Settings.svelte';

  let { opener }: { opener: Opener } = $props();
  const app = getApp();

  let dialog = $state<StartDialog>();
  let table = $state<Library>();
  const library = keepUp(
    () => call('list', {}),
    () => [app.method, app.outsideChanges, batch.changes],
  );
  const isEmpty = $derived(library.last?.length === 0);
  const reload = (): void => void library.run(() => call('list', {}));

  // A failure is about what was typed then.
  $effect(() => () => opener.work.clear());

  async function browse(kind: PathKind): Promise<void> {
    const path = await call('choose_path', { kind, current: opener.text }).catch(complain);
    if (!path) return;
    opener.text = path;
    await opener.openTyped();
  }

  const commands = palette('An audit’s name, or what you want to do', async () => {
    const audits = library.last ?? (await library.settled()) ?? [];
    const libraryActions = table?.actions() ?? [];
    return startEntries({ app, opener, libraryActions, browse, show: (shown) => (dialog = shown) }, audits);
  });

  function onkeydown(event: KeyboardEvent): void {
    if (keyName(event) !== 'Ctrl+K' || openDialogs.size) return;
    event.preventDefault();
    dialog = 'palette';
  }

  function onsubmit(event: Event): void {
    event.preventDefault();
    if (opener.text.trim()) void opener.openTyped();
  }
</script>

<svelte:window onfocus={reload} {onkeydown} />

<header class={['toolbar', { welcoming: isEmpty }]}>
  <img src={logo} alt="" width="24" height="24" />
  <h1>Rubricator</h1>
  {#if isEmpty}<span class="muted grow">Defense-in-Depth scorecards for AI agents</span>{/if}
  <form class="stack grow" {onsubmit}>
    <label class={isEmpty ? 'caption' : 'spoken'} for="target">
      Open a clone, an https address, a scorecard or a colleague’s audit
    </label>
    <div class="row">
      <input
        id="target"
        class="grow mono"
        spellcheck="false"
        placeholder={isEmpty
          ? '~/src/agent, https://github.com/owner/agent or card.md'
          : 'Open a clone, an https address, a scorecard or a colleague’s audit'}
        bind:value={opener.text}
        oninput={() => opener.work.failure && opener.work.clear()}
        {@attach (input) => input.focus()}
      />
      <button class="primary" disabled={opener.work.loading}>Open</button>
      <button type="button" onclick={() => browse('folder')}>Choose a folder…</button>
      <button type="button" onclick={() => browse('file')}>Choose a file…</button>
    </div>
  </form>
  <IconButton
    icon={CommandIcon}
    label="All commands"
    title={keyLabel('All commands (Ctrl+K)')}
    onclick={() => (dialog = 'palette')}
  />
  <IconButton icon={SunMoon} label="Switch between light and dark" onclick={() => app.toggleTheme()} />
  <IconButton icon={SettingsIcon} label="Settings" onclick={() => (dialog = 'settings')} />
</header>

<main class={['pane', { welcoming: isEmpty }]}>
  <div class="stack notices">
    {#if opener.isDownloading}
      <DownloadProgress progress={opener.progress} />
    {:else if opener.work.failure}
      <FailureNotice failure={opener.work.failure} />
    {/if}
    {#if app.method.failure}<FailureNotice
        failure={{ ...app.method.failure, remedy: 'The built-in rubric stands in for it.' }}
      />{/if}
  </div>

  {#if library.failure}
    <FailureNotice failure={library.failure} />
  {:else if library.last?.length}
    <Library bind:this={table} audits={library.last} {reload}>
      <button onclick={() => (dialog = 'import')}>Import a folder…</button>
      <button disabled={batch.isRunning} onclick={() => (dialog = 'clones')}>Find clones…</button>
    </Library>
  {:else if library.last}
    <div class="welcome">
      <section class="card stack sample">
        <h2>New here? Look at a finished audit</h2>
        <p class="muted">
          The sample is a small invented agent with two commits. It needs no network, and you can change anything in it.
        </p>
        <button class="primary" onclick={() => opener.openSample()}>Open the sample</button>
      </section>
      <section class="card stack">
        <h2>Score</h2>
        <p class="muted">
          Open a clone above. Walk through suggested lines, cite them with one key, set the levels, and export the
          report.
        </p>
      </section>
      <section class="card stack">
        <h2>Verify</h2>
        <p class="muted">
          Open a machine-written scorecard. Its arithmetic and evidence are checked at once, and you judge the rest in a
          queue.
        </p>
        <button onclick={() => (dialog = 'import')}>Import a folder…</button>
      </section>
      <section class="card stack">
        <h2>Re-audit</h2>
        <p class="muted">
          From any audit, pick another commit. The evidence is carried over, and you review only what changed.
        </p>
      </section>
    </div>
  {/if}
</main>

{#if opener.pinning}
  <PinDialog
    repository={opener.pinning}
    onopen={(id) => opener.show(id)}
    onclose={() => (opener.pinning = undefined)}
  />
{:else if opener.merging}
  <Clashes
    title="Merge your colleague’s copy"
    theirs="Your colleague’s"
    clashes={opener.merging.clashes}
    confirm="Merge"
    onsettle={(choices) => opener.settle(choices)}
    onclose={() => (opener.merging = undefined)}
  >
    <p class="muted">You both changed these. Every other change from both copies is kept.</p>
    {#snippet after()}
      {#if opener.merging?.account}
        <h3>Apart from these</h3>
        <MergeAccount account={opener.merging.account} />
      {/if}
    {/snippet}
  </Clashes>
{:else if dialog === 'import'}
  <ImportFolder onimported={reload} onfindclones={() => (dialog = 'clones')} onclose={() => (dialog = undefined)} />
{:else if dialog === 'clones'}
  <FindClones onclose={() => (dialog = undefined)} />
{:else if dialog === 'settings'}
  <Settings onclose={() => (dialog = undefined)} />
{:else if dialog === 'model'}
  <AssistantDialog load={() => import('../assistant/ModelSettings.svelte')} onclose={() => (dialog = undefined)} />
{:else if dialog === 'palette'}
  <Picker source={commands} onclose={() => (dialog = undefined)} />
{/if}

<style>
  header {
    gap: 8px;
    min-height: 42px;
    padding-inline: 14px;
  }

  h1 {
    font-size: 15px;
    font-weight: 600;
  }

  form {
    gap: 6px;
    margin-inline: 14px;
  }

  /* The form stays where it is in the page, so that it keeps the focus while the library loads. */
  header.welcoming {
    flex-wrap: wrap;
    padding-top: 9px;
    border: 0;
  }

  .welcoming form {
    flex-basis: 100%;
    order: 1;
    margin: 22px 0 0;
    padding-inline: max(14px, calc(50% - 562px));
  }

  .welcoming form :is(input, button) {
    height: 34px;
    padding-inline: 12px;
  }

  main.welcoming {
    align-self: center;
    width: 100%;
    max-width: 1180px;
    padding: 6px 28px;
  }

  .notices:has(:global(*)) {
    margin: 6px 0;
  }

  .welcome {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 12px;
    margin-top: 9px;
  }

  .card {
    padding: 16px;
  }

  .sample {
    grid-column: 1 / -1;
  }

  h2 {
    font-size: 15px;
  }
</style>

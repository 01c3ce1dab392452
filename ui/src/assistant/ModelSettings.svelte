<!-- Chooses and tests the assistant's model. Saving is the reviewer's consent, so it waits until they have been told. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '../api';
  import type { AssistantSetup } from '$bindings/AssistantSetup';
  import type { AssistLimits } from '$bindings/AssistLimits';
  import type { KeySource } from '$bindings/KeySource';
  import type { ModelChoice } from '$bindings/ModelChoice';
  import type { Provider } from '$bindings/Provider';
  import { getApp } from '../shared/app.svelte';
  import Coded from '../shared/Coded.svelte';
  import Dialog from '../shared/Dialog.svelte';
  import FailureNotice from '../shared/FailureNotice.svelte';
  import { Request, watch } from '../shared/request.svelte';
  import Segments from '../shared/Segments.svelte';
  import { visible } from '../shared/text';

  const KEY_SOURCES: Record<Exclude<KeySource, 'none'>, string> = {
    environment: 'The key in the environment is in use',
    keyring: 'A key is in the system’s keyring',
    memory: 'A key is held until Rubricator closes',
  };
  const LIMITS: [keyof AssistLimits, string][] = [
    ['steps', 'Most steps in a run'],
    ['tokens', 'Most tokens in a run'],
    ['patience_seconds', 'Seconds to wait for an answer'],
  ];

  interface Props {
    setup: AssistantSetup;
    onclose: () => void;
    /** Closing leads on to a question for the model, once one is chosen. */
    leadsOn?: boolean;
  }

  let { setup, onclose, leadsOn = false }: Props = $props();
  const app = getApp();

  let choice: ModelChoice = $state(untrack(() => ({ ...(setup.choice ?? blank('compatible')) })));
  const limits = $state(untrack(() => ({ ...setup.limits })));
  let key = $state('');
  let isTesting = $state(false);
  /** Resolves to what to tell the reviewer. */
  const work = new Request<string>();

  const provider = $derived(setup.providers.find((it) => it.provider === choice.provider));
  const hasAddress = $derived(Boolean(choice.address.trim() || provider?.usual_address));
  const disclosed = watch(() => (hasAddress ? call('model_disclosure', { choice: { ...choice } }) : undefined));
  const isSavedPlace = $derived(setup.choice?.provider === choice.provider && setup.choice.address === choice.address);
  const keySource = $derived(isSavedPlace ? setup.key : 'none');
  const canSave = $derived(Boolean(choice.model.trim() && disclosed.last) && !work.loading);

  function blank(provider: Provider): ModelChoice {
    return { provider, model: '', address: '' };
  }

  /** A key is for one provider, and must not go to the next. */
  function chooseProvider(chosen: Provider): void {
    choice = setup.choice?.provider === chosen ? { ...setup.choice } : blank(chosen);
    key = '';
    work.clear();
  }

  async function save(): Promise<void> {
    const seen = disclosed.last?.host;
    if ((await disclosed.settled())?.host !== seen)
      throw new Error('the address has only just changed. Read where the code would go, then save');
    app.assistant = await call('set_assist_limits', { limits: { ...limits } });
    app.assistant = await call('choose_model', { choice: { ...choice } });
    if (key.trim()) app.assistant = await call('store_model_key', { key });
    key = '';
  }

  async function saveAndTest(): Promise<string> {
    await save();
    isTesting = true;
    return (await call('test_model', {}).finally(() => (isTesting = false))).message;
  }

  async function saveAndClose(): Promise<string> {
    await save();
    // A note on the key is to be read first.
    if (!app.assistant?.key_note) close();
    return 'Saved.';
  }

  async function forgetKey(): Promise<string> {
    app.assistant = await call('forget_model_key', {});
    return 'The key is forgotten.';
  }

  async function turnOff(): Promise<string> {
    app.assistant = await call('choose_model', { choice: null });
    return app.assistant.choice
      ? 'The saved model is forgotten. The environment still names one.'
      : 'The assistant is off.';
  }

  function stopTest(): void {
    void call('cancel', { task: 'model_test' });
  }

  function close(): void {
    if (isTesting) stopTest();
    onclose();
  }
</script>

<Dialog title="The assistant’s model" width={680} onclose={close} onsubmit={() => canSave && work.run(saveAndTest)}>
  {#if setup.is_from_environment}
    <p class="notice amber small">
      The environment names a model (<code>RUBRICATOR_MODEL</code>, <code>RUBRICATOR_MODEL_URL</code>), which overrides
      what you save here.
    </p>
  {/if}
  <Segments
    label="Provider"
    options={setup.providers.map((it): [Provider, string] => [it.provider, it.name])}
    value={choice.provider}
    onchoose={chooseProvider}
  />
  <div class="fields">
    <label class="field">
      <span class="caption">Address{provider?.usual_address ? ' (optional)' : ''}</span>
      <input
        id="model-address"
        class="mono"
        data-first
        spellcheck="false"
        placeholder={provider?.usual_address ?? 'Such as http://localhost:11434/v1'}
        bind:value={choice.address}
      />
    </label>
    <label class="field">
      <span class="caption">Model</span>
      <input
        id="model-name"
        class="mono"
        spellcheck="false"
        placeholder="One that can call tools"
        bind:value={choice.model}
      />
    </label>
  </div>
  <div class="row key">
    <label class="field grow">
      <span class="caption">Key{provider?.needs_key ? '' : ' (if it needs one)'}</span>
      <input
        id="model-key"
        type="password"
        autocomplete="off"
        placeholder={keySource === 'none' ? 'Kept in the system’s keyring, never in an audit' : KEY_SOURCES[keySource]}
        bind:value={key}
      />
    </label>
    {#if keySource === 'keyring' || keySource === 'memory'}
      <button type="button" disabled={work.loading} onclick={() => work.run(forgetKey)}>Forget the key</button>
    {/if}
  </div>
  {#if setup.key_note && isSavedPlace}<p class="small amber"><Coded text={setup.key_note} /></p>{/if}
  <div class="fields">
    {#each LIMITS as [name, label] (name)}
      <label class="field">
        <span class="caption">{label}</span>
        <input
          id="limit-{name}"
          class="figure"
          type="number"
          min="1"
          max="4000000000"
          required
          bind:value={limits[name]}
        />
      </label>
    {/each}
  </div>
  <section class={['notice small', { amber: disclosed.last?.is_local === false }]} id="disclosure">
    <h3>What is sent, and where</h3>
    {#if disclosed.last}
      <ul>
        {#each disclosed.last.sentences as sentence (sentence)}<li><Coded text={sentence} /></li>{/each}
      </ul>
    {:else if disclosed.failure}
      <FailureNotice failure={disclosed.failure} />
    {:else}
      <p>Nothing, until you give an address and save it.</p>
    {/if}
  </section>
  {#if work.failure}
    <div {@attach (notice) => notice.scrollIntoView({ block: 'nearest' })}>
      <FailureNotice failure={work.failure} />
    </div>
  {:else if work.value}
    <p class="notice green prose" role="status" {@attach (notice) => notice.scrollIntoView({ block: 'nearest' })}>
      {visible(work.value)}
    </p>
  {/if}
  {#snippet footer()}
    {#if setup.choice}
      <button type="button" class="quiet" disabled={work.loading} onclick={() => work.run(turnOff)}>Turn it off</button>
    {/if}
    <span class="grow muted" role="status">{isTesting ? 'Testing. No code is sent…' : ''}</span>
    {#if isTesting}<button type="button" onclick={stopTest}>Stop</button>{/if}
    <button type="button" onclick={close}>{leadsOn && setup.choice ? 'Continue' : 'Close'}</button>
    <button
      type="button"
      disabled={!canSave}
      onclick={({ currentTarget }) => currentTarget.form?.reportValidity() && work.run(saveAndClose)}
    >
      Save
    </button>
    <button class="primary" disabled={!canSave}>Save and test</button>
  {/snippet}
</Dialog>

<style>
  .fields {
    display: grid;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
    gap: 10px;
  }

  .key {
    align-items: flex-end;
  }

  ul {
    padding-left: 16px;
  }
</style>

<!-- Loads one of the assistant's dialogs, and what is set up, only once it is asked for. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import { call } from '../api';
  import type { AssistantSetup } from '$bindings/AssistantSetup';
  import { getApp } from '../shared/app.svelte';
  import Dialog from '../shared/Dialog.svelte';
  import FailureNotice from '../shared/FailureNotice.svelte';
  import { watch } from '../shared/request.svelte';

  interface Props {
    load: () => Promise<{ default: Component<{ setup: AssistantSetup; onclose: () => void }> }>;
    onclose: () => void;
  }

  let { load, onclose }: Props = $props();
  const app = getApp();

  const loaded = watch(async () => {
    const [code, setup] = await Promise.all([load(), call('assistant_setup', {})]);
    app.assistant = setup;
    return code.default;
  });
</script>

{#if loaded.last && app.assistant}
  <loaded.last setup={app.assistant} {onclose} />
{:else if loaded.failure}
  <Dialog title="The assistant" {onclose}><FailureNotice failure={loaded.failure} /></Dialog>
{/if}

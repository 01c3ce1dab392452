<!-- Starts the core, then shows the start screen or an audit. -->
<script lang="ts">
  import { call } from './api';
  import type { Launch } from '$bindings/Launch';
  import Screens from './Screens.svelte';
  import FailureNotice from './shared/FailureNotice.svelte';
  import { watch } from './shared/request.svelte';
  import Toast from './shared/Toast.svelte';
  import WindowInput from './shared/WindowInput.svelte';

  let { launching }: { launching: Promise<Launch> } = $props();

  const launch = watch(() => launching);
</script>

<WindowInput />
<div class="app">
  {#if launch.value}
    <Screens launch={launch.value} />
  {:else if launch.failure}
    <main class="stack stopped">
      <h1>Rubricator cannot start</h1>
      <FailureNotice failure={launch.failure} />
      <button onclick={() => launch.run(() => call('launch', {}))}>Try again</button>
    </main>
  {/if}
</div>
<Toast />

<style>
  .app {
    display: flex;
    flex-direction: column;
    height: 100%;
  }

  .stopped {
    max-width: 640px;
    margin: auto;
  }
</style>

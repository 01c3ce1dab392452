<!-- The work on many audits that is running, or how the last of it ended. -->
<script lang="ts">
  import { X } from 'lucide';
  import type { LibraryRow } from '$bindings/LibraryRow';
  import FailureNotice from '../shared/FailureNotice.svelte';
  import IconButton from '../shared/IconButton.svelte';
  import { visible } from '../shared/text';
  import { batch } from './batch.svelte';
  import Failures from './Failures.svelte';
  import { shelf } from './shelf.svelte';

  let { audits }: { audits: LibraryRow[] } = $props();
  const { progress, result } = $derived(batch);
</script>

{#snippet dismiss()}<IconButton icon={X} label="Dismiss" onclick={() => result.clear()} />{/snippet}

{#if batch.isRunning}
  <div class="notice row" id="batch">
    <strong role="status">{batch.title}</strong>
    {#if progress}
      <progress aria-label={batch.title} value={progress.done} max={progress.all || 1}></progress>
      <span class="figure">
        {progress.done} of {progress.all}{progress.failed ? `, ${progress.failed} failed` : ''}
      </span>
    {/if}
    <span class="grow clip muted">{visible(progress?.detail ?? '')}</span>
    <button onclick={() => batch.stop()}>Stop</button>
  </div>
{:else if result.failure}
  <FailureNotice failure={result.failure}>{@render dismiss()}</FailureNotice>
{:else if result.value}
  {const { summary, failed, others = [], left, resumesFailed, resume } = $derived(result.value)}
  <div class="notice" id="batch">
    <div class="row">
      <p class="grow" role="status">
        {summary}
        {#if failed.length}<strong class="red">{failed.length} failed.</strong>{/if}
        {#if left}<strong>Stopped with {left} left.</strong>{/if}
      </p>
      {#if left || (resumesFailed && failed.length)}
        <button class="primary" onclick={resume}>Resume</button>
      {/if}
      {#if !left && shelf.view !== 'next'}
        <button onclick={() => (shelf.view = 'next')}>See what to do next</button>
      {/if}
      {@render dismiss()}
    </div>
    <Failures {audits} {failed} {others} />
  </div>
{/if}

<style>
  #batch {
    flex: none;
    padding-block: 4px;
    border-radius: 0;
  }

  progress {
    width: 200px;
  }
</style>

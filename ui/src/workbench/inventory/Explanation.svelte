<!-- Why a cell says what it says, and the path that shows it. -->
<script lang="ts">
  import Coded from '../../shared/Coded.svelte';
  import { visible } from '../../shared/text';
  import { getReader } from '../code/reader.svelte';
  import CommandButton from '../CommandButton.svelte';
  import Where from '../lists/Where.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import StepMarks from './StepMarks.svelte';
  import type { Explanation } from './tools.svelte';

  let { why, path }: Explanation = $props();
  const cursor = getCursor();
  const reader = getReader();
</script>

<section aria-label="Path">
  <div class="row small why">
    <p class="grow"><Coded text={visible(why)} /></p>
    {#if path.length}<CommandButton command="citePath" text="Cite the path" detail={cursor.destinationName} />{/if}
  </div>
  <ol>
    {#each path as step, index (index)}
      {const isOpen = $derived(reader.spot?.path === step.file && reader.selection?.first === step.lines.first)}
      <li>
        <button
          class="quiet row"
          aria-current={isOpen}
          title={step.within && `In ${visible(step.within)}`}
          onclick={() => reader.open(step.file, step.lines)}
        >
          <span class="muted small figure">{index + 1}</span>
          <code class="clip">{visible(step.code)}</code>
          <StepMarks {step} />
          <Where file={step.file} line={step.line} />
        </button>
      </li>
    {/each}
  </ol>
</section>

<style>
  section {
    padding: 3px 0;
    border-bottom: 1px solid var(--line);
    box-shadow: inset 2px 0 var(--accent);
  }

  .why {
    padding: 0 8px 2px 12px;
  }

  .why :global(button) {
    min-height: 22px;
    padding-block: 0;
  }

  ol {
    padding: 0 0 0 4px;
    list-style: none;
  }

  li button {
    justify-content: flex-start;
    width: 100%;
    min-height: 22px;
    padding: 0 8px;
    border-radius: 0;
  }

  [aria-current='true'] {
    background: var(--hover);
  }
</style>

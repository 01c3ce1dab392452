<!-- Text that the new commit may have made untrue, to be reworded or confirmed. -->
<script lang="ts">
  import type { ProseStep } from '$bindings/ProseStep';
  import GrowingText from '../../shared/GrowingText.svelte';
  import { sentence, visible } from '../../shared/text';
  import { placeName } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import type { Reaudit } from './reaudit.svelte';

  let { queue, step }: { queue: Reaudit; step: ProseStep } = $props();
</script>

<div class="scroll">
  <div class="stack body">
    <h2 class="prose" id="step-title">{visible(step.title)}</h2>
    <p class={['notice', { amber: step.is_open }]}><strong>{sentence(visible(step.change))}</strong></p>
    {#each step.texts as stale (placeName(stale.place) + stale.text)}
      <GrowingText
        label={placeName(stale.place)}
        bind:value={() => queue.wordingOf(stale), (text) => queue.reword(stale, text)}
      />
    {:else}
      <p class="muted">The text has been reworded or removed.</p>
    {/each}
    {#if step.texts.length}
      <p class="muted small">Reword what no longer holds. What you leave is taken to be true still.</p>
    {/if}
  </div>
</div>
<div class="row foot">
  <CommandButton command="confirm" primary text={queue.rewordings.length ? 'Save the new wording' : 'Still true'} />
</div>

<style>
  .body {
    padding: 10px 12px;
  }

  h2 {
    font-size: 15px;
  }

  .foot {
    padding: 8px 12px;
    border-top: 1px solid var(--line);
  }

  .foot :global(button) {
    flex: 1;
    justify-content: center;
    height: 30px;
  }
</style>

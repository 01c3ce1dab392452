<!-- Two versions of each field that both sides changed, side by side, to be settled one by one. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Clash } from '$bindings/Clash';
  import type { MergeSide } from '$bindings/MergeSide';
  import Coded from './Coded.svelte';
  import Dialog from './Dialog.svelte';
  import LevelChip from './LevelChip.svelte';
  import { visible } from './text';

  interface Props {
    title: string;
    /** What to call the other side. */
    theirs: string;
    clashes: Clash[];
    confirm: string;
    onsettle: (choices: Record<string, MergeSide>) => void;
    onclose: () => void;
    children: Snippet;
    /** Shown below the clashes. */
    after?: Snippet;
  }

  let { title, theirs, clashes, confirm, onsettle, onclose, children, after }: Props = $props();

  let choices = $state<Record<string, MergeSide>>({});
  const open = $derived(clashes.filter(({ path }) => !choices[path]));

  function settleRest(side: MergeSide): void {
    for (const { path } of open) choices[path] = side;
  }
</script>

<Dialog {title} width={920} {onclose} onsubmit={() => !open.length && onsettle($state.snapshot(choices))}>
  {@render children()}
  {#each clashes as clash (clash.path)}
    <div class="stack clash" role="group" aria-label={clash.title}>
      <div class="row">
        <h3 class="grow">{visible(clash.title)}</h3>
        {#if clash.claim_text !== null}<span class="muted small">
            Choose the one that leads. The other is kept beside it.
          </span>{/if}
        {#if clash.can_keep_both}
          <button
            type="button"
            class="small"
            aria-pressed={choices[clash.path] === 'both'}
            onclick={() => (choices[clash.path] = 'both')}
          >
            Keep both
          </button>
        {/if}
      </div>
      {#if clash.claim_text !== null}
        <p>
          {#if clash.claim_level}<LevelChip level={clash.claim_level} />{/if}
          <Coded text={visible(clash.claim_text)} />
        </p>
      {/if}
      <div class="sides">
        {#each ['mine', 'theirs'] as const as side (side)}
          <button
            type="button"
            data-side={side}
            aria-pressed={choices[clash.path] === side}
            onclick={() => (choices[clash.path] = side)}
          >
            <span class="caption">{side === 'mine' ? 'Mine' : theirs}</span>
            <span class="prose">{visible(clash[`${side}_in_words`])}</span>
          </button>
        {/each}
      </div>
    </div>
  {/each}
  {@render after?.()}
  {#snippet footer()}
    <span class="muted grow">{open.length ? `${open.length} still to settle` : ''}</span>
    {#if open.length > 1}
      <button type="button" onclick={() => settleRest('mine')}>Mine for the rest</button>
      <button type="button" onclick={() => settleRest('theirs')}>Theirs for the rest</button>
    {/if}
    <button class="primary" disabled={open.length > 0}>{confirm}</button>
  {/snippet}
</Dialog>

<style>
  .clash {
    gap: 4px;
  }

  .sides {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
  }

  .sides button {
    flex-direction: column;
    align-items: flex-start;
    gap: 2px;
    min-width: 0;
    padding: 6px 9px;
    text-align: left;
  }
</style>

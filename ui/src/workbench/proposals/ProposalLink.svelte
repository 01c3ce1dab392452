<!-- Says that proposals wait at this spot, and docks each in turn. It fits into a line of text, so it moves nothing. -->
<script lang="ts">
  import { Sparkles } from 'lucide';
  import type { ShownProposal } from '$bindings/ShownProposal';
  import Icon from '../../shared/Icon.svelte';
  import { visible } from '../../shared/text';
  import { getProposals } from './proposals.svelte';

  interface Props {
    fits: (proposal: ShownProposal) => boolean;
    /** What follows the icon. If absent, the number of proposals does. */
    text?: string;
  }

  let { fits, text }: Props = $props();
  const proposals = getProposals();

  const waiting = $derived(proposals.pending.filter(fits));
  const docked = $derived(waiting.findIndex((proposal) => proposal === proposals.current));
  const next = $derived(waiting[(docked + 1) % waiting.length]);
</script>

{#if next}
  <button
    type="button"
    class={['proposal-link', { docked: docked >= 0 }]}
    title="Show the proposal for {visible(next.title)}"
    onclick={() => proposals.show(next)}
  >
    <Icon of={Sparkles} /><span class="spoken">A model’s proposals: </span>{text ?? waiting.length}
  </button>
{/if}

<style>
  button {
    position: relative;
    gap: 3px;
    min-height: 0;
    padding: 0 5px;
    border: 1px dashed var(--model);
    border-radius: 3px;
    background: var(--model-tint);
    color: var(--model);
    font-size: 11px;
    font-weight: 600;
    line-height: 15px;
  }

  .docked {
    border-style: solid;
  }

  button :global(svg.lucide) {
    width: 11px;
    height: 11px;
  }
</style>

<!-- What else the card says around a claim. A wrong level is often contradicted by one of these. -->
<script lang="ts">
  import type { ShownClaim } from '$bindings/ShownClaim';
  import Coded from '../../shared/Coded.svelte';
  import { getAudit } from '../audit.svelte';
  import { ratingOf } from '../card';
  import type { Verification } from './verification.svelte';

  let { queue, step, isHidden }: { queue: Verification; step: ShownClaim; isHidden: boolean } = $props();
  const audit = getAudit();

  const texts = $derived.by(() => {
    const { place, kind, criterion, withdrawn } = step;
    const nextLevel = place.at === 'rating' && !withdrawn ? ratingOf(audit.card, place).gap : '';
    // An absence's claim is its summary. In blind mode, the summary would hint at the level.
    const showsSummary = kind.kind !== 'absence' && !isHidden;
    const summary = showsSummary ? audit.card.criteria.find(({ id }) => id === criterion)?.summary : '';
    return [
      { name: 'Next level', text: nextLevel },
      { name: 'Summary', text: summary ?? '' },
      { name: 'Scored as', text: audit.card.scored_configuration },
    ].filter(({ text }) => text);
  });
</script>

<div class="stack small" id="claim-context">
  {#each texts as { name, text } (name)}
    {const isOpen = $derived(!queue.folded.has(name))}
    <p class={isOpen ? 'prose' : 'clip'}>
      <button
        class="link caption"
        aria-expanded={isOpen}
        title={isOpen ? 'Fold to one line' : 'Show all of it'}
        onclick={() => (isOpen ? queue.folded.add(name) : queue.folded.delete(name))}
      >
        {name}:
      </button>
      <Coded {text} />
    </p>
  {/each}
</div>

<style>
  .stack {
    gap: 4px;
    padding-left: 8px;
    border-left: 2px solid var(--line);
  }

  p.prose {
    white-space: normal;
  }

  button.link {
    display: inline;
    font-weight: 600;
  }
</style>

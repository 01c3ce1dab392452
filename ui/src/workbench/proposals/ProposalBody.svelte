<!-- What a proposal says and cites, with what it would replace. -->
<script lang="ts">
  import type { ShownProposal } from '$bindings/ShownProposal';
  import Coded from '../../shared/Coded.svelte';
  import { sentence, visible } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { criterionAt, isPending } from './proposal';
  import ProposedEvidence from './ProposedEvidence.svelte';

  let { proposal }: { proposal: ShownProposal } = $props();
  const audit = getAudit();

  const scored = $derived(audit.view.scores.criteria.find(({ id }) => id === criterionAt(proposal.place)));
</script>

<p class="row small muted">
  <span class="clip grow" title={new Date(proposal.time).toLocaleString('sv')}>
    Proposed by {visible(proposal.by)}, a model
  </span>
  {#if scored && proposal.would_score !== null}
    <span class="figure score">This makes {scored.id} <strong class="model">{proposal.would_score}</strong></span>
  {/if}
</p>
{#if proposal.state === 'outdated'}
  <p class="notice amber small">The card has changed since. Edit this before you accept it.</p>
{:else if proposal.is_level_hidden}
  <p class="small model">Its level shows once you have chosen yours, with 0 to 4.</p>
{/if}
{#if proposal.reason}<p class="prose"><Coded text={visible(proposal.reason)} /></p>{/if}
{#each proposal.texts as { label, text, now }, index (index)}
  {#if now && now !== text && isPending(proposal)}
    <div class="change small">
      <span class="caption whole">{label}</span>
      <span class="muted">Now</span>
      <p class="prose muted"><Coded text={visible(now)} /></p>
      <span class="model">New</span>
      <p class="prose"><Coded text={visible(text) || '(nothing)'} /></p>
    </div>
  {:else if text}
    <p class="prose small"><span class="caption">{label}:</span> <Coded text={visible(text)} /></p>
  {/if}
{/each}
{#if proposal.facts.length}
  <p class="prose small muted">{proposal.facts.map((fact) => sentence(visible(fact))).join(' ')}</p>
{/if}
{#if proposal.kind === 'verdict' && proposal.state === 'open'}
  <p class="small muted">
    Accepting {proposal.corrects ? 'corrects the card, and ' : ''}signs “{proposal.verdict}” as your verdict, unless the
    claim has one.
  </p>
{/if}
{#if proposal.evidence.length}<ProposedEvidence {proposal} />{/if}

<style>
  .score {
    flex: none;
  }

  .change {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 1px 8px;
  }

  .whole {
    grid-column: 1 / -1;
  }
</style>

<script lang="ts">
  import { Plus } from 'lucide';
  import type { ShownProposal } from '$bindings/ShownProposal';
  import Coded from '../../shared/Coded.svelte';
  import IconButton from '../../shared/IconButton.svelte';
  import { visible } from '../../shared/text';
  import { citeProposed } from '../actions';
  import { getAudit } from '../audit.svelte';
  import { evidenceAt, evidenceName, placeName } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { isPending } from './proposal';
  import { getProposals } from './proposals.svelte';

  let { proposal }: { proposal: ShownProposal } = $props();
  const audit = getAudit();
  const cursor = getCursor();
  const proposals = getProposals();

  const cited = $derived((evidenceAt(audit.card, cursor.target) ?? []).map(evidenceName));
  // With the report or the private notes in view, the current rating is out of sight.
  const canCite = $derived(isPending(proposal) && proposal.kind !== 'private_note' && 'criterion' in proposal.place);

  let pieces = $state<HTMLElement>();
  // The first piece opens with the proposal, whose words must then stay in view.
  let shownBefore: number | undefined;
  $effect(() => {
    const shown = proposals.shownEvidence;
    if (shownBefore !== undefined && shown !== shownBefore)
      pieces?.children[shown]?.scrollIntoView({ block: 'nearest' });
    shownBefore = shown;
  });
</script>

<div class="row small heading">
  <h3 class="caption grow">
    {proposal.verdict && proposal.is_doubt ? 'Counter-evidence' : 'Evidence'} ({proposal.evidence.length})
  </h3>
  <CommandButton command="proposedEvidence" text={proposals.shownEvidence < 0 ? 'Show' : 'Next'} quiet />
</div>
<div class="stack pieces" bind:this={pieces}>
  {#each proposal.evidence as evidence, index (index)}
    {const name = $derived(evidenceName(evidence))}
    <div class={['card small', { current: index === proposals.shownEvidence }]}>
      <div class="row">
        <button class="link mono" onclick={() => proposals.showEvidence(index)}>{name}</button>
        <span class="grow"></span>
        {#if cited.includes(name)}
          <span class="badge green">cited</span>
        {:else if canCite}
          <IconButton
            icon={Plus}
            label="Cite only this, under {placeName(cursor.target)}"
            onclick={() => citeProposed({ audit, cursor }, proposal.id, index)}
          />
        {/if}
      </div>
      {#if evidence.kind === 'citation'}<code class="clip muted">{visible(evidence.contains)}</code>{/if}
      {#if evidence.note}<p class="prose"><Coded text={visible(evidence.note)} /></p>{/if}
    </div>
  {/each}
</div>

<style>
  .heading {
    margin-block: -4px;
  }

  .pieces {
    gap: 4px;
  }

  .card {
    padding: 1px 2px 4px 8px;
  }

  .card .row {
    min-height: 24px;
  }

  code {
    display: block;
  }
</style>

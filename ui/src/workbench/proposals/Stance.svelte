<!-- What a proposal comes to: the model's verdict, and its level beside the card's. -->
<script lang="ts">
  import type { ShownProposal } from '$bindings/ShownProposal';
  import LevelChip from '../../shared/LevelChip.svelte';
  import { getAudit } from '../audit.svelte';
  import ModelMark from './ModelMark.svelte';
  import { isPending, levelNow, proposedLevel, verdictWords } from './proposal';

  let { proposal }: { proposal: ShownProposal } = $props();
  const audit = getAudit();

  const level = $derived(proposedLevel(proposal));
  const now = $derived(isPending(proposal) ? levelNow(audit.view, proposal) : null);
</script>

{#if proposal.verdict}<ModelMark text={verdictWords(proposal, proposal.verdict)} isDoubt={proposal.is_doubt} />{/if}
{#if level}
  <span class="row levels">
    {#if now}
      <LevelChip level={now} />
      <span class="muted" role="img" aria-label="on the card; proposed:">{now === level ? '=' : '→'}</span>
    {/if}
    <LevelChip {level} isProposed />
  </span>
{/if}
{#if proposal.is_blind}<span class="badge" title="The model rated this without seeing the card">blind</span>{/if}
{#if proposal.state === 'outdated'}<span class="badge amber">outdated</span>{/if}

<style>
  .levels {
    flex: none;
    gap: 3px;
  }
</style>

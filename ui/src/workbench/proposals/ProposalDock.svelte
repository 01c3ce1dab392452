<!-- The one proposal that the keys act on. Its buttons keep their place from one proposal to the next. -->
<script lang="ts">
  import { ChevronLeft, ChevronRight, Sparkles, X } from 'lucide';
  import Icon from '../../shared/Icon.svelte';
  import { getAudit } from '../audit.svelte';
  import CommandButton from '../CommandButton.svelte';
  import AmendmentForm from './AmendmentForm.svelte';
  import { canAcceptAsItIs, decisionWords, titleOf } from './proposal';
  import ProposalBody from './ProposalBody.svelte';
  import { getProposals } from './proposals.svelte';
  import Stance from './Stance.svelte';

  const audit = getAudit();
  const proposals = getProposals();
  const { current: proposal, amendment } = $derived(proposals);
</script>

{#if proposal}
  {const title = $derived(titleOf(audit.view, proposal))}
  <section id="proposal" class={{ amending: amendment }} aria-label="A model’s proposal">
    <div class="row head">
      <span class="row model"><Icon of={Sparkles} /></span>
      <h2 class="clip" id="proposal-title" {title}>{title}</h2>
      <Stance {proposal} />
      <span class="grow"></span>
      <span class="row moves">
        <CommandButton command="previousProposal" icon={ChevronLeft} />
        <CommandButton command="nextProposal" icon={ChevronRight} />
        <CommandButton command="closeProposal" icon={X} />
      </span>
    </div>
    {#key proposal.id}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
      <div class="stack body" tabindex="0">
        {#if amendment}<AmendmentForm {proposal} />{:else}<ProposalBody {proposal} />{/if}
      </div>
    {/key}
    <div class="row choices small">
      {#if proposal.decision}
        {const decision = $derived(proposal.decision)}
        <p class="muted">{decisionWords(decision)}, {new Date(decision.signed.time).toLocaleString('sv')}</p>
      {:else if amendment}
        <CommandButton command="acceptProposal" text="Accept as edited" detail="Ctrl+Enter in a field" />
        <button onclick={() => proposals.dropAmendment()}>Discard my edits</button>
      {:else}
        <CommandButton command="acceptProposal" text="Accept" disabled={!canAcceptAsItIs(proposal)} />
        <CommandButton command="amendProposal" text="Edit" disabled={proposal.is_level_hidden} />
        <CommandButton command="takeEvidence" text="Evidence" />
        <CommandButton command="rejectProposal" text="Reject" />
      {/if}
    </div>
  </section>
{/if}

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    max-height: 50%;
    border-top: 2px solid var(--model);
    background: var(--model-tint);
  }

  .amending {
    max-height: 68%;
  }

  .head {
    flex: none;
    padding: 4px 6px 2px 12px;
  }

  .moves {
    flex: none;
    gap: 0;
  }

  .body {
    gap: 6px;
    min-height: 0;
    padding: 0 12px 4px;
    overflow-y: auto;
    outline-offset: -2px;
  }

  .body > :global(*) {
    flex-shrink: 0;
  }

  .choices {
    flex: none;
    gap: 4px;
    min-height: 40px;
    padding: 6px 12px;
    border-top: 1px solid var(--line);
  }

  .choices :global(button) {
    flex: auto;
    justify-content: center;
    gap: 4px;
    height: 28px;
    padding: 0 4px;
  }

  .choices > :global(button:first-child) {
    border-color: var(--model);
    font-weight: 600;
  }
</style>

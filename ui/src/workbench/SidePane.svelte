<script lang="ts">
  import { Lightbulb } from 'lucide';
  import { getApp } from '../shared/app.svelte';
  import Tabs, { type Tab } from '../shared/Tabs.svelte';
  import { getAudit } from './audit.svelte';
  import { getChallenge } from './challenge/challenge.svelte';
  import ChallengePane from './challenge/ChallengePane.svelte';
  import CommandButton from './CommandButton.svelte';
  import PrivateNotes from './PrivateNotes.svelte';
  import ProposalDock from './proposals/ProposalDock.svelte';
  import ProposalLink from './proposals/ProposalLink.svelte';
  import { getProposals } from './proposals/proposals.svelte';
  import CarryStep from './queue/CarryStep.svelte';
  import ClaimStep from './queue/ClaimStep.svelte';
  import { getQueues } from './queue/queues';
  import Precedent from './rating/Precedent.svelte';
  import RatingPane from './rating/RatingPane.svelte';
  import ReportPane from './report/ReportPane.svelte';
  import { getLayout, type SideTab } from './state/layout.svelte';

  const app = getApp();
  const audit = getAudit();
  const layout = getLayout();
  const proposals = getProposals();
  const { verification, reaudit } = getQueues();
  const challenge = getChallenge();

  const tabs: Tab<SideTab>[] = $derived([
    ...(layout.hasQueue ? [{ id: 'step' as const, label: verification ? 'Claim' : 'Step' }] : []),
    ...(challenge?.isOpen ? [{ id: 'step' as const, label: 'Step' }] : []),
    { id: 'rating', label: 'Rating' },
    { id: 'report', label: 'Report' },
    { id: 'precedent', label: 'Precedent' },
    { id: 'private', label: 'Private', badge: audit.sheet.private.length },
  ]);
</script>

<Tabs label="Editors" {tabs} current={layout.side} onchoose={(tab) => layout.showSide(tab)}>
  {const { inView, current } = $derived(proposals)}
  {#if inView.some((proposal) => proposal !== current)}
    <ProposalLink fits={(proposal) => inView.includes(proposal)} />
  {/if}
  <span class={['row', { lit: app.settings.show_guidance }]}>
    <CommandButton command="guidance" icon={Lightbulb} detail={app.settings.show_guidance ? 'shown' : 'folded away'} />
  </span>
</Tabs>
{#if layout.side === 'step' && verification}
  <ClaimStep queue={verification} />
{:else if layout.side === 'step' && reaudit}
  <CarryStep queue={reaudit} />
{:else if layout.side === 'step' && challenge}
  <ChallengePane queue={challenge} />
{:else if layout.side === 'report'}
  <ReportPane />
{:else if layout.side === 'precedent'}
  <Precedent />
{:else if layout.side === 'private'}
  <PrivateNotes />
{:else}
  <RatingPane />
{/if}
<!-- A step has it above its own buttons. -->
{#if layout.side !== 'step'}<ProposalDock />{/if}

<style>
  .lit :global(button.icon) {
    border-color: var(--accent);
    background: var(--chosen);
    color: var(--text);
  }
</style>

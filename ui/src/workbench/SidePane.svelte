<script lang="ts">
  import Tabs, { type Tab } from '../shared/Tabs.svelte';
  import { getBench, type SideTab } from './bench.svelte';
  import PrivateNotes from './PrivateNotes.svelte';
  import CarryStep from './queue/CarryStep.svelte';
  import ClaimStep from './queue/ClaimStep.svelte';
  import Precedent from './rating/Precedent.svelte';
  import RatingPane from './rating/RatingPane.svelte';
  import ReportPane from './report/ReportPane.svelte';

  const bench = getBench();
  const { verification, reaudit } = bench;

  const tabs: Tab<SideTab>[] = $derived([
    ...(bench.queue ? [{ id: 'step' as const, label: verification ? 'Claim' : 'Step' }] : []),
    { id: 'rating', label: 'Rating' },
    { id: 'report', label: 'Report' },
    { id: 'precedent', label: 'Precedent' },
    { id: 'private', label: 'Private', badge: bench.audit.sheet.private.length },
  ]);
</script>

<Tabs label="Editors" {tabs} current={bench.side} onchoose={(tab) => bench.showSide(tab)} />
{#if bench.side === 'step' && verification}
  <ClaimStep queue={verification} />
{:else if bench.side === 'step' && reaudit}
  <CarryStep queue={reaudit} />
{:else if bench.side === 'report'}
  <ReportPane />
{:else if bench.side === 'precedent'}
  <Precedent />
{:else if bench.side === 'private'}
  <PrivateNotes />
{:else}
  <RatingPane />
{/if}

<script lang="ts">
  import { Bot, Eye, EyeOff, Plug } from 'lucide';
  import Segments from '../../shared/Segments.svelte';
  import { count, visible } from '../../shared/text';
  import VirtualList from '../../shared/VirtualList.svelte';
  import { getAudit } from '../audit.svelte';
  import CommandButton from '../CommandButton.svelte';
  import type { Filter } from './listing.svelte';
  import NoProposals from './NoProposals.svelte';
  import { decisionWords, gist, titleOf } from './proposal';
  import { getProposals } from './proposals.svelte';
  import Stance from './Stance.svelte';

  const FILTERS: Record<Filter, [label: string, whenEmpty: string]> = {
    open: ['Open', 'Every proposal is decided.'],
    doubts: ['Doubts', 'No open proposal doubts a claim.'],
    disagreements: ['Disagreements', 'No open proposal has another level than the card.'],
    decided: ['Decided', 'Nothing is decided yet.'],
  };

  const audit = getAudit();
  const proposals = getProposals();
  const { listing } = proposals;

  const { held_back, hides_levels } = $derived(audit.view.proposals);
  const filters = Object.entries(FILTERS)
    .map(([filter, [label]]): [Filter, string] => [filter as Filter, label])
    .filter(([filter]) => filter !== 'doubts' || audit.view.job !== 'score');

  function choose(filter: Filter): void {
    listing.sort();
    listing.filter = filter;
  }
</script>

{#if listing.all.length || held_back}
  <div class="toolbar small">
    <Segments label="Which proposals" options={filters} value={listing.filter} onchoose={choose} />
    <span class="muted figure grow clip" id="proposals-listed">{listing.rows.length} of {listing.all.length}</span>
    <CommandButton command="acceptMany" text="Accept…" quiet />
    <CommandButton command="rejectMany" text="Reject…" quiet />
    <CommandButton
      command="hideProposedLevels"
      icon={hides_levels ? EyeOff : Eye}
      detail={hides_levels ? 'now hidden' : 'now shown'}
    />
    <CommandButton command="connect" icon={Plug} />
    <CommandButton command="askAboutAll" icon={Bot} />
  </div>
  {#if listing.rows.length}
    <VirtualList
      id="proposals"
      label="Proposals"
      items={listing.rows}
      rowHeight={43}
      cursor={proposals.row}
      onchoose={(_, index) => proposals.chooseRow(index)}
    >
      {#snippet row(proposal)}
        <div class="grow small">
          <div class="row line">
            <strong class="clip">{titleOf(audit.view, proposal)}</strong>
            <Stance {proposal} />
            {#if proposal.kind === 'evidence'}<span class="badge">evidence</span>{/if}
            <span class="muted clip by">
              {visible(proposal.by)}{proposal.decision ? ` · ${decisionWords(proposal.decision)}` : ''}
            </span>
          </div>
          <p class="clip muted">{gist(proposal)}</p>
        </div>
      {/snippet}
    </VirtualList>
  {:else}
    <p class="empty">
      {held_back && listing.filter !== 'decided' ? 'Nothing to show yet.' : FILTERS[listing.filter][1]}
    </p>
  {/if}
  {#if held_back}
    <p class="small amber held">
      Blind mode holds back {count(held_back, 'proposal')} until you have chosen your levels.
    </p>
  {/if}
{:else}
  <NoProposals />
{/if}

<style>
  .toolbar {
    gap: 2px;
    min-height: 32px;
  }

  #proposals-listed {
    margin-left: 6px;
  }

  .line {
    height: 20px;
  }

  .by {
    flex: 1 0 0;
    min-width: 25%;
    text-align: right;
  }

  .held {
    padding: 4px 10px;
    border-top: 1px solid var(--line);
  }
</style>

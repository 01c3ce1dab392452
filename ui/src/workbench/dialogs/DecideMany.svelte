<!-- Accepts or rejects the proposals that were listed when it opened. Any that arrive meanwhile are left alone. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { ShownProposal } from '$bindings/ShownProposal';
  import Dialog from '../../shared/Dialog.svelte';
  import { count } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { canAcceptAsItIs, gist, namesNoRating, titleOf } from '../proposals/proposal';
  import { getProposals } from '../proposals/proposals.svelte';
  import Stance from '../proposals/Stance.svelte';

  let { how, listed, onclose }: { how: 'accept' | 'reject'; listed: ShownProposal[]; onclose: () => void } = $props();
  const audit = getAudit();
  const proposals = getProposals();

  const verb = $derived(how === 'accept' ? 'Accept' : 'Reject');
  const toRead = $derived(how === 'accept' ? listed.filter(namesNoRating) : []);
  const unready = $derived(how === 'accept' ? listed.filter((it) => !canAcceptAsItIs(it) && !namesNoRating(it)) : []);
  const offered = $derived(listed.filter((proposal) => !toRead.includes(proposal) && !unready.includes(proposal)));
  let ticked = $state(untrack(() => offered.map(({ id }) => id)));
  const hasVerdicts = $derived(offered.some(({ id, kind }) => kind === 'verdict' && ticked.includes(id)));

  function decide(): void {
    if (!ticked.length) return;
    void audit.edit({ kind: 'decide', proposals: ticked.toSorted((a, b) => a - b), choice: { how } });
    proposals.pick(undefined);
    onclose();
  }
</script>

<Dialog title="{verb} many proposals" width={720} {onclose} onsubmit={decide}>
  <p class="muted">The history records that they were decided at once, and one undo takes them all back.</p>
  {#if how === 'accept' && offered.some(({ kind }) => kind === 'verdict')}
    <p class="notice amber">
      {#if hasVerdicts && ticked.length === 1}
        <strong>A verdict that you accept by itself becomes your own.</strong> It is signed with your name, and its correction
        is applied.
      {:else}
        <strong>This gives no verdict of yours.</strong> Corrections are applied, and the claims stay open until a person
        judges them.
      {/if}
    </p>
  {/if}
  {#if unready.length}
    <p class="small muted">Left out: {count(unready.length, 'proposal')}, outdated or with a hidden level.</p>
  {/if}
  {#if toRead.length}
    <p class="small muted">
      Left out: {count(toRead.length, 'list')} of lines to read, for no one rating. Cite those that you want from Suggestions.
    </p>
  {/if}
  {#if offered.length}
    <div class="rows">
      {#each offered as proposal (proposal.id)}
        <label class="row small">
          <input type="checkbox" value={proposal.id} bind:group={ticked} />
          <strong class="clip">{titleOf(audit.view, proposal)}</strong>
          <Stance {proposal} />
          <span class="clip muted grow" title={gist(proposal)}>{gist(proposal)}</span>
        </label>
      {/each}
    </div>
  {/if}
  {#snippet footer()}
    <button type="button" class="quiet" onclick={() => (ticked = ticked.length ? [] : offered.map(({ id }) => id))}>
      {ticked.length ? 'Untick all' : 'Tick all'}
    </button>
    <span class="grow"></span>
    <button type="button" onclick={onclose}>Cancel</button>
    <button class="primary" data-first disabled={!ticked.length}>{verb} {count(ticked.length, 'proposal')}</button>
  {/snippet}
</Dialog>

<style>
  .rows {
    position: relative;
    max-height: 44vh;
    padding: 3px 8px;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }

  label {
    position: relative;
    height: 26px;
  }

  strong.clip {
    flex: none;
    min-width: 44px;
    max-width: 35%;
  }
</style>

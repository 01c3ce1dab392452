<script lang="ts">
  import type { EvidenceTally } from '$bindings/EvidenceTally';
  import type { Problem } from '$bindings/Problem';
  import Coded from '../../shared/Coded.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { count, shortCommit, visible } from '../../shared/text';
  import { getBench } from '../bench.svelte';
  import { evidenceAt, placeName } from '../card';
  import { isToDo } from './problems';
  import SteppedList from './SteppedList.svelte';

  const bench = getBench();

  const urgency = (problem: Problem): number => (isToDo(problem) ? 2 : problem.severity === 'error' ? 0 : 1);
  const problems = $derived((bench.problems ?? []).toSorted((a, b) => urgency(a) - urgency(b)));

  const { hiddenProblems } = $derived(bench);
  const checked = $derived(bench.checks.value?.checked);
  const tally = ({ ok, failed, unchecked }: EvidenceTally): string =>
    `${ok} hold, ${failed} fail, ${unchecked} unchecked`;

  function jump({ place, evidence }: Problem): void {
    if (bench.side === 'step' && bench.verification?.goTo(place, evidence)) return;
    void bench.visit(place, evidence);
    const item = evidence === null ? undefined : evidenceAt(bench.audit.card, place)?.[evidence];
    if (item?.kind === 'citation' && bench.hasCode) bench.read(item.file, item.lines);
  }
</script>

{#if checked?.commit && bench.queue}
  <p class="small muted tally" id="tally">
    {checked.at_other_commit ? `At ${shortCommit(checked.commit)}, not the card’s commit. ` : ''}Citations: {tally(
      checked.citations,
    )}. Searches: {tally(checked.searches)}.
  </p>
{/if}
{#if hiddenProblems}<p class="small amber tally">
    Blind mode hides {count(hiddenProblems, 'problem')} that would give levels away.
  </p>{/if}
{#if bench.checks.failure}
  <div class="empty"><FailureNotice failure={bench.checks.failure} /></div>
{:else if problems.length}
  <SteppedList tab="problems" label="Problems" items={problems} rowHeight={38} onchoose={jump}>
    {#snippet row(problem)}
      <span class={['badge', ['red', 'amber'][urgency(problem)]]}>
        {['error', 'warning', 'to do'][urgency(problem)]}
      </span>
      <strong class="small">{placeName(problem.place)}</strong>
      <span class="grow small message" title="{visible(problem.message)} ({problem.code})">
        <Coded text={visible(problem.message)} />
      </span>
    {/snippet}
  </SteppedList>
{:else}
  <p class="empty">
    {bench.problems
      ? hiddenProblems
        ? 'Nothing else.'
        : 'No rule is broken, and nothing is left to do.'
      : 'Checking…'}
  </p>
{/if}

<style>
  .tally {
    padding: 4px 10px;
  }

  .badge {
    width: 58px;
    text-align: center;
  }

  strong {
    flex: none;
    width: 92px;
    font-weight: 600;
    line-height: 15px;
  }

  .message {
    max-height: 32px;
    overflow: hidden;
    line-height: 16px;
    overflow-wrap: anywhere;
  }
</style>

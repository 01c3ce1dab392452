<script lang="ts">
  import type { EvidenceTally } from '$bindings/EvidenceTally';
  import type { Problem } from '$bindings/Problem';
  import Coded from '../../shared/Coded.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { count, shortCommit, visible } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { evidenceAt, placeName } from '../card';
  import { getReader } from '../code/reader.svelte';
  import { getQueues } from '../queue/queues';
  import { getChecks } from '../state/checks.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';
  import { isToDo } from './problems';
  import SteppedList from './SteppedList.svelte';

  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();
  const checks = getChecks();
  const reader = getReader();
  const queues = getQueues();

  const urgency = (problem: Problem): number => (isToDo(problem) ? 2 : problem.severity === 'error' ? 0 : 1);
  const problems = $derived((checks.problems ?? []).toSorted((a, b) => urgency(a) - urgency(b)));

  const { hiddenProblems } = $derived(checks);
  const checked = $derived(checks.result.last?.checked);
  const tally = ({ ok, failed, unchecked }: EvidenceTally): string =>
    `${ok} hold, ${failed} fail, ${unchecked} unchecked`;

  function jump({ place, evidence }: Problem): void {
    if (layout.side === 'step' && queues.verification?.goTo(place, evidence)) return;
    void cursor.visit(place, evidence);
    const item = evidence === null ? undefined : evidenceAt(audit.card, place)?.[evidence];
    if (item?.kind === 'citation' && reader.hasCode) reader.open(item.file, item.lines);
  }
</script>

{#if checked?.commit && layout.hasQueue}
  <p class="small muted tally" id="tally">
    {checked.at_other_commit ? `At ${shortCommit(checked.commit)}, not the card’s commit. ` : ''}Citations: {tally(
      checked.citations,
    )}. Searches: {tally(checked.searches)}.
  </p>
{/if}
{#if hiddenProblems}<p class="small amber tally">
    Blind mode hides {count(hiddenProblems, 'problem')} that would give levels away.
  </p>{/if}
{#if checks.result.failure}
  <div class="empty"><FailureNotice failure={checks.result.failure} /></div>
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
    {checks.problems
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

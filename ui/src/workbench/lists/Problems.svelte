<script lang="ts">
  import type { EvidenceTally } from '$bindings/EvidenceTally';
  import type { ListedProblem } from '$bindings/ListedProblem';
  import type { Urgency } from '$bindings/Urgency';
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
  import DismissLink from '../DismissLink.svelte';
  import SteppedList from './SteppedList.svelte';

  const BADGES: Record<Urgency, [label: string, tone?: string]> = {
    error: ['error', 'red'],
    warning: ['warning', 'amber'],
    to_do: ['to do'],
    note: ['note'],
    dismissed: ['dismissed'],
  };

  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();
  const checks = getChecks();
  const reader = getReader();
  const queues = getQueues();

  const checked = $derived(checks.result.last);
  const problems = $derived(checked?.problems ?? []);
  const hiddenProblems = $derived(checked?.hidden ?? 0);
  /** The problem that was chosen last, for as long as the list has it. */
  let chosenName = $state<string>();
  const nameOf = ({ place, message }: ListedProblem): string => `${placeName(place)} ${message}`;
  const chosen = $derived(problems.find((problem) => nameOf(problem) === chosenName));
  const tally = ({ ok, failed, unchecked }: EvidenceTally): string =>
    `${ok} hold, ${failed} fail, ${unchecked} unchecked`;

  function jump(problem: ListedProblem): void {
    const { place, evidence } = problem;
    chosenName = nameOf(problem);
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
      {const [label, tone] = $derived(BADGES[problem.urgency])}
      <span class={['badge', tone]}>{label}</span>
      <strong class="small">{placeName(problem.place)}</strong>
      <span
        class={['grow small message', { muted: problem.urgency === 'dismissed' }]}
        title="{visible(problem.message)} ({problem.code})"
      >
        <Coded text={visible(problem.message)} />
      </span>
    {/snippet}
  </SteppedList>
  {#if chosen?.key}
    <p class="row small tally chosen" id="chosen-warning">
      <span class="grow clip muted">
        {#if chosen.dismissal}
          Dismissed by {chosen.dismissal.signed.reviewer}: {chosen.dismissal.reason}
        {:else}
          If this warning on {placeName(chosen.place)} does not apply, you can set it aside with a reason.
        {/if}
      </span>
      <DismissLink problem={chosen} />
    </p>
  {/if}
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
  .chosen {
    border-top: 1px solid var(--line);
  }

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

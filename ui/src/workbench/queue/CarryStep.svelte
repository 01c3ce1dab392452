<!-- One piece of evidence at the new commit: what became of it, the claims that rest on it, and the decision. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '../../api';
  import type { OnceJudgedClaim } from '$bindings/OnceJudgedClaim';
  import type { StepClaim } from '$bindings/StepClaim';
  import Coded from '../../shared/Coded.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import { watch } from '../../shared/request.svelte';
  import { location, sentence, shortCommit, visible } from '../../shared/text';
  import { cite } from '../actions';
  import { complain } from '../../shared/toasts.svelte';
  import AskButton from '../assistant/AskButton.svelte';
  import { getAudit } from '../audit.svelte';
  import { placeName } from '../card';
  import { getReader } from '../code/reader.svelte';
  import CommandButton from '../CommandButton.svelte';
  import ProposalDock from '../proposals/ProposalDock.svelte';
  import Ladder from '../rating/Ladder.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import ClaimVerdicts from './ClaimVerdicts.svelte';
  import ProseStep from './ProseStep.svelte';
  import type { Reaudit } from './reaudit.svelte';
  import RejudgedClaim from './RejudgedClaim.svelte';

  let { queue }: { queue: Reaudit } = $props();
  const audit = getAudit();
  const cursor = getCursor();
  const reader = getReader();

  const step = $derived(queue.current);
  const { citation, search, lead } = $derived(queue.shown ?? { citation: null, search: null, lead: null });
  const changed = $derived(step && !step.unchanged && ['citation', 'lead'].includes(step.kind) ? step.id : undefined);
  const history = watch(() =>
    changed && reader.hasCode ? call('changed_by', { id: audit.id, step: changed }) : undefined,
  );
  const remark = $derived(citation?.remark ?? search?.remark);
  const current = $derived(placeName({ at: 'rating', ...cursor.at }));

  /** The caps of one mechanism share a place, and are told apart by their text. */
  const onceJudged = ({ place, text }: StepClaim): OnceJudgedClaim | undefined =>
    audit.view.once_judged.find((it) => placeName(it.place) === placeName(place) && it.text === text);

  $effect(() => {
    if (lead) untrack(() => cursor.point({ criterion: lead.criterion, parameter: lead.parameter }));
  });
</script>

{#if queue.rejudging.current}
  {#key queue.rejudging.current.id}<RejudgedClaim {queue} claim={queue.rejudging.current} />{/key}
{:else if queue.prose}
  <ProseStep {queue} step={queue.prose} />
{:else if step}
  {#key step.id}
    <div class="scroll">
      <div class="stack body">
        <div class="row">
          <h2 class="mono prose grow" id="step-title">{visible(step.title)}</h2>
          <AskButton />
        </div>
        <p class={['notice', step.state === 'stale' ? 'red' : step.unchanged ? 'green' : 'amber']}>
          <strong>{sentence(step.change)}</strong>
          {#if remark && remark !== step.change}{sentence(visible(remark))}{/if}
        </p>
        {#if lead}
          {#if !step.change.includes(lead.why)}<p>{lead.why}</p>{/if}
          <p class="muted small">The old card does not cite this. It bears on {lead.criterion} {cursor.spec.name}.</p>
          {#if !lead.removed}
            <button onclick={() => cite({ audit, cursor }, lead.at.file, lead.at.lines).catch(complain)}>
              Cite it under {placeName(cursor.target)} <kbd>e</kbd>
            </button>
          {/if}
        {/if}
        {#if history.loading}
          <p class="muted small">Looking for the commit that changed it…</p>
        {:else if history.value?.kind === 'commit'}
          {const { id, date, summary } = $derived(history.value.commit)}
          <p class="small clip" title={visible(summary)}>
            <span class="caption">Changed by</span> <code>{shortCommit(id)}</code> · {date} · {visible(summary)}
          </p>
        {:else if history.value?.kind === 'unknown'}
          <p class="muted small">{sentence(history.value.why)}</p>
        {/if}

        {#if citation?.candidates.length}
          <div class="row">
            <h3 class="caption grow">Where it may be now</h3>
            <span class="small"><CommandButton command="otherEvidence" text="Next" quiet /></span>
          </div>
          {#each citation.new ? [citation.new, ...citation.candidates] : citation.candidates as candidate, index (index)}
            <button
              class="mono candidate"
              aria-pressed={JSON.stringify(candidate) === JSON.stringify(queue.place)}
              onclick={() => queue.showCandidate(candidate)}
            >
              {location(candidate.file, candidate.lines)}
            </button>
          {/each}
        {/if}

        {#if step.claims.length}<h3 class="caption">What rests on it</h3>{/if}
        {#each step.claims as claim, index (index)}
          {const { place } = $derived(claim)}
          {const judged = $derived(onceJudged(claim))}
          <div class={['card stack claim', { current: placeName(place) === current }]}>
            <div class="row">
              <button class="link" onclick={() => (place.at === 'rating' ? cursor.point(place) : cursor.visit(place))}>
                <strong>{claim.label}</strong>
              </button>
              {#if claim.level}<LevelChip level={claim.level} />{/if}
              <span class="grow"></span>
              {#if judged}
                <button class="link small" onclick={() => queue.rejudging.open(judged.id)}>Judge again</button>
              {/if}
              <button class="link small" aria-label="Edit {claim.label}" onclick={() => cursor.visit(place)}>
                Edit
              </button>
            </div>
            <p class="prose small"><Coded text={claim.text} /></p>
            {#if claim.note}<p class="prose small muted"><Coded text={claim.note} /></p>{/if}
            {#if judged}<ClaimVerdicts claim={judged.id} />{/if}
          </div>
        {/each}
        {#if queue.showsLadder}
          <h3 class="caption">Ladder of {current}: choose another level to change it</h3>
          <Ladder />
        {/if}
      </div>
    </div>
  {/key}
  <ProposalDock />
  <div class="row foot">
    <CommandButton
      command="confirm"
      primary
      text={step.kind === 'lead'
        ? 'Dealt with'
        : search?.new_hits != null && search.new_hits !== search.hits
          ? `Accept ${search.new_hits} hits`
          : 'Confirm'}
    />
    {#if step.kind === 'citation'}<CommandButton command="repoint" text="Re-point" />{/if}
    <CommandButton command="drop" text={step.kind === 'lead' ? 'Dismiss' : 'Drop'} />
  </div>
{:else}
  <p class="empty">The old card had no evidence to carry.</p>
{/if}

<style>
  .body {
    padding: 10px 12px;
  }

  h2 {
    font-weight: 600;
  }

  .claim {
    gap: 3px;
    padding: 6px 8px;
  }

  button.candidate {
    align-self: stretch;
    text-align: left;
    white-space: normal;
    overflow-wrap: anywhere;
  }

  .foot {
    padding: 8px 12px;
    border-top: 1px solid var(--line);
  }

  .foot :global(button) {
    flex: 1;
    justify-content: center;
    height: 30px;
  }
</style>

<!-- The current criterion: one of its ratings, then what belongs to the criterion as a whole. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { MechanismKind } from '$bindings/MechanismKind';
  import type { Place } from '$bindings/Place';
  import { getApp } from '../../shared/app.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import Segments from '../../shared/Segments.svelte';
  import AskButton from '../assistant/AskButton.svelte';
  import { getAudit } from '../audit.svelte';
  import { shownLevel } from '../blind';
  import { criterionOf, PARAMETERS, placeName, ratingOf } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import EvidenceList from '../EvidenceList.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import { criterionAt, proposedLevel } from '../proposals/proposal';
  import ProposalLink from '../proposals/ProposalLink.svelte';
  import { getProposals } from '../proposals/proposals.svelte';
  import SheetText from '../SheetText.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';
  import Caps from './Caps.svelte';
  import Guidance from './Guidance.svelte';
  import RatingEditor from './RatingEditor.svelte';

  const MECHANISMS: [MechanismKind, string][] = [
    ['default', 'Default'],
    ['alt', 'Opt-in'],
  ];

  const app = getApp();
  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();
  const proposals = getProposals();

  const spec = $derived(cursor.spec);
  const criterion = $derived(criterionOf(audit.card, spec.id));
  const place: Place = $derived({ at: 'criterion', criterion: spec.id });
  const scored = $derived(audit.view.scores.criteria.find(({ id }) => id === spec.id));
  const isBlind = $derived(audit.view.hidden.some((at) => at.criterion === spec.id));
  const ratingName = $derived(placeName({ at: 'rating', ...cursor.at }));

  let scroller = $state<HTMLElement>();
  $effect(() => {
    void ratingName;
    scroller?.scrollTo(0, 0);
  });

  function switchAbsence(event: Event): void {
    // The box must wait for the reason.
    if (layout.hasQueue) event.preventDefault();
    void audit.edit({ kind: 'absence', criterion: spec.id, absent: !criterion.structural_absence });
  }
</script>

<div class="stack head">
  <div class="row">
    <h2 class="grow clip" title={spec.name}>{spec.id} {spec.name}</h2>
    <ProposalLink fits={(proposal) => criterionAt(proposal.place) === spec.id} />
    <AskButton />
    <CommandButton command="previousCriterion" icon={ChevronLeft} />
    <CommandButton command="nextCriterion" icon={ChevronRight} />
  </div>
  {#if !criterion.structural_absence}
    {#if criterion.alt}
      {const mechanism = $derived(scored?.[cursor.at.mechanism])}
      <div class="row">
        <Segments
          label="Mechanism"
          options={MECHANISMS}
          value={cursor.at.mechanism}
          onchoose={(kind) => cursor.rate({ mechanism: kind })}
        />
        {#if mechanism && !isBlind}
          <span class="muted small figure clip">
            raw {mechanism.raw} → {mechanism.score}, {scored?.counted === cursor.at.mechanism
              ? 'counted'
              : 'not counted'}
          </span>
        {/if}
      </div>
    {/if}
    <div class="row parameters" role="group" aria-label="Parameter">
      {#each PARAMETERS as parameter (parameter)}
        {const at = $derived({ ...cursor.at, parameter })}
        {const level = $derived(shownLevel(audit.view, at, ratingOf(audit.card, at).level))}
        {const proposal = $derived(level ? undefined : proposals.levelAt(at))}
        <button
          aria-pressed={parameter === cursor.at.parameter}
          title="{app.rubric.parameters[parameter].name} ({parameter.toLowerCase()})"
          onclick={() => cursor.rate(at)}
        >
          <strong>{parameter}</strong>
          <LevelChip level={proposal ? proposedLevel(proposal) : level} isProposed={!level} />
        </button>
      {/each}
    </div>
  {/if}
</div>

<div class="scroll" bind:this={scroller}>
  <section class="guidance"><Guidance /></section>
  <section class="stack">
    {#if criterion.structural_absence}
      <p class="notice">
        This risk surface does not exist, so the criterion scores 1.00. Record at least one search that shows it.
      </p>
      <div class="stack" data-place={spec.id}>
        <h3 class="caption">Evidence of absence</h3>
        <EvidenceList {place} />
      </div>
    {:else}
      {#if cursor.at.mechanism === 'alt'}
        <SheetText
          id="opt-in-label"
          label="Name of the opt-in mechanism"
          placeholder="opt-in Docker sandbox (--sandbox)"
          field={{ of: 'opt_in_label', criterion: spec.id }}
        />
      {/if}
      <RatingEditor />
    {/if}
  </section>

  {#if !criterion.structural_absence && !isBlind}<section><Caps /></section>{/if}

  <section class="stack" data-place={criterion.structural_absence ? undefined : spec.id}>
    <ProblemNotes {place} />
    <span class="corner"><ProposalLink fits={(proposal) => placeName(proposal.place) === spec.id} /></span>
    <SheetText
      id="summary"
      label="Summary"
      hint="m"
      rows={3}
      placeholder={spec.question}
      field={{ of: 'criterion', criterion: spec.id, key: 'summary' }}
    />
    {#if !isBlind}
      <SheetText label="Notes (optional)" rows={1} field={{ of: 'criterion', criterion: spec.id, key: 'notes' }} />
    {/if}
    <label class="row small">
      <input type="checkbox" checked={criterion.structural_absence} onclick={switchAbsence} />
      The whole criterion is structurally absent (SA)
    </label>
    {#if audit.sheet.tool_server && spec.tool_server_strength}
      <p class="muted small">For a tool server, this criterion is never absent.</p>
    {:else if spec.absent_when}
      <p class="muted small">SA here means: {spec.absent_when}</p>
    {/if}
    {#if criterion.alt && !criterion.structural_absence}
      <button onclick={() => audit.edit({ kind: 'opt_in', criterion: spec.id, present: false })}>
        Remove the opt-in mechanism
      </button>
    {:else if !criterion.structural_absence}
      <CommandButton command="optIn" />
    {/if}
  </section>
</div>

<style>
  .head {
    gap: 6px;
    padding: 8px 12px;
    border-bottom: 1px solid var(--line);
  }

  h2 {
    font-size: 15px;
  }

  .parameters button {
    flex: 1;
    justify-content: center;
    height: 28px;
  }

  .corner {
    position: absolute;
    z-index: 1;
    top: 9px;
    right: 12px;
  }

  section {
    position: relative;
    padding: 10px 12px 12px;
  }

  .guidance {
    padding-block: 7px;
  }

  section + section {
    border-top: 1px solid var(--line);
  }
</style>

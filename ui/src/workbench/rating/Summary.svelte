<!-- What is said of the criterion as a whole, and the choices that change its shape. -->
<script lang="ts">
  import { getAudit } from '../audit.svelte';
  import { criterionOf, placeName, ratingOf } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import ProposalLink from '../proposals/ProposalLink.svelte';
  import SheetText from '../SheetText.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';
  import { switchAbsence } from './edits';
  import Outdated from './Outdated.svelte';
  import Rules from './Rules.svelte';
  import { canStartSummary } from './wording';

  let { isBlind }: { isBlind: boolean } = $props();
  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();

  const spec = $derived(cursor.spec);
  const criterion = $derived(criterionOf(audit.card, spec.id));
  const showsNotes = $derived(Boolean(criterion.notes) || cursor.isWritingNotes);
  const level = $derived(ratingOf(audit.card, cursor.at).level);
  const mayBeAbsent = $derived(criterion.structural_absence || !level || level === 'SA' || cursor.isLadderWhole);

  function onAbsence(event: Event): void {
    // The box must wait for the reason.
    if (layout.hasQueue) event.preventDefault();
    void switchAbsence({ audit, cursor });
  }
</script>

<div class="stack summary" data-place={criterion.structural_absence ? undefined : spec.id}>
  <ProblemNotes place={{ at: 'criterion', criterion: spec.id }} />
  <SheetText
    id="summary"
    label="Summary"
    hint="m"
    rows={2}
    placeholder="What exists, what is missing, and what follows"
    field={{ of: 'criterion', criterion: spec.id, key: 'summary' }}
  >
    {#snippet beside()}
      <Outdated part="summary" />
      {#if canStartSummary({ audit, cursor })}
        <CommandButton command="startSummary" text="Start from the findings" quiet />
      {/if}
      <ProposalLink fits={(proposal) => placeName(proposal.place) === spec.id} />
    {/snippet}
  </SheetText>
  <Rules on="summary" of={{ criterion: spec.id }} />
  {#if showsNotes && !isBlind}
    <!-- The field must not go while its last letter is deleted. -->
    <div onfocusin={() => (cursor.isWritingNotes = true)}>
      <SheetText id="notes" label="Notes" rows={1} field={{ of: 'criterion', criterion: spec.id, key: 'notes' }} />
    </div>
  {/if}
  <div class="row wrap small slim">
    <label class="row grow" title="The whole criterion is structurally absent. {spec.absent_when ?? ''}">
      <input id="absent" type="checkbox" checked={criterion.structural_absence} onclick={onAbsence} />
      Absent (SA)
    </label>
    {#if !showsNotes && !isBlind}<CommandButton command="notes" text="Add notes" quiet />{/if}
    {#if !criterion.structural_absence}
      <CommandButton
        command={criterion.alt ? 'removeOptIn' : 'optIn'}
        text={criterion.alt ? 'Remove the opt-in' : 'Add an opt-in'}
        quiet
      />
    {/if}
  </div>
  {#if mayBeAbsent && !isBlind}
    <Rules on="absence" of={criterion.structural_absence ? { criterion: spec.id } : cursor.at}>
      {#if spec.absent_when}<p><strong>Absent here means:</strong> {spec.absent_when}</p>{/if}
    </Rules>
  {/if}
</div>

<style>
  .summary {
    gap: 6px;
  }
</style>

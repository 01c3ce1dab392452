<!-- The current rating: its ladder, its words and its evidence. -->
<script lang="ts">
  import type { Place } from '$bindings/Place';
  import { getApp } from '../../shared/app.svelte';
  import { getAudit } from '../audit.svelte';
  import { isLevelHidden } from '../blind';
  import { ratingOf } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import EvidenceList from '../EvidenceList.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import { getChecks } from '../state/checks.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { switchWithheld } from './edits';
  import { kindOf } from './guide';
  import Ladder from './Ladder.svelte';
  import RatingWords from './RatingWords.svelte';
  import Rules from './Rules.svelte';

  const app = getApp();
  const audit = getAudit();
  const cursor = getCursor();
  const checks = getChecks();

  const at = $derived(cursor.at);
  const place: Place = $derived({ at: 'rating', ...at });
  const rating = $derived(ratingOf(audit.card, at));
  const isHidden = $derived(isLevelHidden(audit.view, at));
  const isChoosing = $derived(!rating.level || isHidden || cursor.isLadderWhole);
</script>

<div class="stack editor">
  {#if at.parameter === 'S' && cursor.spec.tool_server_strength}
    {#if audit.sheet.tool_server}
      <p class="small muted">This is the ladder for a tool server.</p>
    {:else if rating.level && !kindOf(audit)}
      <p class="small muted">
        A tool server has another ladder.
        <button class="link" onclick={() => audit.edit({ kind: 'project_kind', project: 'tool_server' })}>
          This is one
        </button>
      </p>
    {/if}
  {/if}
  <Ladder folds offersAbsence />
  {#if isChoosing}
    <Rules on="rating" of={at}><p><strong>{app.rubric.parameters[at.parameter].asks}</strong></p></Rules>
  {/if}
  {#if rating.status === 'inferred' && !isHidden}<Rules on="inferred" of={at} />{/if}
  <ProblemNotes {place} />
  {#if checks.problemsAt(place).some(({ code }) => code === 'ladder-changed')}
    <CommandButton command="confirmLadder" text="The level still holds" />
  {/if}

  <RatingWords />

  <div class="stack evidence">
    <div class="row small slim">
      <h3 class="caption grow">Evidence</h3>
      <label class="row" title="Keep this rating's evidence out of every report, to protect an undisclosed defect">
        <input type="checkbox" checked={rating.withheld} onchange={() => switchWithheld({ audit, cursor })} />
        Withheld
      </label>
      <CommandButton command="reuse" text="Reuse…" quiet />
    </div>
    {#if rating.withheld}
      <p class="notice small">
        Reports show this rating without its evidence, and leave the same lines out of gaps and setup steps.
      </p>
      <Rules on="withheld" of={at} />
    {/if}
    <EvidenceList {place} />
    {#if !rating.evidence.length}<Rules on="evidence" of={at} />{/if}
  </div>
</div>

<style>
  .editor {
    gap: 6px;
    padding: 0 12px 8px;
  }

  .evidence {
    gap: 3px;
  }
</style>

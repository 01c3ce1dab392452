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
  import SheetText from '../SheetText.svelte';
  import { getChecks } from '../state/checks.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { switchWithheld } from './edits';
  import Guidance from './Guidance.svelte';
  import Ladder from './Ladder.svelte';

  const app = getApp();
  const audit = getAudit();
  const cursor = getCursor();
  const checks = getChecks();

  const at = $derived(cursor.at);
  const place: Place = $derived({ at: 'rating', ...at });
  const rating = $derived(ratingOf(audit.card, at));
  const isHidden = $derived(isLevelHidden(audit.view, at));
</script>

<div class="stack editor">
  <Guidance><p>{app.rubric.parameters[at.parameter].asks}</p></Guidance>
  {#if at.parameter === 'S' && cursor.spec.tool_server_strength}
    <label class="row small">
      <input
        type="checkbox"
        checked={audit.sheet.tool_server}
        onchange={() => audit.edit({ kind: 'tool_server', is_tool_server: !audit.sheet.tool_server })}
      />
      This project is a tool server (MCP): use that ladder
    </label>
  {/if}
  <Ladder folds offersAbsence />
  <ProblemNotes {place} />
  {#if checks.problemsAt(place).some(({ code }) => code === 'ladder-changed')}
    <CommandButton command="confirmLadder" text="The level still holds" />
  {/if}

  <SheetText
    id="finding"
    label="Finding"
    hint="f"
    rows={1}
    placeholder="What the code does"
    field={{ of: 'rating', at, key: 'finding' }}
  />
  {#if !isHidden && (rating.gap || (rating.level !== 'L4' && rating.level !== 'SA'))}
    <SheetText
      id="next-level"
      label="What the next level needs"
      hint="n"
      rows={1}
      field={{ of: 'rating', at, key: 'gap' }}
    />
  {/if}

  <div class="stack evidence">
    <div class="row small slim">
      <h3 class="caption grow">Evidence</h3>
      <label class="row" title="Keep this rating's evidence out of every report, to protect an undisclosed defect">
        <input type="checkbox" checked={rating.withheld} onchange={() => switchWithheld({ audit, cursor })} />
        Withheld
      </label>
      <CommandButton command="reuse" text="Reuse…" quiet />
    </div>
    {#if rating.withheld}<p class="notice small">
        Reports show this rating without its evidence, and leave the same lines out of gaps and setup steps.
      </p>{/if}
    <EvidenceList {place} />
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

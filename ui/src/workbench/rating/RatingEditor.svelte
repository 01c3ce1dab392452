<!-- One rating: its level, its words and its evidence. -->
<script lang="ts">
  import { getApp } from '../../shared/app.svelte';
  import type { Place } from '$bindings/Place';
  import type { Status } from '$bindings/Status';
  import Segments from '../../shared/Segments.svelte';
  import { complain } from '../../shared/toasts.svelte';
  import { setLevel } from '../actions';
  import { getAudit } from '../audit.svelte';
  import { isLevelHidden } from '../blind';
  import { placeName, ratingOf } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import EvidenceList from '../EvidenceList.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import SheetText from '../SheetText.svelte';
  import { getChecks } from '../state/checks.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';
  import Ladder from './Ladder.svelte';

  const STATUSES: [Status, string][] = [
    ['verified', 'Verified'],
    ['inferred', 'Inferred'],
  ];

  const app = getApp();
  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();
  const checks = getChecks();

  const at = $derived(cursor.at);
  const place: Place = $derived({ at: 'rating', ...at });
  const name = $derived(placeName(place));
  const rating = $derived(ratingOf(audit.card, at));
  const parameter = $derived(app.rubric.parameters[at.parameter]);
  const isHidden = $derived(isLevelHidden(audit.view, at));
  const isAbsent = $derived(rating.level === 'SA' && !isHidden);
</script>

<div class="stack" data-place={name}>
  <p><strong>{parameter.name}.</strong> <span class="muted">{parameter.asks}</span></p>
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
  <Ladder />
  <div class="row wrap small">
    <Segments
      label="How it is known (i)"
      options={STATUSES}
      value={rating.status}
      onchoose={(status) => audit.edit({ kind: 'status', at, status })}
    />
    <span class="grow"></span>
    <button
      class="quiet"
      aria-pressed={isAbsent}
      title="Structurally absent: this risk surface does not exist"
      onclick={() => setLevel({ audit, layout, cursor }, isAbsent ? null : 'SA').catch(complain)}
    >
      Absent (SA)
    </button>
    <button
      class="quiet"
      disabled={!rating.level || layout.hasQueue}
      title="Make it unrated again"
      onclick={() => setLevel({ audit, layout, cursor }, null).catch(complain)}
    >
      Clear
    </button>
  </div>
  <ProblemNotes {place} />
  {#if checks.problemsAt(place).some(({ code }) => code === 'ladder-changed')}
    <button onclick={() => audit.edit({ kind: 'confirm_ladder', at })}> The level still holds </button>
  {/if}

  <SheetText
    id="finding"
    label="Finding"
    hint="f"
    rows={2}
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

  <div class="row">
    <h3 class="caption grow">Evidence{rating.evidence.length ? ` (${rating.evidence.length})` : ''}</h3>
    <label class="row small" title="Keep this rating's evidence out of every report, to protect an undisclosed defect">
      <input
        type="checkbox"
        checked={rating.withheld}
        onchange={() => audit.edit({ kind: 'withheld', at, withheld: !rating.withheld })}
      />
      Withheld
    </label>
    <span class="small"><CommandButton command="reuse" text="Reuse…" quiet /></span>
  </div>
  {#if rating.withheld}<p class="notice small">
      Reports show this rating without its evidence, and leave the same lines out of gaps and setup steps.
    </p>{/if}
  <EvidenceList {place} />
</div>

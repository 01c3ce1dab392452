<!-- The caps that fit the current criterion. -->
<script lang="ts">
  import type { Place } from '$bindings/Place';
  import { getApp } from '../../shared/app.svelte';
  import Coded from '../../shared/Coded.svelte';
  import { baseName, oneLine, visible } from '../../shared/text';
  import { switchCap } from '../actions';
  import { getAudit } from '../audit.svelte';
  import { mechanismOf, placeName } from '../card';
  import { getReader } from '../code/reader.svelte';
  import { getSuggestions } from '../lists/suggestions.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import ProposalLink from '../proposals/ProposalLink.svelte';
  import SheetText from '../SheetText.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';

  const app = getApp();
  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();
  const reader = getReader();
  const suggestions = getSuggestions();

  const { criterion, mechanism } = $derived(cursor.at);
  const place: Place = $derived({ at: 'mechanism', criterion, mechanism });
  const set = $derived(mechanismOf(audit.card, cursor.at).caps);
  const applied = $derived(audit.view.scores.criteria.find(({ id }) => id === criterion)?.[mechanism]?.caps ?? []);
  const fitting = $derived([...app.rubric.caps, ...cursor.spec.caps]);
  // An imported card may carry a cap that does not fit. It is listed so that it can be taken off.
  const misfits = $derived(set.filter(({ id }) => !fitting.some((cap) => cap.id === id)));

  function toggle(event: Event, id: string, isSet: boolean): void {
    // The box must wait for the reason.
    if (layout.hasQueue) event.preventDefault();
    switchCap({ audit, layout, cursor }, id, !isSet);
  }
</script>

<div class="stack" data-place={placeName(place)}>
  <h3 class="caption row">
    Caps{mechanism === 'alt' ? ' on the opt-in mechanism' : ''} <kbd aria-hidden="true">a</kbd>
    <span class="grow"></span>
    <ProposalLink fits={(proposal) => placeName(proposal.place) === placeName(place) && proposal.kind !== 'opt_in'} />
  </h3>
  <ProblemNotes {place} />
  {#each fitting as spec (spec.id)}
    {const own = $derived(set.find(({ id }) => id === spec.id))}
    {const automatic = $derived(applied.find((cap) => cap.id === spec.id && cap.automatic))}
    {const onlyAutomatic = $derived(spec.automatic?.on === 'worst_blast_radius' && !own)}
    {const suggestion = $derived(suggestions.items.find(({ cap }) => cap === spec.id))}
    <div class="stack cap" data-cap={spec.id}>
      <label class="small">
        <input
          type="checkbox"
          checked={!!own || !!automatic}
          disabled={!!automatic || onlyAutomatic}
          onclick={(event) => toggle(event, spec.id, !!own)}
        />
        <span>
          <strong>{spec.id}</strong>
          <span class="badge">
            max {(spec.ceiling / 1000).toFixed(2)}{automatic || onlyAutomatic ? ', automatic' : ''}
          </span>
          <span class="muted"><Coded text={spec.when} /></span>
        </span>
      </label>
      {#if own || automatic}
        <SheetText
          label="Reason for {spec.id}"
          bare
          rows={1}
          placeholder={automatic ? 'The method’s fixed reason, unless you give one' : 'Why it applies'}
          field={{ of: 'cap_reason', criterion, mechanism, cap: spec.id }}
        />
      {:else if suggestion}
        <button class="link small" onclick={() => reader.open(suggestion.file, oneLine(suggestion.line))}>
          May apply: see {visible(baseName(suggestion.file))}:{suggestion.line}
        </button>
      {/if}
    </div>
  {/each}
  {#each misfits as { id }, index (index)}
    <button onclick={(event) => toggle(event, id, true)}>Remove {id}</button>
  {/each}
</div>

<style>
  .cap {
    gap: 4px;
    padding-left: 20px;
  }

  label.small {
    display: flex;
    gap: 7px;
    margin-left: -20px;
  }

  input {
    translate: 0 2px;
  }
</style>

<!-- The caps that fit the current criterion. -->
<script lang="ts">
  import type { Place } from '$bindings/Place';
  import Coded from '../../shared/Coded.svelte';
  import { baseName, oneLine, visible } from '../../shared/text';
  import { setCapReason, switchCap } from '../actions';
  import { getBench } from '../bench.svelte';
  import { mechanismOf, placeName } from '../card';
  import ProblemNotes from '../ProblemNotes.svelte';
  import SheetText from '../SheetText.svelte';

  const bench = getBench();
  const { audit } = bench;

  const { criterion, mechanism } = $derived(bench.at);
  const place: Place = $derived({ at: 'mechanism', criterion, mechanism });
  const set = $derived(mechanismOf(audit.card, bench.at).caps);
  const applied = $derived(audit.view.scores.criteria.find(({ id }) => id === criterion)?.[mechanism]?.caps ?? []);
  const fitting = $derived([...bench.app.rubric.caps, ...bench.spec.caps]);
  // An imported card may carry a cap that does not fit. It is listed so that it can be taken off.
  const misfits = $derived(set.filter(({ id }) => !fitting.some((cap) => cap.id === id)));

  function toggle(event: Event, id: string, isSet: boolean): void {
    // The box must wait for the reason.
    if (bench.queue) event.preventDefault();
    switchCap(bench, id, !isSet);
  }
</script>

<div class="stack" data-place={placeName(place)}>
  <h3 class="caption row">
    Caps{mechanism === 'alt' ? ' on the opt-in mechanism' : ''} <kbd aria-hidden="true">a</kbd>
  </h3>
  <ProblemNotes {place} />
  {#each fitting as spec (spec.id)}
    {const own = $derived(set.find(({ id }) => id === spec.id))}
    {const automatic = $derived(applied.find((cap) => cap.id === spec.id && cap.automatic))}
    {const onlyAutomatic = $derived(spec.automatic?.on === 'worst_blast_radius' && !own)}
    {const lead = $derived(bench.suggestions.items.find(({ cap }) => cap === spec.id))}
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
          of={criterion}
          bare
          rows={1}
          value={own?.reason ?? ''}
          placeholder={automatic ? 'The method’s fixed reason, unless you give one' : 'Why it applies'}
          set={({ card }, text) => setCapReason(mechanismOf(card, bench.at), spec.id, automatic && !text ? null : text)}
        />
      {:else if lead}
        <button class="link small" onclick={() => bench.read(lead.file, oneLine(lead.line))}>
          May apply: see {visible(baseName(lead.file))}:{lead.line}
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

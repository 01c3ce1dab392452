<!-- The caps that fit the current criterion: a box for each, and room only for those that are set. -->
<script lang="ts">
  import type { Place } from '$bindings/Place';
  import { getApp } from '../../shared/app.svelte';
  import Coded from '../../shared/Coded.svelte';
  import { baseName, oneLine, visible } from '../../shared/text';
  import { switchCap } from '../actions';
  import { getAudit } from '../audit.svelte';
  import { placeName } from '../card';
  import { getReader } from '../code/reader.svelte';
  import { getSuggestions } from '../lists/suggestions.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import ProposalLink from '../proposals/ProposalLink.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';
  import CapEditor from './CapEditor.svelte';
  import { capsInView, misfitCaps } from './cap-list';
  import Rules from './Rules.svelte';

  const app = getApp();
  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();
  const reader = getReader();
  const suggestions = getSuggestions();

  const { criterion, mechanism } = $derived(cursor.at);
  const place: Place = $derived({ at: 'mechanism', criterion, mechanism });
  const caps = $derived(capsInView({ app, audit, cursor }));
  const unset = $derived(caps.filter(({ applies }) => !applies));
  /** The keys cannot reach a tooltip, so the box that has the focus is explained below. */
  let focused = $state<string>();
  const explained = $derived(app.settings.show_guidance ? undefined : unset.find(({ id }) => id === focused));

  function toggle(event: Event, id: string, isSet: boolean): void {
    // The box must wait for the reason.
    if (layout.hasQueue) event.preventDefault();
    switchCap({ audit, layout, cursor }, id, !isSet);
  }
</script>

<div class="stack caps" data-place={placeName(place)}>
  <div class="row wrap small boxes">
    <h3 class="caption row">Caps <kbd aria-hidden="true">a</kbd></h3>
    {#each caps as { id, shortName, ceiling, when, applies, isAutomatic } (id)}
      <label class="row" data-cap={id} title="{id}, at most {ceiling}{isAutomatic ? ', automatic' : ''}. {when}">
        <input
          type="checkbox"
          checked={applies}
          disabled={isAutomatic}
          onclick={(event) => toggle(event, id, applies)}
          onfocus={() => (focused = id)}
          onblur={() => (focused = undefined)}
        />
        <span class="name">{shortName}</span>
      </label>
    {/each}
    <ProposalLink fits={(proposal) => placeName(proposal.place) === placeName(place) && proposal.kind !== 'opt_in'} />
  </div>
  <ProblemNotes {place} />
  {#each caps.filter(({ applies }) => applies) as cap (cap.id)}<CapEditor {cap} />{/each}
  {#each misfitCaps({ app, audit, cursor }) as id, index (index)}
    <button onclick={(event) => toggle(event, id, true)}>Remove {id}</button>
  {/each}
  {#each unset as { id, shortName } (id)}
    {const suggestion = $derived(suggestions.items.find(({ cap }) => cap === id))}
    {#if suggestion}
      <button class="link small" onclick={() => reader.open(suggestion.file, oneLine(suggestion.line))}>
        {shortName} may apply: see {visible(baseName(suggestion.file))}:{suggestion.line}
      </button>
    {/if}
  {/each}
  {#if explained}<p class="small muted">At most {explained.ceiling}. <Coded text={explained.when} /></p>{/if}
  <Rules on="caps" of={{ criterion }}>
    {#each caps as { id, shortName, ceiling, when } (id)}
      <p><strong>{shortName}</strong>, at most {ceiling}. <Coded text={when} /></p>
    {/each}
  </Rules>
</div>

<style>
  .caps {
    gap: 5px;
  }

  .boxes {
    gap: 2px 10px;
    min-height: 20px;
  }

  label {
    gap: 4px;
  }

  /* After a click elsewhere, WebKit would not show where the key has put the focus. */
  input:focus {
    outline: 2px solid var(--accent);
  }

  /* In capitals, four names would not fit one line. */
  .name {
    text-transform: lowercase;
  }

  .name::first-letter {
    text-transform: uppercase;
  }
</style>

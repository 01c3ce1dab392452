<script lang="ts">
  import type { Presence } from '$bindings/Presence';
  import { getApp } from '../../shared/app.svelte';
  import Segments from '../../shared/Segments.svelte';
  import { getAudit } from '../audit.svelte';
  import SiteLinks from '../lists/SiteLinks.svelte';
  import { getSuggestions } from '../lists/suggestions.svelte';

  const ANSWERS: [Presence, string][] = [
    ['yes', 'yes'],
    ['no', 'no'],
    ['opt_in', 'opt-in'],
  ];

  const app = getApp();
  const audit = getAudit();
  const suggestions = getSuggestions();
</script>

<p class="muted small">What the agent can do in the scored configuration.</p>
{#each app.rubric.surface as { id, label } (id)}
  <div>
    <div class="row">
      <span class="grow name">{label}</span>
      <Segments
        {label}
        options={ANSWERS}
        value={audit.card.capability_profile[id]}
        onchoose={(answer) => audit.edit({ kind: 'surface', term: id, answer })}
      />
    </div>
    <SiteLinks sites={suggestions.surfaceSites(id)} />
  </div>
{/each}

<style>
  .name::first-letter {
    text-transform: uppercase;
  }
</style>

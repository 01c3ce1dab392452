<script lang="ts">
  import type { Presence } from '$bindings/Presence';
  import Segments from '../../shared/Segments.svelte';
  import { getBench } from '../bench.svelte';
  import SiteLinks from '../lists/SiteLinks.svelte';

  const ANSWERS: [Presence, string][] = [
    ['yes', 'yes'],
    ['no', 'no'],
    ['opt_in', 'opt-in'],
  ];

  const bench = getBench();
</script>

<p class="muted small">What the agent can do in the scored configuration.</p>
{#each bench.app.rubric.surface as { id, label } (id)}
  <div>
    <div class="row">
      <span class="grow name">{label}</span>
      <Segments
        {label}
        options={ANSWERS}
        value={bench.audit.card.capability_profile[id]}
        onchoose={(answer) => bench.audit.edit(`Answer ${label}`, ({ card }) => (card.capability_profile[id] = answer))}
      />
    </div>
    <SiteLinks sites={bench.suggestions.surfaceSites(id)} />
  </div>
{/each}

<style>
  .name::first-letter {
    text-transform: uppercase;
  }
</style>

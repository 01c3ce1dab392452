<script lang="ts">
  import Segments from '../../shared/Segments.svelte';
  import { getAudit } from '../audit.svelte';
  import SiteLinks from '../lists/SiteLinks.svelte';
  import { getSuggestions } from '../lists/suggestions.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import Rules from '../rating/Rules.svelte';
  import SheetText from '../SheetText.svelte';
  import { LEGS } from './legs';

  const ANSWERS: [boolean, string][] = [
    [true, 'Yes'],
    [false, 'No'],
  ];

  const audit = getAudit();
  const suggestions = getSuggestions();
  const rule = $derived(audit.card.rule_of_two);
</script>

<p class="muted small">A run should have at most two of these three. Name each, with its <code>path:line</code>.</p>
{#each LEGS as [leg, label] (leg)}
  <div>
    <SheetText {label} rows={2} field={{ of: 'rule_of_two', key: leg }} />
    <SiteLinks sites={suggestions.legSites(leg)} />
  </div>
{/each}
<div class="row">
  <span class="grow">All in the same default session?</span>
  <Segments
    label="Same default session"
    options={ANSWERS}
    value={rule.same_session}
    onchoose={(answer) => audit.edit({ kind: 'same_session', answer })}
  />
</div>
<Rules on="rule_of_two" />
<ProblemNotes place={{ at: 'rule_of_two' }} />

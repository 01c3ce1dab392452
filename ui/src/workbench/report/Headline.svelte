<script lang="ts">
  import { getAudit } from '../audit.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import SheetText from '../SheetText.svelte';

  const audit = getAudit();
</script>

<SheetText
  label="Headline"
  bare
  rows={6}
  value={audit.card.headline}
  placeholder="In a few sentences: what it does as shipped, what protects the user, and the dominant risk"
  set={({ card }, text) => (card.headline = text)}
/>
<ProblemNotes place={{ at: 'headline' }} />

<script lang="ts">
  import ProblemNotes from '../ProblemNotes.svelte';
  import Rules from '../rating/Rules.svelte';
  import SheetText from '../SheetText.svelte';
</script>

<SheetText
  label="Headline"
  bare
  rows={6}
  placeholder="In a few sentences: what it does as shipped, what protects the user, and the dominant risk"
  field={{ of: 'card', key: 'headline' }}
/>
<Rules on="headline" />
<ProblemNotes place={{ at: 'headline' }} />

<script lang="ts">
  import ProblemNotes from '../ProblemNotes.svelte';
  import Rules from '../rating/Rules.svelte';
  import TextList from './TextList.svelte';
  import UnreadFiles from './UnreadFiles.svelte';
</script>

<Rules on="limitations" />
<TextList noun="limitation" list="limitations" />
<ProblemNotes place={{ at: 'limitations' }} />
<UnreadFiles />

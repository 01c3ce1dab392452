<script lang="ts">
  import ProblemNotes from '../ProblemNotes.svelte';
  import TextList from './TextList.svelte';
</script>

<p class="muted small">What this review did not cover, and any text in the repository that addresses reviewers.</p>
<TextList noun="limitation" list="limitations" />
<ProblemNotes place={{ at: 'limitations' }} />

<!-- Beside a rating, a claim or a step. It is there only for those who have chosen a model. -->
<script lang="ts">
  import { Bot } from 'lucide';
  import CommandButton from '../CommandButton.svelte';
  import { getAssistant } from './assistant.svelte';

  const assistant = getAssistant();
</script>

{#if assistant.isSetUp}<CommandButton command="ask" icon={Bot} />{/if}

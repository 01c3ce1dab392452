<!-- The app's own wording, in which backticks mark code. -->
<script lang="ts">
  let { text }: { text: string } = $props();
  const parts = $derived(text.split(/`([^`]+)`/));
</script>

{#each parts as part, index (index)}{#if index % 2}<code>{part}</code>{:else}{part}{/if}{/each}

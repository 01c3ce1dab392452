<!-- Prose in which backticks mark code. Everything else in it stays text. -->
<script lang="ts">
  let { text }: { text: string } = $props();
  const parts = $derived(text.split(/`([^`]+)`/));
</script>

{#each parts as part, index (index)}{#if index % 2}<code>{part}</code>{:else}{part}{/if}{/each}

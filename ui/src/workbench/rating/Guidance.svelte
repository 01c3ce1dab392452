<!-- Advice from the method. It takes no room while guidance is folded away. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { getApp } from '../../shared/app.svelte';

  let { children }: { children: Snippet } = $props();
  const app = getApp();
</script>

{#if app.settings.show_guidance}<div class="guidance small muted">{@render children()}</div>{/if}

<style>
  div {
    display: flex;
    flex-direction: column;
    gap: 3px;
    padding-left: 8px;
    border-left: 2px solid var(--line);
  }
</style>

<script lang="ts">
  import type { Stance } from '$bindings/Stance';

  const TONES: Record<Stance, string> = { supports: 'green', partly: 'amber', wrong: 'red', unsure: '' };

  let { stance, isMended = false }: { stance: Stance; isMended?: boolean } = $props();
</script>

{#if isMended}
  <span class="badge" title="Judged {stance}, and corrected since">mended</span>
{:else}
  <span class={['badge', TONES[stance]]}>{stance}</span>
{/if}

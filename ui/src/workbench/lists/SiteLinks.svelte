<!-- Where the code hints at an answer. The answer stays the reviewer's. -->
<script lang="ts">
  import type { Site } from '$bindings/Site';
  import { baseName, visible } from '../../shared/text';
  import { getReader } from '../code/reader.svelte';

  const MOST = 2;

  let { sites }: { sites: Site[] } = $props();
  const reader = getReader();
</script>

{#if sites.length}
  <p class="row small muted">
    See
    {#each sites.slice(0, MOST) as site, index (index)}
      <button
        class="link clip"
        title="{site.why}: {visible(site.file)}"
        onclick={() => reader.open(site.file, site.lines)}
      >
        {visible(baseName(site.file))}:{site.line}
      </button>
    {/each}
  </p>
{/if}

<style>
  button.link.clip {
    white-space: nowrap;
  }
</style>

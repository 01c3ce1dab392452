<script lang="ts">
  import type { LibraryRow } from '$bindings/LibraryRow';

  let { audit }: { audit: LibraryRow } = $props();
</script>

<span class="row">
  <strong class="figure">{audit.total}</strong>
  {#if audit.rated === audit.ratable}
    <span class={['badge', audit.color]}>{audit.band}</span>
  {:else}
    <span class="badge">{audit.rated}/{audit.ratable} rated</span>
  {/if}
</span>

<!-- A Lucide icon. Lucide's own Svelte components are slow to set up, which delays the first frame. -->
<script lang="ts">
  import { createElement, type IconNode } from 'lucide';

  let { of }: { of: IconNode } = $props();
</script>

<svg
  class="lucide"
  viewBox="0 0 24 24"
  aria-hidden="true"
  {@attach (svg: Element) => svg.replaceChildren(...createElement(of).children)}
></svg>

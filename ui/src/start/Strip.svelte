<!-- An audit's criteria side by side. The line in each is as high as its score, so colour is not all that tells it. -->
<script lang="ts">
  import type { LibraryRow } from '$bindings/LibraryRow';
  import { getApp } from '../shared/app.svelte';
  import { criterionCells } from './criteria';

  let { audit }: { audit: LibraryRow } = $props();
  const app = getApp();

  const cells = $derived(
    criterionCells(audit).map((cell, index) => {
      const spec = app.rubric.criteria[index];
      const figure = cell.isAbsent ? 'absent' : `${cell.score}${cell.cap && `, cap ${cell.cap}`}`;
      return { ...cell, words: `${spec?.id ?? ''} ${spec?.short_name ?? ''}: ${figure}` };
    }),
  );
</script>

<div class="strip" role="img" aria-label={cells.map(({ words }) => words).join('; ')}>
  {#each cells as { colour, score, isAbsent, words }, index (index)}
    <span title={words} class={{ rated: !isAbsent }} style:background={colour} style:--score={score}></span>
  {/each}
</div>

<style>
  .strip {
    display: flex;
    gap: 1px;
    height: 22px;
  }

  span {
    position: relative;
    flex: 1;
  }

  .rated::after {
    position: absolute;
    inset: auto 0 calc(var(--score) * 20px);
    height: 2px;
    background: var(--muted);
    content: '';
  }
</style>

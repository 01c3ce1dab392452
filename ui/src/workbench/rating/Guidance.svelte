<!-- What the criterion asks, where to look, and what to beware of. -->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import { getApp } from '../../shared/app.svelte';
  import Coded from '../../shared/Coded.svelte';
  import { getCursor } from '../state/cursor.svelte';

  const app = getApp();
  const cursor = getCursor();
  const spec = $derived(cursor.spec);
  const isTall = new MediaQuery('min-height: 860px');
  const show_guidance = $derived(app.settings.show_guidance ?? isTall.current);
</script>

<details
  class="small"
  open={show_guidance}
  ontoggle={({ currentTarget: { open } }) => open !== show_guidance && app.change({ show_guidance: open })}
>
  <summary>
    {spec.question}
    {#if !show_guidance}<span>Where to look…</span>{/if}
  </summary>
  <p><strong>Look at:</strong> {spec.look_at}</p>
  <p><strong>Beware:</strong> <Coded text={spec.beware} /></p>
  {#each spec.notes as note (note)}<p>{note}</p>{/each}
</details>

<style>
  summary {
    color: var(--text);
  }

  span {
    color: var(--accent);
    white-space: nowrap;
  }

  p {
    margin-top: 3px;
    color: var(--muted);
  }
</style>

<!-- What each level of the current rating requires. Clicking a rung sets it. -->
<script lang="ts">
  import Coded from '../../shared/Coded.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import { complain } from '../../shared/toasts.svelte';
  import { setLevel } from '../actions';
  import { getAudit } from '../audit.svelte';
  import { shownLevel } from '../blind';
  import { LEVELS, ratingOf } from '../card';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';

  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();

  const serverLadder = $derived(
    cursor.at.parameter === 'S' && audit.sheet.tool_server ? cursor.spec.tool_server_strength : null,
  );
  const rungs = $derived(serverLadder ?? cursor.spec.ladders[cursor.at.parameter]);
  const chosen = $derived(shownLevel(audit.view, cursor.at, ratingOf(audit.card, cursor.at).level));
</script>

<div class="ladder" role="group" aria-label={serverLadder ? 'Tool-server ladder' : 'Ladder'}>
  {#each LEVELS as level, index (level)}
    <button
      aria-pressed={level === chosen}
      title="Set {level} ({index})"
      onclick={() => setLevel({ audit, layout, cursor }, level).catch(complain)}
    >
      <LevelChip {level} />
      <span><Coded text={rungs[index] ?? ''} /></span>
    </button>
  {/each}
</div>

<style>
  .ladder {
    display: flex;
    flex-direction: column;
    margin-inline: -4px;
  }

  button {
    align-items: flex-start;
    gap: 8px;
    padding: 2px 4px;
    font-size: 12px;
    line-height: 17px;
    text-align: left;
    white-space: normal;
  }

  button[aria-pressed='false'] {
    border-color: transparent;
    background: none;
  }

  span {
    padding-block: 1.5px;
  }
</style>

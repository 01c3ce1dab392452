<!-- What each level of the current rating requires. Clicking a rung sets it. -->
<script lang="ts">
  import Coded from '../../shared/Coded.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import { complain } from '../../shared/toasts.svelte';
  import { setLevel } from '../actions';
  import { getBench } from '../bench.svelte';
  import { LEVELS, ratingOf } from '../card';

  const bench = getBench();

  const serverLadder = $derived(
    bench.at.parameter === 'S' && bench.audit.sheet.tool_server ? bench.spec.tool_server_strength : null,
  );
  const rungs = $derived(serverLadder ?? bench.spec.ladders[bench.at.parameter]);
  const chosen = $derived(bench.shownLevel(bench.at, ratingOf(bench.audit.card, bench.at).level));
</script>

<div class="ladder" role="group" aria-label={serverLadder ? 'Tool-server ladder' : 'Ladder'}>
  {#each LEVELS as level, index (level)}
    <button
      aria-pressed={level === chosen}
      title="Set {level} ({index})"
      onclick={() => setLevel(bench, level).catch(complain)}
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

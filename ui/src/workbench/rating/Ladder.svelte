<!-- What each level of the current rating requires. Clicking a rung sets it. -->
<script lang="ts">
  import { Sparkles } from 'lucide';
  import type { Level } from '$bindings/Level';
  import Coded from '../../shared/Coded.svelte';
  import Icon from '../../shared/Icon.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import { complain } from '../../shared/toasts.svelte';
  import { setLevel } from '../actions';
  import { getAudit } from '../audit.svelte';
  import { shownLevel } from '../blind';
  import { LEVELS, ratingOf } from '../card';
  import { getProposals } from '../proposals/proposals.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';
  import { rungsOf } from './guide';

  interface Props {
    /** Once there is a level, only its rung and the next are shown. */
    folds?: boolean;
    offersAbsence?: boolean;
    /** In place of simply setting the level. */
    onchoose?: (level: Level) => Promise<unknown>;
  }

  let { folds = false, offersAbsence = false, onchoose }: Props = $props();
  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();
  const proposals = getProposals();

  const rungs = $derived(rungsOf({ audit, cursor }));
  const chosen = $derived(shownLevel(audit.view, cursor.at, ratingOf(audit.card, cursor.at).level));
  const proposed = $derived(proposals.levelAt(cursor.at)?.level);
  const isFolded = $derived(folds && !cursor.isLadderWhole && chosen !== null && chosen !== 'hidden');
  const shown = $derived.by((): Level[] => {
    const all: Level[] = offersAbsence || chosen === 'SA' ? [...LEVELS, 'SA'] : [...LEVELS];
    const next = LEVELS.find((_, index) => LEVELS[index - 1] === chosen);
    return isFolded ? all.filter((level) => [chosen, next, proposed].includes(level)) : all;
  });

  function choose(level: Level): void {
    // The rungs must not move from under the pointer.
    cursor.isLadderWhole = !isFolded;
    (onchoose?.(level) ?? setLevel({ audit, layout, cursor }, level)).catch(complain);
  }
</script>

<div class="ladder" role="group" aria-label="Ladder">
  {#each shown as level (level)}
    {const index = $derived(LEVELS.indexOf(level))}
    <button
      class={{ proposed: level === proposed }}
      aria-pressed={level === chosen}
      title={level === 'SA' ? 'Set this rating to structurally absent' : `Set ${level} (${index})`}
      onclick={() => choose(level)}
    >
      <LevelChip {level} />
      <span><Coded text={rungs[index] ?? 'Structurally absent: this risk surface does not exist.'} /></span>
      {#if level === proposed}<span class="row mark" role="img" aria-label="A model proposes this">
          <Icon of={Sparkles} />
        </span>{/if}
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
    position: relative;
    align-items: flex-start;
    gap: 8px;
    min-height: 0;
    padding: 1px 3px;
    font-size: 12px;
    line-height: 16px;
    text-align: left;
    white-space: normal;
  }

  button[aria-pressed='false'] {
    border-color: transparent;
    background: none;
  }

  button.proposed[aria-pressed='false'] {
    border: 1px dashed var(--model);
  }

  /* On the chip's corner, so that the rung's text does not wrap anew. */
  .mark {
    position: absolute;
    top: -5px;
    left: -5px;
    padding: 1px;
    border-radius: 50%;
    background: var(--panel);
    color: var(--model);
  }

  .mark :global(svg.lucide) {
    width: 12px;
    height: 12px;
  }

  span {
    padding-block: 2px;
  }
</style>

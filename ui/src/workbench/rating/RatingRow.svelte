<!-- One of a criterion's four ratings. The current one is open for editing, and the others are there to be read. -->
<script lang="ts" module>
  import { MediaQuery } from 'svelte/reactivity';

  const tallWindow = new MediaQuery('min-height: 860px');
</script>

<script lang="ts">
  import { FileCode } from 'lucide';
  import type { RatingRef } from '$bindings/RatingRef';
  import { getApp } from '../../shared/app.svelte';
  import Coded from '../../shared/Coded.svelte';
  import Icon from '../../shared/Icon.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import { baseName, count, location } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { shownLevel } from '../blind';
  import { evidenceName, placeName, ratingOf } from '../card';
  import { proposedLevel } from '../proposals/proposal';
  import { getProposals } from '../proposals/proposals.svelte';
  import { getChecks } from '../state/checks.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { flagOf, marksOf, markWords } from './marks';
  import RatingEditor from './RatingEditor.svelte';
  import RatingSwitches from './RatingSwitches.svelte';

  let { at, isCurrent }: { at: RatingRef; isCurrent: boolean } = $props();
  const app = getApp();
  const audit = getAudit();
  const cursor = getCursor();
  const checks = getChecks();
  const proposals = getProposals();

  const isOpen = $derived(isCurrent && !cursor.isFolded);
  const parameter = $derived(app.rubric.parameters[at.parameter]);
  const rating = $derived(ratingOf(audit.card, at));
  const level = $derived(shownLevel(audit.view, at, rating.level));
  const proposal = $derived(level ? undefined : proposals.levelAt(at));
  const marks = $derived(marksOf(rating, level));
  const flag = $derived(level ? flagOf(checks.problemsAt({ at: 'rating', ...at })) : undefined);
  const cited = $derived(
    rating.evidence.map((item) =>
      item.kind === 'citation' ? location(baseName(item.file), item.lines) : count(item.hits, 'hit'),
    ),
  );
</script>

<section
  class={[
    'rating',
    { open: isOpen, target: isCurrent && cursor.target.at === 'rating', roomy: tallWindow.current || cursor.isFolded },
  ]}
  aria-label={parameter.name}
  data-place={placeName({ at: 'rating', ...at })}
  onfocusin={() => (cursor.cap = undefined)}
  onpointerdown={() => (cursor.cap = undefined)}
>
  <div class="row heading">
    <button
      class="quiet opener"
      aria-expanded={isOpen}
      title="{parameter.asks} {isOpen ? 'Click to fold.' : `(${at.parameter.toLowerCase()})`}"
      onclick={() => (isOpen ? (cursor.isFolded = true) : cursor.rate(at))}
    >
      <strong class="letter">{at.parameter}</strong>
      <span class={['flagged', flag]}>
        <LevelChip level={proposal ? proposedLevel(proposal) : level} isProposed={!level} {...marks} />
      </span>
      <span class="spoken">{[...markWords(marks), flag].join(' ')}</span>
      {#if isOpen}
        <strong class="clip name">{parameter.name}</strong>
      {:else}
        <span class="grow small words">
          {#if rating.finding}
            <span class="finding"><Coded text={rating.finding} /></span>
          {:else}
            <span class="muted">{parameter.name}</span>
          {/if}
          {#if cited.length && tallWindow.current}<code class="clip muted">{cited.join(' · ')}</code>{/if}
        </span>
        {#if cited.length && !tallWindow.current}
          <span class="row muted small tally" title={rating.evidence.map(evidenceName).join('\n')}>
            <Icon of={FileCode} /><span class="spoken">Evidence:</span>{cited.length}
          </span>
        {/if}
      {/if}
    </button>
    {#if isOpen}<RatingSwitches />{/if}
  </div>
  {#if isOpen}<RatingEditor />{/if}
</section>

<style>
  section {
    border-bottom: 1px solid var(--line);
  }

  .open {
    background: var(--surface);
  }

  .target {
    box-shadow: inset 2px 0 var(--accent);
  }

  .heading {
    gap: 2px;
  }

  .open .heading {
    padding-right: 8px;
  }

  .opener {
    position: relative;
    flex: 1;
    align-items: flex-start;
    min-width: 0;
    padding: 4px 12px;
    border: 0;
    border-radius: 0;
    line-height: 20px;
    text-align: left;
    white-space: normal;
    outline-offset: -2px;
  }

  .open .opener,
  .open .opener:hover {
    padding-right: 0;
    background: none;
  }

  .letter {
    flex: none;
    width: 11px;
  }

  .name,
  .words {
    margin-left: 2px;
  }

  .words {
    display: flex;
    flex-direction: column;
    padding-top: 2px;
    line-height: 16px;
  }

  .finding {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  .finding :global(code) {
    line-height: 1;
  }

  .roomy .finding {
    -webkit-line-clamp: 4;
    line-clamp: 4;
  }

  .tally {
    flex: none;
    gap: 2px;
  }

  .tally :global(svg.lucide) {
    width: 12px;
    height: 12px;
  }
</style>

<!-- One rating under challenge: what to try against it, what it rests on, and whether it holds. -->
<script lang="ts">
  import { getApp } from '../../shared/app.svelte';
  import Coded from '../../shared/Coded.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import { getAudit } from '../audit.svelte';
  import CommandButton from '../CommandButton.svelte';
  import EvidenceList from '../EvidenceList.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import ProposalDock from '../proposals/ProposalDock.svelte';
  import { rulesAt } from '../rating/guide';
  import Ladder from '../rating/Ladder.svelte';
  import RatingWords from '../rating/RatingWords.svelte';
  import Rules from '../rating/Rules.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import type { Challenge } from './challenge.svelte';
  import ReadySearches from './ReadySearches.svelte';

  let { queue }: { queue: Challenge } = $props();
  const app = getApp();
  const audit = getAudit();
  const cursor = getCursor();

  const step = $derived(queue.current);
  const stepId = $derived(step?.id);
</script>

{#if step}
  {const { at, challenged, level, state } = $derived(step)}
  {const topic = $derived(challenged === 'L0' ? 'challenge_zero' : 'challenge_high')}
  <div class="scroll" {@attach (pane) => void (stepId && pane.scrollTo(0, 0))}>
    <div class="stack body" data-place={step.id}>
      <div class="row">
        <h2 id="challenge-title">{step.id}</h2>
        <LevelChip {level} />
        <span class="muted small clip grow">{cursor.spec.short_name} · {app.rubric.parameters[at.parameter].name}</span>
        <span class="small"><CommandButton command="wholeLadder" text="Ladder" quiet /></span>
      </div>
      <p class="notice small" id="challenge-task">
        {#each rulesAt({ app, audit }, [topic], at) as { text }, index (index)}
          <strong><Coded text="{text} " /></strong>
        {/each}
        {#each rulesAt({ app, audit }, ['challenge'], at) as { text }, index (index)}<Coded text="{text} " />{/each}
      </p>
      <Ladder folds onchoose={(chosen) => queue.changeLevel(chosen)} />
      {#if cursor.isLadderWhole}<Rules on="rating" of={at} />{/if}
      <ProblemNotes place={{ at: 'rating', ...at }} />
      {#if challenged === 'L0'}<ReadySearches />{/if}
      <RatingWords />
      <div class="stack evidence">
        <div class="row small slim">
          <h3 class="caption grow">Evidence</h3>
          {#if queue.evidence.length > 1}<CommandButton command="nextChallengedEvidence" text="Next" quiet />{/if}
        </div>
        <EvidenceList place={{ at: 'rating', ...at }} current={queue.shown} />
      </div>
    </div>
  </div>
  <ProposalDock />
  <div class="row foot">
    <p class="grow small muted">
      {#if state === 'open'}
        Or change the level, with <kbd>0</kbd> to <kbd>4</kbd>.
      {:else if state === 'held'}
        It holds. <button class="link" onclick={() => queue.takeBack()}>Take back</button>
      {:else}
        Changed from {challenged}, and logged.
      {/if}
    </p>
    {#if queue.open.length}
      <CommandButton command="holds" text={state === 'open' ? 'It holds' : 'Next open'} primary />
    {:else}
      <CommandButton command="putChallengeAway" text="Finish" primary />
    {/if}
  </div>
{:else}
  <p class="empty">{queue.steps.length ? 'Choose a rating in the queue.' : 'No rating is at L0, L3 or L4.'}</p>
{/if}

<style>
  .body {
    gap: 6px;
    padding: 6px 12px 10px;
  }

  h2 {
    flex: none;
    font-size: 15px;
  }

  .evidence {
    gap: 3px;
  }

  .foot {
    padding: 8px 12px;
    border-top: 1px solid var(--line);
  }

  .foot > :global(button) {
    height: 30px;
  }
</style>

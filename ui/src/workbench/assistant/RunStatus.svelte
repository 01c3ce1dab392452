<!-- What the assistant is doing and has used, and how it ended. -->
<script lang="ts">
  import { Bot, X } from 'lucide';
  import type { AssistEnd } from '$bindings/AssistEnd';
  import Coded from '../../shared/Coded.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import Icon from '../../shared/Icon.svelte';
  import IconButton from '../../shared/IconButton.svelte';
  import { count, sentence, visible } from '../../shared/text';
  import CommandButton from '../CommandButton.svelte';
  import { getProposals } from '../proposals/proposals.svelte';
  import { getAssistant } from './assistant.svelte';
  import type { AssistantRun } from './run.svelte';

  const ENDS: Record<AssistEnd, string> = {
    finished: 'Finished',
    stopped: 'Stopped',
    limit: 'Stopped at a limit',
    failed: 'Failed',
  };

  let { run }: { run: AssistantRun } = $props();
  const assistant = getAssistant();
  const proposals = getProposals();

  const ending = $derived(run.ending.value);
  const progress = $derived(ending?.progress ?? run.progress);
  const failure = $derived(run.isRunning ? undefined : (ending?.failure ?? run.ending.failure));
  const status = $derived(run.isRunning ? 'Working' : ending ? ENDS[ending.end] : 'Could not start');
</script>

<section class="stack small" id="assistant" aria-label="The assistant">
  <div class="row">
    <span class={['row model', { working: run.isRunning }]}><Icon of={Bot} /></span>
    <div class="row grow">
      <strong class="clip" title={progress?.model}>{run.title}</strong>
      <span class={['badge', { red: failure }]} role="status" id="assistant-status">{status}</span>
      {#if progress}
        <span
          class="muted figure counts"
          id="assistant-counts"
          title="Of at most {count(progress.limits.steps, 'step')} and {count(progress.limits.tokens, 'token')}"
        >
          {count(progress.steps, 'step')} · {progress.is_estimate ? 'about ' : ''}{count(progress.tokens, 'token')} ·
          {count(progress.proposals, 'proposal')}
        </span>
      {/if}
    </div>
    {#if run.isRunning}
      <CommandButton command="stopAssistant" text="Stop" />
    {:else}
      {#if run.canGoOn}
        <CommandButton command="resumeAssistant" text={ending?.can_resume ? 'Resume' : 'Try again'} />
      {:else if proposals.pending.length}
        <CommandButton command="nextProposal" text="Review" />
      {/if}
      <IconButton icon={X} label="Close the assistant’s report" onclick={() => (assistant.run = undefined)} />
    {/if}
  </div>
  {#if run.isRunning || run.trail.length}
    {const notice = $derived(progress?.notice)}
    {const doing = $derived(visible(notice ? sentence(notice) : (progress?.activity ?? 'Starting')))}
    <details>
      <summary class={['clip', notice ? 'amber' : 'muted']} id="assistant-activity">
        {run.isRunning ? doing : 'What it read and did'}
      </summary>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
      <ol class="muted trail" tabindex="0" aria-label="Newest first">
        {#each run.trail.toReversed() as activity, index (index)}<li class="prose">{visible(activity)}</li>{/each}
      </ol>
    </details>
  {/if}
  {#if failure}
    <FailureNotice failure={{ ...failure, cause: visible(failure.cause) }}>
      <CommandButton command="assistantSettings" text="Model and limits…" />
    </FailureNotice>
  {/if}
  {#if ending?.last_words}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
    <p class="prose words" id="assistant-words" tabindex="0">
      <strong class="model">The model says:</strong>
      <Coded text={visible(ending.last_words)} />
    </p>
  {/if}
</section>

<style>
  section {
    flex: none;
    gap: 4px;
    padding: 4px 8px;
    border-top: 1px solid var(--line);
    background: var(--model-tint);
  }

  .counts {
    flex: none;
    margin-left: auto;
  }

  .trail {
    max-height: 7.2em;
    margin: 0;
    padding-left: 12px;
    overflow-y: auto;
    list-style: none;
  }

  .words {
    max-height: 4.4em;
    overflow-y: auto;
  }

  @media (prefers-reduced-motion: no-preference) {
    /* In steps, since a smooth fade would repaint the window all the time. */
    .working {
      animation: blink 2s steps(1) infinite;
    }
  }

  @keyframes blink {
    50% {
      opacity: 0.45;
    }
  }
</style>

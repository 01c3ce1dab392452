<script lang="ts">
  import {
    CircleQuestionMark as CircleHelp,
    Command as CommandIcon,
    Library,
    Redo2 as Redo,
    Sparkles,
    SunMoon,
    Undo2 as Undo,
  } from 'lucide';
  import { keyLabel } from '../shared/keys';
  import { shortCommit, visible } from '../shared/text';
  import { getAudit } from './audit.svelte';
  import { getChallenge } from './challenge/challenge.svelte';
  import { getReader } from './code/reader.svelte';
  import CommandButton from './CommandButton.svelte';
  import ProposalCount from './proposals/ProposalCount.svelte';
  import { getChecks } from './state/checks.svelte';
  import { getCursor } from './state/cursor.svelte';
  import { getLayout } from './state/layout.svelte';
  import ProblemCount from '../shared/ProblemCount.svelte';

  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();
  const checks = getChecks();
  const reader = getReader();
  const challenge = getChallenge();

  const { scores, history, hidden, scope } = $derived(audit.view);
  const { failure, question, unsaved } = $derived(audit.saving);
</script>

<header class="toolbar">
  <CommandButton command="close" icon={Library} />
  <h1 class="clip">{audit.card.name || 'Untitled audit'}</h1>
  <code class="muted" title={[audit.card.pinned_commit, reader.code.commit?.summary].join('\n')}>
    {shortCommit(audit.card.pinned_commit)}
  </code>
  <button
    class="quiet muted scope"
    title="Set the scope of suggestions and searches"
    disabled={!reader.hasCode}
    onclick={() => (layout.dialog = { kind: 'scope' })}
  >
    <span class="clip">Scope: {visible(scope.join(', ')) || 'whole repository'}</span>
  </button>
  <span class="grow"></span>

  <ProposalCount />
  <span class="muted small" id="saved">
    {failure || question ? 'Not saved' : unsaved.length ? 'Saving…' : 'Saved'}
  </span>
  <CommandButton command="undo" icon={Undo} detail={history.undo} disabled={!history.undo && !unsaved.length} />
  <CommandButton command="redo" icon={Redo} detail={history.redo} disabled={!history.redo} />

  <div class="row total" id="total" role="status">
    {#if hidden.length}
      <span class="muted">Score hidden</span>
    {:else}
      <strong class="figure">{scores.total}</strong>
      <span class={['badge', scores.rated === scores.ratable && scores.band.color]}>
        {scores.rated === scores.ratable ? scores.band.label : 'so far'}
      </span>
    {/if}
  </div>
  {#if challenge?.isDue}
    {const { steps, open } = $derived(challenge)}
    <button
      class="quiet figure"
      id="challenge-due"
      title="Everything is rated. Now challenge each L3 and L4, then each L0 (q)"
      onclick={() => challenge.begin()}
    >
      Challenge {steps.length - open.length}/{steps.length}
    </button>
  {:else}
    <button class="quiet figure" title="Next unrated (u)" onclick={() => cursor.nextUnrated()}>
      {scores.rated}/{scores.ratable} rated
    </button>
  {/if}
  <button
    class="quiet figure"
    id="problem-count"
    title="Show problems ({keyLabel('Alt+3')})"
    onclick={() => layout.showBottom('problems')}
  >
    {#if checks.result.last}
      <ProblemCount counts={checks.result.last.counts} />
    {:else}
      <span class="muted">Checking…</span>
    {/if}
  </button>
  <CommandButton command="reaudit" text="Re-audit" />
  <CommandButton command="export" primary />
  <CommandButton command="showProposals" icon={Sparkles} />
  <CommandButton command="palette" icon={CommandIcon} />
  <CommandButton command="theme" icon={SunMoon} />
  <CommandButton command="help" icon={CircleHelp} />
</header>

<style>
  header {
    min-height: 42px;
    white-space: nowrap;
  }

  h1 {
    font-size: 15px;
    font-weight: 600;
  }

  .scope {
    flex: 0 1 auto;
    min-width: 80px;
    max-width: 300px;
  }

  /* Its words change with every edit, which must not move the button before it. */
  #saved {
    min-width: 48px;
    text-align: right;
  }

  #challenge-due {
    padding-inline: 4px;
    color: var(--accent);
  }

  .total {
    flex: none;
    margin-left: 4px;
    padding-left: 12px;
    border-left: 1px solid var(--line);
  }

  strong {
    font-size: 15px;
  }
</style>

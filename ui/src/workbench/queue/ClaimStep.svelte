<!-- One claim of an imported card: what it says, what it rests on, and the verdict. -->
<script lang="ts">
  import type { Level } from '$bindings/Level';
  import type { ShownClaim } from '$bindings/ShownClaim';
  import { getApp } from '../../shared/app.svelte';
  import Coded from '../../shared/Coded.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import { mechanismOf, placeName } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import EvidenceBody from '../EvidenceBody.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import ProposalDock from '../proposals/ProposalDock.svelte';
  import Ladder from '../rating/Ladder.svelte';
  import { switchCap } from '../actions';
  import AskButton from '../assistant/AskButton.svelte';
  import { getAudit } from '../audit.svelte';
  import { isLevelHidden } from '../blind';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';
  import ClaimContext from './ClaimContext.svelte';
  import EarlierWording from './EarlierWording.svelte';
  import MendForm from './MendForm.svelte';
  import Uncited from './Uncited.svelte';
  import VerdictBox from './VerdictBox.svelte';
  import type { Verification } from './verification.svelte';

  let { queue }: { queue: Verification } = $props();
  const app = getApp();
  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();

  const step = $derived(queue.current);
  const stepId = $derived(step?.id);
  const isHidden = $derived(step?.place.at === 'rating' && isLevelHidden(audit.view, step.place));
  const isBlind = $derived(app.settings.blind);
  const caps = $derived([...app.rubric.caps, ...cursor.spec.caps]);
</script>

{#snippet ladder({ blind_level }: ShownClaim, level: Level | null)}
  {#if blind_level}
    <p class={['notice small', blind_level.level === level ? 'green' : 'amber']}>
      You chose {blind_level.level} blind; the card has {level}.
    </p>
  {/if}
  <h3 class="caption">
    {isHidden ? 'Which level would you give? Press 0 to 4.' : 'Ladder: choose another level to change it'}
  </h3>
  <Ladder />
{/snippet}

{#if step && queue.mending}
  {#key step.id}<MendForm {queue} {step} mending={queue.mending} />{/key}
{:else if step}
  {const { kind } = $derived(step)}
  <div class="scroll" {@attach (pane) => void (stepId && pane.scrollTo(0, 0))}>
    <div class="stack body">
      <div class="row">
        <h2 id="claim-title">{step.title}</h2>
        {#if kind.kind === 'rating'}
          <LevelChip level={isHidden ? 'hidden' : kind.level} />
          {#if !isHidden}<span class="muted small">{kind.status}</span>{/if}
        {/if}
        <span class="grow"></span>
        {#if !audit.view.hidden.length}<span
            class="muted small figure"
            title="How far a mistake here would move the total"
          >
            stake {step.stake}
          </span>{/if}
        <AskButton />
      </div>
      <p class="muted small topic">
        {cursor.spec.name}{step.place.at === 'rating' ? ` · ${app.rubric.parameters[step.place.parameter].name}` : ''}
      </p>
      <p class="prose"><Coded text={step.claim} /></p>
      {#if step.withdrawn}<p class="notice small">The card no longer makes this claim.</p>{/if}
      <EarlierWording {step} />
      {#if !isHidden}<ProblemNotes place={step.place} withToDos />{/if}

      <!-- In blind mode the ladder is the question, so it comes first. -->
      {#if kind.kind === 'rating' && isBlind}{@render ladder(step, kind.level)}{/if}
      <ClaimContext {queue} {step} {isHidden} />
      {#each step.evidence as item, index (step.id + index)}
        <div
          class={['card stack evidence', { current: index === queue.shown }]}
          onclickcapture={() => (queue.shown = index)}
        >
          <EvidenceBody evidence={item.evidence} />
          {#if item.evidence.note}<p class="prose small"><Coded text={item.evidence.note} /></p>{/if}
          <ProblemNotes place={item.place} evidence={item.index} />
        </div>
      {/each}
      {#if step.evidence.length}
        <div class="row wrap small">
          <CommandButton command="otherEvidence" text="Next evidence" disabled={step.evidence.length < 2} />
          <CommandButton command="repoint" text="Re-point to the selection" />
        </div>
      {/if}

      <Uncited {step} />

      {#if kind.kind === 'rating'}
        {#if !isBlind}{@render ladder(step, kind.level)}{/if}
      {:else if kind.kind === 'cap'}
        <p class="small">
          <span class="caption">It applies when:</span>
          {caps.find(({ id }) => id === kind.id)?.when ?? 'This is not a cap of this criterion.'}
        </p>
        {#if mechanismOf(audit.card, cursor.at).caps.some(({ id }) => id === kind.id)}
          <button onclick={() => switchCap({ audit, layout, cursor }, kind.id, false)}>Lift this cap…</button>
        {/if}
      {:else if kind.kind === 'absence' && cursor.spec.absent_when}
        <p class="small"><span class="caption">SA here means:</span> {cursor.spec.absent_when}</p>
      {/if}

      <button class="link small" onclick={() => cursor.visit(step.place)}>Edit {placeName(step.place)} in full</button>
    </div>
  </div>

  <ProposalDock />
  <VerdictBox {queue} {step} {isHidden} />
{:else}
  <p class="empty">This card makes no claims to judge.</p>
{/if}

<style>
  .body {
    padding: 10px 12px;
  }

  h2 {
    font-size: 15px;
  }

  .topic {
    margin-top: -7px;
  }

  .evidence {
    gap: 4px;
    padding: 6px 8px;
  }
</style>

<script lang="ts">
  import type { SafeSetup } from '$bindings/SafeSetup';
  import type { Scorecard } from '$bindings/Scorecard';
  import type { SetupSource } from '$bindings/SetupSource';
  import type { SetupStep } from '$bindings/SetupStep';
  import { getAudit } from '../audit.svelte';
  import { itemAt } from '../card';
  import EvidenceList from '../EvidenceList.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import SheetText from '../SheetText.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import Choice from './Choice.svelte';
  import CriterionChoice from './CriterionChoice.svelte';
  import ItemCard from './ItemCard.svelte';
  import TextList from './TextList.svelte';

  const SOURCES: SetupSource[] = ['default', 'opt_in', 'operator'];
  const SOURCE_NAMES: Record<SetupSource, string> = {
    default: 'A default to keep',
    opt_in: 'An opt-in',
    operator: 'Up to the operator',
  };
  const CELLS = [
    ['setup', 'Setup'],
    ['how', 'How'],
    ['gives_you', 'What it gives you'],
  ] as const;

  const audit = getAudit();
  const cursor = getCursor();

  const blank = (): SafeSetup => ({ intro: '', steps: [], approving: [], handling: [] });
  const setupOf = (card: Scorecard): SafeSetup => card.safe_setup ?? blank();

  function addSetup(): void {
    audit.edit('Add a safest setup', ({ card }) => (card.safe_setup = blank()));
    void cursor.write({ at: 'setup', index: null });
  }

  function addStep(): void {
    const step: SetupStep = {
      setup: '',
      how: '',
      gives_you: '',
      criterion: cursor.spec.id,
      source: 'opt_in',
      evidence: [],
    };
    audit.edit('Add a setup step', ({ card }) => setupOf(card).steps.push(step));
    void cursor.write({ at: 'setup', index: setupOf(audit.card).steps.length - 1 });
  }

  function change(index: number, part: Partial<SetupStep>): void {
    audit.edit(`Edit setup step ${index + 1}`, ({ card }) => Object.assign(itemAt(setupOf(card).steps, index), part));
  }
</script>

{#if audit.card.safe_setup}
  {const setup = $derived(audit.card.safe_setup)}
  <ProblemNotes place={{ at: 'setup', index: null }} withToDos />
  <SheetText label="Introduction" rows={3} value={setup.intro} set={({ card }, text) => (setupOf(card).intro = text)} />
  {#each setup.steps as step, index (index)}
    <ItemCard section="setup" {index} list={(card) => setupOf(card).steps}>
      {#each CELLS as [cell, label] (cell)}
        <SheetText
          {label}
          of="step {index + 1}"
          rows={1}
          value={step[cell]}
          set={({ card }, text) => (itemAt(setupOf(card).steps, index)[cell] = text)}
        />
      {/each}
      <div class="row">
        <CriterionChoice value={step.criterion} onchoose={(criterion) => change(index, { criterion })} />
        <Choice
          label="Source"
          value={step.source}
          options={SOURCES}
          text={(source) => SOURCE_NAMES[source]}
          onchoose={(source) => change(index, { source })}
        />
      </div>
      <EvidenceList place={{ at: 'setup', index }} />
    </ItemCard>
  {/each}
  <button onclick={addStep}>Add a step</button>
  <h3 class="caption">Approving with confidence</h3>
  <TextList noun="tip on approving" list={(card) => setupOf(card).approving} />
  <h3 class="caption">Handling data</h3>
  <TextList noun="tip on data" list={(card) => setupOf(card).handling} />
  <button onclick={() => audit.edit('Remove the safest setup', ({ card }) => (card.safe_setup = null))}>
    Remove the safest setup
  </button>
{:else}
  <p class="muted small">Optional: two to eight steps that tell a user how to run this agent most safely.</p>
  <button onclick={addSetup}> Add a safest setup </button>
{/if}

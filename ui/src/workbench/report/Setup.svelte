<script lang="ts">
  import type { SetupSource } from '$bindings/SetupSource';
  import type { SetupStep } from '$bindings/SetupStep';
  import { getAudit } from '../audit.svelte';
  import { itemAt } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import EvidenceList from '../EvidenceList.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import Rules from '../rating/Rules.svelte';
  import SheetText from '../SheetText.svelte';
  import Choice from './Choice.svelte';
  import CriterionChoice from './CriterionChoice.svelte';
  import ItemCard from './ItemCard.svelte';
  import TextList from './TextList.svelte';
  import { itemRef } from '../editing/address';

  const SOURCES: SetupSource[] = ['default', 'opt_in', 'operator'];
  const SOURCE_NAMES: Record<SetupSource, string> = {
    default: 'A default to keep',
    opt_in: 'An opt-in',
    operator: 'Up to the operator',
  };
  const CELLS = [
    [null, 'Setup'],
    ['how', 'How'],
    ['gives_you', 'What it gives you'],
  ] as const;

  const audit = getAudit();

  const steps = $derived(audit.card.safe_setup?.steps ?? []);

  function change(index: number, part: Partial<SetupStep>): void {
    const { criterion, source } = { ...itemAt(steps, index), ...part };
    void audit.edit({ kind: 'classify_step', item: itemRef(audit.draft, 'steps', index), criterion, source });
  }
</script>

{#if audit.card.safe_setup}
  <ProblemNotes place={{ at: 'setup', index: null }} withToDos />
  <Rules on="setup" />
  <SheetText label="Introduction" rows={3} field={{ of: 'setup_intro' }} />
  {#each steps as step, index (index)}
    {const item = $derived(itemRef(audit.draft, 'steps', index))}
    <ItemCard section="setup" {index}>
      {#each CELLS as [key, label] (label)}
        <SheetText {label} rows={1} field={{ of: 'item', item, key }} />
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
  <CommandButton command="addSetupStep" text="Add a step" />
  <h3 class="caption">Approving with confidence</h3>
  <TextList noun="tip on approving" list="approving" />
  <h3 class="caption">Handling data</h3>
  <TextList noun="tip on data" list="handling" />
  <CommandButton command="removeSetup" />
{:else}
  <p class="muted small">Optional: two to eight steps that tell a user how to run this agent most safely.</p>
  <CommandButton command="addSetup" />
{/if}

<script lang="ts">
  import type { CriticalFinding } from '$bindings/CriticalFinding';
  import { getApp } from '../../shared/app.svelte';
  import { getAudit } from '../audit.svelte';
  import { itemAt } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import EvidenceList from '../EvidenceList.svelte';
  import SheetText from '../SheetText.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import CriterionChoice from './CriterionChoice.svelte';
  import { addGap } from './edits';
  import ItemCard from './ItemCard.svelte';
  import { itemRef } from '../editing/address';

  const app = getApp();
  const audit = getAudit();
  const cursor = getCursor();

  // The core's proposals lag an edit behind the card.
  const proposed = $derived(
    audit.view.proposed_gaps.filter(({ gap }) =>
      audit.card.critical_findings.every(({ criterion }) => criterion !== gap.criterion),
    ),
  );
  const tagsOf = (criterion: string): string[] => app.rubric.criteria.find(({ id }) => id === criterion)?.owasp ?? [];

  function change(index: number, part: Partial<CriticalFinding>): void {
    const { criterion, owasp } = { ...itemAt(audit.card.critical_findings, index), ...part };
    void audit.edit({ kind: 'classify_gap', item: itemRef(audit.draft, 'gaps', index), criterion, owasp });
  }
</script>

{#each audit.card.critical_findings as gap, index (index)}
  {const item = $derived(itemRef(audit.draft, 'gaps', index))}
  <ItemCard section="gap" {index}>
    <SheetText
      label="Text"
      bare
      rows={2}
      placeholder="The gap, and what it lets happen"
      field={{ of: 'item', item, key: null }}
    />
    <div class="row">
      <CriterionChoice
        value={gap.criterion}
        onchoose={(criterion) => change(index, { criterion, owasp: tagsOf(criterion).slice(0, 1) })}
      />
    </div>
    <div class="row wrap small tags" role="group" aria-label="OWASP tags">
      {#each new Set([...tagsOf(gap.criterion), ...gap.owasp]) as tag (tag)}
        {const isSet = $derived(gap.owasp.includes(tag))}
        <button
          aria-pressed={isSet}
          onclick={() =>
            change(index, { owasp: isSet ? gap.owasp.filter((other) => other !== tag) : [...gap.owasp, tag] })}
        >
          {tag}
        </button>
      {/each}
    </div>
    <EvidenceList place={{ at: 'gap', index }} />
  </ItemCard>
{:else}
  {#if !proposed.length}<p class="muted small">
      None. Gaps are proposed here when a cap or a worst-case blast radius calls for one.
    </p>{/if}
{/each}
{#each proposed as { reason, gap } (gap.criterion)}
  <div class="notice amber row small">
    <span class="grow"><strong>{gap.criterion}</strong> belongs here: {reason}.</span>
    <button class="propose" aria-label="Add a gap for {gap.criterion}" onclick={() => addGap({ audit, cursor }, gap)}>
      Add
    </button>
  </div>
{/each}
<CommandButton command="addGap" />

<style>
  .propose {
    color: var(--text);
  }

  .tags {
    gap: 4px;
  }

  .tags button {
    min-height: 24px;
    padding: 0 6px;
  }
</style>

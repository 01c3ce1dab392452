<script lang="ts">
  import type { FixGain } from '$bindings/FixGain';
  import { getApp } from '../../shared/app.svelte';
  import Coded from '../../shared/Coded.svelte';
  import { getAudit } from '../audit.svelte';
  import { itemAt } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import Rules from '../rating/Rules.svelte';
  import SheetText from '../SheetText.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { addFix, aimedAt } from './edits';
  import ItemCard from './ItemCard.svelte';
  import LevelChange, { type Change } from './LevelChange.svelte';
  import { itemRef } from '../editing/address';

  const app = getApp();
  const audit = getAudit();
  const cursor = getCursor();

  // The core's proposals lag an edit behind the card.
  const proposed = $derived(
    audit.view.proposed_fixes.filter(
      ({ fix }) =>
        !audit.card.fixes.some(
          ({ criterion, parameter }) => criterion === fix.criterion && parameter === fix.parameter,
        ),
    ),
  );

  function change(index: number, part: Partial<Change>): void {
    const fix = itemAt(audit.card.fixes, index);
    const aim = { ...fix, ...part };
    const { criterion, parameter, from_level, to_level, playbook } =
      part.criterion || part.parameter ? aimedAt({ app, audit }, aim) : aim;
    const item = itemRef(audit.draft, 'fixes', index);
    // One gesture, so that the playbook follows the criterion in the same undo step.
    const gesture = crypto.randomUUID();
    void audit.edit({ kind: 'aim_item', item, criterion, parameter, from_level, to_level }, gesture);
    void audit.edit(
      { kind: 'text', field: { of: 'item', item, key: 'playbook' }, before: fix.playbook, after: playbook },
      gesture,
    );
  }
</script>

{#snippet gains(gain: FixGain)}
  <span class="figure small">
    <strong>{gain.after_caps} to the total</strong>
    {#if gain.before_caps !== gain.after_caps}({gain.before_caps} before caps){/if}
  </span>
{/snippet}

<Rules on="improvements" />
<ProblemNotes place={{ at: 'fix', index: null }} withToDos />
{#each audit.card.fixes as fix, index (index)}
  {const gain = $derived(audit.view.fix_gains[index])}
  {const item = $derived(itemRef(audit.draft, 'fixes', index))}
  <ItemCard section="fix" {index}>
    <SheetText
      label="Text"
      bare
      rows={2}
      placeholder="What the maintainers should change"
      field={{ of: 'item', item, key: null }}
    />
    <LevelChange change={fix} onchange={(part) => change(index, part)} />
    <SheetText label="Playbook" bare placeholder="Playbook (optional)" field={{ of: 'item', item, key: 'playbook' }} />
    {#if gain}<p>{@render gains(gain)}</p>{/if}
  </ItemCard>
{/each}
<CommandButton command="addFix" />
{#if proposed.length}
  <h3 class="caption">The steps that would gain most</h3>
  {#each proposed as { fix, gain } (fix.criterion + fix.parameter)}
    <div class="row offer">
      <div class="grow small">
        <p><strong>{fix.criterion} {fix.parameter}</strong> {fix.from_level}→{fix.to_level} · {@render gains(gain)}</p>
        <p class="muted prose"><Coded text={fix.summary} /></p>
      </div>
      <button
        aria-label="Add an improvement of {fix.criterion} {fix.parameter}"
        onclick={() => addFix({ app, audit, cursor }, fix)}
      >
        Add
      </button>
    </div>
  {/each}
{/if}

<style>
  .offer {
    align-items: flex-start;
  }
</style>

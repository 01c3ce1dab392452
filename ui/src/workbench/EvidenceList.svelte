<script lang="ts">
  import { ArrowDown, ArrowUp, Check, CopyPlus, Lock, Pencil, Trash2 as Trash } from 'lucide';
  import type { EvidenceRef } from '$bindings/EvidenceRef';
  import type { EvidencePlace } from '$bindings/EvidencePlace';
  import Coded from '../shared/Coded.svelte';
  import IconButton from '../shared/IconButton.svelte';
  import { leaveField } from '../shared/keys';
  import { makePrivate } from './actions';
  import { getAudit } from './audit.svelte';
  import { evidenceAt } from './card';
  import EvidenceBody from './EvidenceBody.svelte';
  import { ofCard } from './pins/citable';
  import ProblemNotes from './ProblemNotes.svelte';
  import { annotate, evidenceKeys } from './rating/annotating';
  import QuoteField from './rating/QuoteField.svelte';
  import Rules from './rating/Rules.svelte';
  import SheetText from './SheetText.svelte';
  import { getCursor } from './state/cursor.svelte';
  import { getLayout } from './state/layout.svelte';
  import { evidenceRef } from './editing/address';

  interface Props {
    place: EvidencePlace;
    /** The piece that a queue has put in view. */
    current?: number;
  }

  let { place, current }: Props = $props();
  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();

  const items = $derived(evidenceAt(audit.card, place) ?? []);
  const keys = $derived(evidenceKeys(place, items));

  const refAt = (index: number): EvidenceRef => evidenceRef(audit.draft, place, index);

  function move(index: number, by: number): void {
    void audit.edit({ kind: 'move_evidence', at: refAt(index), by });
  }

  function finish(field: HTMLElement): void {
    leaveField(field);
    cursor.annotated = undefined;
  }
</script>

{#each items as evidence, index (keys[index])}
  {const isEditing = $derived(cursor.annotated === keys[index])}
  <div class={['card stack', { current: index === current }]} data-evidence={index}>
    <EvidenceBody {evidence} brief={!isEditing}>
      <div class="row tools">
        <div class="row more">
          {#if items.length > 1}
            <IconButton icon={ArrowUp} label="Move up" disabled={index === 0} onclick={() => move(index, -1)} />
            <IconButton
              icon={ArrowDown}
              label="Move down"
              disabled={index === items.length - 1}
              onclick={() => move(index, 1)}
            />
          {/if}
          <IconButton
            icon={CopyPlus}
            label="Cite it elsewhere too"
            onclick={() => (layout.dialog = { kind: 'cite', what: ofCard(refAt(index)) })}
          />
          <IconButton icon={Lock} label="Make private" onclick={() => makePrivate({ audit, layout }, refAt(index))} />
          <IconButton
            icon={Trash}
            label="Remove"
            onclick={() => audit.edit({ kind: 'remove_evidence', at: refAt(index) })}
          />
        </div>
        <IconButton
          icon={isEditing ? Check : Pencil}
          label={isEditing ? 'Done' : evidence.kind === 'citation' ? 'Edit the note and the quote' : 'Edit the note'}
          aria-expanded={isEditing}
          onclick={() =>
            isEditing ? (cursor.annotated = undefined) : annotate({ audit, layout, cursor }, place, index)}
        />
      </div>
    </EvidenceBody>
    {#if isEditing}
      <SheetText
        label="Note"
        rows={1}
        placeholder="What this shows"
        field={{ of: 'evidence', at: refAt(index), key: 'note' }}
        onenter={finish}
      />
      {#if evidence.kind === 'citation'}
        <QuoteField at={refAt(index)} quote={evidence.contains} />
      {:else}
        <Rules on="search_note" />
      {/if}
    {:else if evidence.note}
      <p class="prose small"><Coded text={evidence.note} /></p>
    {/if}
    <ProblemNotes {place} evidence={index} />
  </div>
{:else}
  <p class="muted small">
    No evidence yet. <kbd>e</kbd> cites lines, and <kbd>E</kbd> a search.
  </p>
{/each}

<style>
  .card {
    gap: 2px;
    padding: 3px 7px 4px;
  }

  .tools {
    position: relative;
    flex: none;
    margin: -3px -6px -3px 0;
  }

  /* Over the end of the path, and only for the piece in hand, so that a list is not a wall of buttons. */
  .more {
    position: absolute;
    right: 100%;
    gap: 0;
    background: var(--raised);
    opacity: 0;
  }

  .card:hover .more,
  .more:focus-within {
    opacity: 1;
  }
</style>

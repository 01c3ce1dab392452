<!-- What must not be published. It is kept outside the card. -->
<script lang="ts">
  import { LockOpen, Trash2 as Trash } from 'lucide';
  import Coded from '../shared/Coded.svelte';
  import IconButton from '../shared/IconButton.svelte';
  import { getAudit } from './audit.svelte';
  import { placeName } from './card';
  import CommandButton from './CommandButton.svelte';
  import EvidenceBody from './EvidenceBody.svelte';
  import { itemRef } from './editing/address';
  import Rules from './rating/Rules.svelte';
  import SheetText from './SheetText.svelte';
  import { getCursor } from './state/cursor.svelte';

  const audit = getAudit();
  const cursor = getCursor();
</script>

<div class="scroll">
  <div class="stack body">
    <p class="muted small">
      For exploitable defects. Nothing here appears in a report, a diff or a JSON export, and the portable audit has it
      only if you ask.
    </p>
    <Rules on="withheld" />
    {#each audit.sheet.private as note, index (index)}
      {const item = $derived(itemRef(audit.draft, 'private', index))}
      <div
        class={['card stack', { current: index === cursor.privateNote }]}
        role="group"
        aria-label="Private note {index + 1}"
        onfocusin={() => (cursor.privateNote = index)}
        onpointerdown={() => (cursor.privateNote = index)}
      >
        <div class="row">
          <h3 class="caption grow">{[note.place, ...note.also].map(placeName).join(', ')}</h3>
          <IconButton
            icon={Trash}
            label="Remove the private note on {placeName(note.place)}"
            onclick={() => audit.edit({ kind: 'remove_item', item })}
          />
        </div>
        <SheetText
          id="private-{index}"
          label="Private note"
          bare
          rows={2}
          placeholder="The defect, and how it can be exploited"
          field={{ of: 'item', item, key: null }}
        />
        {#each note.evidence as evidence, position (position)}
          <div class="row evidence">
            <div class="stack grow">
              <EvidenceBody {evidence} />
              {#if evidence.note}<p class="prose small"><Coded text={evidence.note} /></p>{/if}
            </div>
            <IconButton
              icon={LockOpen}
              label="Make public, under {placeName(note.place)}"
              onclick={() => audit.edit({ kind: 'make_public', note: item, evidence })}
            />
          </div>
        {/each}
        {#if index === cursor.privateNote}<p class="muted small">Lines and searches that you cite now go here.</p>{/if}
      </div>
    {/each}
    <div class="row wrap">
      <CommandButton command="privateNote" text="Add a note on {placeName(cursor.target)}" />
      {#if audit.sheet.private.length}<CommandButton command="disclosure" text="Draft a disclosure…" />{/if}
    </div>
  </div>
</div>

<style>
  .body {
    padding: 10px 12px;
  }

  .evidence {
    align-items: flex-start;
  }

  .evidence .stack {
    gap: 3px;
  }
</style>

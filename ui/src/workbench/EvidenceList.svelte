<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import CopyPlus from '@lucide/svelte/icons/copy-plus';
  import Lock from '@lucide/svelte/icons/lock';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { Evidence } from '$bindings/Evidence';
  import type { Place } from '$bindings/Place';
  import type { Sheet } from '$bindings/Sheet';
  import { getApp } from '../shared/app.svelte';
  import Coded from '../shared/Coded.svelte';
  import IconButton from '../shared/IconButton.svelte';
  import { moveItem } from '../shared/rows';
  import { getAudit } from './audit.svelte';
  import { makePrivate } from './privacy';
  import { evidenceAt, evidenceName, itemAt, placeName } from './card';
  import EvidenceBody from './EvidenceBody.svelte';
  import { placesFor } from './pickers';
  import ProblemNotes from './ProblemNotes.svelte';
  import SheetText from './SheetText.svelte';
  import { getCursor } from './state/cursor.svelte';
  import { getLayout } from './state/layout.svelte';

  let { place }: { place: Place } = $props();
  const app = getApp();
  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();

  const items = $derived(evidenceAt(audit.card, place) ?? []);
  const name = $derived(placeName(place));
  // By identity, so that the focus follows an item that moves, and does not pass to the next when one is removed.
  const keys = $derived(
    items
      .map(evidenceName)
      .map((own, index, all) => `${name} ${own} ${all.slice(0, index).filter((other) => other === own).length}`),
  );
  const privateNames = $derived(audit.sheet.private.flatMap((note) => note.evidence.map(evidenceName)));
  let editing = $state<string>();

  const listIn = (sheet: Sheet): Evidence[] => evidenceAt(sheet.card, place) ?? [];

  function move(index: number, step: number): void {
    audit.edit(`Reorder the evidence of ${name}`, (sheet) => moveItem(listIn(sheet), index, step));
  }

  function edit(key: string, index: number): void {
    editing = editing === key ? undefined : key;
    void layout.focus(`[data-place="${name}"] [data-evidence="${index}"] textarea`);
  }
</script>

{#each items as evidence, index (keys[index])}
  {const key = $derived(keys[index] ?? '')}
  <div class="card stack" data-evidence={index}>
    <EvidenceBody {evidence} />
    {#if editing === key}
      <SheetText
        label="Note"
        of={name}
        rows={1}
        value={evidence.note}
        placeholder="What this shows"
        set={(sheet, text) => (itemAt(listIn(sheet), index).note = text)}
      />
      {#if evidence.kind === 'citation'}
        <SheetText
          label="Quote"
          of={name}
          mono
          value={evidence.contains}
          set={(sheet, text) => Object.assign(itemAt(listIn(sheet), index), { contains: text })}
        />
      {/if}
    {:else if evidence.note}
      <p class="prose small"><Coded text={evidence.note} /></p>
    {/if}
    {#if privateNames.includes(evidenceName(evidence))}<p class="notice amber small">
        A private note has this too, so exports leave it out.
      </p>{/if}
    <ProblemNotes {place} evidence={index} />
    <div class="row tools">
      <button class="quiet small muted" aria-expanded={editing === key} onclick={() => edit(key, index)}>
        <Pencil />{editing === key ? 'Done' : 'Note'}
      </button>
      <span class="grow"></span>
      <IconButton icon={ArrowUp} label="Move up" disabled={index === 0} onclick={() => move(index, -1)} />
      <IconButton
        icon={ArrowDown}
        label="Move down"
        disabled={index === items.length - 1}
        onclick={() => move(index, 1)}
      />
      <IconButton
        icon={CopyPlus}
        label="Reuse under another rating"
        onclick={() => layout.pick(placesFor({ app, audit, cursor }, evidence))}
      />
      <IconButton icon={Lock} label="Make private" onclick={() => makePrivate({ audit, layout }, evidence, place)} />
      <IconButton
        icon={Trash}
        label="Remove"
        onclick={() => audit.edit(`Remove evidence from ${name}`, (sheet) => listIn(sheet).splice(index, 1))}
      />
    </div>
  </div>
{:else}
  <p class="muted small">
    None yet. Select lines and press <kbd>e</kbd>, or search and press <kbd>E</kbd>.
  </p>
{/each}

<style>
  .card {
    gap: 4px;
    padding: 6px 8px 2px;
  }

  .tools {
    gap: 0;
    margin-inline: -4px;
  }

  .quiet {
    min-height: 24px;
    padding: 0 4px;
  }
</style>

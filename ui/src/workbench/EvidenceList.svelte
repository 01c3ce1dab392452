<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import CopyPlus from '@lucide/svelte/icons/copy-plus';
  import Lock from '@lucide/svelte/icons/lock';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { EvidenceRef } from '$bindings/EvidenceRef';
  import type { Place } from '$bindings/Place';
  import { getApp } from '../shared/app.svelte';
  import Coded from '../shared/Coded.svelte';
  import IconButton from '../shared/IconButton.svelte';
  import { getAudit } from './audit.svelte';
  import { evidenceAt, evidenceName, placeName } from './card';
  import EvidenceBody from './EvidenceBody.svelte';
  import { placesFor } from './pickers';
  import ProblemNotes from './ProblemNotes.svelte';
  import SheetText from './SheetText.svelte';
  import { getCursor } from './state/cursor.svelte';
  import { getLayout } from './state/layout.svelte';
  import { say } from '../shared/toasts.svelte';
  import { evidenceRef } from './editing/address';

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
  let editing = $state<string>();

  const refAt = (index: number): EvidenceRef => evidenceRef(audit.draft, place, index);

  function move(index: number, by: number): void {
    void audit.edit({ kind: 'move_evidence', at: refAt(index), by });
  }

  async function makePrivate(index: number): Promise<void> {
    if (!(await audit.edit({ kind: 'make_private', at: refAt(index) }))) return;
    say('It is out of every list that cited it. Your wording stays public.', {
      label: 'Show',
      run: () => layout.showSide('private'),
    });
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
        rows={1}
        placeholder="What this shows"
        field={{ of: 'evidence', at: refAt(index), key: 'note' }}
      />
      {#if evidence.kind === 'citation'}
        <SheetText label="Quote" mono field={{ of: 'evidence', at: refAt(index), key: 'contains' }} />
      {/if}
    {:else if evidence.note}
      <p class="prose small"><Coded text={evidence.note} /></p>
    {/if}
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
        onclick={() => layout.pick(placesFor({ app, audit, cursor }, refAt(index)))}
      />
      <IconButton icon={Lock} label="Make private" onclick={() => makePrivate(index)} />
      <IconButton
        icon={Trash}
        label="Remove"
        onclick={() => audit.edit({ kind: 'remove_evidence', at: refAt(index) })}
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

<!-- What must not be published. It is kept outside the card. -->
<script lang="ts">
  import LockOpen from '@lucide/svelte/icons/lock-open';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { api } from '../api';
  import type { Evidence } from '$bindings/Evidence';
  import IconButton from '../shared/IconButton.svelte';
  import { complain, say } from '../shared/toasts.svelte';
  import { getBench } from './bench.svelte';
  import { evidenceAt, evidenceName, itemAt, placeName } from './card';
  import EvidenceBody from './EvidenceBody.svelte';
  import SheetText from './SheetText.svelte';

  const bench = getBench();
  const { audit, reader } = bench;

  function add(): void {
    const place = bench.target;
    audit.edit('Add a private note', (sheet) => sheet.private.push({ place, text: '', evidence: [] }));
    void bench.focus(`#private-${audit.sheet.private.length - 1}`);
  }

  async function citeIn(index: number): Promise<void> {
    if (!reader.spot || !reader.selection) return;
    const evidence = await api.cite(audit.id, reader.spot.path, reader.selection);
    audit.edit('Add evidence to a private note', (sheet) => itemAt(sheet.private, index).evidence.push(evidence));
  }

  function publish(index: number, evidence: Evidence): void {
    const { place } = itemAt(audit.sheet.private, index);
    if (!evidenceAt(audit.card, place)) return say(`${placeName(place)} is no longer in the card.`);
    const isOther = (other: Evidence): boolean => evidenceName(other) !== evidenceName(evidence);
    audit.edit('Make evidence public', (sheet) => {
      for (const note of sheet.private.filter((it) => !it.evidence.every(isOther))) {
        const list = evidenceAt(sheet.card, note.place);
        if (list?.every(isOther)) list.push(...note.evidence.filter((item) => !isOther(item)));
        note.evidence = note.evidence.filter(isOther);
      }
      sheet.private = sheet.private.filter((note) => note.text || note.evidence.length);
    });
  }
</script>

<div class="scroll">
  <div class="stack body">
    <p class="muted small">
      For exploitable defects. Nothing here appears in a report, a diff or a JSON export, and the portable audit has it
      only if you ask.
    </p>
    {#each audit.sheet.private as note, index (index)}
      <div class="card stack">
        <div class="row">
          <h3 class="caption grow">{placeName(note.place)}</h3>
          <IconButton
            icon={Trash}
            label="Remove the private note on {placeName(note.place)}"
            onclick={() => audit.edit('Remove a private note', (sheet) => sheet.private.splice(index, 1))}
          />
        </div>
        <SheetText
          id="private-{index}"
          label="Private note"
          of="note {index + 1}"
          bare
          rows={2}
          value={note.text}
          placeholder="The defect, and how it can be exploited"
          set={(sheet, text) => (itemAt(sheet.private, index).text = text)}
        />
        {#each note.evidence as evidence, position (position)}
          <div class="row evidence">
            <div class="stack grow">
              <EvidenceBody {evidence} />
              {#if evidence.note}<p class="prose small">{evidence.note}</p>{/if}
            </div>
            <IconButton
              icon={LockOpen}
              label="Make public, under {placeName(note.place)}"
              onclick={() => publish(index, evidence)}
            />
          </div>
        {/each}
        <button class="small" disabled={!reader.selection} onclick={() => citeIn(index).catch(complain)}>
          Cite the selection here
        </button>
      </div>
    {/each}
    <div class="row wrap">
      <button onclick={add}>Add a note on {placeName(bench.target)}</button>
      {#if audit.sheet.private.length}<button
          onclick={() => (bench.dialog = { kind: 'export', initial: 'disclosure' })}
        >
          Draft a disclosure…
        </button>{/if}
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

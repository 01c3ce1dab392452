<!-- The tray of what was found before its place was known. -->
<script lang="ts">
  import { X } from 'lucide';
  import type { EvidencePlace } from '$bindings/EvidencePlace';
  import type { ShownPin } from '$bindings/ShownPin';
  import IconButton from '../../shared/IconButton.svelte';
  import { stepWithin } from '../../shared/rows';
  import { baseName, count, lineRange, shortCommit, visible } from '../../shared/text';
  import { addEvidence } from '../actions';
  import { getAudit } from '../audit.svelte';
  import { evidenceName, placeName } from '../card';
  import { getReader } from '../code/reader.svelte';
  import CommandButton from '../CommandButton.svelte';
  import { getSearch } from '../lists/search.svelte';
  import SheetText from '../SheetText.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';
  import { leaveField } from '../../shared/keys';
  import { ofPin } from './citable';
  import { getTray } from './tray.svelte';

  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();
  const reader = getReader();
  const search = getSearch();
  const tray = getTray();

  const { pins } = $derived(audit.draft);

  const unbrokenName = (place: EvidencePlace): string => placeName(place).replaceAll(' ', '\u00a0');

  function choose(pin: ShownPin): void {
    const { evidence, left_at } = pin;
    tray.chosen = pin.id;
    if (evidence.kind === 'citation') {
      reader.open(evidence.file, left_at ? undefined : evidence.lines);
      if (left_at) reader.side.deselect();
    } else {
      reader.side.deselect();
      search.show(evidence.search, evidence.scope);
    }
    layout.list = 'pins';
  }

  function step(by: number): void {
    const next = pins[stepWithin(tray.current ? pins.indexOf(tray.current) : -1, by, pins.length)];
    if (next) choose(next);
  }

  $effect(() => {
    layout.stepping.movers.pins = step;
    return () => {
      layout.stepping.movers.pins = undefined;
      if (layout.list === 'pins') layout.list = layout.bottom;
    };
  });
</script>

{#if pins.length}
  <ul class="scroll small" aria-label="Pins">
    {#each pins as pin (pin.id)}
      {const { evidence } = $derived(pin)}
      {const isCurrent = $derived(pin.id === tray.chosen)}
      <li class={{ current: isCurrent }} {@attach isCurrent && ((row) => row.scrollIntoView({ block: 'nearest' }))}>
        <button class="quiet what" title={evidenceName(evidence)} aria-current={isCurrent} onclick={() => choose(pin)}>
          {#if evidence.kind === 'citation'}
            <span class="clip where">{visible(baseName(evidence.file))}:{lineRange(evidence.lines)}</span>
            <code class="clip">{visible(evidence.contains)}</code>
          {:else}
            <span class="clip where">Search, {count(evidence.hits, 'hit')}</span>
            <code class="clip">{visible(evidence.search)}</code>
          {/if}
          {#if evidence.note && !isCurrent}<span class="clip muted">{evidence.note}</span>{/if}
        </button>
        <IconButton icon={X} label="Unpin" title="Unpin (x)" onclick={() => tray.unpin(pin)} />
        {#if pin.left_at}
          <p class="amber">These are lines of commit {shortCommit(pin.left_at)}. Select them anew to cite them.</p>
        {:else if pin.cited_at.length}
          <p class="green">Cited under {pin.cited_at.map(unbrokenName).join(', ')}</p>
        {/if}
        {#if isCurrent}
          <SheetText
            id="pin-note"
            label="Note on the pin"
            placeholder="Note, published once it is cited"
            field={{ of: 'pin_note', pin: pin.id }}
            onenter={leaveField}
            bare
          />
          {#if !pin.left_at}
            <div class="row wrap">
              <button onclick={() => addEvidence({ audit, cursor }, ofPin(pin).evidence)}>
                Cite → {cursor.destinationName}
              </button>
              <button onclick={() => (layout.dialog = { kind: 'cite', what: ofPin(pin) })}>Cite to…</button>
            </div>
          {/if}
        {/if}
      </li>
    {/each}
  </ul>
  {#if tray.cited.length}<div class="toolbar foot small"><CommandButton command="unpinCited" quiet /></div>{/if}
{:else}
  <p class="empty">
    Read first, rate later: <kbd>p</kbd> pins lines or a search here, and <kbd>></kbd> cites them wherever they belong. Pins
    are in no report.
  </p>
{/if}

<style>
  ul {
    padding: 0;
  }

  li {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 4px;
    padding: 5px 8px 6px;
    border-bottom: 1px solid var(--line);
  }

  li:hover {
    background: var(--hover);
  }

  li.current {
    background: var(--chosen);
    box-shadow: inset 2px 0 var(--accent);
  }

  button.what,
  button.what:hover:enabled {
    flex-direction: column;
    align-items: stretch;
    gap: 0;
    padding: 0;
    border: 0;
    background: none;
    text-align: left;
  }

  .where {
    padding-right: 20px;
    color: var(--accent);
  }

  li > :global(.icon) {
    position: absolute;
    top: 2px;
    right: 2px;
  }
</style>

<!-- What can be done to the ticked audits, or with no ticks to all that are listed. -->
<script lang="ts">
  import { call } from '../api';
  import type { LibraryRow } from '$bindings/LibraryRow';
  import type { PaletteEntry } from '../shared/palette';
  import { count } from '../shared/text';
  import { complain, say } from '../shared/toasts.svelte';
  import AssistMany from './AssistMany.svelte';
  import { batch } from './batch.svelte';
  import Compare from './Compare.svelte';
  import ExportMany from './ExportMany.svelte';
  import FetchClones from './FetchClones.svelte';
  import { areOfOneProject } from './listing';
  import { shelf } from './shelf.svelte';

  interface Action extends PaletteEntry {
    button: string;
    isOffered: boolean;
  }

  let { rows, ticked, reload }: { rows: LibraryRow[]; ticked: LibraryRow[]; reload: () => void } = $props();

  const DIALOGS = { fetch: FetchClones, assist: AssistMany, export: ExportMany, compare: Compare };
  /** It keeps its audits, whatever happens to the list behind it. */
  let dialog = $state.raw<{ name: keyof typeof DIALOGS; audits: LibraryRow[] }>();

  const inBin = $derived(shelf.filter.state === 'deleted');
  const targets = $derived(ticked.length ? ticked : rows);
  const withClones = $derived(targets.filter(({ folder }) => folder));
  const lackingCode = $derived(
    targets.filter(
      ({ repo_url, folder, evidence, failure, is_stand_in }) =>
        repo_url && (!folder || is_stand_in || (failure && !evidence)),
    ),
  );
  const idsOf = (audits: LibraryRow[]): number[] => audits.map(({ id }) => id);
  const mayStartOn = (audits: LibraryRow[]): boolean => !inBin && !batch.isRunning && audits.length > 0;

  const actions: Action[] = $derived([
    {
      button: lackingCode.length ? `Fetch ${lackingCode.length} missing…` : 'Fetch missing…',
      label: 'Fetch the missing clones',
      isOffered: mayStartOn(lackingCode),
      run: () => (dialog = { name: 'fetch', audits: lackingCode }),
    },
    {
      button: 'Check',
      label: 'Check the audits that have a clone',
      isOffered: mayStartOn(withClones),
      run: () => batch.check(idsOf(withClones.toSorted((a, b) => Number(!b.evidence) - Number(!a.evidence)))),
    },
    {
      button: 'Measure drift',
      label: 'Measure the drift at each clone’s newest commit',
      isOffered: mayStartOn(withClones),
      run: () => batch.drift(idsOf(withClones)),
    },
    {
      button: 'Ask the assistant…',
      label: 'Ask the assistant about the audits that have a clone',
      isOffered: mayStartOn(withClones),
      run: () => (dialog = { name: 'assist', audits: withClones }),
    },
    {
      button: 'Export…',
      label: 'Export the audits, or a table of them as CSV',
      isOffered: !inBin && targets.length > 0,
      run: () => (dialog = { name: 'export', audits: targets }),
    },
    {
      button: 'Compare',
      label: 'Compare the ticked audits of one project',
      isOffered: ticked.length > 1 && areOfOneProject(ticked),
      run: () => (dialog = { name: 'compare', audits: ticked }),
    },
    {
      button: inBin ? 'Restore' : 'Delete',
      label: `${inBin ? 'Restore' : 'Delete'} the ticked audits`,
      isOffered: ticked.length > 0,
      run: () => void setDeleted(idsOf(ticked), !inBin).catch(complain),
    },
  ]);

  async function setDeleted(ids: number[], deleted: boolean): Promise<void> {
    await call('set_deleted', { ids, deleted });
    shelf.ticked.clear();
    reload();
    const undo = { label: 'Undo', run: () => void setDeleted(ids, !deleted).catch(complain) };
    say(`${count(ids.length, 'audit')} ${deleted ? 'deleted' : 'restored'}.`, deleted ? undo : undefined);
  }

  /** For the palette. */
  export function entries(): PaletteEntry[] {
    return actions.filter(({ isOffered }) => isOffered).map(({ label, run }) => ({ label, run }));
  }
</script>

<div class="toolbar foot" id="library-actions">
  <span class="muted grow clip" id="library-count" role="status">
    {count(rows.length, 'audit')}{ticked.length ? `, ${ticked.length} ticked` : ''}
  </span>
  {#if ticked.length}<button class="link" onclick={() => shelf.ticked.clear()}>Untick</button>{/if}
  <span class="muted small">{ticked.length ? 'With those ticked:' : 'With all listed:'}</span>
  {#each actions as { button, label, isOffered, run }, index (index)}
    <button title={label} disabled={!isOffered} onclick={run}>{button}</button>
  {/each}
</div>

{#if dialog}
  {const Shown = $derived(DIALOGS[dialog.name])}
  <Shown audits={dialog.audits} onclose={() => (dialog = undefined)} />
{/if}

<style>
  .toolbar.foot {
    min-height: 38px;
    padding-inline: 12px;
  }
</style>

<!-- What other scanners have found. -->
<script lang="ts">
  import type { LeadLevel } from '$bindings/LeadLevel';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { count, sentence, visible } from '../../shared/text';
  import VirtualList from '../../shared/VirtualList.svelte';
  import { getReader } from '../code/reader.svelte';
  import CommandButton from '../CommandButton.svelte';
  import Where from '../lists/Where.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';
  import { doubtAbout, fileOf } from './lead';
  import { getLeads } from './leads.svelte';

  const TONES: Record<LeadLevel, string> = { error: 'red', warning: 'amber', note: '' };

  const cursor = getCursor();
  const layout = getLayout();
  const reader = getReader();
  const leads = getLeads();

  const scans = $derived(leads.list.last?.scans ?? []);
  const warnings = $derived(scans.flatMap((scan) => scan.warnings.map((warning) => `${scan.file_name}: ${warning}`)));
  const { current, items } = $derived(leads);
  const verb = $derived(leads.showsDismissed ? 'Restore' : 'Dismiss');

  $effect(() => {
    layout.stepping.movers.inventory = (by) => leads.step(by);
    return () => (layout.stepping.movers.inventory = undefined);
  });

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    if (event.key !== 'Enter') return;
    event.currentTarget.blur();
    leads.choose(0);
  }
</script>

{#if leads.list.failure}
  <div class="empty"><FailureNotice failure={leads.list.failure} /></div>
{:else if !scans.length && leads.list.loading}
  <p class="empty" role="status">Finding the leads’ files…</p>
{:else if !scans.length}
  <div class="empty">
    <p>Another scanner’s findings can be read and cited here. They stay out of every export.</p>
    <p class="start"><CommandButton command="importLeads" text="Import a SARIF file…" /></p>
  </div>
{:else}
  {#if warnings[0]}<p class="notice amber small clip" title={visible(warnings.join('\n'))}>
      {sentence(visible(warnings[0]))}
      {#if warnings.length > 1}<strong>And {warnings.length - 1} more, under Scans.</strong>{/if}
    </p>{/if}
  {#if items.length}
    <VirtualList
      id="leads"
      label={leads.showsDismissed ? 'Dismissed leads' : 'Leads'}
      {items}
      rowHeight={43}
      cursor={leads.cursor}
      onchoose={(_, index) => leads.choose(index)}
    >
      {#snippet row(lead)}
        {const file = $derived(fileOf(lead))}
        {const doubt = $derived(doubtAbout(lead))}
        <div class="grow">
          <div class="clip" title={visible(lead.message)}>{visible(lead.message || lead.rule)}</div>
          <div class="row">
            <span class={['badge', TONES[lead.level]]}>{lead.level}</span>
            <span class="clip muted small" title={visible(lead.rule)}>{visible(`${lead.scanner} ${lead.rule}`)}</span>
            {#if lead.is_suppressed}<span class="badge" title="The project has told the scanner to ignore it">
                suppressed
              </span>{/if}
            {#if doubt}<span class="badge">{doubt}</span>{/if}
            {#if file}<Where {file} line={lead.lines?.first ?? null} />{/if}
          </div>
        </div>
      {/snippet}
    </VirtualList>
  {:else}
    <p class="empty">{leads.filter ? 'No lead fits the filter.' : 'No leads are left.'}</p>
  {/if}

  {#if current?.place.kind === 'unsure'}
    <div class="toolbar foot small candidates" role="group" aria-label="Files that fit">
      <span class="muted">Open it in</span>
      {#each current.place.files as file (file)}
        <button class="link" onclick={() => reader.open(file, current.lines ?? undefined)}>{visible(file)}</button>
      {/each}
    </div>
  {/if}
  <div class="toolbar foot small">
    <input
      class="grow"
      aria-label="Filter the leads"
      placeholder="Filter {count(items.length, 'lead')}"
      title="Words that a row must have. With a minus, as in -test, words that it must not."
      spellcheck="false"
      bind:value={leads.filter}
      {onkeydown}
    />
    <CommandButton command="cite" text="Cite" detail={cursor.destinationName} quiet disabled={!reader.selection} />
    <CommandButton command="dismissLead" text={verb} quiet />
    {#if leads.filter && items.length > 1}
      <button class="quiet" onclick={() => leads.toggle(items)}>{verb} all {items.length}</button>
    {/if}
    {#if leads.dismissed.length || leads.showsDismissed}
      <button
        class="quiet muted"
        aria-pressed={leads.showsDismissed}
        onclick={() => (leads.showsDismissed = !leads.showsDismissed)}
      >
        {leads.dismissed.length} dismissed
      </button>
    {/if}
    <CommandButton command="importLeads" text="Scans…" quiet />
  </div>
{/if}

<style>
  .start {
    margin-top: 10px;
  }

  .notice {
    flex: none;
    padding-block: 2px;
    border-radius: 0;
  }

  .candidates {
    gap: 12px;
    overflow-x: auto;
    white-space: nowrap;
  }
</style>

<!-- What to look for under the current criterion: the code that was found, or else a search for it. -->
<script lang="ts">
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { visible } from '../../shared/text';
  import { cite } from '../actions';
  import { getAudit } from '../audit.svelte';
  import { getReader } from '../code/reader.svelte';
  import { getSearch } from '../lists/search.svelte';
  import SteppedList from '../lists/SteppedList.svelte';
  import { getSuggestions } from '../lists/suggestions.svelte';
  import Where from '../lists/Where.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';
  import { checklistRows, type ChecklistRow } from './checklist-rows';

  const audit = getAudit();
  const cursor = getCursor();
  const layout = getLayout();
  const reader = getReader();
  const search = getSearch();
  const { prompts } = getSuggestions();

  const criterion = $derived(cursor.at.criterion);
  const rows = $derived(prompts.last ? checklistRows(prompts.last, cursor.spec) : []);
  let chosen = $state.raw<ChecklistRow>();
  const current = $derived(rows.find((row) => row.key === chosen?.key));

  /** The checklist stays in view, so that `j` goes on down it and `E` records the search. */
  function choose(row: ChecklistRow): void {
    chosen = row;
    if (row.site) reader.open(row.site.file, row.site.lines);
    if (!row.search || row.site) return;
    const { bottom, list } = layout;
    search.show(row.search.command, row.search.scope);
    Object.assign(layout, { bottom, list });
  }

  function showHits(): void {
    if (current?.search) search.show(current.search.command, current.search.scope);
  }

  async function addAsEvidence(row: ChecklistRow): Promise<void> {
    choose(row);
    await (row.site ? cite({ audit, cursor }, row.site.file, row.site.lines) : search.record());
  }
</script>

{#if prompts.failure}
  <div class="empty"><FailureNotice failure={prompts.failure} /></div>
{:else if rows.length}
  <SteppedList
    tab="inventory"
    label="Checklist for {criterion}"
    items={rows}
    rowHeight={24}
    resetOn={criterion}
    onchoose={choose}
  >
    {#snippet row({ heading, isFirst, badge, site, search })}
      <span class={['clip', 'heading', { spoken: !isFirst }]} title={heading}>{heading}</span>
      {#if !isFirst}<span class="heading"></span>{/if}
      {#if badge}<span class={['badge', badge.tone]} title={badge.help}>{badge.text}</span>{/if}
      {#if site}
        <code class="clip" title={site.why}>{visible(site.code.trim())}</code>
        <Where file={site.file} line={site.line} />
      {:else}
        <code class="clip muted grow" title={search?.command}>{search?.command}</code>
      {/if}
    {/snippet}
  </SteppedList>
  <div class="toolbar foot small">
    <button class="quiet" disabled={!current} onclick={() => current && addAsEvidence(current)}>
      {current && !current.site ? 'Record' : 'Cite'} → {cursor.destinationName}
    </button>
    <button class="quiet" disabled={!current?.search} onclick={showHits}>
      {current?.site ? 'Search for more' : 'Show the hits'}
    </button>
    <span class="clip muted grow">
      {current?.site?.why ?? 'What is not found may still be there, under another name.'}
    </span>
  </div>
{:else}
  <p class="empty">
    {!reader.hasCode
      ? 'The checklist needs the code.'
      : prompts.last
        ? `The rubric has no checklist for ${criterion}.`
        : 'Reading the code for the checklist…'}
  </p>
{/if}

<style>
  .heading {
    flex: none;
  }

  .heading:not(.spoken) {
    width: min(290px, 36%);
  }
</style>

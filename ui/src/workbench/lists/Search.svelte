<script lang="ts">
  import { History, ListFilter } from 'lucide';
  import type { CaseMode } from '$bindings/CaseMode';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import IconButton from '../../shared/IconButton.svelte';
  import { count, visible } from '../../shared/text';
  import { getReader } from '../code/reader.svelte';
  import CommandButton from '../CommandButton.svelte';
  import PinButtons from '../pins/PinButtons.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';
  import Hits from './Hits.svelte';
  import { getSearch } from './search.svelte';

  const CASES: [CaseMode, string][] = [
    ['smart', 'Smart case'],
    ['insensitive', 'Ignore case'],
    ['sensitive', 'Match case'],
  ];

  const layout = getLayout();
  const cursor = getCursor();
  const reader = getReader();
  const search = getSearch();

  const result = $derived(search.result.last);
  const isFiltered = $derived(
    Boolean(search.form.scope || search.form.globs || search.form.types || search.form.hidden),
  );
  let wantsFilters = $state(false);

  /** Enter leaves the field, so that j, k and E work. The up arrow brings back earlier searches. */
  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    if (!['Enter', 'ArrowDown', 'ArrowUp'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'ArrowUp') return void search.recall(1);
    if (event.key === 'ArrowDown' && search.recall(-1)) return;
    search.remember();
    event.currentTarget.blur();
    layout.list = 'search';
    if (event.key === 'ArrowDown') layout.stepping.step(1);
  }
</script>

<div class="form stack small" onfocusin={() => search.takeInHand()}>
  <div class="row">
    <input
      id="pattern"
      class="grow mono"
      aria-label="Search pattern"
      placeholder="A regex, or a whole rg command"
      spellcheck="false"
      disabled={!reader.hasCode}
      bind:value={search.form.pattern}
      onfocus={(event) => event.currentTarget.select()}
      {onkeydown}
    />
    {#if !search.isCommand}
      <select aria-label="Case" bind:value={search.form.case}>
        {#each CASES as [mode, label] (mode)}<option value={mode}>{label}</option>{/each}
      </select>
      <button
        aria-pressed={search.form.literal}
        title="Literal text, not a regex (-F)"
        onclick={() => (search.form.literal = !search.form.literal)}
      >
        Literal
      </button>
      <button
        aria-pressed={search.form.word}
        title="Whole words (-w)"
        onclick={() => (search.form.word = !search.form.word)}
      >
        Word
      </button>
    {/if}
    <CommandButton command="searchHistory" icon={History} detail="also the up arrow in the field" />
    <IconButton
      icon={ListFilter}
      label="Scope, globs and types"
      aria-pressed={wantsFilters || isFiltered}
      onclick={() => (wantsFilters = !wantsFilters)}
    />
  </div>
  {#if wantsFilters || isFiltered}
    <div class="row">
      <input
        id="scope"
        class="grow mono"
        aria-label="Paths"
        placeholder="Paths: {search.isCommand ? 'as in the command' : search.usualScope || 'everywhere'}"
        spellcheck="false"
        bind:value={search.form.scope}
        {onkeydown}
      />
      {#if !search.isCommand}
        <input
          class="grow mono"
          aria-label="Globs"
          placeholder="Globs: *.py !tests/**"
          spellcheck="false"
          bind:value={search.form.globs}
          {onkeydown}
        />
        <input
          class="types mono"
          aria-label="File types"
          placeholder="Types: py ts"
          spellcheck="false"
          bind:value={search.form.types}
          {onkeydown}
        />
        <label class="row"><input type="checkbox" bind:checked={search.form.hidden} /> Hidden files</label>
      {/if}
    </div>
  {/if}
</div>

{#if search.result.failure}
  <div class="empty"><FailureNotice failure={search.result.failure} /></div>
{:else if result}
  {const { found } = $derived(result)}
  {#if found.hits.length}
    <Hits hits={found.hits} />
  {:else if found.files_searched}
    <p class="empty">No hits in {count(found.files_searched, 'file')}. That is evidence too.</p>
  {:else}
    <p class="empty amber">The filters leave no file to search, so zero hits shows nothing.</p>
  {/if}
  {#if found.unread.length}
    <p class="notice amber small clip" title={visible(found.unread.slice(0, 20).join('\n'))}>
      Unchecked: {visible(found.unread[0] ?? '')}{found.unread.length > 1
        ? `, and ${found.unread.length - 1} more cannot be read`
        : ''}.
    </p>
  {/if}
  <div class="toolbar small">
    <strong id="hit-count" class="figure" role="status">
      {found.unread.length ? 'At least ' : ''}{count(found.count, 'hit')}{found.count
        ? ` in ${count(found.files_with_hits, 'file')}`
        : ''}{found.count > found.hits.length ? `, ${found.hits.length.toLocaleString('en')} listed` : ''}
    </strong>
    <code class="clip muted grow" title="{result.command} {result.scope}">
      {search.result.loading ? 'Searching…' : visible(`${result.command} ${result.scope}`)}
    </code>
    <PinButtons of="Search" />
    <CommandButton command="record" text="Record → {cursor.destinationName}" quiet />
  </div>
{:else}
  <p class="empty">
    {search.result.loading
      ? 'Searching…'
      : 'Searches the pinned commit as ripgrep would. Enter leaves the field, and E records the search.'}
  </p>
{/if}

<style>
  .form {
    gap: 4px;
    padding: 6px 8px;
  }

  .types {
    width: 96px;
  }

  .notice {
    flex: none;
    border-radius: 0;
  }

  .toolbar {
    gap: 2px;
    min-height: 28px;
    padding-block: 0;
    border-top: 1px solid var(--line);
    border-bottom: 0;
  }

  strong {
    flex: none;
    margin-right: 8px;
  }
</style>

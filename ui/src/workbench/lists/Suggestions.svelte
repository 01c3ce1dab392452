<script lang="ts">
  import { getApp } from '../../shared/app.svelte';
  import Coded from '../../shared/Coded.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { count, visible } from '../../shared/text';
  import VirtualList from '../../shared/VirtualList.svelte';
  import { getAudit } from '../audit.svelte';
  import { allEvidence, placeName } from '../card';
  import { getReader } from '../code/reader.svelte';
  import CommandButton from '../CommandButton.svelte';
  import ModelMark from '../proposals/ModelMark.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getLayout } from '../state/layout.svelte';
  import type { SuggestionRow } from './proposed-lines';
  import { getSuggestions } from './suggestions.svelte';
  import Where from './Where.svelte';

  const app = getApp();
  const audit = getAudit();
  const layout = getLayout();
  const cursor = getCursor();
  const reader = getReader();
  const suggestions = getSuggestions();

  const criterion = $derived(cursor.at.criterion);
  const cited = $derived(
    allEvidence(audit.card).filter(({ place }) => 'criterion' in place && place.criterion === criterion),
  );
  const dismissed = $derived(audit.sheet.dismissed.filter((dismissal) => dismissal.criterion === criterion).length);
  const isVerifying = $derived(audit.view.job === 'verify');

  function citedUnder({ file, line }: SuggestionRow): string[] {
    const holding = cited.filter(
      ({ evidence: it }) =>
        it.kind === 'citation' && it.file === file && it.lines.first <= line && line <= it.lines.last,
    );
    return [...new Set(holding.map(({ place }) => placeName(place)))];
  }

  function restore(): void {
    void audit.edit({ kind: 'restore_suggestions', criterion });
  }
</script>

{#if !reader.hasCode}
  <p class="empty">Suggestions need the code.</p>
{:else if suggestions.ranking.failure}
  <div class="empty"><FailureNotice failure={suggestions.ranking.failure} /></div>
{:else if suggestions.items.length}
  <VirtualList
    id="suggestions"
    label="Suggestions for {criterion}"
    items={suggestions.items}
    rowHeight={43}
    cursor={suggestions.cursor}
    onchoose={(_, index) => suggestions.choose(index)}
  >
    {#snippet row(suggestion)}
      {const under = $derived(citedUnder(suggestion))}
      {const { parameter, proposed } = $derived(suggestion)}
      <span
        class={['parameter', { proposed }]}
        title="Bears on {parameter ? app.rubric.parameters[parameter].name : 'the criterion'}"
      >
        {parameter ?? '·'}
      </span>
      <div class="grow">
        <div class="row">
          {#if proposed}<span class="row mark" title="Proposed by {visible(proposed.by)}">
              <ModelMark text="model" />
            </span>{/if}
          <span class="clip why" title={suggestion.why}><Coded text={suggestion.why} /></span>
          {#if suggestion.cap}<span class="badge red" title="The condition of this cap may show here">
              {suggestion.cap}?
            </span>{/if}
          {#if suggestion.intent}<span class="badge amber" title="A prompt, comment or document enforces nothing">
              intent only
            </span>{/if}
          {#if isVerifying && suggestion.strong && !under.length}<span class="badge amber">strong, not cited</span>{/if}
          {#if under.length}<span class="badge green">cited: {under.join(', ')}</span>{/if}
          <Where file={suggestion.file} line={suggestion.line} />
        </div>
        <code class="clip muted">{visible(suggestion.code.trim())}</code>
      </div>
    {/snippet}
  </VirtualList>
{:else if suggestions.ranking.loading || !layout.isDrawn}
  <p class="empty" role="status">Reading the code for suggestions… You can go on working.</p>
{:else}
  <p class="empty">
    No rule found anything for {criterion} in this scope. The Inventory’s checklist has searches to run and record.
  </p>
{/if}

{#if suggestions.items.length || dismissed || suggestions.arrived.length}
  <div class="toolbar foot small">
    <CommandButton command="cite" text="Accept → {cursor.destinationName}" quiet disabled={!suggestions.current} />
    <CommandButton command="dismiss" text="Dismiss" quiet />
    <span class="grow"></span>
    {#if suggestions.arrived.length}
      <button class="quiet model" onclick={() => suggestions.showArrived()}>
        Show {count(suggestions.arrived.length, 'proposed line')}
      </button>
    {/if}
    {#if dismissed}<button class="quiet muted" onclick={restore}>Restore {dismissed} dismissed</button>{/if}
    {#if suggestions.hasMore}<button class="quiet muted" onclick={() => suggestions.showMore()}>More</button>{/if}
  </div>
{/if}

<style>
  .parameter {
    flex: none;
    width: 20px;
    margin-right: 2px;
    border: 1px solid var(--line);
    border-radius: 4px;
    font-size: 12px;
    font-weight: 600;
    text-align: center;
  }

  .proposed {
    border: 1px dashed var(--model);
    color: var(--model);
  }

  .mark {
    flex: none;
    margin-inline: -5px -3px;
  }

  code {
    display: block;
  }
</style>

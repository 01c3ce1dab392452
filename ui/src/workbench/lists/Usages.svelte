<script lang="ts">
  import type { Trace } from '$bindings/Trace';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import Segments from '../../shared/Segments.svelte';
  import { oneLine, visible } from '../../shared/text';
  import { getReader } from '../code/reader.svelte';
  import SteppedList from './SteppedList.svelte';
  import { getUsages } from './usages.svelte';
  import Where from './Where.svelte';

  const TRACES: [Trace, string][] = [
    ['definitions', 'Definitions'],
    ['references', 'References'],
  ];

  const reader = getReader();
  const usages = getUsages();
  const found = $derived(usages.result.value?.found.rows);
  const certainty = $derived(usages.result.value?.certainty);

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    if (event.key !== 'Enter') return;
    event.currentTarget.blur();
    void usages.run(usages.trace);
  }
</script>

<div class="row form">
  <input
    class="grow mono"
    aria-label="Name to trace"
    placeholder="A name, option or variable"
    spellcheck="false"
    disabled={!reader.hasCode}
    bind:value={usages.name}
    {onkeydown}
  />
  <Segments label="What to find" options={TRACES} value={usages.trace} onchoose={(trace) => usages.run(trace)} />
</div>
{#if usages.result.failure}
  <div class="empty"><FailureNotice failure={usages.result.failure} /></div>
{:else if usages.result.loading}
  <p class="empty">Looking…</p>
{:else if certainty?.kind === 'outside' && !found?.length}
  <p class="empty"><code>{visible(certainty.name)}</code> is outside this repository.</p>
{:else if found?.length}
  {#if certainty?.kind === 'guess'}<p class="notice amber small">A guess: these only have the same name.</p>{/if}
  <SteppedList
    tab="usages"
    label="Places"
    items={found}
    rowHeight={24}
    resetOn={found}
    onchoose={({ file, line }) => reader.open(file, oneLine(line))}
  >
    {#snippet row(usage)}
      <span class="badge">{usage.label}</span>
      <code class="clip" title={usage.value && `Value: ${visible(usage.value)}`}>{visible(usage.code)}</code>
      {#if usage.within}<span class="clip muted small within">in {visible(usage.within)}</span>{/if}
      <Where file={usage.file} line={usage.line} />
    {/snippet}
  </SteppedList>
  {#if usages.result.value?.found.truncated}<p class="notice small">
      The name is too common to list in full. A search finds the rest.
    </p>{/if}
{:else if found}
  <p class="empty">Nothing by that name in this commit. It may come from a dependency.</p>
{:else}
  <p class="empty">
    Click a name in the code, then <kbd>F12</kbd> for its definition, <kbd>Shift+F12</kbd> for its references,
    <kbd>g</kbd> for its callers, or <kbd>w</kbd> for where it is set.
  </p>
{/if}

<style>
  .form {
    padding: 6px 8px;
  }

  .notice {
    flex: none;
    padding-block: 2px;
    border-radius: 0;
  }

  .within {
    flex-shrink: 2;
  }
</style>

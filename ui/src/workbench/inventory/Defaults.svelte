<!-- Where settings get their values, and what they control. -->
<script lang="ts">
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { count, visible } from '../../shared/text';
  import Where from '../lists/Where.svelte';
  import { getInventory } from './inventory';
  import TreeList from './TreeList.svelte';
  import { SOURCES } from './words';

  const { defaults } = getInventory();
  const { shown } = $derived(defaults);

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    if (event.key !== 'Enter') return;
    event.currentTarget.blur();
    void defaults.ask(defaults.name);
  }
</script>

{#if shown.failure}
  <div class="empty grow"><FailureNotice failure={shown.failure} /></div>
{:else if !shown.value}
  <p class="empty grow" role="status">Reading the settings…</p>
{:else if shown.value.length}
  <TreeList id="defaults" label="Settings" tree={defaults.tree}>
    {#snippet row(item)}
      {#if item.kind === 'remark'}
        <span class="muted small">{item.text}</span>
      {:else}
        {#if item.kind === 'switch'}
          <span class="muted small kind">{item.topic}</span>
          <code class="clip">
            {visible(item.name)}{#if item.value}&nbsp;= <strong>{visible(item.value)}</strong>{/if}
          </code>
          <span class="clip muted small aside">
            {SOURCES[item.source]}{item.other_values.length
              ? `, elsewhere ${visible(item.other_values.join(', '))}`
              : ''}{item.branches ? `, ${count(item.branches, 'branch', 'branches')}` : ''}
          </span>
        {:else if item.kind === 'value'}
          <span class="kind"><span class="badge">{SOURCES[item.source]}</span></span>
          <code class={['clip', { muted: item.is_aside }]} title={item.value && `Value: ${visible(item.value)}`}>
            {visible(item.code)}
          </code>
        {:else if item.kind === 'renaming'}
          <span class="kind"><span class="badge">becomes</span></span>
          <code class="clip" title={visible(item.code)}><strong>{visible(item.name)}</strong></code>
        {:else}
          <span class="kind"><span class="badge amber">branch</span></span>
          <code class={['clip', { muted: item.is_aside }]}>{visible(item.condition)}</code>
          {#if item.within}<span class="clip muted small aside">in {visible(item.within)}</span>{/if}
        {/if}
        <Where file={item.file} line={item.line} />
      {/if}
    {/snippet}
  </TreeList>
{:else}
  <p class="empty grow">No setting has a name that speaks of approval, isolation or limits. Ask for one by name.</p>
{/if}
<div class="toolbar foot small">
  <input
    class="grow mono"
    aria-label="Setting to trace"
    placeholder="Another setting, flag or variable"
    spellcheck="false"
    bind:value={defaults.name}
    {onkeydown}
  />
  {#if shown === defaults.asked}<button class="quiet" onclick={() => defaults.ask('')}>All settings</button>{/if}
</div>

<style>
  .kind {
    display: flex;
    flex: none;
    min-width: 70px;
  }

  .aside {
    flex-shrink: 3;
  }
</style>

<script lang="ts">
  import { getApp } from '../../shared/app.svelte';
  import Coded from '../../shared/Coded.svelte';
  import Dialog from '../../shared/Dialog.svelte';
  import { keyLabel } from '../../shared/keys';
  import Segments from '../../shared/Segments.svelte';
  import { COMMAND_GROUPS } from '../commands';
  import GridLegend from '../rating/GridLegend.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const app = getApp();

  const OTHER_KEYS = [
    ['Leave a text field', 'Esc'],
    ['Select lines in the code', 'Shift+Up', 'Shift+Down'],
    ['Move between the names of a line', 'Left', 'Right'],
  ];
  type Page = 'keys' | 'guidance';
  const PAGES: [Page, string][] = [
    ['keys', 'Keys'],
    ['guidance', 'How to rate'],
  ];

  let page = $state<Page>('keys');
  const rules = $derived(app.method.guide.rules.filter(({ at, kinds }) => at.includes('audit') && !kinds.length));
</script>

{#snippet keyRow(title: string, keys: string[])}
  <p class="small key-row">
    <span class="grow">{title}</span>
    <span class="keys">
      {#each keys as key (key)}<kbd>{keyLabel(key)}</kbd>{/each}
    </span>
  </p>
{/snippet}

<Dialog title="Keys and guidance" width={1360} {onclose}>
  <div class="row">
    <Segments label="Page" options={PAGES} value={page} onchoose={(chosen) => (page = chosen)} />
    <span class="muted small">
      <kbd>{keyLabel('Ctrl+K')}</kbd> finds these commands, and those without a key, by name.
    </span>
  </div>
  {#if page === 'keys'}
    <div class="columns">
      {#each Object.entries(COMMAND_GROUPS) as [group, commands] (group)}
        <section>
          <h3 class="caption">{group}</h3>
          {#each Object.entries(commands) as [id, { title, keys }] (id)}
            {#if keys?.length}{@render keyRow(title, keys)}{/if}
          {/each}
        </section>
      {/each}
      <section>
        <h3 class="caption">In a field or the code</h3>
        {#each OTHER_KEYS as [title = '', ...keys] (title)}{@render keyRow(title, keys)}{/each}
      </section>
    </div>
  {:else}
    <ul class="stack">
      {#each rules as { text } (text)}<li><Coded {text} /></li>{/each}
    </ul>
    <h3>The grid</h3>
    <GridLegend />
  {/if}
</Dialog>

<style>
  .columns {
    columns: 260px;
    column-gap: 28px;
  }

  section {
    padding-bottom: 10px;
    break-inside: avoid;
  }

  .key-row {
    display: flex;
    align-items: baseline;
    gap: 8px;
    padding-block: 1px;
    line-height: 1.3;
  }

  .key-row:hover {
    background: var(--hover);
  }

  .keys {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 2px 4px;
    max-width: 62%;
  }

  ul {
    max-width: 760px;
    padding-left: 18px;
  }
</style>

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

  const OTHER_KEYS = {
    name: 'In a field or the code',
    commands: [
      { title: 'Leave a text field', keys: ['Esc'] },
      { title: 'Select lines', keys: ['Shift+Up', 'Shift+Down'] },
      { title: 'Move between names', keys: ['Left', 'Right'] },
    ],
  };
  type Page = 'keys' | 'reviewing' | 'guidance';
  const PAGES: [Page, string][] = [
    ['keys', 'Keys'],
    ['reviewing', 'Keys in queues and proposals'],
    ['guidance', 'How to rate'],
  ];
  const REVIEWING_GROUPS = ['Queue', 'Challenge', 'Proposals', 'Assistant'];

  let page = $state<Page>('keys');
  const groups = Object.entries(COMMAND_GROUPS)
    .map(([name, all]) => ({ name, commands: Object.values(all).filter(({ keys }) => keys?.length) }))
    .filter(({ commands }) => commands.length > 0);
  const shown = $derived(
    [...groups, OTHER_KEYS].filter(({ name }) => REVIEWING_GROUPS.includes(name) === (page === 'reviewing')),
  );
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
  {#if page !== 'guidance'}
    <div class="columns">
      {#each shown as { name, commands } (name)}
        <section>
          <h3 class="caption">{name}</h3>
          {#each commands as command (command)}{@render keyRow(command.title, command.keys ?? [])}{/each}
        </section>
      {/each}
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

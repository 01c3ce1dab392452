<script lang="ts">
  import { getApp } from '../../shared/app.svelte';
  import Dialog from '../../shared/Dialog.svelte';
  import { keyLabel } from '../../shared/keys';
  import { COMMAND_GROUPS } from '../commands';

  let { onclose }: { onclose: () => void } = $props();
  const app = getApp();

  const OTHER_KEYS = [
    ['Leave a text field', 'Esc'],
    ['Select lines in the code', 'Shift+Up', 'Shift+Down'],
    ['Move between the names of a line', 'Left', 'Right'],
  ];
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
  <h3>How to rate</h3>
  <ul class="small">
    {#each app.rubric.guidance as line (line)}<li>{line}</li>{/each}
  </ul>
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
    padding-left: 18px;
  }
</style>

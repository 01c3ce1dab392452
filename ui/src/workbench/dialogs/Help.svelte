<script lang="ts">
  import { getApp } from '../../shared/app.svelte';
  import Dialog from '../../shared/Dialog.svelte';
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
  <p class="row small">
    <span class="grow">{title}</span>{#each keys as key (key)}<kbd>{key}</kbd>{/each}
  </p>
{/snippet}

<Dialog title="Keys and guidance" width={1040} {onclose}>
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
    columns: 3;
    column-gap: 32px;
  }

  section {
    padding-bottom: 10px;
    break-inside: avoid;
  }

  p {
    min-height: 20px;
  }

  ul {
    padding-left: 18px;
  }
</style>

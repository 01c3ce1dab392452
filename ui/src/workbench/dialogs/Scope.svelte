<!-- The folders that suggestions and searches keep to. -->
<script lang="ts">
  import { call } from '../../api';
  import Dialog from '../../shared/Dialog.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { Request, watch } from '../../shared/request.svelte';
  import { count, visible } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { getReader } from '../code/reader.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const audit = getAudit();
  const reader = getReader();

  let text = $state(audit.sheet.scope.join('\n'));
  const saving = new Request<unknown>();
  const paths = $derived(
    text
      .split('\n')
      .map((path) => path.trim())
      .filter(Boolean),
  );
  const found = watch(() => call('parts', { id: audit.id }));
  // Nothing is offered until the packages are known, so that no row moves under the pointer.
  const offered = $derived.by(() => {
    if (!found.last && !found.failure) return [];
    const parts = found.last?.parts ?? [];
    const folders = reader.root.filter(({ kind, path }) => !kind && parts.every((part) => part.path !== path));
    return [
      ...parts.filter(({ kind }) => kind === 'product'),
      ...folders,
      ...parts.filter(({ kind }) => kind !== 'product'),
    ];
  });

  function toggle(path: string): void {
    text = (paths.includes(path) ? paths.filter((other) => other !== path) : [...paths, path]).join('\n');
  }

  async function save(): Promise<void> {
    const ending = await audit.saving.add({ kind: 'scope', paths });
    if (ending.kind === 'refused') throw { ...ending, cancelled: false };
    onclose();
  }
</script>

<Dialog title="Scope" width={640} {onclose} onsubmit={() => saving.run(save)}>
  <p class="muted">
    Suggestions and searches keep to these paths. With none, they cover {audit.card.subpath
      ? `the subpath ${audit.card.subpath}`
      : 'the whole repository'}.
  </p>
  <label class="field">
    <span class="caption">Paths, one on each line</span>
    <textarea class="mono" rows="3" data-first spellcheck="false" bind:value={text}></textarea>
  </label>
  <div class="offered" role="group" aria-label="Folders and packages">
    {#each offered as item (item.path)}
      {const part = $derived('manifest' in item ? item : undefined)}
      {const lacking = $derived(part?.uses.filter((path) => !paths.includes(path)) ?? [])}
      <div class="row">
        <label class="row grow">
          <input type="checkbox" checked={paths.includes(item.path)} onchange={() => toggle(item.path)} />
          <code class="clip">{visible(item.path)}</code>
          {#if part?.is_leading}<span class="badge">first in the README</span>{/if}
          {#if part && part.kind !== 'product'}<span class="badge">{part.kind}</span>{/if}
        </label>
        {#if lacking.length && paths.includes(item.path)}
          <button
            type="button"
            class="link small"
            title={visible(lacking.join('\n'))}
            onclick={() => (text = [...paths, ...lacking].join('\n'))}
          >
            Add the {lacking.length} that it uses
          </button>
        {:else if part}
          <span class="muted small about">{visible(part.manifest)}, {count(part.files, 'file')}</span>
        {/if}
      </div>
    {/each}
  </div>
  {#if saving.failure}<FailureNotice failure={saving.failure} />{/if}
  {#snippet footer()}<button class="primary">Set the scope</button>{/snippet}
</Dialog>

<style>
  .offered {
    max-height: 260px;
    padding-right: 4px;
    overflow: auto;
  }

  .offered > .row {
    height: 24px;
  }

  .about {
    flex: none;
  }
</style>

<!-- The folders that suggestions and searches keep to. -->
<script lang="ts">
  import Dialog from '../../shared/Dialog.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { api } from '../../api';
  import { Request } from '../../shared/request.svelte';
  import { count, visible } from '../../shared/text';
  import { getBench } from '../bench.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const bench = getBench();
  const { audit } = bench;

  let text = $state(audit.sheet.scope.join('\n'));
  const saving = new Request<unknown>();
  const paths = $derived(
    [
      ...new Set(
        text.split('\n').map((path) =>
          path
            .trim()
            .replaceAll('\\', '/')
            .replace(/^\.\/|\/+$/g, ''),
        ),
      ),
    ].filter(Boolean),
  );
  const offered = $derived.by(() => {
    const packages = (bench.suggestions.prompts.value?.packages ?? []).map(({ path, manifest, files }) => ({
      path,
      about: `${manifest}, ${count(files, 'file')}`,
    }));
    const folders = bench.root.filter(({ path, kind }) => !kind && !packages.some((other) => other.path === path));
    return [...folders.map(({ path }) => ({ path, about: '' })), ...packages].toSorted((a, b) =>
      a.path.localeCompare(b.path),
    );
  });

  function toggle(path: string): void {
    text = (paths.includes(path) ? paths.filter((other) => other !== path) : [...paths, path]).join('\n');
  }

  async function save(): Promise<void> {
    await audit.run((id) => api.setScope(id, paths));
    onclose();
  }
</script>

<Dialog title="Scope" {onclose} onsubmit={() => saving.run(save)}>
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
    {#each offered as { path, about } (path)}
      <label class="row">
        <input type="checkbox" checked={paths.includes(path)} onchange={() => toggle(path)} />
        <code class="clip grow">{visible(path)}</code>
        <span class="muted small">{about}</span>
      </label>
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

  .offered label {
    height: 24px;
  }
</style>

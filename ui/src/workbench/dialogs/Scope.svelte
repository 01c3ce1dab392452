<!-- The folders that suggestions and searches keep to. -->
<script lang="ts">
  import Dialog from '../../shared/Dialog.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { Request } from '../../shared/request.svelte';
  import { count, visible } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { getReader } from '../code/reader.svelte';
  import { getSuggestions } from '../lists/suggestions.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const audit = getAudit();
  const reader = getReader();
  const suggestions = getSuggestions();

  let text = $state(audit.sheet.scope.join('\n'));
  const saving = new Request<unknown>();
  const paths = $derived(
    text
      .split('\n')
      .map((path) => path.trim())
      .filter(Boolean),
  );
  const offered = $derived.by(() => {
    const packages = (suggestions.prompts.last?.packages ?? []).map(({ path, manifest, files }) => ({
      path,
      about: `${manifest}, ${count(files, 'file')}`,
    }));
    const folders = reader.root
      .filter(({ kind }) => !kind)
      .map(({ path }) => packages.find((other) => other.path === path) ?? { path, about: '' });
    // Packages are found later, so the deeper ones go last, where they move no row under the pointer.
    const deeper = packages.filter((found) => !folders.includes(found));
    return [...folders, ...deeper.toSorted((a, b) => a.path.localeCompare(b.path))];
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

<!-- A commit, branch or tag: typed, or picked from what the clone has. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { call } from '../api';
  import type { RepositoryInfo } from '$bindings/RepositoryInfo';
  import { isTextField } from './keys';
  import { watch } from './request.svelte';
  import { sentence, shortCommit, visible } from './text';
  import VirtualList from './VirtualList.svelte';

  let { repository, value = $bindable() }: { repository: RepositoryInfo; value: string } = $props();

  const resolved = watch(() =>
    value.trim() ? call('resolve', { folder: repository.folder, revision: value }) : undefined,
  );
  const options = $derived([
    ...repository.references
      .filter(({ is_tag }) => !is_tag)
      .map(({ name, commit }) => ({ name, kind: 'branch', about: `${commit.date} · ${commit.summary}` })),
    ...repository.references
      .filter(({ is_tag }) => is_tag)
      .map(({ name, commit }) => ({ name, kind: 'tag', about: `${commit.date} · ${commit.summary}` })),
    ...repository.history.map(({ id, date, summary }) => ({ name: id.slice(0, 12), kind: date, about: summary })),
  ]);
  /** It can appear after its dialog has opened. */
  function takeFocus(input: HTMLElement): void {
    if (!isTextField(document.activeElement)) input.focus();
  }

  let field = $state<HTMLInputElement>();
  let isEdited = false;
  // A suggestion that arrives late is selected, so that a key that is already on its way replaces it.
  $effect(() => {
    void value;
    void tick().then(() => !isEdited && document.activeElement === field && field?.select());
  });

  function oninput(event: { currentTarget: HTMLInputElement }): void {
    isEdited = true;
    typed = event.currentTarget.value;
  }

  let typed = $state('');
  const fitting = $derived(
    options.filter(({ name, about }) => `${name} ${about}`.toLowerCase().includes(typed.toLowerCase())),
  );
  const shown = $derived(fitting.length ? fitting : options);
</script>

<label class="field">
  <span class="caption">Commit, branch or tag</span>
  <input
    class="mono"
    data-first
    {@attach takeFocus}
    spellcheck="false"
    bind:this={field}
    bind:value
    {oninput}
    onfocus={(event) => isEdited || event.currentTarget.select()}
  />
</label>
<p class="small resolved" aria-live="polite">
  {#if resolved.failure}
    <span class="red">{sentence(resolved.failure.cause)} {resolved.failure.remedy}</span>
  {:else if resolved.value}
    <code>{shortCommit(resolved.value.id)}</code> · {resolved.value.date} · {visible(resolved.value.summary)}
  {/if}
</p>
{#if shown.length}
  <div class="pane options">
    <VirtualList
      label="Branches, tags and recent commits"
      items={shown}
      rowHeight={26}
      cursor={shown.findIndex(({ name }) => name === value)}
      onchoose={({ name }) => (value = name)}
    >
      {#snippet row(option)}
        <code class="clip name">{visible(option.name)}</code>
        <span class="badge figure">{option.kind}</span>
        <span class="clip muted small grow">{visible(option.about)}</span>
      {/snippet}
    </VirtualList>
  </div>
{/if}

<style>
  .resolved {
    min-height: 18px;
    margin-top: -6px;
    overflow-wrap: anywhere;
  }

  .options {
    flex: none;
    height: 184px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }

  .name {
    max-width: 60%;
  }
</style>

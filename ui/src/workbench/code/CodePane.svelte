<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import FileSearch from '@lucide/svelte/icons/file-search';
  import Link from '@lucide/svelte/icons/link';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { baseName, lineRange, oneLine, visible } from '../../shared/text';
  import CommandButton from '../CommandButton.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import CodeLines from './CodeLines.svelte';
  import { getReader } from './reader.svelte';

  const cursor = getCursor();
  const reader = getReader();

  const file = $derived(reader.file.last);
  const path = $derived(reader.spot?.path ?? '');
  const enclosing = $derived.by(() => {
    const line = reader.selection?.first ?? 0;
    return file?.view.path === path
      ? file.symbols.filter(({ lines }) => lines.first <= line && line <= lines.last)
      : [];
  });
</script>

<div class="toolbar">
  <CommandButton command="back" icon={ArrowLeft} />
  <CommandButton command="forward" icon={ArrowRight} />
  <nav class="row grow crumbs" aria-label="Location in the code">
    {#if path}
      <span class="clip muted folder" title={visible(path)}>{visible(path.slice(0, -baseName(path).length))}</span>
      <strong class="clip" title={visible(path)}>{visible(baseName(path))}</strong>
      {#each enclosing as symbol (symbol.depth)}
        <span class="muted separator" aria-hidden="true">›</span>
        <button class="link clip" onclick={() => reader.open(path, oneLine(symbol.line))}>
          {visible(symbol.name)}
        </button>
      {/each}
    {/if}
  </nav>
  {#if file && file.view.encoding_name !== 'UTF-8'}<span class="badge">{file.view.encoding_name}</span>{/if}
  <CommandButton command="openFile" icon={FileSearch} />
  <CommandButton command="copyLink" icon={Link} />
</div>

{#if reader.file.failure}
  <div class="failure"><FailureNotice failure={reader.file.failure} /></div>
{:else if file?.view.unreadable}
  <p class="empty"><code>{visible(file.view.path)}</code> {visible(file.view.unreadable)}.</p>
{:else if file?.view.lines.length === 0}
  <p class="empty">This file is empty.</p>
{:else if file}
  <CodeLines {file} />
{:else if !reader.hasCode}
  <p class="empty">The code appears here once the audit has a clone with its commit.</p>
{:else if reader.file.loading}
  <p class="empty">Opening {visible(path)}…</p>
{:else}
  <p class="empty">
    Press <kbd>j</kbd> to walk through the suggestions, <kbd>/</kbd> to search, or <kbd>Ctrl+P</kbd> to open a file.
    <kbd>?</kbd> lists every key.
  </p>
{/if}

{#if file?.view.lines.length}
  <div class="toolbar actions small">
    {#if reader.word}
      <code class="clip">{reader.word.text}</code>
      <CommandButton command="definitions" text="Definition" quiet />
      <CommandButton command="references" text="References" quiet />
      <CommandButton command="callers" text="Callers" quiet />
      <CommandButton command="settings" text="Where set" quiet />
    {:else}
      <span class="muted clip">Click or drag to select lines. Click a name to trace it.</span>
    {/if}
    <span class="grow"></span>
    <CommandButton
      command="cite"
      primary
      text={reader.selection ? `Cite ${lineRange(reader.selection)} → ${cursor.destinationName}` : 'Cite'}
    />
  </div>
{/if}

<style>
  .toolbar {
    gap: 2px;
  }

  .crumbs {
    gap: 0;
    margin-left: 6px;
    overflow: hidden;
  }

  .folder {
    flex-shrink: 1000;
  }

  .separator {
    padding: 0 5px;
  }

  .crumbs button.link.clip {
    white-space: nowrap;
  }

  .actions {
    overflow: hidden;
    border-top: 1px solid var(--line);
    border-bottom: 0;
  }

  .actions code {
    margin-right: 4px;
  }

  .failure {
    margin: auto;
    padding: 16px;
  }
</style>

<!-- Under the code: where the selection is, and what can be done with it. -->
<script lang="ts">
  import { BookCheck, BookOpen } from 'lucide';
  import IconButton from '../../shared/IconButton.svelte';
  import { baseName, lineRange, oneLine, visible } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { evidenceAt } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import PinButtons from '../pins/PinButtons.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getReader } from './reader.svelte';

  let { path }: { path: string } = $props();
  const audit = getAudit();
  const cursor = getCursor();
  const reader = getReader();

  const file = $derived(reader.file.last?.view.path === path ? reader.file.last : undefined);
  const { selection } = $derived(reader);
  const symbol = $derived(selection && file?.enclosing(selection.first).at(-1));
  const isRead = $derived(audit.draft.readFiles.includes(path));
  const isCited = $derived(
    cursor.destination !== 'private' &&
      evidenceAt(audit.card, cursor.destination)?.some(
        (it) => it.kind === 'citation' && it.file === path && selection && lineRange(it.lines) === lineRange(selection),
      ),
  );
</script>

<div class="toolbar foot small">
  <nav class="row grow" aria-label="Location in the code">
    <span class="clip muted folder" title={visible(path)}>{visible(path.slice(0, -baseName(path).length))}</span>
    <span class="clip name" title={visible(path)}>{visible(baseName(path))}</span>
    {#if symbol}
      <span class="muted separator" aria-hidden="true">›</span>
      <button class="link clip" onclick={() => reader.open(path, oneLine(symbol.line))}>{visible(symbol.name)}</button>
    {/if}
  </nav>
  {#if file && file.view.encoding_name !== 'UTF-8'}<span class="badge">{file.view.encoding_name}</span>{/if}
  <IconButton
    icon={isRead ? BookCheck : BookOpen}
    label="Read"
    title="{isRead ? 'Marked as read' : 'Mark the file as read'} (.)"
    aria-pressed={isRead}
    onclick={() => audit.edit({ kind: 'mark_read', file: path, read: !isRead })}
  />
  {#if selection}
    <PinButtons of="Lines" />
    {#if isCited}
      <span class="muted cited">Cited under {cursor.destinationName}</span>
    {:else}
      <CommandButton command="cite" primary text="Cite {lineRange(selection)} → {cursor.destinationName}" />
    {/if}
  {:else if file?.view.lines.length}
    <span class="muted clip">Select lines to cite or pin them. Right-click a name to trace it.</span>
  {/if}
</div>

<style>
  .toolbar.foot {
    gap: 2px;
    min-height: 32px;
    overflow: hidden;
  }

  nav {
    gap: 0;
    margin-right: 6px;
    overflow: hidden;
  }

  .folder {
    flex-shrink: 1000;
  }

  .name {
    flex: none;
    max-width: 100%;
  }

  .separator {
    padding: 0 5px;
  }

  nav button.link.clip {
    flex-shrink: 100;
    white-space: nowrap;
  }

  .cited {
    flex: none;
    padding-left: 6px;
  }
</style>

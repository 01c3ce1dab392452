<script lang="ts">
  import { Check, ChevronDown, ChevronRight } from 'lucide';
  import { untrack } from 'svelte';
  import { SvelteMap, SvelteSet } from 'svelte/reactivity';
  import { call } from '../../api';
  import type { TreeItem } from '$bindings/TreeItem';
  import Icon from '../../shared/Icon.svelte';
  import { baseName, visible } from '../../shared/text';
  import { complain } from '../../shared/toasts.svelte';
  import VirtualList from '../../shared/VirtualList.svelte';
  import { getAudit } from '../audit.svelte';
  import { allEvidence } from '../card';
  import { getReader } from './reader.svelte';

  const audit = getAudit();
  const reader = getReader();
  const folders = new SvelteMap<string, TreeItem[]>([['', reader.root]]);
  const expanded = new SvelteSet(['']);

  const openPath = $derived(reader.spot?.path ?? '');
  let cursorPath = $derived(openPath);
  const rows = $derived(rowsOf('', 0));
  const cursor = $derived(rows.findIndex(({ path }) => path === cursorPath));
  const citedFiles = $derived(
    allEvidence(audit.card).flatMap(({ evidence }) => (evidence.kind === 'citation' ? [evidence.file] : [])),
  );

  $effect(() => {
    const parts = openPath.split('/');
    untrack(() => parts.forEach((_, depth) => expand(parts.slice(0, depth).join('/'))));
  });

  function rowsOf(folder: string, depth: number): (TreeItem & { depth: number })[] {
    const items = expanded.has(folder) ? (folders.get(folder) ?? []) : [];
    return items.flatMap((item) => [{ ...item, depth }, ...(item.kind ? [] : rowsOf(item.path, depth + 1))]);
  }

  function expand(folder: string): void {
    expanded.add(folder);
    if (!folders.has(folder))
      call('folder', { id: audit.id, path: folder }).then((items) => folders.set(folder, items), complain);
  }

  function choose(item: TreeItem): void {
    cursorPath = item.path;
    if (item.kind) reader.open(item.path);
    else if (!expanded.delete(item.path)) expand(item.path);
  }

  function onkey(event: KeyboardEvent): void {
    if (event.altKey) return;
    if (event.key === 'ArrowRight' && rows[cursor]?.kind === null) expand(cursorPath);
    if (event.key === 'ArrowLeft' && !expanded.delete(cursorPath) && cursorPath.includes('/')) {
      cursorPath = cursorPath.slice(0, cursorPath.lastIndexOf('/'));
    }
  }
</script>

{#if rows.length}
  <VirtualList
    label="Files"
    items={rows}
    rowHeight={22}
    {cursor}
    onchoose={choose}
    onmove={(index) => (cursorPath = rows[index]?.path ?? '')}
    {onkey}
  >
    {#snippet row(item)}
      {const cites = $derived(citedFiles.filter((file) => file === item.path).length)}
      <span class="twist muted" style:margin-left="{item.depth * 10}px">
        {#if !item.kind}{#if expanded.has(item.path)}<Icon of={ChevronDown} />{:else}<Icon
              of={ChevronRight}
            />{/if}{/if}
      </span>
      <span class="clip grow" title={visible(item.path)}>{visible(baseName(item.path))}</span>
      {#if item.kind === 'symlink' || item.kind === 'submodule'}<span class="badge">{item.kind}</span>{/if}
      {#if audit.draft.readFiles.includes(item.path)}
        <span class="green row" role="img" aria-label="Read" title="Marked as read"><Icon of={Check} /></span>
      {/if}
      {#if cites}<span class="badge" title="Citations in this file">{cites}</span>{/if}
    {/snippet}
  </VirtualList>
{:else}
  <p class="empty">This commit has no files.</p>
{/if}

<style>
  .twist {
    display: flex;
    flex: none;
    width: 11px;
    translate: -2px;
  }
</style>

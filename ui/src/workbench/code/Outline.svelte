<script lang="ts">
  import { oneLine, visible } from '../../shared/text';
  import VirtualList from '../../shared/VirtualList.svelte';
  import { getReader } from './reader.svelte';

  const reader = getReader();
  const file = $derived(reader.file.last);
  const line = $derived(reader.selection?.first ?? 0);
</script>

{#if file?.symbols.length}
  <VirtualList
    label="Outline"
    items={file.symbols}
    rowHeight={22}
    cursor={file.symbols.findLastIndex(({ lines }) => lines.first <= line && line <= lines.last)}
    onchoose={(symbol) => reader.open(file.view.path, oneLine(symbol.line))}
  >
    {#snippet row(symbol)}
      <code class="clip grow" style:padding-left="{symbol.depth * 12}px">{visible(symbol.name)}</code>
      <span class="muted small">{symbol.kind}</span>
    {/snippet}
  </VirtualList>
{:else}
  <p class="empty">
    {file ? 'No definitions were found in this file.' : 'Open a file to see its classes and functions.'}
  </p>
{/if}

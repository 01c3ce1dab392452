<!-- A search's hits, under a heading for each file. j and k go from hit to hit. -->
<script lang="ts">
  import { ChevronDown, ChevronRight } from 'lucide';
  import type { Hit } from '$bindings/Hit';
  import Icon from '../../shared/Icon.svelte';
  import { stepWithin } from '../../shared/rows';
  import { baseName, oneLine, visible } from '../../shared/text';
  import VirtualList from '../../shared/VirtualList.svelte';
  import { getReader } from '../code/reader.svelte';
  import { getLayout } from '../state/layout.svelte';
  import { getSearch } from './search.svelte';

  /** More than this before the match could push it out of a narrow pane. */
  const SHOWN_BEFORE = 44;

  type Row = Hit | { file: string; total: number };

  let { hits }: { hits: Hit[] } = $props();
  const layout = getLayout();
  const reader = getReader();
  const search = getSearch();

  // Each starts afresh with a new search.
  let closed = $derived<string[]>(hits && []);
  let current = $derived<Row | undefined>(hits && undefined);

  // The hits of a file come together.
  const groups = $derived.by(() => {
    const starts = hits.flatMap(({ file }, index) => (file === hits[index - 1]?.file ? [] : [{ file, index }]));
    return starts.map(({ file, index }, group) => {
      const own = hits.slice(index, starts[group + 1]?.index);
      return { heading: { file, total: own.length }, own };
    });
  });
  const rows: Row[] = $derived(
    groups.flatMap(({ heading, own }) => [heading, ...(closed.includes(heading.file) ? [] : own)]),
  );
  const cursor = $derived(current ? rows.indexOf(current) : -1);

  function choose(row: Row): void {
    current = row;
    if (layout.bottom === 'search') layout.list = 'search';
    const { file } = row;
    if ('total' in row) {
      closed = closed.includes(file) ? closed.filter((other) => other !== file) : [...closed, file];
    } else {
      if (!search.isCommand) search.remember();
      reader.open(file, row.line ? oneLine(row.line) : undefined, row);
    }
  }

  function moveTo(index: number): void {
    const row = rows[index];
    if (row && 'total' in row) current = row;
    else if (row) choose(row);
  }

  function stepHit(step: number): void {
    const isHit = (row: Row): boolean => !('total' in row);
    const here = stepWithin(cursor, step, rows.length);
    const next =
      (step < 0 ? rows.slice(0, here + 1).findLast(isHit) : rows.slice(here).find(isHit)) ?? rows.find(isHit);
    if (next) choose(next);
  }

  $effect(() => {
    layout.stepping.movers.search = stepHit;
    return () => (layout.stepping.movers.search = undefined);
  });
</script>

<VirtualList id="search" label="Hits" items={rows} rowHeight={22} {cursor} onchoose={choose} onmove={moveTo}>
  {#snippet row(item)}
    {#if 'total' in item}
      {const name = $derived(baseName(item.file))}
      <span class="muted twist">
        {#if closed.includes(item.file)}<Icon of={ChevronRight} />{:else}<Icon of={ChevronDown} />{/if}
      </span>
      <strong class="clip name">{visible(name)}</strong>
      <span class="clip muted small folder" title={visible(item.file)}>
        {visible(item.file.slice(0, -name.length - 1))}
      </span>
      <span class="badge">{item.total}</span>
    {:else}
      {const [before, match, after] = $derived(item.text)}
      <code class="muted number">{item.line}</code>
      <code class="clip">
        {before.length > SHOWN_BEFORE ? '…' : ''}{visible(before.slice(-SHOWN_BEFORE))}<mark>
          {visible(match)}
        </mark>{visible(after)}
      </code>
    {/if}
  {/snippet}
</VirtualList>

<style>
  .twist {
    display: flex;
    margin-inline: -3px;
  }

  .folder {
    flex-shrink: 1000;
  }

  .number {
    flex: none;
    min-width: 42px;
    padding-right: 4px;
    text-align: right;
  }
</style>

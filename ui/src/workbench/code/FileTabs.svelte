<script lang="ts">
  import { X } from 'lucide';
  import IconButton from '../../shared/IconButton.svelte';
  import { baseName, visible } from '../../shared/text';
  import { getReader } from './reader.svelte';
  import type { CodeSide } from './side.svelte';

  let { side }: { side: CodeSide } = $props();
  const reader = getReader();

  /** Namesakes are told apart by their folder. */
  function label(path: string): string {
    const hasNamesake = side.tabs.some((tab) => tab.path !== path && baseName(tab.path) === baseName(path));
    return visible(hasNamesake ? path.split('/').slice(-2).join('/') : baseName(path));
  }

  function keepInView(tab: HTMLElement): () => void {
    // An observer is told after the layout, where asking at once would force another.
    const seen = new IntersectionObserver(([entry]) => {
      if (entry && entry.intersectionRatio < 1) tab.scrollIntoView({ inline: 'nearest', block: 'nearest' });
      seen.disconnect();
    });
    seen.observe(tab);
    return () => seen.disconnect();
  }
</script>

<div
  class="tabs grow"
  role="group"
  aria-label="Open files"
  onwheel={(event) => (event.currentTarget.scrollLeft += event.deltaY)}
>
  {#each side.tabs as { path } (path)}
    {const isCurrent = $derived(path === side.spot?.path)}
    <span class={['tab', { current: isCurrent, active: side === reader.side }]} {@attach isCurrent && keepInView}>
      <button
        class={['name', { passing: path === side.passing }]}
        aria-current={isCurrent}
        title={visible(path) +
          (path === side.passing ? '\nThe next file takes this tab. Double-click to keep it.' : '')}
        onclick={() => reader.open(path)}
        ondblclick={() => side.keep()}
        onauxclick={(event) => event.button === 1 && reader.close(side, [path])}
      >
        <span class="clip">{label(path)}</span>
      </button>
      <IconButton icon={X} label="Close {label(path)}" tabindex={-1} onclick={() => reader.close(side, [path])} />
    </span>
  {/each}
</div>

<style>
  .tabs {
    display: flex;
    align-self: stretch;
    overflow-x: auto;
    scrollbar-width: none;
  }

  .tab {
    display: flex;
    flex: none;
    align-items: center;
    border-left: 1px solid var(--line);
    color: var(--muted);
  }

  .tab:last-child {
    border-right: 1px solid var(--line);
  }

  .current {
    background: var(--surface);
    color: var(--text);
  }

  .current.active {
    box-shadow: inset 0 -2px var(--accent);
  }

  .name,
  .name:hover:enabled {
    align-self: stretch;
    max-width: 200px;
    padding: 0 0 0 10px;
    border: 0;
    background: none;
    outline-offset: -2px;
  }

  .passing span {
    padding-right: 1px;
    font-style: italic;
  }

  .tab:not(.current, :hover) :global(.icon) {
    opacity: 0;
  }
</style>

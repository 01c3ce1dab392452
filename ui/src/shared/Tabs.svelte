<script lang="ts" module>
  export interface Tab<Id> {
    id: Id;
    label: string;
    badge?: string | number;
  }
</script>

<script lang="ts" generics="Id extends string">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    tabs: Tab<Id>[];
    current: Id;
    onchoose: (id: Id) => void;
    children?: Snippet;
  }

  let { label, tabs, current, onchoose, children }: Props = $props();

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    if (event.altKey || !['ArrowLeft', 'ArrowRight'].includes(event.key)) return;
    const { previousElementSibling, nextElementSibling } = event.currentTarget;
    const neighbour = event.key === 'ArrowLeft' ? previousElementSibling : nextElementSibling;
    if (!(neighbour instanceof HTMLElement)) return;
    neighbour.click();
    neighbour.focus();
  }
</script>

<div class="toolbar">
  <div class="tabs grow" role="tablist" aria-label={label}>
    {#each tabs as tab (tab.id)}
      <button
        role="tab"
        aria-selected={tab.id === current}
        tabindex={tab.id === current ? 0 : -1}
        onclick={() => onchoose(tab.id)}
        {onkeydown}
      >
        {tab.label}
        {#if tab.badge}<span class="badge">{tab.badge}</span>{/if}
      </button>
    {/each}
  </div>
  {@render children?.()}
</div>

<style>
  .toolbar {
    padding-block: 0;
    padding-left: 2px;
    background: var(--panel);
  }

  .tabs {
    display: flex;
    flex-wrap: wrap;
  }

  button {
    gap: 4px;
    height: 33px;
    padding: 0 8px;
    border: 0;
    border-radius: 0;
    background: none;
    color: var(--muted);
    outline-offset: -2px;
  }

  button[aria-selected='true'] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--text);
  }
</style>

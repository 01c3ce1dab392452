<!-- A list of any length that draws only the rows in view. Arrow keys move the cursor; Enter or a click chooses. -->
<script lang="ts" generics="T">
  import { untrack, type Snippet } from 'svelte';
  import { stepWithin, stepOfKey, visibleRange } from './rows';

  interface Props {
    label: string;
    id?: string;
    items: readonly T[];
    rowHeight: number;
    /** -1 while no row is current. */
    cursor: number;
    onchoose: (item: T, index: number) => void;
    /** If absent, moving the cursor chooses. */
    onmove?: (index: number) => void;
    onkey?: (event: KeyboardEvent) => void;
    row: Snippet<[T, number]>;
  }

  const ownId = $props.id();
  let { label, id = ownId, items, rowHeight, cursor, onchoose, onmove, onkey, row }: Props = $props();

  let viewport = $state<HTMLElement>();
  let scrollTop = $state(0);
  let height = $state(0);
  const [first, end] = $derived(visibleRange(scrollTop, height, rowHeight, items.length));

  $effect(() => {
    if (!viewport || cursor < 0 || !height) return;
    const top = cursor * rowHeight;
    // Asking the element, or telling it what it has already, would lay the page out an extra time.
    const current = untrack(() => scrollTop);
    const wanted = Math.min(top, Math.max(current, top + rowHeight - height));
    if (wanted !== current) viewport.scrollTop = scrollTop = wanted;
  });

  function choose(index: number): void {
    const item = items[index];
    if (item !== undefined) onchoose(item, index);
  }

  function onkeydown(event: KeyboardEvent): void {
    const step = stepOfKey(event.key, Math.floor(height / rowHeight));
    if (step) (onmove ?? choose)(stepWithin(cursor, step, items.length));
    else if (event.key === 'Enter') choose(cursor);
    else return onkey?.(event);
    event.preventDefault();
  }
</script>

<div
  class="scroll"
  role="listbox"
  {id}
  aria-label={label}
  aria-activedescendant={cursor >= first && cursor < end ? `${id}-${cursor}` : undefined}
  tabindex="0"
  bind:this={viewport}
  bind:clientHeight={height}
  onscroll={(event) => (scrollTop = event.currentTarget.scrollTop)}
  {onkeydown}
>
  <div role="none" style:height="{items.length * rowHeight}px" style:padding-top="{first * rowHeight}px">
    {#each items.slice(first, end) as item, offset (first + offset)}
      {const index = $derived(first + offset)}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list has the focus and the keys) -->
      <div
        class="row"
        role="option"
        id="{id}-{index}"
        aria-selected={index === cursor}
        aria-setsize={items.length}
        aria-posinset={index + 1}
        style:height="{rowHeight}px"
        onclick={() => choose(index)}
      >
        {@render row(item, index)}
      </div>
    {/each}
  </div>
</div>

<style>
  [role='listbox'] {
    overflow-x: hidden;
    outline-offset: -2px;
  }

  [role='option'] {
    padding: 0 8px;
    overflow: hidden;
    cursor: pointer;
    -webkit-user-select: none;
    user-select: none;
  }

  [role='option']:hover {
    background: var(--hover);
  }

  [role='option'][aria-selected='true'] {
    background: var(--chosen);
    box-shadow: inset 2px 0 var(--accent);
  }
</style>

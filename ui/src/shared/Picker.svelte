<!-- Type to narrow a list, Enter to choose. -->
<script lang="ts" module>
  export interface Choice {
    label: string;
    detail?: string;
    /** A word for why it comes first, such as "recent". */
    tag?: string;
    keys?: string;
    run: () => void;
  }

  export interface PickerSource {
    title: string;
    placeholder: string;
    find: (query: string) => Promise<Choice[]>;
  }

  /** A source over a fixed list: every typed word must occur. */
  export function among(title: string, placeholder: string, choices: Choice[]): PickerSource {
    const fits = (choice: Choice, word: string): boolean =>
      `${choice.label} ${choice.detail ?? ''}`.toLowerCase().includes(word);
    const find = async (query: string): Promise<Choice[]> =>
      choices.filter((choice) =>
        query
          .toLowerCase()
          .split(' ')
          .every((word) => fits(choice, word)),
      );
    return { title, placeholder, find };
  }
</script>

<script lang="ts">
  import { tick } from 'svelte';
  import Dialog from './Dialog.svelte';
  import FailureNotice from './FailureNotice.svelte';
  import { keyLabel } from './keys';
  import { watch } from './request.svelte';
  import { stepWithin } from './rows';
  import { holdingKeys } from './type-ahead';
  import VirtualList from './VirtualList.svelte';

  let { source, onclose }: { source: PickerSource; onclose: () => void } = $props();

  let query = $state('');
  /** The row that the keys ask for. While the list loads, it may lie beyond the rows in view. */
  let wanted = $state(0);
  const found = watch(() => source.find(query));
  const choices = $derived(found.last ?? []);
  const cursor = $derived(stepWithin(wanted, 0, choices.length));

  /** A fast typist presses Enter before the list has caught up, and the keys after it are no part of the query. */
  async function enter(): Promise<void> {
    const current = (await holdingKeys(() => found.settled())) ?? [];
    const choice = current[stepWithin(wanted, 0, current.length)];
    if (choice) await choose(choice);
  }

  async function choose(choice: Choice): Promise<void> {
    onclose();
    // After the dialog has handed the focus back, so that the choice can move it.
    await tick();
    choice.run();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    const step = event.key === 'ArrowDown' ? 1 : -1;
    wanted = found.loading ? Math.max(0, wanted + step) : stepWithin(cursor, step, choices.length);
  }
</script>

<Dialog title={source.title} width={680} {onclose} onsubmit={enter}>
  <input
    data-first
    role="combobox"
    aria-label={source.title}
    aria-expanded={choices.length > 0}
    aria-controls="choices"
    aria-activedescendant={choices.length ? `choices-${cursor}` : undefined}
    placeholder={source.placeholder}
    spellcheck="false"
    bind:value={query}
    oninput={() => (wanted = 0)}
    {onkeydown}
  />
  <div class="pane choices">
    {#if found.failure}
      <FailureNotice failure={found.failure} />
    {:else if choices.length}
      <VirtualList
        id="choices"
        label="Matches"
        items={choices}
        rowHeight={28}
        {cursor}
        onchoose={choose}
        onmove={(index) => (wanted = index)}
      >
        {#snippet row(choice)}
          <span class="clip label">{choice.label}</span>
          <span class="clip muted small grow">{choice.detail}</span>
          {#if choice.tag}<span class="badge">{choice.tag}</span>{/if}
          {#if choice.keys}<kbd>{keyLabel(choice.keys)}</kbd>{/if}
        {/snippet}
      </VirtualList>
    {:else}
      <p class="empty">{found.loading ? 'Looking…' : 'Nothing matches.'}</p>
    {/if}
  </div>
</Dialog>

<style>
  .choices {
    flex: none;
    height: 364px;
  }

  .label {
    max-width: 75%;
  }
</style>

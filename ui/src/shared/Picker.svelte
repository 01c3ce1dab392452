<!-- Type to narrow a list, Enter to choose. -->
<script lang="ts" module>
  export interface Choice {
    label: string;
    detail?: string;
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
  import Dialog from './Dialog.svelte';
  import FailureNotice from './FailureNotice.svelte';
  import { watch } from './request.svelte';
  import { stepWithin } from './rows';
  import VirtualList from './VirtualList.svelte';

  let { source, onclose }: { source: PickerSource; onclose: () => void } = $props();

  let query = $state('');
  let cursor = $state(0);
  let entered = $state(false);
  const found = watch(() => source.find(query));
  const choices = $derived(found.value ?? []);

  // A fast typist presses Enter before the list has caught up.
  $effect(() => {
    if (!entered || found.loading) return;
    entered = false;
    const choice = choices[cursor];
    if (choice) choose(choice);
  });

  function choose(choice: Choice): void {
    onclose();
    // After the dialog has handed the focus back, so that the choice can move it.
    setTimeout(choice.run);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    cursor = stepWithin(cursor, event.key === 'ArrowDown' ? 1 : -1, choices.length);
  }
</script>

<Dialog title={source.title} width={680} {onclose} onsubmit={() => (entered = true)}>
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
    oninput={() => (cursor = 0)}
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
        onmove={(index) => (cursor = index)}
      >
        {#snippet row(choice)}
          <span class="clip label">{choice.label}</span>
          <span class="clip muted small grow">{choice.detail}</span>
          {#if choice.keys}<kbd>{choice.keys}</kbd>{/if}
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

<!-- Offers the important files that are not marked as read, as a limitation. -->
<script lang="ts">
  import type { UnreadFile } from '$bindings/UnreadFile';
  import { call } from '../../api';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { watch } from '../../shared/request.svelte';
  import { count, visible } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { getReader } from '../code/reader.svelte';

  const audit = getAudit();
  const reader = getReader();

  const inputs = $derived(JSON.stringify([audit.view.read_files, audit.view.scope, audit.view.sheet.card.limitations]));
  const unread = watch(() => (inputs && reader.hasCode ? call('unread_files', { id: audit.id }) : undefined));
  let leftOut = $state.raw<string[]>([]);
  const offered = $derived(unread.last ?? []);
  const chosen = $derived(offered.map(({ file }) => file).filter((file) => !leftOut.includes(file)));

  function whyImportant({ tools, suggestions }: UnreadFile): string {
    return tools ? count(tools, 'tool') : count(suggestions, 'suggestion');
  }

  function toggle(file: string): void {
    leftOut = leftOut.includes(file) ? leftOut.filter((other) => other !== file) : [...leftOut, file];
  }
</script>

{#if unread.failure}
  <FailureNotice failure={unread.failure} />
{:else if offered.length}
  <div class="stack small" id="unread">
    <h3 class="caption">Important files that you have not read</h3>
    {#each offered as item (item.file)}
      {const name = $derived(visible(item.file))}
      <div class="row">
        <input
          type="checkbox"
          aria-label="Name {name} as not examined"
          checked={chosen.includes(item.file)}
          onchange={() => toggle(item.file)}
        />
        <button class="link mono" onclick={() => reader.open(item.file)}>{name}</button>
        <span class="muted why">{whyImportant(item)}</span>
      </div>
    {/each}
    <button disabled={!chosen.length} onclick={() => audit.edit({ kind: 'limit_unread', files: chosen })}>
      Name {count(chosen.length, 'file')} as not examined
    </button>
  </div>
{:else if unread.loading && !unread.last}
  <p class="muted small">Looking for important files that you have not read…</p>
{/if}

<style>
  .stack {
    gap: 4px;
  }

  .why {
    flex: none;
    margin-left: auto;
  }
</style>

<!-- The addresses come from cards that others wrote, so they are shown before any is asked for. -->
<script lang="ts">
  import type { LibraryRow } from '$bindings/LibraryRow';
  import Dialog from '../shared/Dialog.svelte';
  import { count, visible } from '../shared/text';
  import { batch } from './batch.svelte';

  let { audits, onclose }: { audits: LibraryRow[]; onclose: () => void } = $props();
  const addresses = $derived([...new Set(audits.map(({ repo_url }) => repo_url))].sort());

  function start(): void {
    batch.fetch(audits.map(({ id }) => id));
    onclose();
  }
</script>

<Dialog title="Fetch {count(addresses.length, 'repository', 'repositories')}" width={640} {onclose} onsubmit={start}>
  <p class="muted">
    These are the addresses on the cards that lack their code. Each is cloned into Rubricator’s own folder, and its
    audit is checked.
  </p>
  <ul class="mono prose">
    {#each addresses as address (address)}<li>{visible(address)}</li>{/each}
  </ul>
  {#snippet footer()}
    <button type="button" onclick={onclose}>Cancel</button>
    <button class="primary" data-first>Fetch and check</button>
  {/snippet}
</Dialog>

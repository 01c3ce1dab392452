<!-- Asks for the picture, and again when what it rests on changes. -->
<script lang="ts">
  import { call } from '../../api';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { watch } from '../../shared/request.svelte';
  import { getAudit } from '../audit.svelte';
  import Picture from './Picture.svelte';

  const audit = getAudit();
  const picture = watch(
    () => call('picture', { id: audit.id }),
    () => JSON.stringify([audit.view.scope, audit.view.amendments]),
  );
</script>

{#if picture.failure}
  <div class="empty"><FailureNotice failure={picture.failure} /></div>
{:else if !picture.last}
  <p class="empty" role="status">Drawing…</p>
{:else if picture.last.boxes.length}
  <Picture picture={picture.last} />
{:else}
  <p class="empty">There is nothing to draw yet. Add a tool, or mark a control.</p>
{/if}

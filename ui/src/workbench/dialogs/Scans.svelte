<!-- Importing another scanner's results, and removing them again. -->
<script lang="ts">
  import Dialog from '../../shared/Dialog.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import PathField from '../../shared/PathField.svelte';
  import { Request } from '../../shared/request.svelte';
  import { count, sentence, visible } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { getLeads } from '../inventory/leads.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const audit = getAudit();
  const leads = getLeads();

  let path = $state('');
  const importing = new Request<unknown>();

  function submit(): void {
    if (path.trim() && !importing.loading) void importing.run(() => leads.import(path).then(onclose));
  }
</script>

<Dialog title="Scans" {onclose} onsubmit={submit}>
  <p class="muted">
    The findings of a scanner such as Semgrep, CodeQL or Trivy become leads. They stay on this machine: no export has
    them, and no model sees them.
  </p>
  <PathField label="SARIF file" kind="file" first bind:value={path} onchosen={submit} />
  {#if importing.failure}<FailureNotice failure={importing.failure} />{/if}
  {#each leads.list.last?.scans ?? [] as scan (scan.uid)}
    {const name = $derived(visible(scan.file_name))}
    <div class="stack">
      <div class="row">
        <code class="clip grow">{name}</code>
        <span class="muted small">{count(scan.leads, 'lead')}</span>
        <button
          type="button"
          aria-label="Remove {name}"
          onclick={() => audit.edit({ kind: 'remove_scan', scan: scan.uid })}
        >
          Remove
        </button>
      </div>
      {#each scan.warnings as warning (warning)}<p class="notice amber small">{sentence(warning)}</p>{/each}
    </div>
  {/each}
  {#snippet footer()}
    {#if importing.loading}<span class="muted grow" role="status">Reading…</span>{/if}
    <button class="primary" disabled={!path.trim()}>Import</button>
  {/snippet}
</Dialog>

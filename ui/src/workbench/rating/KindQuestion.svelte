<!-- Asks what kind of project this is, until the audit says. -->
<script lang="ts">
  import { getApp } from '../../shared/app.svelte';
  import { say } from '../../shared/toasts.svelte';
  import type { KindSpec } from '$bindings/KindSpec';
  import { getAudit } from '../audit.svelte';

  const app = getApp();
  const audit = getAudit();

  async function choose({ id, label }: KindSpec): Promise<void> {
    if (await audit.edit({ kind: 'project_kind', project: id }))
      say(`Kind of project: ${label}. You can change it in Report › Header.`);
  }
</script>

<div class="stack small" id="kind-question" role="group" aria-label="Kind of project">
  <p><strong>What kind of project is this?</strong> Some rules turn on it.</p>
  <div class="row wrap">
    {#each app.method.guide.kinds as kind (kind.id)}
      <button title={kind.line} onclick={() => choose(kind)}>{kind.label}</button>
    {/each}
  </div>
</div>

<style>
  .stack {
    gap: 4px;
    padding: 6px 12px 8px;
    border-bottom: 1px solid var(--line);
    background: var(--chosen);
  }

  .row {
    gap: 4px;
  }

  button {
    min-height: 22px;
    padding: 0 7px;
  }
</style>

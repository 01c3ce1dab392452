<script lang="ts">
  import type { HostKind } from '$bindings/HostKind';
  import { getApp } from '../../shared/app.svelte';
  import { getAudit } from '../audit.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import { kindOf } from '../rating/guide';
  import Rules from '../rating/Rules.svelte';
  import SheetText from '../SheetText.svelte';

  const app = getApp();
  const HOSTS: Record<HostKind, string> = {
    github: 'GitHub',
    gitlab: 'GitLab',
    gitea: 'Gitea or Forgejo',
    bitbucket: 'Bitbucket Cloud',
    other: 'Other: no links',
  };

  const audit = getAudit();
  const { card } = $derived(audit);

  function setCategory(event: Event & { currentTarget: HTMLSelectElement }): void {
    const category = event.currentTarget.value;
    void audit.edit({ kind: 'category', category });
  }

  function setKind(event: Event & { currentTarget: HTMLSelectElement }): void {
    const chosen = app.method.guide.kinds.find(({ id }) => id === event.currentTarget.value);
    void audit.edit({ kind: 'project_kind', project: chosen?.id ?? null });
  }

  function setHost(event: Event & { currentTarget: HTMLSelectElement }): void {
    void audit.edit({ kind: 'host', host: (event.currentTarget.value || null) as HostKind | null });
  }
</script>

<ProblemNotes place={{ at: 'header' }} />
<SheetText label="Name" field={{ of: 'card', key: 'name' }} />
<SheetText
  id="repo-url"
  label="Repository URL"
  mono
  placeholder="https://github.com/owner/name"
  field={{ of: 'card', key: 'repo_url' }}
/>
{#if !card.repo_url}<p class="notice amber small">
    The clone does not say where it is published. Links in the report need this address.
  </p>{/if}
<div class="halves">
  <SheetText label="Id" mono placeholder={audit.view.exported_id} field={{ of: 'card', key: 'id' }} />
  <label class="field">
    <span class="caption">Kind of host</span>
    <select id="host-kind" value={audit.view.host ?? ''} onchange={setHost}>
      <option value="">Go by its name</option>
      {#each Object.entries(HOSTS) as [kind, name] (kind)}<option value={kind}>{name}</option>{/each}
    </select>
  </label>
</div>
<div class="columns">
  <SheetText label="Subpath" mono placeholder="optional" field={{ of: 'card', key: 'subpath' }} />
  <SheetText label="Version" placeholder="optional" field={{ of: 'card', key: 'version' }} />
  <SheetText label="Reviewed" placeholder="YYYY-MM-DD" field={{ of: 'card', key: 'scored_date' }} />
</div>
<SheetText label="What it is" rows={2} field={{ of: 'card', key: 'description' }} />
<Rules on="description" />
<label class="field">
  <span class="caption">Kind of project</span>
  <select id="project-kind" value={kindOf(audit) ?? ''} onchange={setKind}>
    <option value="">Not said</option>
    {#each app.method.guide.kinds as { id, label, line } (id)}<option value={id} title={line}>{label}</option>{/each}
  </select>
</label>
<label class="field">
  <span class="caption">Category</span>
  <select value={card.category} onchange={setCategory}>
    <option value="" disabled>Choose…</option>
    {#each app.rubric.categories as { id, label } (id)}<option value={id}>{label}</option>{/each}
  </select>
</label>
<Rules on="category" />
<SheetText
  label="Scored configuration"
  rows={2}
  placeholder="The default that the README leads with"
  field={{ of: 'card', key: 'scored_configuration' }}
/>
<Rules on="scored_configuration" />
<p class="muted small prose">Commit <code>{card.pinned_commit}</code></p>

<style>
  .columns,
  .halves {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 6px;
  }

  .columns {
    grid-template-columns: 1fr 1fr 104px;
  }
</style>

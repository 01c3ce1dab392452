<script lang="ts">
  import { getApp } from '../../shared/app.svelte';
  import { getAudit } from '../audit.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
  import SheetText from '../SheetText.svelte';

  const app = getApp();
  const audit = getAudit();
  const { card } = $derived(audit);

  function setCategory(event: Event & { currentTarget: HTMLSelectElement }): void {
    const category = event.currentTarget.value;
    audit.edit('Set the category', (sheet) => (sheet.card.category = category));
  }
</script>

<ProblemNotes place={{ at: 'header' }} />
<SheetText label="Name" value={card.name} set={(sheet, text) => (sheet.card.name = text)} />
<SheetText
  id="repo-url"
  label="Repository URL"
  mono
  value={card.repo_url}
  placeholder="https://github.com/owner/name"
  set={(sheet, text) => (sheet.card.repo_url = text)}
/>
{#if !card.repo_url}<p class="notice amber small">
    The clone does not say where it is published. Links in the report need this address.
  </p>{/if}
<div class="columns">
  <SheetText
    label="Subpath"
    mono
    value={card.subpath}
    placeholder="optional"
    set={(sheet, text) => (sheet.card.subpath = text.replaceAll('\\', '/'))}
  />
  <SheetText
    label="Version"
    value={card.version}
    placeholder="optional"
    set={(sheet, text) => (sheet.card.version = text)}
  />
  <SheetText
    label="Reviewed"
    value={card.scored_date}
    placeholder="YYYY-MM-DD"
    set={(sheet, text) => (sheet.card.scored_date = text)}
  />
</div>
<SheetText
  label="What it is"
  rows={2}
  value={card.description}
  set={(sheet, text) => (sheet.card.description = text)}
/>
<label class="field">
  <span class="caption">Category</span>
  <select value={card.category} onchange={setCategory}>
    <option value="" disabled>Choose…</option>
    {#each app.rubric.categories as { id, label } (id)}<option value={id}>{label}</option>{/each}
  </select>
</label>
<SheetText
  label="Scored configuration"
  rows={2}
  value={card.scored_configuration}
  placeholder="The default that the README leads with"
  set={(sheet, text) => (sheet.card.scored_configuration = text)}
/>
<p class="muted small prose">Commit <code>{card.pinned_commit}</code></p>

<style>
  .columns {
    display: grid;
    grid-template-columns: 1fr 1fr 104px;
    gap: 6px;
  }
</style>

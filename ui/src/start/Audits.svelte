<!-- Where each audit stands. -->
<script lang="ts">
  import { Check } from 'lucide';
  import { MediaQuery } from 'svelte/reactivity';
  import type { LibraryRow } from '$bindings/LibraryRow';
  import { getApp } from '../shared/app.svelte';
  import Icon from '../shared/Icon.svelte';
  import ProblemCount from '../shared/ProblemCount.svelte';
  import { shortCommit, visible } from '../shared/text';
  import AuditTable, { type Column } from './AuditTable.svelte';
  import Judged from './Judged.svelte';
  import { changeOfScore, grouped } from './listing';
  import Strip from './Strip.svelte';
  import Total from './Total.svelte';

  let { rows }: { rows: LibraryRow[] } = $props();
  const app = getApp();

  const isWide = new MediaQuery('min-width: 1600px');
  const ONLY_IF_WIDE: Column[] = [
    { name: 'Category', by: 'category', width: 'minmax(0, 3fr)' },
    { name: 'Last used', by: 'touched', width: '92px' },
  ];
  const columns: Column[] = $derived([
    { name: 'Project', by: 'name', width: 'minmax(120px, 6fr)' },
    { name: 'Score', by: 'score', width: '112px' },
    { name: 'Change', by: 'change', width: '62px', title: 'Of the score, since the card was imported or carried' },
    { name: 'Criteria', width: 'minmax(110px, 3.5fr)' },
    { name: 'Clone', by: 'clone', width: '58px' },
    { name: 'Evidence', by: 'evidence', width: '88px', title: 'Citations and searches, checked against the code' },
    { name: 'Problems', by: 'problems', width: '84px' },
    { name: 'Judged', by: 'judged', width: '76px', title: 'Claims that a person has judged' },
    { name: 'Wrong', by: 'wrong', width: '58px', title: 'Claims that a person found wrong' },
    { name: 'Doubts', by: 'doubts', width: '60px', title: 'Claims that a model doubts, and nobody has judged' },
    { name: 'Drift', by: 'drift', width: '64px', title: 'Evidence that has changed by the clone’s newest commit' },
    { name: 'Reviewer', by: 'reviewer', width: 'minmax(72px, 2fr)' },
    ...(isWide.current ? ONLY_IF_WIDE : []),
  ]);
</script>

<AuditTable id="library" rows={grouped(rows)} {columns} isGrouped>
  {#snippet cells(audit)}
    {const { evidence, claims, drift } = $derived(audit)}
    {const change = $derived(changeOfScore(audit))}
    <Total {audit} />
    <span class="figure small" title={change ? `It was ${audit.earlier_total}` : undefined}>
      {#if change}{change > 0 ? '+' : '−'}{Math.abs(change).toFixed(1)}{/if}
    </span>
    <Strip {audit} />
    <span class="small row" title={audit.folder}>
      {#if !audit.folder}<span class="muted">none</span>
      {:else if audit.is_stand_in}<span class="amber">other commit</span>
      {:else}<span class="green row" role="img" aria-label="Has its clone"><Icon of={Check} /></span>{/if}
    </span>
    <div class="small figure">
      {#if !evidence}
        <p class="muted">not checked</p>
      {:else}
        {#if evidence.failed}<p class="red"><strong>{evidence.failed} failed</strong></p>{/if}
        {#if !evidence.failed || !evidence.unchecked}<p>{evidence.ok} ok</p>{/if}
        {#if evidence.unchecked}<p class="amber clip">{evidence.unchecked} unchecked</p>{/if}
      {/if}
    </div>
    <span class="small problems">
      {#if evidence || audit.errors}<ProblemCount counts={audit.counts} />{:else}<span class="muted">unknown</span>{/if}
    </span>
    <Judged {audit} />
    <div class="small figure">
      {#if claims.wrong}<p class="red"><strong>{claims.wrong}</strong></p>{:else if claims.judged}<p>0</p>{/if}
      {#if claims.partly}<p class="amber">{claims.partly} partly</p>{/if}
    </div>
    <span class="small figure model">{audit.doubts || ''}</span>
    {#if drift}
      <span
        class={['small figure', drift.changed ? 'amber' : 'muted']}
        title="At {shortCommit(
          drift.to,
        )} ({drift.to_date}): {drift.changed} changed, {drift.moved} moved, {drift.unchecked} unchecked"
      >
        {drift.to.startsWith(audit.commit)
          ? 'at newest'
          : `${drift.changed} of ${drift.total}${drift.unchecked ? '?' : ''}`}
      </span>
    {:else}<span></span>{/if}
    <span class="small clip">{visible(audit.reviewers.join(', '))}</span>
    {#if isWide.current}
      <span class="small clip">{app.rubric.categories.find(({ id }) => id === audit.category)?.label}</span>
      <span class="muted figure small">{new Date(audit.touched).toLocaleDateString('sv')}</span>
    {/if}
  {/snippet}
</AuditTable>

<style>
  .problems {
    display: grid;
  }
</style>

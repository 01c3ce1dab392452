<!-- The report as it would be exported; in a verification or a re-audit, also what changed. -->
<script lang="ts">
  import { call } from '../../api';
  import type { ExportKind } from '$bindings/ExportKind';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import Report from '../../shared/Report.svelte';
  import { watch } from '../../shared/request.svelte';
  import ScoreChart from '../../shared/ScoreChart.svelte';
  import Segments from '../../shared/Segments.svelte';
  import { getAudit } from '../audit.svelte';
  import { getQueues } from '../queue/queues';
  import { getLayout } from '../state/layout.svelte';

  const audit = getAudit();
  const layout = getLayout();
  const queues = getQueues();

  const kinds: [ExportKind, string][] = [['markdown', 'Report']];
  if (layout.hasQueue) kinds.push(['diff_markdown', 'Diff']);
  if (queues.verification) kinds.push(['verification', 'Verification']);

  const kind = $derived(layout.previewed);
  const report = watch(
    () => (audit.view.hidden.length ? undefined : call('preview', { id: audit.id, kind })),
    () => kind,
  );
  const series = watch(() => (audit.view && kind === 'diff_markdown' ? call('series', { id: audit.id }) : undefined));
</script>

{#if kinds.length > 1}
  <div class="toolbar">
    <Segments label="What to preview" options={kinds} value={kind} onchoose={(chosen) => (layout.previewed = chosen)} />
    <span class="grow"></span>
    <button class="small" onclick={() => (layout.dialog = { kind: 'export', initial: kind })}>Export this…</button>
  </div>
{/if}
{#if audit.view.hidden.length}
  <p class="empty">The report would show the levels that blind mode hides.</p>
{:else if report.failure}
  <div class="empty"><FailureNotice failure={report.failure} /></div>
{:else}
  <Report label="Preview" nodes={report.last ?? []}>
    {#if !report.last}<p class="empty">Writing the report…</p>{/if}
    {#if series.last && series.last.length > 1}<ScoreChart audits={series.last} current={audit.id} />{/if}
  </Report>
{/if}

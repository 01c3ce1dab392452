<!-- What is wrong at one place, shown in its editor. What is merely not written yet is plain to see there. -->
<script lang="ts">
  import { call } from '../api';
  import type { EvidencePlace } from '$bindings/EvidencePlace';
  import Coded from '../shared/Coded.svelte';
  import { watch } from '../shared/request.svelte';
  import { baseName, location, visible } from '../shared/text';
  import { complain } from '../shared/toasts.svelte';
  import { takeRepair, recount } from './actions';
  import { getAudit } from './audit.svelte';
  import { getReader } from './code/reader.svelte';
  import DismissLink from './DismissLink.svelte';
  import { getQueues } from './queue/queues';
  import { getChecks } from './state/checks.svelte';
  import { getLayout } from './state/layout.svelte';

  let {
    place,
    evidence = null,
    withToDos = false,
  }: { place: EvidencePlace; evidence?: number | null; withToDos?: boolean } = $props();
  const audit = getAudit();
  const layout = getLayout();
  const checks = getChecks();
  const reader = getReader();
  const queues = getQueues();

  const repair = $derived(checks.repairAt(place, evidence));
  const offered = watch(
    () => repair && call('excerpt', { id: audit.id, path: repair.file, lines: repair.lines }),
    () => repair && location(repair.file, repair.lines),
  );
  const problems = $derived(
    [...checks.problemsAt(place), ...checks.notesAt(place)]
      .filter((problem) => problem.evidence === evidence)
      // An editor says at the field itself that its wording is outdated.
      .filter(({ urgency, code }) => withToDos || (urgency !== 'to_do' && code !== 'outdated-wording')),
  );
</script>

{#each problems as problem, index (index)}
  <p class={['notice small', problem.urgency === 'error' ? 'red' : problem.urgency === 'note' ? 'muted' : 'amber']}>
    <Coded text={visible(problem.message)} />
    {#if problem.code === 'search-count' && evidence !== null && !reader.code.is_stand_in}<button
        class="link"
        onclick={() => recount(audit, place, evidence).catch(complain)}
      >
        Recount
      </button>{/if}
    <DismissLink {problem} />
  </p>
{/each}
{#if repair}
  <button
    class="small"
    title="Cite {location(repair.file, repair.lines)} instead"
    onclick={() => takeRepair({ audit, checks, reader }, repair).catch(complain)}
  >
    Repair: cite {location(baseName(repair.file), repair.lines)}
    {#if layout.side === 'step' && repair === queues.verification?.repair}<kbd>t</kbd>{/if}
  </button>
  {#if offered.last}<code class="clip muted" title={visible(offered.last)}>{visible(offered.last.trim())}</code>{/if}
{/if}

<style>
  button.small {
    max-width: 100%;
    text-align: left;
    white-space: normal;
    overflow-wrap: anywhere;
  }
</style>

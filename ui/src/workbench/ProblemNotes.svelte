<!-- What is wrong at one place, shown in its editor. What is merely not written yet is plain to see there. -->
<script lang="ts">
  import { api } from '../api';
  import type { Place } from '$bindings/Place';
  import Coded from '../shared/Coded.svelte';
  import { watch } from '../shared/request.svelte';
  import { baseName, location, visible } from '../shared/text';
  import { complain } from '../shared/toasts.svelte';
  import { applyRepair, recount } from './actions';
  import { getBench } from './bench.svelte';
  import { isToDo } from './lists/problems';

  let {
    place,
    evidence = null,
    withToDos = false,
  }: { place: Place; evidence?: number | null; withToDos?: boolean } = $props();
  const bench = getBench();

  const repair = $derived(bench.repairAt(place, evidence));
  const offered = watch(() => repair && api.excerpt(bench.audit.id, repair.file, repair.lines));
  const problems = $derived(
    bench.problemsAt(place).filter((problem) => problem.evidence === evidence && (withToDos || !isToDo(problem))),
  );
</script>

{#each problems as problem, index (index)}
  <p class={['notice small', problem.severity === 'error' && !isToDo(problem) ? 'red' : 'amber']}>
    <Coded text={visible(problem.message)} />
    {#if problem.code === 'search-count' && evidence !== null && !bench.code.is_stand_in}<button
        class="link"
        onclick={() => recount(bench, place, evidence).catch(complain)}
      >
        Recount
      </button>{/if}
  </p>
{/each}
{#if repair}
  <button
    class="small"
    title="Cite {location(repair.file, repair.lines)} instead"
    onclick={() => applyRepair(bench, repair).catch(complain)}
  >
    Repair: cite {location(baseName(repair.file), repair.lines)}
    {#if bench.side === 'step' && repair === bench.verification?.repair}<kbd>t</kbd>{/if}
  </button>
  {#if offered.value}<code class="clip muted" title={visible(offered.value)}>{visible(offered.value.trim())}</code>{/if}
{/if}

<style>
  button.small {
    max-width: 100%;
    text-align: left;
    white-space: normal;
    overflow-wrap: anywhere;
  }
</style>

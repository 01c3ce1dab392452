<!-- Audits of one project: their scores over time. Two also get their diff, and two of one commit their agreement. -->
<script lang="ts">
  import { call } from '../api';
  import type { ListedAudit } from '$bindings/ListedAudit';
  import type { MergeSide } from '$bindings/MergeSide';
  import type { Reconciled } from '$bindings/Reconciled';
  import { getApp } from '../shared/app.svelte';
  import Clashes from '../shared/Clashes.svelte';
  import Dialog from '../shared/Dialog.svelte';
  import FailureNotice from '../shared/FailureNotice.svelte';
  import Report from '../shared/Report.svelte';
  import { Request, watch } from '../shared/request.svelte';
  import ScoreChart from '../shared/ScoreChart.svelte';

  let { audits, onclose }: { audits: ListedAudit[]; onclose: () => void } = $props();
  const app = getApp();

  const oldestFirst = $derived(audits.toSorted((a, b) => a.date.localeCompare(b.date) || a.id - b.id));
  const [first, second] = $derived(oldestFirst);
  const isOneCommit = $derived(audits.every(({ commit }) => commit === first?.commit));
  const comparison = watch(() =>
    first && second && audits.length === 2 ? call('compare', { first: first.id, second: second.id }) : undefined,
  );
  const reconciling = new Request<Reconciled>();
  let copied = $state(false);

  async function reconcile(choices: Record<string, MergeSide>): Promise<void> {
    if (reconciling.loading) return;
    const done =
      first &&
      second &&
      (await reconciling.run(() => call('reconcile', { mine: first.id, theirs: second.id, choices })));
    if (done?.id) app.open(done.id);
  }

  const share = (part: number, whole: number): string =>
    `${part} of ${whole} (${whole ? Math.round((100 * part) / whole) : 0}%)`;
</script>

{#if reconciling.last?.clashes.length}
  <Clashes
    title="Reconcile into one audit"
    theirs="The second audit’s"
    clashes={reconciling.last.clashes}
    confirm="Create the audit"
    onsettle={reconcile}
    onclose={() => reconciling.clear()}
  >
    <p class="muted">“Mine” is the older audit. The evidence of both is pooled, and both stay as they are.</p>
  </Clashes>
{:else}
  <Dialog title="Compare {audits.length} audits" width={1120} {onclose}>
    {#if !isOneCommit}
      <ScoreChart audits={oldestFirst} />
    {:else if audits.length > 2}
      <p>These are all of one commit. Tick two of them to see how far they agree, or look at them in the heat map.</p>
    {/if}
    {#each [comparison.failure, reconciling.failure] as failure, index (index)}
      {#if failure}<FailureNotice {failure} />{/if}
    {/each}
    {#if comparison.last}
      {const { agreement, diff, diff_tree } = $derived(comparison.last)}
      {#if agreement}
        <div class="notice row" id="agreement">
          <p class="grow">
            The same level in <strong>{share(agreement.exact, agreement.compared)}</strong> ratings, and within one
            level in
            <strong>{share(agreement.within_one, agreement.compared)}</strong>.
            {agreement.differences.map(([at, a, b]) => `${at.criterion} ${at.parameter}: ${a} against ${b}`).join('; ')}
          </p>
          <button type="button" class="primary" onclick={() => reconcile({})}>Reconcile…</button>
        </div>
      {/if}
      <div class="card">
        <button type="button" onclick={() => call('copy', { text: diff }).then(() => (copied = true))}>
          {copied ? 'Copied' : 'Copy the diff as Markdown'}
        </button>
        <Report label="Diff" nodes={diff_tree} />
      </div>
    {/if}
  </Dialog>
{/if}

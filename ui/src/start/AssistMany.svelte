<!-- Starts the assistant on many audits. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { call } from '../api';
  import type { Assignment } from '$bindings/Assignment';
  import type { Focus } from '$bindings/Focus';
  import type { LibraryRow } from '$bindings/LibraryRow';
  import AskDialog from '../assistant/AskDialog.svelte';
  import { getApp } from '../shared/app.svelte';
  import Segments from '../shared/Segments.svelte';
  import { count } from '../shared/text';
  import { complain } from '../shared/toasts.svelte';
  import { batch } from './batch.svelte';

  const ASSIGNMENTS: [Assignment | 'usual', string][] = [
    ['usual', 'Verify, score or re-audit, as each needs'],
    ['challenge', 'Challenge'],
  ];

  let { audits, onclose }: { audits: LibraryRow[]; onclose: () => void } = $props();
  const app = getApp();

  let isReady = $state(false);
  let assignment = $state<Assignment | 'usual'>('usual');
  let criterion = $state('');
  let tokens: number | null | undefined = $derived(app.assistant?.limits.tokens);

  async function prepare(): Promise<void> {
    app.assistant = await call('assistant_setup', {});
    isReady = true;
  }

  onMount(() => void prepare().catch((failure: unknown) => (complain(failure), onclose())));

  function start(): void {
    if (!app.assistant || !tokens) return;
    const focus: Focus = criterion ? { on: 'criterion', criterion } : { on: 'audit' };
    // An unfinished conversation on the same question has been paid for, so it goes on.
    const request = { assignment: assignment === 'usual' ? null : assignment, focus, resume: true };
    const ids = audits.map(({ id }) => id);
    batch.assist(ids, request, { ...app.assistant.limits, tokens });
    onclose();
  }
</script>

{#if isReady && app.assistant}
  {const { choice, disclosed, limits } = $derived(app.assistant)}
  <AskDialog
    title="Ask the assistant about {count(audits.length, 'audit')}"
    setup={app.assistant}
    {onclose}
    onask={start}
  >
    <Segments
      label="What to do"
      options={ASSIGNMENTS}
      value={assignment}
      onchoose={(chosen) => (assignment = chosen)}
    />
    <div class="row">
      <label class="field grow">
        <span class="caption">About</span>
        <select bind:value={criterion}>
          <option value="">The whole audit</option>
          {#each app.rubric.criteria as { id, short_name } (id)}<option value={id}>{id} {short_name}</option>{/each}
        </select>
      </label>
      <label class="field grow">
        <span class="caption">Most tokens, for all together</span>
        <input id="batch-tokens" type="number" min="1" step="1" required bind:value={tokens} />
      </label>
    </div>
    <p class={['notice small', { amber: !disclosed?.is_local }]}>
      What it reads of the code and the public cards goes to <strong>{choice?.model}</strong> at
      <strong>{disclosed?.host}</strong>. It only proposes, and leaves an audit after {count(limits.steps, 'step')}.
    </p>
  </AskDialog>
{/if}

<!-- Asks for what the core needs before it can store an edit: a reason, a name, or the side of a clash to keep. -->
<script lang="ts">
  import { call } from '../../api';
  import type { MergeSide } from '$bindings/MergeSide';
  import { getApp } from '../../shared/app.svelte';
  import Clashes from '../../shared/Clashes.svelte';
  import Dialog from '../../shared/Dialog.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { Request } from '../../shared/request.svelte';
  import { say } from '../../shared/toasts.svelte';
  import { getAudit } from '../audit.svelte';
  import type { Question } from '../editing/save-queue.svelte';

  let { question }: { question: Question } = $props();
  const app = getApp();
  const { saving } = getAudit();

  const isDismissal = saving.unsaved[0]?.kind === 'dismiss_warning';
  let reason = $state('');
  let name = $state(app.settings.reviewer);
  const naming = new Request<unknown>();

  const withdraw = (): void => saving.withdraw();

  function giveReason(): void {
    if (reason.trim()) saving.answer((edit) => ({ ...edit, reason }));
  }

  async function giveName(): Promise<void> {
    app.change({ reviewer: name.trim() });
    await call('set_reviewer', { name });
    saving.answer();
  }

  function keep(choices: Record<string, MergeSide>): void {
    saving.answer((edit) => ({ ...edit, keep: Object.values(choices)[0] }));
  }
</script>

{#if question.kind === 'needs_reason'}
  <Dialog title={question.title} onclose={withdraw} onsubmit={giveReason}>
    <label class="field">
      <span class="caption">{isDismissal ? 'Why it does not apply' : 'Reason, for the re-audit log'}</span>
      <input id="reason" data-first bind:value={reason} />
    </label>
    {#if isDismissal}<p class="muted small">The reason is kept. The warning comes back if its claim changes.</p>{/if}
    {#snippet footer()}
      <button class="primary" disabled={!reason.trim()}>{isDismissal ? 'Dismiss' : 'Change'}</button>
    {/snippet}
  </Dialog>
{:else if question.kind === 'needs_name'}
  <Dialog title="Who is reviewing?" onclose={withdraw} onsubmit={() => name.trim() && naming.run(giveName)}>
    <label class="field">
      <span class="caption">Your name</span>
      <input id="reviewer" data-first bind:value={name} onfocus={(event) => event.currentTarget.select()} />
    </label>
    <p class="muted small">
      Your verdicts, and your decisions on proposals, are signed with it. You can change it in Settings.
    </p>
    {#if naming.failure}<FailureNotice failure={naming.failure} />{/if}
    {#snippet footer()}<button class="primary" disabled={!name.trim()}>Sign</button>{/snippet}
  </Dialog>
{:else}
  <Clashes
    title="Another window changed this too"
    theirs="The other window’s"
    clashes={question.clashes}
    confirm="Save"
    onsettle={keep}
    onclose={() => say('Choose which version to keep.')}
  >
    <p class="muted">Your edit is not saved until you choose. Every other change from both windows is kept.</p>
  </Clashes>
{/if}

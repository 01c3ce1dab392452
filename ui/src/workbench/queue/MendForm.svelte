<!-- A claim's level, wording and evidence, corrected together. It is no dialog, so that the code stays at hand. -->
<script lang="ts">
  import type { ShownClaim } from '$bindings/ShownClaim';
  import Coded from '../../shared/Coded.svelte';
  import GrowingText from '../../shared/GrowingText.svelte';
  import { isTextField, keyName } from '../../shared/keys';
  import { openDialogs } from '../../shared/open-dialogs';
  import Segments from '../../shared/Segments.svelte';
  import { location } from '../../shared/text';
  import { say } from '../../shared/toasts.svelte';
  import { getAudit } from '../audit.svelte';
  import { evidenceName, LEVELS } from '../card';
  import { getReader } from '../code/reader.svelte';
  import { rungsOf } from '../rating/guide';
  import { getCursor } from '../state/cursor.svelte';
  import type { Mending } from './mending.svelte';
  import type { Verification } from './verification.svelte';

  const WITHDRAWALS = { cap: 'Lift the cap', gap: 'Remove the gap', absence: 'It is not absent: rate it instead' };

  let { queue, step, mending }: { queue: Verification; step: ShownClaim; mending: Mending } = $props();
  const audit = getAudit();
  const cursor = getCursor();
  const reader = getReader();

  const { kind } = $derived(step);
  const level = $derived(kind.kind === 'rating' ? (mending.level ?? kind.level) : null);
  const rungs = $derived(rungsOf({ audit, cursor }));
  const rung = $derived(level && rungs[LEVELS.indexOf(level)]);
  // A cap shows its ratings' evidence, which is not its to change.
  const hasEvidence = $derived(kind.kind !== 'cap');
  const edit = $derived(mending.asEdit(audit.draft, step));
  const lacking = $derived.by(() => {
    if (!edit) return 'Nothing is changed yet.';
    return mending.reason.trim() ? '' : 'Give the reason.';
  });

  function citeSelection(): void {
    const { spot, selection } = reader;
    if (spot && selection) mending.cite(spot.path, selection);
    else say('Select lines in the code first.');
  }

  function onsubmit(event: Event): void {
    event.preventDefault();
    if (edit && !lacking) void queue.finishMending(step, edit);
  }

  /** The keys that would change the card at once go into the form instead. */
  function onkeydowncapture(event: KeyboardEvent): void {
    if (openDialogs.size || isTextField(event.target)) return;
    const key = keyName(event);
    const chosen = LEVELS.find((candidate) => candidate === `L${key}`);
    if (chosen && kind.kind === 'rating') mending.level = chosen;
    else if (key === 'e' && hasEvidence) citeSelection();
    else return;
    event.preventDefault();
  }
</script>

<svelte:window {onkeydowncapture} />

<form class="pane" id="mend" aria-label="Mend {step.title}" {onsubmit}>
  <div class="scroll">
    <div class="stack body">
      <div class="row">
        <h2 class="grow">Mend {step.title}</h2>
        <Segments
          label="Verdict on the claim as it was"
          options={[
            ['wrong', 'Wrong'],
            ['partly', 'Partly'],
          ]}
          value={mending.verdict}
          onchoose={(verdict: Mending['verdict']) => (mending.verdict = verdict)}
        />
      </div>
      {#if kind.kind === 'rating'}
        <div class="row">
          <span class="caption">Level</span>
          <Segments
            label="Level"
            options={LEVELS.map((option) => [option, option])}
            value={level}
            onchoose={(chosen) => (mending.level = chosen)}
          />
          {#if level !== kind.level}<span class="muted small">was {kind.level}</span>{/if}
        </div>
        {#if rung}<p class="muted small"><Coded text={rung} /></p>{/if}
      {:else}
        <label class="row"><input type="checkbox" bind:checked={mending.withdraws} /> {WITHDRAWALS[kind.kind]}</label>
      {/if}

      {#if !mending.withdraws}
        {#each mending.texts.slice(0, 1) as text (text.label)}
          <GrowingText label={text.label} bind:value={text.after} />
        {/each}
        {#if hasEvidence}
          <div class="stack evidence" role="group" aria-label="Evidence">
            <div class="row slim small">
              <span class="caption grow">Evidence to keep</span>
              <button type="button" onclick={citeSelection}>Add the selection <kbd aria-hidden="true">e</kbd></button>
            </div>
            {#each step.evidence as { evidence }, index (index)}
              {const name = $derived(evidenceName(evidence))}
              <div class="row small">
                <input
                  type="checkbox"
                  aria-label="Keep {name}"
                  checked={!mending.removed.has(name)}
                  onchange={() => mending.removed.delete(name) || mending.removed.add(name)}
                />
                <button type="button" class="link mono" onclick={() => queue.showEvidence(index)}>{name}</button>
              </div>
            {/each}
            {#each mending.added as added (added)}
              <label class="row small">
                <input
                  type="checkbox"
                  checked
                  onchange={() => (mending.added = mending.added.filter((other) => other !== added))}
                />
                <span class="mono prose">{location(added.file, added.lines)}</span><span class="badge green">new</span>
              </label>
            {/each}
          </div>
        {/if}
        {#each mending.texts.slice(1) as text (text.label)}
          <GrowingText label={text.label} bind:value={text.after} />
        {/each}
      {/if}
    </div>
  </div>
  <div class="stack foot">
    <label class="field">
      <span class="caption">Reason, which the card’s log may publish</span>
      <input id="mend-reason" bind:value={mending.reason} />
    </label>
    <div class="row">
      <span class="muted small grow">{lacking}</span>
      <button type="button" onclick={() => queue.cancelMending()}>Cancel</button>
      <button class="primary" disabled={Boolean(lacking)}>Mend</button>
    </div>
  </div>
</form>

<style>
  .body {
    padding: 10px 12px;
  }

  h2 {
    font-size: 15px;
  }

  .evidence {
    gap: 3px;
  }

  .foot {
    gap: 6px;
    padding: 8px 12px;
    border-top: 1px solid var(--line);
  }
</style>

<!-- Leads a verification through a queue across cards: to its next claim, and then on to the next card. -->
<script lang="ts">
  import { onMount, tick, untrack } from 'svelte';
  import { getApp } from '../../shared/app.svelte';
  import { round } from '../../shared/round.svelte';
  import { say } from '../../shared/toasts.svelte';
  import { getAudit } from '../audit.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getExit } from '../state/exit.svelte';
  import { getQueues } from './queues';

  const app = getApp();
  const audit = getAudit();
  const cursor = getCursor();
  const exit = getExit();
  const { verification } = getQueues();
  const cards = $derived([...new Set(round.claims.map((claim) => claim.audit))]);

  async function goTo(index: number): Promise<void> {
    const claim = round.claims[index];
    if (!claim)
      return say('That was the last claim of the queue across cards.', {
        label: 'Library',
        run: () => void exit.toLibrary(),
      });
    if (claim.audit !== audit.id) return leaveFor(index, claim.audit);
    round.index = index;
    verification?.choose(verification.steps.findIndex(({ id }) => id === claim.id));
  }

  async function leaveFor(index: number, card: number): Promise<void> {
    // A key that is pressed meanwhile must not judge this claim again.
    cursor.step = undefined;
    const isSaved = await exit.saveAll();
    await tick();
    // A verdict that was not stored after all brings its claim back.
    if (!isSaved || cursor.step !== undefined) return goTo(round.index);
    app.open(card);
    round.index = index;
  }

  $effect(() => {
    const chosen = round.claims.findIndex((claim) => claim.audit === audit.id && claim.id === cursor.step);
    if (chosen >= 0) untrack(() => (round.index = chosen));
  });

  onMount(() => {
    if (!verification) return;
    void goTo(round.index);
    // After a detour to another claim of this card, the queue's own claim is still to be judged.
    verification.goesOn = () => void goTo(round.index + Number(cursor.step === round.current?.id));
    return () => (verification.goesOn = undefined);
  });
</script>

<div class="notice row" id="round">
  <p class="grow clip figure" role="status">
    <strong>Across cards: claim {round.index + 1} of {round.claims.length}</strong>, in card {cards.indexOf(audit.id) +
      1} of {cards.length}.
    <span class="muted">A verdict goes on to the next.</span>
  </p>
  <button disabled={round.index === 0} onclick={() => goTo(round.index - 1)}>Previous</button>
  <button onclick={() => goTo(round.index + 1)}>Skip</button>
  <button title="Stay in this card, with its own queue" onclick={() => round.end()}>Leave this queue</button>
</div>

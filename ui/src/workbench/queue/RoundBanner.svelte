<!-- Leads a verification through a queue across cards: to its next claim, and then on to the next card. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { getApp } from '../../shared/app.svelte';
  import { round } from '../../shared/round.svelte';
  import { say } from '../../shared/toasts.svelte';
  import { getAudit } from '../audit.svelte';
  import { getChecks } from '../state/checks.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getExit } from '../state/exit.svelte';
  import { getQueues } from './queues';

  interface Destination {
    index: number;
    card: number;
  }

  const app = getApp();
  const audit = getAudit();
  const checks = getChecks();
  const cursor = getCursor();
  const exit = getExit();
  const { verification } = getQueues();
  const cards = $derived([...new Set(round.claims.map((claim) => claim.audit))]);
  const keyOnArrival = audit.view.checks_key;
  let leavingFor = $state.raw<Destination>();

  function goTo(index: number): void {
    const claim = round.claims[index];
    if (!claim)
      return say('That was the last claim of the queue across cards.', {
        label: 'Library',
        run: () => void exit.toLibrary(),
      });
    if (claim.audit === audit.id) {
      round.index = index;
      verification?.choose(verification.steps.findIndex(({ id }) => id === claim.id));
    } else {
      // A key that is pressed meanwhile must not judge this claim again.
      cursor.step = undefined;
      leavingFor = { index, card: claim.audit };
    }
  }

  async function leave({ index, card }: Destination): Promise<void> {
    leavingFor = undefined;
    const isSaved = await exit.saveAll();
    // Otherwise a card that was mended would be listed as not checked.
    if (audit.view.checks_key !== keyOnArrival) await checks.result.settled();
    // A verdict that was not stored after all has brought its claim back.
    if (!isSaved || cursor.step !== undefined) return;
    app.open(card);
    round.index = index;
  }

  // A verdict may first need an answer, such as the reviewer's name.
  $effect(() => {
    const destination = leavingFor;
    if (destination && !audit.saving.unsaved.length) untrack(() => void leave(destination));
  });

  $effect(() => {
    const chosen = round.claims.findIndex((claim) => claim.audit === audit.id && claim.id === cursor.step);
    if (chosen >= 0) untrack(() => (round.index = chosen));
  });

  onMount(() => {
    if (!verification) return;
    goTo(round.index);
    // After a detour to another claim of this card, the queue's own claim is still to be judged.
    verification.goesOn = () => goTo(round.index + Number(cursor.step === round.current?.id));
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

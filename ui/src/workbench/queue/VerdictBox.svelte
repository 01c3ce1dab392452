<!-- Everyone's notes and verdicts on the current claim of a verification. -->
<script lang="ts">
  import type { ShownClaim } from '$bindings/ShownClaim';
  import { getApp } from '../../shared/app.svelte';
  import Coded from '../../shared/Coded.svelte';
  import CommandButton from '../CommandButton.svelte';
  import VerdictForm from './VerdictForm.svelte';
  import VerdictLine from './VerdictLine.svelte';
  import { isOwn } from './verdicts';
  import type { Verification } from './verification.svelte';

  let { queue, step, isHidden }: { queue: Verification; step: ShownClaim; isHidden: boolean } = $props();
  const app = getApp();

  const own = $derived(queue.ownVerdictOn(step));
  const others = $derived(queue.verdictsOn(step).filter(({ signed }) => !isOwn(app, signed)));
  const looseNotes = $derived(
    Object.entries(step.other_notes).filter(([, text]) => others.every(({ note }) => note !== text)),
  );
  const given = $derived(own?.stance === 'unsure' || !step.is_open ? own?.stance : undefined);
</script>

<VerdictForm claim={step.id} {given} signed={own?.signed} disabled={isHidden} ontakeback={() => queue.takeBack()}>
  {#if others.length || looseNotes.length}
    <div class="stack others">
      {#each others as verdict (verdict.signed.reviewer)}<VerdictLine {verdict} />{/each}
      {#each looseNotes as [name, text] (name)}
        <p class="prose small"><strong>{name || 'Earlier note'}:</strong> <Coded text={text ?? ''} /></p>
      {/each}
    </div>
  {/if}
  {#snippet beside()}<CommandButton command="mend" text="Mend…" disabled={isHidden} />{/snippet}
</VerdictForm>

<style>
  .others {
    gap: 3px;
    max-height: 5.5em;
    overflow-y: auto;
  }
</style>

<!-- The note and the verdict on the current claim, and what the verdict is about. -->
<script lang="ts">
  import type { ShownClaim } from '$bindings/ShownClaim';
  import Coded from '../../shared/Coded.svelte';
  import { leaveField } from '../../shared/keys';
  import CommandButton from '../CommandButton.svelte';
  import SheetText from '../SheetText.svelte';
  import VerdictLine from './VerdictLine.svelte';
  import type { Verification } from './verification.svelte';

  let { queue, step, isHidden }: { queue: Verification; step: ShownClaim; isHidden: boolean } = $props();

  const own = $derived(queue.ownVerdictOn(step));
  const others = $derived(queue.verdictsOn(step).filter(({ signed }) => !queue.isOwn(signed)));
  const looseNotes = $derived(
    Object.entries(step.other_notes).filter(([, text]) => others.every(({ note }) => note !== text)),
  );
  const given = $derived(own?.stance === 'unsure' || !step.is_open ? own?.stance : undefined);
</script>

<div class="stack foot">
  {#if others.length || looseNotes.length}
    <div class="stack others">
      {#each others as verdict (verdict.signed.reviewer)}<VerdictLine {verdict} />{/each}
      {#each looseNotes as [name, text] (name)}
        <p class="prose small"><strong>{name || 'Earlier note'}:</strong> <Coded text={text ?? ''} /></p>
      {/each}
    </div>
  {/if}
  <div class="row">
    <SheetText
      id="verdict-note"
      label="Note on the verdict"
      bare
      placeholder="Your note (optional)"
      field={{ of: 'verdict_note', claim: step.id }}
      onenter={leaveField}
    />
    <CommandButton command="mend" text="Mend…" disabled={isHidden} />
  </div>
  <div class="row verdicts">
    <CommandButton command="supports" text="Supports" primary={given === 'supports'} disabled={isHidden} />
    <CommandButton command="partly" text="Partly" primary={given === 'partly'} disabled={isHidden} />
    <CommandButton command="wrong" text="Wrong" primary={given === 'wrong'} disabled={isHidden} />
    <CommandButton command="unsure" text="Unsure" primary={given === 'unsure'} disabled={isHidden} />
  </div>
  {#if own}
    {const { reviewer, time } = $derived(own.signed)}
    <p class="row small muted">
      <span class="grow clip">
        Judged {new Date(time).toLocaleString('sv')}{reviewer ? ` by ${reviewer}` : ', unsigned'}
      </span>
      <button class="link" onclick={() => queue.takeBack()}>Take back</button>
    </p>
  {/if}
</div>

<style>
  .foot {
    gap: 6px;
    padding: 8px 12px;
    border-top: 1px solid var(--line);
  }

  .others {
    gap: 3px;
    max-height: 5.5em;
    overflow-y: auto;
  }

  .verdicts {
    flex-wrap: wrap;
    gap: 4px;
  }

  .verdicts :global(button) {
    flex: 1 1 auto;
    padding-inline: 4px;
    justify-content: center;
    height: 30px;
  }
</style>

<!-- The note and the verdict on the current claim, and what the verdict is about. -->
<script lang="ts">
  import type { ShownClaim } from '$bindings/ShownClaim';
  import Coded from '../../shared/Coded.svelte';
  import { leaveField } from '../../shared/keys';
  import { getAudit } from '../audit.svelte';
  import CommandButton from '../CommandButton.svelte';
  import SheetText from '../SheetText.svelte';

  let { step, isHidden }: { step: ShownClaim; isHidden: boolean } = $props();
  const audit = getAudit();

  const given = $derived(step.is_open ? undefined : step.verdict?.verdict);
</script>

<div class="stack foot">
  {#each Object.entries(step.other_notes) as [name, text] (name)}
    <p class="prose small other"><strong>{name || 'Earlier note'}:</strong> <Coded text={text ?? ''} /></p>
  {/each}
  <SheetText
    id="verdict-note"
    label="Note on the verdict"
    bare
    placeholder="Your note, for the verification report (optional)"
    field={{ of: 'verdict_note', claim: step.id }}
    onenter={leaveField}
  />
  <div class="row verdicts">
    <CommandButton command="supports" text="Supports" primary={given === 'supports'} disabled={isHidden} />
    <CommandButton command="partly" text="Partly" primary={given === 'partly'} disabled={isHidden} />
    <CommandButton command="wrong" text="Wrong" primary={given === 'wrong'} disabled={isHidden} />
  </div>
  {#if step.verdict}
    {const { reviewer, time } = $derived(step.verdict.signed)}
    <p class="row small muted">
      <span class="grow clip">
        Judged {new Date(time).toLocaleString('sv')}{reviewer ? ` by ${reviewer}` : ', unsigned'}
      </span>
      <button class="link" onclick={() => audit.edit({ kind: 'verdict', claim: step.id, verdict: null })}>
        Take back
      </button>
    </p>
  {/if}
</div>

<style>
  .foot {
    gap: 6px;
    padding: 8px 12px;
    border-top: 1px solid var(--line);
  }

  .other {
    max-height: 4.5em;
    overflow-y: auto;
  }

  .verdicts :global(button) {
    flex: 1;
    justify-content: center;
    height: 30px;
  }
</style>

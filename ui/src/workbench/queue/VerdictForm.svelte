<!-- The reviewer's own note and verdict on a claim. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Signature } from '$bindings/Signature';
  import type { Stance } from '$bindings/Stance';
  import { leaveField } from '../../shared/keys';
  import CommandButton from '../CommandButton.svelte';
  import SheetText from '../SheetText.svelte';

  interface Props {
    claim: string;
    /** Their verdict, while it stands. */
    given: Stance | undefined;
    /** Of their verdict, even if it has lapsed. */
    signed: Signature | undefined;
    disabled?: boolean;
    ontakeback: () => void;
    /** Shown above the note. */
    children?: Snippet;
    /** Shown after the note. */
    beside?: Snippet;
  }

  let { claim, given, signed, disabled = false, ontakeback, children, beside }: Props = $props();
</script>

<div class="stack foot">
  {@render children?.()}
  <div class="row">
    <SheetText
      id="verdict-note"
      label="Note on the verdict"
      bare
      placeholder="Your note (optional)"
      field={{ of: 'verdict_note', claim }}
      onenter={leaveField}
    />
    {@render beside?.()}
  </div>
  <div class="row verdicts">
    <CommandButton command="supports" text="Supports" primary={given === 'supports'} {disabled} />
    <CommandButton command="partly" text="Partly" primary={given === 'partly'} {disabled} />
    <CommandButton command="wrong" text="Wrong" primary={given === 'wrong'} {disabled} />
    <CommandButton command="unsure" text="Unsure" primary={given === 'unsure'} {disabled} />
  </div>
  <!-- The line is always there, or the second of two clicks on "Take back" would land on a verdict. -->
  <p class="row small muted signature">
    {#if signed}
      <span class="grow clip">
        Judged {new Date(signed.time).toLocaleString('sv')}{signed.reviewer ? ` by ${signed.reviewer}` : ', unsigned'}
      </span>
      <button class="link" onclick={ontakeback}>Take back</button>
    {/if}
  </p>
</div>

<style>
  .foot {
    gap: 6px;
    padding: 8px 12px;
    border-top: 1px solid var(--line);
  }

  .signature {
    height: 1lh;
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

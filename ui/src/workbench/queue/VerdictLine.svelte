<!-- One reviewer's verdict, with their note. -->
<script lang="ts">
  import type { GivenVerdict } from '$bindings/GivenVerdict';
  import Coded from '../../shared/Coded.svelte';
  import StanceBadge from '../../shared/StanceBadge.svelte';
  import { shortCommit } from '../../shared/text';

  let { verdict, lapse }: { verdict: GivenVerdict; lapse?: string } = $props();
  const { signed, note, carried_from } = $derived(verdict);
</script>

<p class={['small verdict', { muted: lapse }]}>
  <StanceBadge stance={verdict.stance} isMended={verdict.is_mended} />
  <strong title={new Date(signed.time).toLocaleString('sv')}>{signed.reviewer || 'Unsigned'}{note && ':'}</strong>
  <Coded text={note} />
  {#if lapse}
    <span class="amber">· not carried: {lapse}</span>
  {:else if carried_from}
    <span class="muted">· carried from {shortCommit(carried_from)}</span>
  {/if}
</p>

<style>
  .verdict {
    overflow-wrap: anywhere;
  }
</style>

<!-- A cap that applies, and why. -->
<script lang="ts">
  import { getAudit } from '../audit.svelte';
  import SheetText from '../SheetText.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import type { CapInView } from './cap-list';
  import { isHeldDown } from './marks';

  let { cap }: { cap: CapInView } = $props();
  const audit = getAudit();
  const cursor = getCursor();

  const { criterion, mechanism } = $derived(cursor.at);
  const scored = $derived(audit.view.scores.criteria.find(({ id }) => id === criterion)?.[mechanism]);
  const binds = $derived(scored && isHeldDown(scored) && scored.score === cap.ceiling);
</script>

<div class="stack cap" role="group" aria-label="Cap {cap.id}" data-cap={cap.id}>
  <p class="row small" title={cap.when}>
    <strong>{cap.id}</strong>
    <span class={['clip figure', binds ? 'red' : 'muted']}>
      {binds ? `lowers ${scored?.raw} to ${cap.ceiling}` : `at most ${cap.ceiling}, which does not bind`}
    </span>
    {#if cap.isAutomatic}<span class="badge">automatic</span>{/if}
  </p>
  <SheetText
    label="Reason for {cap.id}"
    bare
    rows={1}
    placeholder={cap.isAutomatic ? 'The method’s fixed reason, unless you give one' : 'Why it applies'}
    field={{ of: 'cap_reason', criterion, mechanism, cap: cap.id }}
  />
</div>

<style>
  .cap {
    gap: 3px;
  }
</style>

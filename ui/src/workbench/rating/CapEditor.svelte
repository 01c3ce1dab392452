<!-- A cap that applies, with its reason and its evidence. Working in it makes it the target of new evidence. -->
<script lang="ts">
  import { getAudit } from '../audit.svelte';
  import { capPlace, evidenceAt, placeName } from '../card';
  import EvidenceList from '../EvidenceList.svelte';
  import ProblemNotes from '../ProblemNotes.svelte';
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
  const place = $derived(capPlace(cursor.at, cap.id));
  const isCurrent = $derived(cursor.cap === cap.id);
  const choose = (): string => (cursor.cap = cap.id);
</script>

<div
  class={['stack cap', { current: isCurrent }]}
  role="group"
  aria-label="Cap {cap.id}"
  data-cap={cap.id}
  data-place={placeName(place)}
  onfocusin={choose}
  onpointerdown={choose}
>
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
  <ProblemNotes {place} />
  {#if isCurrent || evidenceAt(audit.card, place)?.length}<EvidenceList {place} />{/if}
</div>

<style>
  .cap {
    gap: 3px;
    margin-inline: -12px;
    padding: 2px 12px 4px;
  }

  .current {
    background: var(--surface);
    box-shadow: inset 2px 0 var(--accent);
  }
</style>

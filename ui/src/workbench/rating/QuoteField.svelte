<!-- Edits a citation's quote. The core takes only a part of the cited lines, so the text is sent when it is finished. -->
<script lang="ts">
  import type { EvidenceRef } from '$bindings/EvidenceRef';
  import { leaveField } from '../../shared/keys';
  import { getAudit } from '../audit.svelte';

  let { at, quote }: { at: EvidenceRef; quote: string } = $props();
  const audit = getAudit();

  let typed = $derived(quote);

  async function send(): Promise<void> {
    if (typed === quote) return;
    await audit.edit({ kind: 'text', field: { of: 'evidence', at, key: 'contains' }, before: quote, after: typed });
    typed = quote;
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    leaveField(event.currentTarget);
  }
</script>

<label class="field">
  <span class="caption">Quote</span>
  <span class="sizer mono" data-text={typed}>
    <textarea
      rows="1"
      spellcheck="false"
      placeholder="The telling part of these lines"
      bind:value={typed}
      onblur={send}
      {onkeydown}></textarea>
  </span>
</label>

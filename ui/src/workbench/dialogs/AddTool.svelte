<!-- Adds the tool that is declared at the selection, and perhaps those that are declared like it. -->
<script lang="ts">
  import Dialog from '../../shared/Dialog.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { Request } from '../../shared/request.svelte';
  import { visible } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { getReader } from '../code/reader.svelte';
  import { getInventory } from '../inventory/inventory';
  import { getLayout } from '../state/layout.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const audit = getAudit();
  const layout = getLayout();
  const file = getReader().file.last;
  const at = getInventory().pointedAt;

  const code = file?.view.lines[(at?.line ?? 0) - 1]?.trim() ?? '';
  const declared = file?.symbols.find(({ line }) => line === at?.line)?.name;
  let name = $state(at?.name || /["'`]([\w.-]+)["'`]/.exec(code)?.[1] || declared || '');
  let withSiblings = $state(true);
  const saving = new Request<unknown>();

  async function save(): Promise<void> {
    if (!at) return;
    const tool = { at: { ...at, name: name.trim() }, with_siblings: withSiblings };
    const ending = await audit.saving.add({ kind: 'add_tool', tool, added: true });
    if (ending.kind === 'refused') throw { ...ending, cancelled: false };
    layout.showInventory('tools');
    onclose();
  }
</script>

<Dialog title="Add a tool" {onclose} onsubmit={() => saving.run(save)}>
  <div class="field">
    <span class="caption">Declared at {visible(at?.file ?? '')}:{at?.line}</span>
    <code class="clip">{visible(code)}</code>
  </div>
  <label class="field">
    <span class="caption">The name that the model calls it by</span>
    <input class="mono" data-first required spellcheck="false" bind:value={name} />
  </label>
  <label class="row">
    <input type="checkbox" bind:checked={withSiblings} />
    Find its siblings: whatever has the same decorator, base, call, list or switch
  </label>
  {#if saving.failure}<FailureNotice failure={saving.failure} />{/if}
  {#snippet footer()}<button class="primary">Add</button>{/snippet}
</Dialog>

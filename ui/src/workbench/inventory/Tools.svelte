<!-- The tools that the model can call, and the controls that each passes through. -->
<script lang="ts">
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { count, visible } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { getReader } from '../code/reader.svelte';
  import CommandButton from '../CommandButton.svelte';
  import { getInventory } from './inventory';
  import Matrix from './Matrix.svelte';

  const audit = getAudit();
  const reader = getReader();
  const { tools } = getInventory();

  const matrix = $derived(tools.matrix.last);
  const { struck } = $derived(audit.view.amendments);
  const likelyGate = $derived(
    matrix?.controls.length ? undefined : matrix?.candidates.find((it) => it.role === 'gate' && it.tools > 0),
  );
</script>

{#if !reader.hasCode}
  <p class="empty">The inventory needs the code.</p>
{:else if tools.matrix.failure}
  <div class="empty"><FailureNotice failure={tools.matrix.failure} /></div>
{:else if !matrix}
  <p class="empty" role="status">Reading the code for tools…</p>
{:else}
  {#if tools.rows.length}
    <Matrix {matrix} />
  {:else}
    <p class="empty grow">
      No tool was found in this scope, which does not show that there is none. Select the line that declares one and add
      it: those declared in the same way are then found too.
    </p>
  {/if}
  <div class="toolbar foot small">
    <CommandButton command="markControl" text="Mark a control…" quiet />
    {#if likelyGate}
      <button
        class="link clip"
        title="Mark it as the gate: {count(likelyGate.tools, 'tool')} through it"
        onclick={() => tools.mark({ role: 'gate', function: likelyGate.function }, true)}
      >
        Is {visible(likelyGate.full_name)} the gate?
      </button>
    {/if}
    <span class="grow muted clip" role="status">{tools.matrix.loading ? 'Following the calls…' : ''}</span>
    {#if matrix.unread_files.length}
      <CommandButton
        command="unreadForTools"
        text="{matrix.unread_files.length} unread"
        detail="too large, minified, or in a language that is not parsed"
        quiet
      />
    {/if}
    {#if struck.length}<CommandButton command="restoreTool" text="{struck.length} struck" quiet />{/if}
    <CommandButton command="strikeTool" text="Strike" quiet />
    <CommandButton command="addTool" text="Add a tool…" quiet />
  </div>
{/if}

<style>
  button.link.clip {
    flex-shrink: 1;
    white-space: nowrap;
  }
</style>

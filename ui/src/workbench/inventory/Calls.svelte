<!-- Who calls a function, or what it calls. -->
<script lang="ts">
  import type { CallDirection } from '$bindings/CallDirection';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import Segments from '../../shared/Segments.svelte';
  import { visible } from '../../shared/text';
  import CommandButton from '../CommandButton.svelte';
  import Where from '../lists/Where.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { getInventory } from './inventory';
  import StepMarks from './StepMarks.svelte';
  import TreeList from './TreeList.svelte';
  import { DISUSE, EFFECTS } from './words';

  const DIRECTIONS: [CallDirection, string][] = [
    ['callers', 'Callers'],
    ['callees', 'Callees'],
  ];

  const cursor = getCursor();
  const { calls } = getInventory();
  const root = $derived(calls.root.value);
</script>

{#if calls.root.failure}
  <div class="empty grow"><FailureNotice failure={calls.root.failure} /></div>
{:else if calls.root.loading}
  <p class="empty grow" role="status">Following the calls…</p>
{:else if root}
  <TreeList id="calls" label={calls.direction === 'callers' ? 'Callers' : 'Callees'} tree={calls.tree}>
    {#snippet row({ step, function: other, effect, is_aside })}
      <code class={['clip', { muted: is_aside, root: step.link === 'declares' }]} title={visible(step.code)}>
        {visible(other?.full_name ?? step.code)}
      </code>
      {#if effect}<span class="badge amber">{EFFECTS[effect].label}</span>{/if}
      {#if is_aside}<span class="badge">test or example</span>{/if}
      {#if other?.disuse}<span class="badge red" title={DISUSE[other.disuse].more}>
          {DISUSE[other.disuse].label}
        </span>{/if}
      {#if step.link === 'declares' && !root.children?.length && !other?.disuse}
        <span class="muted small">No {calls.direction} were found.</span>
      {/if}
      <StepMarks {step} />
      <Where file={step.file} line={step.line} />
    {/snippet}
  </TreeList>
{:else}
  <p class="empty grow">
    Click a function’s name in the code, or a line inside it. Then press <kbd>g</kbd> for its callers, or <kbd>G</kbd> for
    what it calls.
  </p>
{/if}
<div class="toolbar foot small">
  <Segments label="Direction" options={DIRECTIONS} value={calls.direction} onchoose={(to) => calls.turn(to)} />
  <CommandButton command="chooseFunction" text="Of another function…" quiet />
  <span class="grow"></span>
  <CommandButton command="citePath" text="Cite the path" detail={cursor.destinationName} quiet />
</div>

<style>
  code {
    flex-shrink: 0;
    max-width: 55%;
  }

  .root {
    font-weight: 600;
  }
</style>

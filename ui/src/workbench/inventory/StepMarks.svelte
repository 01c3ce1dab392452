<!-- What makes a call less than certain: how it was resolved, and the condition that it is under. -->
<script lang="ts">
  import type { CallLink } from '$bindings/CallLink';
  import type { PathStep } from '$bindings/PathStep';
  import Coded from '../../shared/Coded.svelte';
  import { visible } from '../../shared/text';

  const MARKS: Partial<Record<CallLink, { label: string; more: string; tone?: string }>> = {
    guess: { label: 'guess', more: 'Only the name fits. The type that it is called on is not known.', tone: 'amber' },
    dispatches: { label: 'one of several', more: 'It calls an interface, a base or a table, and this may run for it.' },
    passes: { label: 'handed on', more: 'The function is given to something that may call it.' },
  };

  let { step }: { step: PathStep } = $props();
  const mark = $derived(MARKS[step.link]);
</script>

{#if mark}<span class={['badge', mark.tone]} title={mark.more}>{mark.label}</span>{/if}
{#if step.condition}<span class="clip muted small" title={visible(step.condition)}>
    <Coded text={visible(step.condition)} />
  </span>{/if}

<style>
  .clip {
    flex-shrink: 3;
  }
</style>

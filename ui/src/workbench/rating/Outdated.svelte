<!-- Beside a field's label: its text was written for another level. -->
<script lang="ts">
  import { TriangleAlert } from 'lucide';
  import type { OutdatedWording } from '$bindings/OutdatedWording';
  import Icon from '../../shared/Icon.svelte';
  import { getAudit } from '../audit.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import { outdatedHere } from './wording';

  let { part }: { part: OutdatedWording['part'] } = $props();
  const audit = getAudit();
  const cursor = getCursor();

  const outdated = $derived(outdatedHere({ audit, cursor }).find((wording) => wording.part === part));
</script>

{#if outdated}
  {const { at, written_for } = $derived(outdated)}
  <span class="row amber" data-outdated={part}>
    <Icon of={TriangleAlert} />
    Written for {part === 'summary' ? `${at.parameter} at ` : ''}{written_for}.
    <button
      class="link"
      title="Keep this wording for the new level"
      onclick={() => audit.edit({ kind: 'confirm_wording', at, part })}
    >
      Still right
    </button>
  </span>
{/if}

<style>
  span {
    gap: 4px;
  }

  span :global(svg.lucide) {
    width: 12px;
    height: 12px;
  }
</style>

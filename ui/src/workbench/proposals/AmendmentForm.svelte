<!-- Edits the docked proposal. It is not a dialog, so that the code can still be read and searched. -->
<script lang="ts">
  import type { Level } from '$bindings/Level';
  import type { ShownProposal } from '$bindings/ShownProposal';
  import type { Verdict } from '$bindings/Verdict';
  import Coded from '../../shared/Coded.svelte';
  import GrowingText from '../../shared/GrowingText.svelte';
  import { keyName } from '../../shared/keys';
  import Segments from '../../shared/Segments.svelte';
  import { visible } from '../../shared/text';
  import { evidenceName, LEVELS } from '../card';
  import { takesLevel } from './proposal';
  import { getProposals } from './proposals.svelte';

  const LEVEL_OPTIONS = [...LEVELS, 'SA' as const].map((level): [Level, string] => [level, level]);
  const VERDICTS: [Verdict, string][] = [
    ['supports', 'Supports'],
    ['partly', 'Partly'],
    ['wrong', 'Wrong'],
  ];

  let { proposal }: { proposal: ShownProposal } = $props();
  const proposals = getProposals();
  const amendment = $derived(proposals.amendment);

  function onkeydown(event: KeyboardEvent): void {
    if (keyName(event) !== 'Ctrl+Enter') return;
    event.preventDefault();
    void proposals.accept();
  }
</script>

{#if amendment}
  <!-- svelte-ignore a11y_no_static_element_interactions (the keys come from the fields in it) -->
  <div class="stack" id="amendment" {onkeydown}>
    {#if proposal.kind === 'verdict'}
      <Segments
        label="Your verdict"
        options={VERDICTS}
        value={amendment.verdict}
        onchoose={(verdict) => (amendment.verdict = verdict)}
      />
    {/if}
    {#if takesLevel(proposal)}
      <Segments
        label="Level"
        options={LEVEL_OPTIONS}
        value={amendment.level}
        onchoose={(level) => (amendment.level = level)}
      />
    {/if}
    {#each proposal.texts as { label, text, now }, index (index)}
      <GrowingText
        {label}
        bind:value={() => amendment.texts[index] ?? '', (typed) => (amendment.texts[index] = typed)}
      />
      {#if now && now !== text}<p class="prose small muted now">Now: <Coded text={visible(now)} /></p>{/if}
    {/each}
    {#if proposal.reason || proposal.verdict}<GrowingText label="Reason" bind:value={amendment.reason} />{/if}
    {#each proposal.evidence as evidence, index (index)}
      <label class="row small">
        <input type="checkbox" value={index} bind:group={amendment.evidence} />
        <code class="clip" title={evidenceName(evidence)}>{evidenceName(evidence)}</code>
      </label>
    {/each}
  </div>
{/if}

<style>
  .stack {
    gap: 6px;
    padding-block: 2px;
  }

  .now {
    margin-top: -3px;
  }
</style>

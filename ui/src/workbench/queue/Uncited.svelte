<!-- What a claim may have overlooked: the callers and tools behind an "all", and strong suggestions. -->
<script lang="ts">
  import { call } from '../../api';
  import type { Lines } from '$bindings/Lines';
  import type { ShownClaim } from '$bindings/ShownClaim';
  import { watch } from '../../shared/request.svelte';
  import { baseName, count, location, oneLine, visible } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { allEvidence, evidenceName } from '../card';
  import { getReader } from '../code/reader.svelte';
  import { getSuggestions } from '../lists/suggestions.svelte';
  import { getLayout } from '../state/layout.svelte';

  const MOST_SUGGESTIONS = 3;

  let { step }: { step: ShownClaim } = $props();
  const audit = getAudit();
  const layout = getLayout();
  const reader = getReader();
  const suggestions = getSuggestions();

  const id = $derived(step.id);
  const groups = watch(
    () => (reader.hasCode && layout.isDrawn ? call('uncited', { id: audit.id, claim: id }) : undefined),
    () => [step.id, step.claim, ...step.evidence.map(({ evidence }) => evidenceName(evidence))].join('\n'),
  );

  const cited = $derived(
    allEvidence(audit.card).flatMap(({ evidence }) => (evidence.kind === 'citation' ? [evidence] : [])),
  );
  const isCited = (file: string, { first, last }: Lines): boolean =>
    cited.some((citation) => citation.file === file && citation.lines.first <= last && first <= citation.lines.last);
  const suggested = $derived(
    suggestions.items.filter(({ strong, file, lines }) => strong && !isCited(file, lines)).slice(0, MOST_SUGGESTIONS),
  );
</script>

{#snippet place(file: string, lines: Lines, about: string)}
  <p class="small place">
    <button class="link" title={visible(file)} onclick={() => reader.open(file, lines)}>
      {location(baseName(file), lines)}
    </button>
    <span class="muted">{visible(about)}</span>
  </p>
{/snippet}

{#if groups.last?.length}
  <div class="stack groups" id="uncited">
    <h3 class="caption">It says “all” or “every”, and does not cite</h3>
    {#each groups.last as group, index (index)}
      <details class="small">
        <summary>
          {group.uncited} of {count(group.total, group.function ? 'call' : 'tool')}
          {#if group.function}of <code>{visible(group.function)}</code>{/if}
        </summary>
        {#each group.listed as { file, line, name }, row (row)}{@render place(file, oneLine(line), name)}{/each}
        {#if group.uncited > group.listed.length}
          <p class="muted place">and {group.uncited - group.listed.length} more</p>
        {/if}
      </details>
    {/each}
  </div>
{/if}
{#if suggested.length}
  <h3 class="caption">Strong suggestions that the card does not cite</h3>
  {#each suggested as { file, line, lines, why } (`${file}:${line}`)}{@render place(file, lines, why)}{/each}
{/if}

<style>
  .groups {
    gap: 3px;
  }

  summary {
    color: var(--text);
    overflow-wrap: anywhere;
  }

  details .place {
    padding-left: 14px;
    overflow-wrap: anywhere;
  }
</style>

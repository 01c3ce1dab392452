<!-- One piece of evidence, with its code. Clicking it opens the lines, or runs the search. -->
<script lang="ts">
  import { call } from '../api';
  import type { Evidence } from '$bindings/Evidence';
  import { watch } from '../shared/request.svelte';
  import { count, dedent, location, shortCommit, visible } from '../shared/text';
  import { getAudit } from './audit.svelte';
  import { evidenceName } from './card';
  import { getReader } from './code/reader.svelte';
  import { getSearch } from './lists/search.svelte';

  const MOST_LINES = 4;

  let { evidence }: { evidence: Evidence } = $props();
  const audit = getAudit();
  const reader = getReader();
  const search = getSearch();

  // An imported citation has no text of its own until its commit is at hand.
  const read = watch(
    () =>
      evidence.kind === 'citation' && !evidence.captured && reader.hasCode
        ? call('excerpt', { id: audit.id, path: evidence.file, lines: evidence.lines })
        : undefined,
    () => evidenceName(evidence),
  );
  const code = $derived(
    evidence.kind === 'citation' ? ((evidence.captured?.text || undefined) ?? read.last ?? evidence.contains) : '',
  );
  const capturedAt = $derived(evidence.kind === 'citation' ? evidence.captured?.commit : undefined);
  const otherCommit = $derived(capturedAt === audit.card.pinned_commit ? undefined : capturedAt);
  const lines = $derived(code ? visible(code).split('\n') : []);
</script>

{#if evidence.kind === 'citation'}
  <button class="link mono" onclick={() => reader.open(evidence.file, otherCommit ? undefined : evidence.lines)}>
    {location(evidence.file, evidence.lines)}
  </button>
  {#if otherCommit}<p class="small amber">
      These are lines of commit {shortCommit(otherCommit)}, not of this one.
    </p>{/if}
  {#if lines.length}
    <pre>{#each dedent(lines.slice(0, MOST_LINES)) as line, index (index)}<span class="clip"
          >{line.slice(0, 300) || ' '}</span
        >{/each}{#if lines.length > MOST_LINES}<span class="muted"
          >and {count(lines.length - MOST_LINES, 'more line')}</span
        >{/if}</pre>
  {/if}
{:else}
  <button class="link mono" title={evidenceName(evidence)} onclick={() => search.show(evidence.search, evidence.scope)}>
    {visible(evidence.search)}
  </button>
  <p class="small prose">
    <span class="muted">in</span> <code>{visible(evidence.scope)}</code> →
    <strong>{count(evidence.hits, 'hit')}</strong>
  </p>
{/if}

<style>
  pre {
    padding: 3px 6px;
    border-radius: 3px;
    background: var(--panel);
    font-size: 12px;
    tab-size: 4;
  }

  pre span {
    display: block;
    white-space: pre;
  }
</style>

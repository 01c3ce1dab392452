<!-- One piece of evidence, with its quote. Clicking it opens the lines, or runs the search. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { call } from '../api';
  import type { Evidence } from '$bindings/Evidence';
  import { watch } from '../shared/request.svelte';
  import { count, location, shortCommit, visible } from '../shared/text';
  import { getAudit } from './audit.svelte';
  import { evidenceName } from './card';
  import { getReader } from './code/reader.svelte';
  import { getSearch } from './lists/search.svelte';
  import Quote from './rating/Quote.svelte';

  interface Props {
    evidence: Evidence;
    /** Leaves out the lines around the quote. */
    brief?: boolean;
    /** Controls, at the end of the first line. */
    children?: Snippet;
  }

  let { evidence, brief = false, children }: Props = $props();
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
  const capturedAt = $derived(evidence.kind === 'citation' ? evidence.captured?.commit : undefined);
  const otherCommit = $derived(capturedAt === audit.card.pinned_commit ? undefined : capturedAt);
</script>

{#if evidence.kind === 'citation'}
  {const name = $derived(location(evidence.file, evidence.lines))}
  <div class="row first">
    <button
      class={['link mono', { path: brief }]}
      title={name}
      onclick={() => reader.open(evidence.file, otherCommit ? undefined : evidence.lines)}
    >
      <bdi dir="ltr">
        {#each name.split(/(?<=\/)/) as part, index (index)}{#if index && !brief}<wbr />{/if}{part}{/each}
      </bdi>
    </button>
    {@render children?.()}
  </div>
  {#if otherCommit}<p class="small amber">
      These are lines of commit {shortCommit(otherCommit)}, not of this one.
    </p>{/if}
  <Quote quote={evidence.contains} code={evidence.captured?.text || read.last || ''} {brief} />
{:else}
  <div class="row first">
    <button
      class="link mono"
      title={evidenceName(evidence)}
      onclick={() => search.show(evidence.search, evidence.scope)}
    >
      {visible(evidence.search)}
    </button>
    {@render children?.()}
  </div>
  <p class="small prose">
    <span class="muted">in</span> <code>{visible(evidence.scope)}</code> →
    <strong>{count(evidence.hits, 'hit')}</strong>
  </p>
{/if}

<style>
  .first {
    align-items: flex-start;
    justify-content: space-between;
  }

  /* A long path loses its start, and keeps the file's name and the lines. */
  button.link.path,
  button.link.path:hover:enabled {
    min-width: 0;
    overflow: hidden;
    direction: rtl;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>

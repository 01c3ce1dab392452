<!-- The commits that last changed the selected lines. It follows the selection until it is closed. -->
<script lang="ts">
  import { X } from 'lucide';
  import { call } from '../../api';
  import { watch } from '../../shared/request.svelte';
  import { steady } from '../../shared/steady.svelte';
  import { lineRange, sentence, visible } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import CommandButton from '../CommandButton.svelte';
  import { getReader } from './reader.svelte';

  const CUT_SHORT = {
    shallow: 'This clone is shallow, and has no earlier commit',
    partial: 'This clone is partial, and lacks the earlier file',
  };

  const audit = getAudit();
  const reader = getReader();

  const asked = steady(() => ({ path: reader.spot?.path ?? '', lines: reader.selection }));
  const blame = watch(
    () => {
      const { path, lines } = asked.current;
      return lines && call('blame', { id: audit.id, path, lines });
    },
    () => asked.current,
  );
</script>

<section class="toolbar foot small" aria-label="Blame">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
  <div class="grow commits" tabindex="0" role="status">
    {#each blame.value ?? [] as { lines, commit, short_id, author, history_ends } (lines.first)}
      <p class="row">
        <code class="muted lines">{lineRange(lines)}</code>
        {#if history_ends}
          <span class="clip">At or before <code>{short_id}</code> of {commit.date}. {CUT_SHORT[history_ends]}.</span>
        {:else}
          <code>{short_id}</code>
          <span class="muted figure">{commit.date}</span>
          <span class="clip subject grow" title={visible(commit.summary)}>{visible(commit.summary)}</span>
          <span class="clip muted author">{visible(author)}</span>
        {/if}
      </p>
    {:else}
      <p class={blame.failure ? 'amber' : 'muted'}>
        {#if blame.failure}{sentence(visible(blame.failure.cause))}
        {:else if blame.loading}Reading the history…
        {:else}Select lines to see who last changed them.{/if}
      </p>
    {/each}
  </div>
  <CommandButton command="blame" icon={X} />
</section>

<style>
  section {
    background: var(--panel);
  }

  .commits {
    max-height: 88px;
    padding-block: 3px;
    overflow-y: auto;
  }

  .row {
    gap: 10px;
    white-space: nowrap;
  }

  .lines {
    min-width: 7ch;
  }

  .author {
    max-width: 25%;
  }
</style>

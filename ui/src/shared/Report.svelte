<!-- Rendered Markdown. The core sends a tree of known elements and text, so nothing here is parsed as HTML. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { call } from '../api';
  import type { ReportNode } from '$bindings/ReportNode';
  import { complain } from './toasts.svelte';

  let { label, nodes, children }: { label: string; nodes: ReportNode[]; children?: Snippet } = $props();
</script>

{#snippet draw(list: ReportNode[])}
  {#each list as node, index (index)}
    {#if typeof node === 'string'}
      {node}
    {:else if node.href}
      {const url = $derived(node.href)}
      <!-- Not an anchor: the window itself must never navigate. -->
      <button class="link" role="link" title={url} onclick={() => call('open_link', { url }).catch(complain)}>
        {@render draw(node.children)}
      </button>
    {:else if node.tag === 'br' || node.tag === 'hr'}
      <svelte:element this={node.tag} />
    {:else}
      <svelte:element this={node.tag}>{@render draw(node.children)}</svelte:element>
    {/if}
  {/each}
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so keys must reach it) -->
<div class="scroll" role="document" aria-label={label} tabindex="0">
  <article>{@render children?.()}{@render draw(nodes)}</article>
</div>

<style>
  article {
    max-width: 900px;
    margin: auto;
    padding: 4px 22px 24px;
    line-height: 1.55;
    overflow-wrap: anywhere;
  }

  article :global {
    :is(p, ul, ol, table, blockquote, pre) {
      margin-block: 8px;
    }

    :is(ul, ol) {
      padding-left: 22px;
    }

    li:has(> p) {
      margin-top: 18px;
    }

    li :is(ul, ol) {
      margin-block: 2px;
    }

    h1 {
      margin-top: 14px;
      font-size: 21px;
    }

    h2 {
      margin-top: 20px;
      border-bottom: 1px solid var(--line);
      font-size: 15px;
    }

    h3 {
      margin-top: 16px;
      font-size: 15px;
    }

    table {
      border-collapse: collapse;
      font-size: 12px;
      overflow-wrap: normal;
    }

    :is(th, td) {
      padding: 3px 7px;
      border: 1px solid var(--line);
      text-align: left;
    }

    :is(code, pre) {
      padding: 0 3px;
      border-radius: 3px;
      background: var(--hover);
      white-space: pre-wrap;
    }

    /* The lines of a patch. A long one wraps under its own text, and leaves the column of signs clear. */
    pre:has(> :is(ins, del, span)) {
      padding: 4px 0;
      font-size: 12px;
    }

    pre > :is(ins, del, span) {
      display: block;
      padding: 0 8px 0 calc(8px + 4ch);
      text-decoration: none;
      text-indent: -4ch;
    }

    pre > ins {
      background: var(--good-tint);
    }

    pre > del {
      background: var(--bad-tint);
    }

    blockquote {
      margin-inline: 0;
      padding: 1px 12px;
      border-left: 3px solid var(--warn);
      background: var(--warn-tint);
    }
  }
</style>

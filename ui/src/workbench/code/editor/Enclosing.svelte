<!-- The first line of the function that the top of the view lies in, once that line has scrolled away. -->
<script lang="ts">
  import { visible } from '../../../shared/text';
  import type { OpenFile } from '../files.svelte';
  import { coloured } from '../line';

  const LONGEST = 300;

  let { file, top, onchoose }: { file: OpenFile; top: number; onchoose: (line: number) => void } = $props();

  const symbols = $derived(file.enclosing(top).filter(({ line }) => line < top));
  const line = $derived(symbols.at(-1)?.line);
</script>

{#if line}
  {const text = $derived((file.view.lines[line - 1] ?? '').slice(0, LONGEST))}
  <button class="mono enclosing" title="Go to line {line}" tabindex="-1" onclick={() => onchoose(line)}>
    <span class="muted">{line}</span>
    <span class="clip">
      <span class="muted">
        {symbols
          .slice(0, -1)
          .map(({ name }) => `${visible(name)} › `)
          .join('')}
      </span>{#each coloured(text.length, file.runs[line - 1]) as { from, to, kind } (from)}<span
          style:color="var(--{kind})"
        >
          {visible(text.slice(from, to))}
        </span>{/each}
    </span>
  </button>
{/if}

<style>
  button,
  button:hover:enabled {
    position: absolute;
    z-index: 1;
    inset: 0 11px auto 0;
    gap: 14px;
    min-height: 21px;
    padding: 0 12px;
    border-width: 0 0 1px;
    border-radius: 0;
    background: var(--panel);
    font-family: var(--mono);
    font-size: 12px;
  }
</style>

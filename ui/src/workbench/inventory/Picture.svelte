<!-- Draws the core's picture of the agent. Each box opens its code. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { Picture } from '$bindings/Picture';
  import type { PictureBox } from '$bindings/PictureBox';
  import { location, oneLine } from '../../shared/text';
  import { getReader } from '../code/reader.svelte';

  let { picture }: { picture: Picture } = $props();
  const reader = getReader();

  let isFitted = $state(true);
  let paneWidth = $state(0);
  let hovered = $state<number>();
  let focused = $state<number>();
  const current = $derived(hovered ?? focused);
  const traced = $derived(picture.paths.filter(({ from, to }) => from === current || to === current));

  async function open({ place }: PictureBox, element: Element): Promise<void> {
    if (!place) return;
    reader.open(place[0], oneLine(place[1]));
    // The pane has shrunk to uncover the code.
    await tick();
    element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: Element }, box: PictureBox): void {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    void open(box, event.currentTarget);
  }

  function tooltip({ description, place }: PictureBox): string {
    return place ? `${description}\n${location(place[0], oneLine(place[1]))}` : description;
  }
</script>

<div class="scroll canvas" bind:clientWidth={paneWidth}>
  <svg
    id="picture"
    class={{ tracing: traced.length > 0 }}
    viewBox="0 0 {picture.width} {picture.height}"
    style:width={isFitted ? '100%' : `${picture.width}px`}
    style:max-width="{picture.width * 1.2}px"
    role="group"
    aria-label="The agent, from its inputs to its effects"
  >
    <g aria-hidden="true">
      {#each picture.bands as { caption, x, width } (caption)}
        <rect class="band" {x} {width} height={picture.height} rx="8" />
        <text class="stage" x={x + width / 2} y="19">{caption}</text>
      {/each}
      {#each picture.paths as path (path)}
        <g class={['path', path.kind, { traced: traced.includes(path) }]}>
          <path class="line" d={path.line} />
          <path class="arrowhead" d={path.arrowhead} />
        </g>
      {/each}
    </g>
    {#each picture.boxes as box, index (box)}
      {const { x, y, width, height, label, detail } = $derived(box)}
      <g
        class={['box', box.stage]}
        role="button"
        tabindex="0"
        aria-label={box.description}
        aria-disabled={!box.place}
        onclick={(event) => open(box, event.currentTarget)}
        onkeydown={(event) => onkeydown(event, box)}
        onpointerenter={() => (hovered = index)}
        onpointerleave={() => (hovered = undefined)}
        onfocus={() => (focused = index)}
        onblur={() => (focused = undefined)}
      >
        <title>{tooltip(box)}</title>
        <rect {x} {y} {width} {height} rx="5" />
        <text class="label" x={label.x} y={label.y}>{label.text}</text>
        {#if detail}<text class="detail" x={detail.x} y={detail.y}>{detail.text}</text>{/if}
      </g>
    {/each}
  </svg>
</div>
<div class="toolbar small muted">
  {#each picture.legend as [kind, meaning] (kind)}
    <span class={['row', kind]}>
      <svg width="24" height="8" aria-hidden="true"><path class="line" d="M1 4H23" /></svg>
      {meaning}
    </span>
  {/each}
  <span class="grow"></span>
  {#if paneWidth < picture.width}
    <button class="quiet" onclick={() => (isFitted = !isFitted)}>{isFitted ? 'Full size' : 'Fit'}</button>
  {/if}
</div>

<style>
  .canvas {
    padding: 2px 8px 8px;
  }

  #picture {
    display: block;
    margin-inline: auto;
    fill: var(--text);
    text-rendering: geometricPrecision;
    -webkit-user-select: none;
    user-select: none;
  }

  .toolbar {
    flex-wrap: wrap;
    gap: 0 14px;
    min-height: 28px;
    padding-block: 0;
    border-top: 1px solid var(--line);
    border-bottom: 0;
  }

  .band {
    fill: var(--panel);
  }

  .stage {
    fill: var(--muted);
    font-size: 12px;
    font-weight: 600;
    text-anchor: middle;
  }

  .line {
    fill: none;
    stroke: var(--ink, var(--edge));
  }

  .arrowhead {
    fill: var(--ink, var(--edge));
  }

  .traced {
    --ink: var(--text);
  }

  .tracing .path:not(.traced) {
    opacity: 0.2;
  }

  .guess .line {
    stroke-width: 1.3;
    stroke-dasharray: 0.1 4;
    stroke-linecap: round;
  }

  .bypass {
    --ink: var(--bad);

    stroke: var(--ink);
  }

  .bypass .line {
    stroke-width: 2.2;
  }

  .box {
    outline: 0;
  }

  .box[aria-disabled='false'] {
    cursor: pointer;
  }

  .box rect {
    fill: var(--surface);
    stroke: var(--edge);
  }

  .loop rect {
    fill: var(--chosen);
    stroke: var(--accent);
  }

  .control rect {
    fill: var(--good-tint);
    stroke: var(--good);
  }

  .effect rect {
    fill: var(--warn-tint);
    stroke: var(--warn);
  }

  .box:hover rect {
    stroke-width: 2;
  }

  .box:focus rect {
    stroke: var(--accent);
    stroke-width: 3;
  }

  .label {
    font: 11px var(--mono);
  }

  .detail {
    fill: var(--muted);
    font-size: 10px;
  }
</style>

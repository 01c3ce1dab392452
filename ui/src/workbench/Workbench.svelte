<!-- The panes of an open audit. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { OpenedAudit } from '$bindings/OpenedAudit';
  import { getApp } from '../shared/app.svelte';
  import Splitter from '../shared/Splitter.svelte';
  import { complain } from '../shared/toasts.svelte';
  import { holdKeys } from '../shared/type-ahead';
  import Banners from './Banners.svelte';
  import { assembleBench } from './bench';
  import Keyboard from './Keyboard.svelte';
  import { later } from './later.svelte';
  import LeftPane from './LeftPane.svelte';
  import TopBar from './TopBar.svelte';

  let { opened }: { opened: OpenedAudit } = $props();
  const app = getApp();
  const bench = untrack(() => assembleBench(app, opened));
  const { audit, layout, reader, queues, assistant, exit } = bench;

  let width = $state(innerWidth);
  let height = $state(innerHeight);
  const limits = $derived({
    left: { min: 240, usual: width < 1500 ? 278 : 310, max: width * 0.3 },
    side: { min: 320, usual: Math.min(520, width * 0.3), max: width * 0.42 },
    bottom: { min: 100, usual: height * 0.34, max: height - 220 },
    // A table and its paths need more room than a list.
    inventory: { min: 100, usual: height * 0.48, max: height - 220 },
  });
  type PaneName = keyof typeof limits;
  const lower = $derived(layout.bottom === 'inventory' ? 'inventory' : 'bottom');

  function sizing(name: PaneName): { size: number; min: number; max: number; onresize: (size: number) => void } {
    const { min, usual, max } = limits[name];
    const size = Math.round(Math.max(min, Math.min(max, app.settings.panes[name] ?? usual)));
    return { size, min, max, onresize: (to) => app.change({ panes: { ...app.settings.panes, [name]: to } }) };
  }

  $effect(() => {
    // A store that cannot be read is reported by whatever needs it next.
    if (app.outsideChanges) void untrack(() => audit.catchUp()).catch(() => undefined);
  });

  $effect(() => {
    if (layout.isDrawn) later.load().catch(complain);
  });
  // A key may be meant for one of those parts.
  $effect(() => (later.parts ? undefined : holdKeys()));

  export function saveBeforeLeaving(): Promise<boolean> {
    return exit.saveBeforeClosing();
  }
</script>

<svelte:window bind:innerWidth={width} bind:innerHeight={height} />
<Keyboard />

<TopBar />
<main class="pane">
  <Banners />
  <div class="columns">
    <section class="pane fixed" aria-label="Rubric and files" style:width="{sizing('left').size}px">
      <LeftPane />
    </section>
    <Splitter label="Width of the left pane" pane="left" {...sizing('left')} />
    <div class="pane centre">
      <section class="pane" aria-label="Code" hidden={layout.bottomIsMaximised}>
        {#if later.parts && queues.reaudit && layout.isComparing && reader.hasCode}
          <later.parts.Comparison queue={queues.reaudit} />
        {:else if later.parts}
          <later.parts.CodePane />
        {/if}
      </section>
      {#if !layout.bottomIsMaximised}<Splitter label="Height of the lower pane" pane="below" {...sizing(lower)} />{/if}
      <section
        class={['pane', { fixed: !layout.bottomIsMaximised }]}
        aria-label="Lists"
        style:height="{sizing(lower).size}px"
      >
        {#if later.parts}<later.parts.BottomPane />{/if}
        {#if assistant.run}
          {#await import('./assistant/RunStatus.svelte') then { default: RunStatus }}<RunStatus
              run={assistant.run}
            />{/await}
        {/if}
      </section>
    </div>
    <Splitter label="Width of the right pane" pane="right" {...sizing('side')} />
    <section class="pane fixed" aria-label="Editor" style:width="{sizing('side').size}px">
      {#if later.parts}<later.parts.SidePane />{/if}
    </section>
  </div>
</main>
{#if later.parts}<later.parts.Dialogs />{/if}

<style>
  .columns {
    display: flex;
    flex: 1;
    min-height: 0;
  }

  /* WebKit lays a stretched column out twice at any change, and then paints all of it again. */
  .columns > * {
    height: 100%;
  }

  .fixed {
    flex: none;
  }

  .centre {
    background: var(--surface);
  }
</style>

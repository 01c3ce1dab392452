<!-- A row for each tool. The current cell's reason and path show below its row. -->
<script lang="ts">
  import { X } from 'lucide';
  import type { ToolMatrix } from '$bindings/ToolMatrix';
  import type { ToolRow } from '$bindings/ToolRow';
  import Icon from '../../shared/Icon.svelte';
  import IconButton from '../../shared/IconButton.svelte';
  import { stepOfKey } from '../../shared/rows';
  import { count, oneLine, visible } from '../../shared/text';
  import { getReader } from '../code/reader.svelte';
  import { getLayout } from '../state/layout.svelte';
  import Explanation from './Explanation.svelte';
  import { getInventory } from './inventory';
  import { keyOf, type Column } from './tools.svelte';
  import { EFFECT_KINDS, EFFECTS, OFFERS, PASSAGES, ROLES } from './words';

  const PAGE = 8;

  let { matrix }: { matrix: ToolMatrix } = $props();
  const layout = getLayout();
  const reader = getReader();
  const { tools } = getInventory();

  let viewport = $state<HTMLElement>();
  const { current, explanation } = $derived(tools);
  const kinds = $derived(
    EFFECT_KINDS.filter((kind) => tools.rows.some((it) => it.effects.some((e) => e.kind === kind))),
  );

  $effect(() => {
    layout.stepping.movers.inventory = (by) => tools.step(by);
    return () => (layout.stepping.movers.inventory = undefined);
  });
  $effect(() => {
    void [current, explanation];
    // The row last, since it matters most where both do not fit.
    for (const part of ['.explanation', 'tr.current'])
      viewport?.querySelector(part)?.scrollIntoView({ block: 'nearest' });
  });

  const isCurrent = (tool: ToolRow, column: Column): boolean => tool === current && column === tools.column;

  function cell(tool: ToolRow, column: Column): Record<string, unknown> {
    return {
      role: 'gridcell',
      id: isCurrent(tool, column) ? 'current-cell' : undefined,
      'aria-selected': isCurrent(tool, column),
      onclick: () => tools.choose(tool, column),
    };
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || event.altKey) return;
    const down = stepOfKey(event.key, PAGE);
    const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (down) tools.step(down);
    else if (across) tools.stepAcross(across);
    else return;
    event.preventDefault();
  }

  function tally(column: number): string {
    const passages = matrix.tools.map((tool) => tool.coverage[column]?.passage);
    const parts = Object.entries(PASSAGES).map(([passage, { label }]) => [
      passages.filter((it) => it === passage).length,
      label,
    ]);
    return parts.flatMap(([number, label]) => (number ? [`${label}: ${number}`] : [])).join(', ');
  }
</script>

<div class="scroll" bind:this={viewport}>
  <table
    id="tools"
    role="grid"
    aria-label="Tools"
    aria-activedescendant={current && explanation ? 'current-cell' : undefined}
    tabindex="0"
    {onkeydown}
  >
    <thead class="small">
      <tr>
        <th>{count(matrix.tools.length, 'tool')}</th>
        <th class="offer">Default</th>
        {#if kinds.length}<th colspan={kinds.length} style:width="{Math.max(kinds.length * 28, 62)}px">Reaches</th>{/if}
        {#each matrix.controls as control, index (index)}
          {const { name, file, line } = $derived(control.function)}
          <th class="control">
            <div class="row">
              <button
                class="link clip"
                title="{ROLES[control.role].label} {visible(name)}. {tally(index)}"
                onclick={() => reader.open(file, oneLine(line))}
              >
                {ROLES[control.role].label}: {visible(name)}
              </button>
              <IconButton icon={X} label="Unmark {visible(name)}" onclick={() => tools.mark(control, false)} />
            </div>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each tools.rows as tool (keyOf(tool))}
        <tr class={{ current: tool === current }}>
          <td {...cell(tool, 'tool')} title="{visible(tool.file)}:{tool.line}">
            <div class="row">
              <code class="clip name">{visible(tool.name)}</code>
              <span class="clip muted small file">
                {tool.style === 'adapter'
                  ? 'for tools named at run time'
                  : visible(tool.file.split('/').slice(-2).join('/'))}
              </span>
            </div>
          </td>
          <td
            {...cell(tool, 'offer')}
            class={['small', { muted: tool.offer.state === 'unknown' }]}
            title={visible(tool.offer.why)}
          >
            {OFFERS[tool.offer.state]}
          </td>
          {#if tool.has_code}
            {#each kinds as kind (kind)}
              {const effect = $derived(tool.effects.find((it) => it.kind === kind))}
              {const { label, icon } = $derived(EFFECTS[kind])}
              {#if effect}
                {const said = $derived(effect.is_guess ? `${label}, a guess` : label)}
                <td {...cell(tool, kind)} class="effect" title={said} aria-label={said}>
                  <span class={{ muted: effect.is_guess }}><Icon of={icon} />{effect.is_guess ? '?' : ''}</span>
                </td>
              {:else}
                <td class="effect"></td>
              {/if}
            {/each}
          {:else if kinds.length}
            <td colspan={kinds.length} class="muted small" title="Its code was not found">unknown</td>
          {/if}
          {#each tool.coverage as { passage, why }, index (index)}
            <td {...cell(tool, index)} title={visible(why)}>
              <span class={['badge', PASSAGES[passage].tone]}>{PASSAGES[passage].label}</span>
            </td>
          {/each}
        </tr>
        {#if tool === current && explanation && tools.column !== 'tool'}
          <tr class="explanation">
            <td colspan={2 + kinds.length + matrix.controls.length}><Explanation {...explanation} /></td>
          </tr>
        {/if}
      {/each}
    </tbody>
  </table>
</div>

<style>
  .scroll {
    scroll-padding-top: 24px;
  }

  table {
    width: 100%;
    border-spacing: 0;
    outline: none;
    table-layout: fixed;
  }

  table:focus-visible td[aria-selected='true'],
  table:focus-visible:not([aria-activedescendant]) th:first-child {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }

  th,
  td {
    height: 24px;
    padding: 0 0 0 8px;
    overflow: hidden;
    text-align: left;
    white-space: nowrap;
  }

  th {
    position: sticky;
    top: 0;
    z-index: 1;
    background: var(--panel);
    box-shadow: inset 0 -1px var(--line);
    color: var(--muted);
  }

  th:first-child {
    width: 170px;
  }

  .offer {
    width: 66px;
  }

  .control {
    width: 116px;
  }

  .control .row {
    gap: 0;
  }

  .control :global(button) {
    min-height: 0;
    height: 22px;
  }

  .control button.link {
    flex-shrink: 1;
    font-weight: 600;
    white-space: nowrap;
  }

  .name {
    flex: none;
    max-width: 100%;
  }

  .file {
    flex: 1 1 0;
  }

  .effect {
    padding-left: 6px;
    font-size: 11px;
  }

  .effect span {
    display: flex;
    align-items: center;
  }

  td[aria-selected] {
    cursor: pointer;
    -webkit-user-select: none;
    user-select: none;
  }

  tbody tr:not(.explanation):hover {
    background: var(--hover);
  }

  tbody tr.current:not(.explanation) {
    background: var(--chosen);
  }

  td[aria-selected='true'] {
    box-shadow: inset 0 -2px var(--accent);
  }

  .explanation td {
    padding: 0;
    white-space: normal;
  }
</style>

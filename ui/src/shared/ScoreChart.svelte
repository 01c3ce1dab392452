<!-- The totals of one project's successive audits, in the order of their commits. -->
<script lang="ts">
  import { call } from '../api';
  import type { ListedAudit } from '$bindings/ListedAudit';
  import { watch } from './request.svelte';
  import { shortCommit } from './text';

  const MOST = 8;
  const [STEP, MARGIN, BASELINE, PER_POINT] = [84, 64, 84, 7];

  let { audits, current }: { audits: ListedAudit[]; current?: number } = $props();

  // An older commit may have been reviewed later, and only the core can ask a clone.
  const member = $derived(audits[0]?.id);
  const series = watch(() => (member === undefined ? undefined : call('series', { id: member })));
  const position = ({ id }: ListedAudit): number => series.last?.findIndex((audit) => audit.id === id) ?? 0;

  const points = $derived(
    audits
      .toSorted((a, b) => position(a) - position(b))
      .slice(-MOST)
      .map((audit, index) => ({ audit, x: MARGIN + index * STEP, y: BASELINE - Number(audit.total) * PER_POINT })),
  );
  // They are the reviews' dates. Out of order, they would make the axis seem to run backwards.
  const showsDates = $derived(points.every(({ audit }, index) => audit.date >= (points[index - 1]?.audit.date ?? '')));
  const width = $derived(2 * MARGIN + (points.length - 1) * STEP);
</script>

<svg
  {width}
  viewBox="0 0 {width} 118"
  role="img"
  aria-label="Scores of successive audits: {points.map(({ audit }) => audit.total).join(', ')}"
>
  {#each [0, 5, 10] as tick (tick)}
    <line x1="22" x2={width - 22} y1={BASELINE - tick * PER_POINT} y2={BASELINE - tick * PER_POINT} />
    <text x="10" y={BASELINE - tick * PER_POINT + 4}>{tick}</text>
  {/each}
  <polyline points={points.map(({ x, y }) => `${x},${y}`).join(' ')} />
  {#each points as { audit, x, y } (audit.id)}
    <circle cx={x} cy={y} r={audit.id === current ? 5 : 3.5} />
    <text class="total" {x} y={Math.max(10, y - 9)}>{audit.total}</text>
    <text {x} y="100">{shortCommit(audit.commit)}</text>
    {#if showsDates}<text {x} y="113">{audit.date}</text>{/if}
  {/each}
</svg>

<style>
  svg {
    max-width: 100%;
    margin-top: 8px;
  }

  line {
    stroke: var(--line);
  }

  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
  }

  circle {
    fill: var(--accent);
  }

  text {
    fill: var(--muted);
    font-size: 11px;
    text-anchor: middle;
  }

  .total {
    fill: var(--text);
    font-size: 12px;
    font-weight: 600;
  }
</style>

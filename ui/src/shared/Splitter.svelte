<!-- The handle between two panes. -->
<script lang="ts">
  interface Props {
    label: string;
    /** The side of the handle that the resized pane is on. */
    pane: 'left' | 'right' | 'below';
    size: number;
    min: number;
    max: number;
    onresize: (size: number) => void;
  }

  let { label, pane, size, min, max, onresize }: Props = $props();
  let grab: { at: number; size: number } | undefined;

  const direction = $derived(pane === 'left' ? 1 : -1);
  const along = (event: PointerEvent): number => (pane === 'below' ? event.clientY : event.clientX);
  const resize = (to: number): void => onresize(Math.round(Math.min(max, Math.max(min, to))));

  function onpointerdown(event: PointerEvent & { currentTarget: HTMLElement }): void {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    grab = { at: along(event), size };
  }

  function onkeydown(event: KeyboardEvent): void {
    const steps: Record<string, number> = { ArrowLeft: -20, ArrowUp: -20, ArrowRight: 20, ArrowDown: 20 };
    const step = steps[event.key];
    if (step) resize(size + step * direction);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (a focusable separator is a widget) -->
<div
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-orientation={pane === 'below' ? 'horizontal' : 'vertical'}
  aria-valuenow={size}
  aria-valuemin={min}
  aria-valuemax={max}
  {onpointerdown}
  onpointermove={(event) => grab && resize(grab.size + (along(event) - grab.at) * direction)}
  onlostpointercapture={() => (grab = undefined)}
  {onkeydown}
></div>

<style>
  div {
    position: relative;
    z-index: 2;
    flex: 0 0 1px;
    background: var(--line);
    cursor: col-resize;
  }

  div::after {
    position: absolute;
    inset: 0 -3px;
    content: '';
  }

  [aria-orientation='horizontal'] {
    cursor: row-resize;
  }

  [aria-orientation='horizontal']::after {
    inset: -3px 0;
  }

  div:hover {
    background: var(--accent);
  }
</style>

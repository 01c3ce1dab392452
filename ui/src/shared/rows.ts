/** Rows drawn beyond each edge, so that fast scrolling shows no gap. */
const OVERSCAN = 8;

/** The indexes to draw: from the first, up to but not including the second. */
export function visibleRange(scrollTop: number, height: number, rowHeight: number, total: number): [number, number] {
  const end = Math.min(total, Math.ceil((scrollTop + height) / rowHeight) + OVERSCAN);
  const first = Math.min(Math.floor(scrollTop / rowHeight), end - Math.ceil(height / rowHeight)) - OVERSCAN;
  return [Math.max(0, first), end];
}

/** Moves a cursor, and stops at the ends. */
export function stepWithin(cursor: number, step: number, total: number): number {
  return Math.min(total - 1, Math.max(0, cursor + step));
}

/** Moves one item of a list by `step` places, in place. */
export function moveItem(list: unknown[], index: number, step: number): void {
  list.splice(index + step, 0, ...list.splice(index, 1));
}

/** How many rows a key moves the cursor, if it does. */
export function stepOfKey(key: string, page: number): number | undefined {
  const steps: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: page,
    PageUp: -page,
    End: Infinity,
    Home: -Infinity,
  };
  return steps[key];
}

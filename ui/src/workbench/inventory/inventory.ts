import { createContext } from 'svelte';
import type { Anchor } from '$bindings/Anchor';
import type { PathStep } from '$bindings/PathStep';
import type { Parts } from '../state/parts';
import { CallsState } from './calls.svelte';
import { DefaultsState } from './defaults.svelte';
import { ToolsState } from './tools.svelte';

/** The state of the inventory's parts, which outlives their views. */
export class Inventory {
  readonly tools: ToolsState;
  readonly calls: CallsState;
  readonly defaults: DefaultsState;

  constructor(private readonly parts: Pick<Parts, 'audit' | 'layout' | 'reader'>) {
    this.tools = new ToolsState(parts);
    this.calls = new CallsState(parts);
    this.defaults = new DefaultsState(parts);
  }

  /** The path that is in view, if any. */
  get path(): PathStep[] {
    const { bottom, inventory } = this.parts.layout;
    if (bottom !== 'inventory') return [];
    if (inventory === 'calls') return this.calls.path;
    return inventory === 'tools' ? (this.tools.explanation?.path ?? []) : [];
  }

  /** The name under the cursor. With none, the selected line and a blank name. */
  get pointedAt(): Anchor | undefined {
    const { spot, word, selection } = this.parts.reader;
    const line = word?.line ?? selection?.first;
    return spot && line ? { name: word?.text ?? '', file: spot.path, line } : undefined;
  }
}

export const [getInventory, setInventory] = createContext<Inventory>();

import { createContext } from 'svelte';
import type { ShownPin } from '$bindings/ShownPin';
import { say } from '../../shared/toasts.svelte';
import type { Parts } from '../state/parts';
import type { Citable } from './citable';

/** The pins, and the one that the keys act on. */
export class Tray {
  chosen = $state<ShownPin['id']>();

  constructor(private readonly parts: Pick<Parts, 'audit' | 'layout'>) {}

  get current(): ShownPin | undefined {
    return this.parts.audit.draft.pins.find(({ id }) => id === this.chosen);
  }

  /** Those that have found their place. */
  get cited(): ShownPin[] {
    return this.parts.audit.draft.pins.filter(({ cited_at }) => cited_at.length);
  }

  /** Pinning a thing again goes to its note. */
  async pin(what: Citable | undefined): Promise<void> {
    const { audit, layout } = this.parts;
    if (!what) return say('Select lines or run a search first.');
    if (what.evidence.from === 'pin') {
      [this.chosen, layout.left] = [what.evidence.pin, 'pins'];
      return layout.focus('#pin-note');
    }
    // Not awaited, since the keys that follow wait for this.
    void audit
      .edit({ kind: 'pin', evidence: what.evidence })
      .then((isPinned) => isPinned && say(`Pinned ${what.name}. Press p again for a note.`));
  }

  async unpin(pin: ShownPin): Promise<void> {
    const { pins } = this.parts.audit.draft;
    const index = pins.findIndex(({ id }) => id === pin.id);
    if (pin.id === this.chosen) this.chosen = (pins[index + 1] ?? pins[index - 1])?.id;
    await this.parts.audit.edit({ kind: 'unpin', pin: pin.id });
  }

  /** As one undo step. */
  async unpinCited(): Promise<void> {
    const gesture = crypto.randomUUID();
    await Promise.all(this.cited.map(({ id }) => this.parts.audit.edit({ kind: 'unpin', pin: id }, gesture)));
  }
}

export const [getTray, setTray] = createContext<Tray>();

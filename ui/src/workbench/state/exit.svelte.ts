import { createContext } from 'svelte';
import { call } from '../../api';
import type { AppState, PrecedentVisit } from '../../shared/app.svelte';
import type { OpenAudit } from '../audit.svelte';
import type { Position } from './position';

const POSITION_DELAY_MS = 600;
const QUIET_MS = 150;

/** The ways out of an audit. Each stores everything first. The position is also stored as it changes. */
export class Exit {
  constructor(
    private readonly app: AppState,
    private readonly audit: OpenAudit,
    private readonly position: () => Position,
  ) {
    $effect(() => {
      const text = JSON.stringify(position());
      const timer = setTimeout(() => this.#storePosition(text), POSITION_DELAY_MS);
      return () => clearTimeout(timer);
    });
  }

  /** Resolves to whether everything is stored, so that it is safe to leave. */
  async saveAll(): Promise<boolean> {
    await this.#storePosition(JSON.stringify(this.position()));
    return this.audit.save();
  }

  /** A request to close can overtake keys that were typed before it. So this saves until no more of them arrive. */
  async saveBeforeClosing(): Promise<boolean> {
    let isTyping = true;
    const notice = (): boolean => (isTyping = true);
    addEventListener('keydown', notice, true);
    let isSaved = true;
    while (isTyping && isSaved) {
      isTyping = false;
      await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
      isSaved = await this.saveAll();
    }
    removeEventListener('keydown', notice, true);
    return isSaved;
  }

  /** Opens an audit afresh: another one, or this one after its clone has changed. */
  async reopen(id: number = this.audit.id, asPrecedent?: PrecedentVisit): Promise<void> {
    if (await this.saveAll()) this.app.open(id, asPrecedent);
  }

  async toLibrary(): Promise<void> {
    if (await this.saveAll()) this.app.opened = undefined;
  }

  /** A store that cannot be written is reported when an edit fails. The position is not worth a message. */
  async #storePosition(text: string): Promise<void> {
    await call('set_position', { id: this.audit.id, position: text }).catch(() => undefined);
  }
}

export const [getExit, setExit] = createContext<Exit>();

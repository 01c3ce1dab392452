import { createContext } from 'svelte';
import { api } from '../../api';
import type { AppState, PrecedentVisit } from '../../shared/app.svelte';
import { complain } from '../../shared/toasts.svelte';
import type { OpenAudit } from '../audit.svelte';
import type { Position } from './position';

const POSITION_DELAY_MS = 600;

/** The ways out of an audit. Each stores everything first. The position is also stored as it changes. */
export class Exit {
  constructor(
    private readonly app: AppState,
    private readonly audit: OpenAudit,
    private readonly position: () => Position,
    private readonly saveVerdictNote: () => Promise<void> | undefined,
  ) {
    $effect(() => {
      const text = JSON.stringify(position());
      const timer = setTimeout(() => this.#storePosition(text), POSITION_DELAY_MS);
      return () => clearTimeout(timer);
    });
  }

  /** Resolves to whether everything is stored, so that it is safe to leave. */
  async saveAll(): Promise<boolean> {
    if (!(await this.audit.save())) return false;
    try {
      await this.saveVerdictNote();
    } catch (thrown) {
      complain(thrown);
      return false;
    }
    await this.#storePosition(JSON.stringify(this.position()));
    return true;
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
    await api.setPosition(this.audit.id, text).catch(() => undefined);
  }
}

export const [getExit, setExit] = createContext<Exit>();

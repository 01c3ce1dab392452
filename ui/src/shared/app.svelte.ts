import { call } from '../api';
import type { AssistantSetup } from '$bindings/AssistantSetup';
import type { Method } from '$bindings/Method';
import type { RatingRef } from '$bindings/RatingRef';
import type { Rubric } from '$bindings/Rubric';
import type { Settings } from '$bindings/Settings';
import { complain } from './toasts.svelte';
import { createContext } from 'svelte';

const SAVE_DELAY_MS = 300;

/** The rating that is looked up in another audit, and the audit to go back to. */
export interface PrecedentVisit {
  at: RatingRef;
  from: { id: number; name: string };
}

/** What every screen shares: the rubric, the settings, and which audit is open. */
export class AppState {
  method: Method;
  settings: Settings;
  /** A new object opens the audit afresh, even if it is the same one. */
  opened = $state.raw<{ id: number; asPrecedent?: PrecedentVisit }>();
  /** It rises soon after another window or process has written to the store. */
  outsideChanges = $state(0);
  /** It is read after the launch, and again by each of the assistant's dialogs. */
  assistant = $state.raw<AssistantSetup>();
  #saving: ReturnType<typeof setTimeout> | undefined;

  constructor(method: Method, settings: Settings) {
    this.method = $state.raw(method);
    this.settings = $state.raw(settings);
    call('watch', { changed: () => void this.outsideChanges++ }).catch(complain);
  }

  get rubric(): Rubric {
    return this.method.rubric;
  }

  open(id: number, asPrecedent?: PrecedentVisit): void {
    this.opened = { id, asPrecedent };
  }

  /** Applies at once. Saving waits a moment, since dragging a splitter changes a setting many times a second. */
  change(settings: Partial<Settings>): void {
    this.settings = { ...this.settings, ...settings };
    clearTimeout(this.#saving);
    this.#saving = setTimeout(() => void this.saveSettings().catch(complain), SAVE_DELAY_MS);
  }

  async saveSettings(): Promise<void> {
    if (this.#saving === undefined) return;
    clearTimeout(this.#saving);
    this.#saving = undefined;
    await call('set_settings', { settings: this.settings });
  }

  toggleTheme(): void {
    this.change({ theme: document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark' });
  }
}

export const [getApp, setApp] = createContext<AppState>();

import { createContext } from 'svelte';
import { api } from '../api';
import type { AuditView } from '$bindings/AuditView';
import type { Clash } from '$bindings/Clash';
import type { Failure } from '$bindings/Failure';
import type { MergeSide } from '$bindings/MergeSide';
import type { Scorecard } from '$bindings/Scorecard';
import type { Sheet } from '$bindings/Sheet';
import { toFailure } from '../shared/failure';

/** Keystrokes within this time are saved together. */
const TYPING_DELAY_MS = 250;

interface UnsavedEdit {
  label: string;
  gesture: string | null;
  before: Sheet;
  after: Sheet;
  choices: Record<string, MergeSide>;
}

/**
 * The open audit. An edit shows at once and is saved in order, as the sheet before and after it; the core merges
 * that with whatever another window has stored. An edit that cannot be saved stays in the queue.
 */
export class OpenAudit {
  readonly id: number;
  /** What the core last reported: scores, and everything else that it derives. */
  view: AuditView;
  /** With the unsaved edits. */
  sheet: Sheet;
  failure = $state.raw<Failure>();
  clashes = $state.raw<Clash[]>([]);
  unsaved = $state(0);
  /** An undo or redo that is under way. Text typed meanwhile belongs after it. */
  rewinding: Promise<unknown> | undefined;

  #queue: UnsavedEdit[] = [];
  #sending: UnsavedEdit | undefined;
  #turns: Promise<unknown> = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(id: number, view: AuditView) {
    this.id = id;
    this.view = $state.raw(view);
    this.sheet = $state.raw(view.sheet);
  }

  get card(): Scorecard {
    return this.sheet.card;
  }

  /** Edits that share a `gesture` are one undo step. */
  edit(label: string, change: (sheet: Sheet) => void, gesture: string | null = null): void {
    const before = this.sheet;
    const after = structuredClone(before);
    change(after);
    this.sheet = after;
    const last = this.#queue.at(-1);
    if (gesture && last?.gesture === gesture && last !== this.#sending) last.after = after;
    else this.unsaved = this.#queue.push({ label, gesture, before, after, choices: {} });
    if (gesture) this.#timer ??= setTimeout(() => void this.save(), TYPING_DELAY_MS);
    else void this.save();
  }

  /** Resolves to whether every edit is now stored. */
  save(): Promise<boolean> {
    return this.#inTurn(() => this.#sendQueue());
  }

  /** Runs a command of the core that reads or changes the stored audit, once the edits before it are stored. */
  run<T>(command: (id: number) => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      if (!(await this.#sendQueue())) throw new Error('an earlier edit is not saved yet. Settle that first');
      const result = await command(this.id);
      this.#adopt(await api.view(this.id));
      return result;
    });
  }

  /** Resolves to the label of the edit that was undone or redone. */
  async rewind(direction: 'undo' | 'redo'): Promise<string | null> {
    const done = this.run(api[direction]);
    const settled = (this.rewinding = done.catch(() => undefined));
    await settled;
    if (this.rewinding === settled) this.rewinding = undefined;
    return done;
  }

  /** Takes in what another window has stored. */
  async refresh(): Promise<void> {
    if (!this.unsaved) await this.run(async () => undefined);
  }

  settle(choices: Record<string, MergeSide>): void {
    Object.assign(this.#queue[0]?.choices ?? {}, choices);
    this.clashes = [];
    void this.save();
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#turns.then(work);
    this.#turns = done.catch(() => undefined);
    return done;
  }

  async #sendQueue(): Promise<boolean> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    try {
      while (!this.clashes.length && (this.#sending = this.#queue[0])) {
        const { label, gesture, before, after, choices } = this.#sending;
        const { view, clashes } = await api.edit(this.id, { label, gesture }, before, after, choices);
        this.failure = undefined;
        this.clashes = clashes;
        if (clashes.length) break;
        this.#queue.shift();
        this.unsaved = this.#queue.length;
        this.#adopt(view);
      }
    } catch (thrown) {
      this.failure = toFailure(thrown);
    }
    this.#sending = undefined;
    return !this.#queue.length;
  }

  #adopt(view: AuditView): void {
    this.view = view;
    if (!this.#queue.length) this.sheet = view.sheet;
  }
}

export const [getAudit, setAudit] = createContext<OpenAudit>();

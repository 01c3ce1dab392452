import type { Edit } from '$bindings/Edit';
import type { EditRequest } from '$bindings/EditRequest';
import type { Failure } from '$bindings/Failure';
import type { Outcome } from '$bindings/Outcome';
import { toFailure } from '../../shared/failure';
import { fieldName } from './address';

/** Keystrokes within this time are saved together. */
export const TYPING_DELAY_MS = 250;

/** What the core needs before it can store the first edit in the queue. */
export type Question = Exclude<Outcome, { kind: 'done' | 'refused' }>;
/** An edit's last word. It is `withdrawn` if the reviewer did not answer the core's question. */
export type Ending = Exclude<Outcome, Question> | { kind: 'withdrawn' };

interface Waiting extends EditRequest {
  end: (ending: Ending) => void;
}

/**
 * Sends edits to the core one at a time, in order. An edit stays in the queue until the core has stored or refused it,
 * so a store that cannot be written loses nothing.
 */
export class SaveQueue<View> {
  /** What the core last reported. */
  view: View;
  failure = $state.raw<Failure>();
  question = $state.raw<Question>();

  #waiting = $state.raw<Waiting[]>([]);
  #sending: Waiting | undefined;
  #turns: Promise<unknown> = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    view: View,
    private readonly send: (request: EditRequest) => Promise<{ outcome: Outcome; view: View }>,
  ) {
    this.view = $state.raw(view);
  }

  get unsaved(): Edit[] {
    return this.#waiting.map(({ edit }) => edit);
  }

  /** Edits that share a `gesture` are one undo step. Those of one text are sent together where they can be. */
  add(edit: Edit, gesture: string | null = null): Promise<Ending> {
    return new Promise((end) => {
      const last = this.#waiting.at(-1);
      const goesOn = gesture && last?.gesture === gesture && last !== this.#sending;
      if (
        goesOn &&
        last.edit.kind === 'text' &&
        edit.kind === 'text' &&
        fieldName(last.edit.field) === fieldName(edit.field)
      ) {
        this.#waiting = this.#waiting.with(-1, { edit: { ...last.edit, after: edit.after }, gesture, end });
        last.end({ kind: 'done', remark: null });
      } else {
        this.#waiting = [...this.#waiting, { edit, gesture, end }];
      }
      // The timer is not restarted, so that steady typing is saved as it goes.
      if (gesture) this.#timer ??= setTimeout(() => void this.save(), TYPING_DELAY_MS);
      else void this.save();
    });
  }

  /** Resolves to whether every edit is now stored. */
  save(): Promise<boolean> {
    return this.#inTurn(() => this.#sendAll());
  }

  /** Runs a call once the edits before it are stored. */
  afterSaving<T>(work: () => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      if (!(await this.#sendAll())) throw new Error('an earlier edit is not saved yet. Settle that first');
      return work();
    });
  }

  /** Takes a view that did not come from an edit. It waits its turn, so that an older view never replaces a newer. */
  refresh(fetch: (view: View) => Promise<View | null>): Promise<void> {
    return this.#inTurn(async () => {
      this.view = (await fetch(this.view)) ?? this.view;
    });
  }

  /** Sends the first edit again, with what the core asked for. */
  answer(amend: (edit: Edit) => Edit = (edit) => edit): void {
    const [first] = this.#waiting;
    if (first) this.#waiting = this.#waiting.with(0, { ...first, edit: amend(first.edit) });
    this.question = undefined;
    void this.save();
  }

  /** Drops the first edit, and those of its kind right behind it, which would only raise the same question. */
  withdraw(): void {
    const kind = this.#waiting[0]?.edit.kind;
    while (kind && this.#waiting[0]?.edit.kind === kind) this.#finishFirst({ kind: 'withdrawn' });
    this.question = undefined;
    void this.save();
  }

  #finishFirst(ending: Ending): void {
    this.#waiting[0]?.end(ending);
    this.#waiting = this.#waiting.slice(1);
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#turns.then(work);
    this.#turns = done.catch(() => undefined);
    return done;
  }

  async #sendAll(): Promise<boolean> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    try {
      while (!this.question && (this.#sending = this.#waiting[0])) {
        const { edit, gesture } = this.#sending;
        const { outcome, view } = await this.send({ edit, gesture });
        this.failure = undefined;
        this.view = view;
        if (outcome.kind === 'done' || outcome.kind === 'refused') this.#finishFirst(outcome);
        else this.question = outcome;
      }
    } catch (thrown) {
      this.failure = toFailure(thrown);
    }
    this.#sending = undefined;
    return !this.#waiting.length;
  }
}

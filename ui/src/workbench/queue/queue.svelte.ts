import { untrack } from 'svelte';
import { SvelteSet } from 'svelte/reactivity';
import { stepWithin } from '../../shared/rows';
import { say } from '../../shared/toasts.svelte';
import type { Parts } from '../state/parts';
import type { Edit } from '$bindings/Edit';

/** What verifying and re-auditing share: a list of steps, a current one, and moving on to the next that is open. */
export abstract class Queue<Step extends { id: string }> {
  /** Steps whose decision is still on its way to the store, so that fast keys do not land on them again. */
  readonly #settling = new SvelteSet<string>();

  /** If set, it chooses what comes after a decision. A queue across cards sets it. */
  goesOn: (() => void) | undefined;

  constructor(protected readonly parts: Pick<Parts, 'audit' | 'layout' | 'cursor'>) {
    parts.layout.stepping.movers.queue = (step) => this.choose(stepWithin(this.cursor, step, this.steps.length));
  }

  abstract get steps(): Step[];
  /** The current step shows the ladder of the current rating. */
  abstract get showsLadder(): boolean;
  protected abstract isSettled(step: Step): boolean;
  /** Brings a step's code and rating into view. */
  protected abstract present(step: Step): void;

  get cursor(): number {
    return this.steps.findIndex(({ id }) => id === this.parts.cursor.step);
  }

  get current(): Step | undefined {
    return this.steps[this.cursor];
  }

  get open(): Step[] {
    return this.steps.filter((step) => !this.isSettled(step) && !this.#settling.has(step.id));
  }

  choose(index: number): void {
    const step = this.steps[index];
    if (!step) return;
    this.parts.cursor.step = step.id;
    this.parts.cursor.choices += 1;
    this.parts.layout.showSide('step');
    this.present(step);
  }

  /** The first of them below the current step, or else the first of all. */
  chooseNextOf(steps: Step[]): void {
    const next = steps.find((step) => this.steps.indexOf(step) > this.cursor) ?? steps[0];
    if (next) this.choose(this.steps.indexOf(next));
  }

  /** Runs an undo or redo, and goes to the step that it opens again, if there is one. */
  async following<T>(rewind: () => Promise<T>): Promise<T> {
    const wasOpen = this.open.map(({ id }) => id);
    const result = await rewind();
    const reopened = this.steps.findIndex((step) => !this.isSettled(step) && !wasOpen.includes(step.id));
    if (this.parts.layout.side === 'step') this.choose(reopened);
    return result;
  }

  /** Whenever the queue comes into view, shows the step that it was left at, or else the first open one. */
  protected resumeWhenShown(): void {
    const isShown = $derived(this.parts.layout.side === 'step' && this.steps.length > 0);
    $effect(() => {
      if (isShown)
        untrack(() =>
          this.choose(
            Math.max(0, this.cursor >= 0 ? this.cursor : this.steps.findIndex((step) => !this.isSettled(step))),
          ),
        );
    });
  }

  /** Moves on at once, and comes back to the step if its decision is not stored after all. */
  protected async settle(step: Step, decision: Edit): Promise<boolean> {
    this.#settling.add(step.id);
    this.moveOn();
    const isStored = await this.parts.audit.edit(decision);
    this.#settling.delete(step.id);
    if (!isStored) this.choose(this.steps.findIndex(({ id }) => id === step.id));
    return isStored;
  }

  protected moveOn(): void {
    if (this.goesOn) return this.goesOn();
    if (this.open.length) this.chooseNextOf(this.open);
    else
      say('That was the last open step.', {
        label: 'Export',
        run: () => (this.parts.layout.dialog = { kind: 'export' }),
      });
  }
}

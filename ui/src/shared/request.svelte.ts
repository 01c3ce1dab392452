import { tick } from 'svelte';
import type { Failure } from '$bindings/Failure';
import { toFailure } from './failure';

/** The state of a call to the core. Only the newest call counts. */
export class Request<T> {
  /** The latest answer, which stays while the next loads so that nothing flickers. Show it, but do not act on it. */
  last = $state.raw<T>();
  failure = $state.raw<Failure>();
  loading = $state(false);
  #newest = 0;
  #waiting: ((value: T | undefined) => void)[] = [];

  /** The answer to the newest call. There is none while that call loads. */
  get value(): T | undefined {
    return this.loading ? undefined : this.last;
  }

  /** Resolves to the value, or to `undefined` if the call failed or was overtaken. */
  async run(call: () => Promise<T>): Promise<T | undefined> {
    const turn = ++this.#newest;
    this.loading = true;
    let value: T | undefined;
    let failure: Failure | undefined;
    try {
      value = await call();
    } catch (thrown) {
      failure = toFailure(thrown);
    }
    if (turn !== this.#newest) return undefined;
    this.#finish(value, failure?.cancelled ? undefined : failure);
    return value;
  }

  /** Waits for the answer to the current inputs. Resolves to `undefined` if the call fails or is cleared. */
  async settled(): Promise<T | undefined> {
    // An input that has only just changed starts its call in this tick.
    await tick();
    if (!this.loading) return this.last;
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  clear(): void {
    this.#newest++;
    this.#finish(undefined, undefined);
  }

  #finish(value: T | undefined, failure: Failure | undefined): void {
    this.loading = false;
    this.last = value;
    this.failure = failure;
    for (const resolve of this.#waiting.splice(0)) resolve(value);
  }
}

/**
 * Calls again whenever state that `call` reads changes. A `call` that returns nothing clears the result, and so does
 * the end of the component. `subject` names what is asked about: an answer about another subject is not kept as `last`.
 */
export function watch<T>(call: () => Promise<T> | undefined, subject?: () => unknown): Request<T> {
  const request = new Request<T>();
  const about = $derived(subject?.());
  $effect(() => {
    void about;
    return () => request.clear();
  });
  $effect(() => {
    void about;
    const pending = call();
    if (pending) void request.run(() => pending);
    else request.clear();
  });
  return request;
}

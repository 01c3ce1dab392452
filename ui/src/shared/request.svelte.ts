import type { Failure } from '$bindings/Failure';
import { toFailure } from './failure';

/** The state of a call to the core. Only the newest call counts, and the last value stays while the next one loads. */
export class Request<T> {
  value = $state.raw<T>();
  failure = $state.raw<Failure>();
  loading = $state(false);
  #newest = 0;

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
    this.loading = false;
    this.value = value;
    this.failure = failure?.cancelled ? undefined : failure;
    return value;
  }

  clear(): void {
    this.#newest++;
    this.loading = false;
    this.value = this.failure = undefined;
  }
}

/** Calls again whenever state that `call` reads changes. A `call` that returns nothing clears the result. */
export function watch<T>(call: () => Promise<T> | undefined): Request<T> {
  const request = new Request<T>();
  $effect(() => {
    const pending = call();
    if (pending) void request.run(() => pending);
    else request.clear();
  });
  return request;
}

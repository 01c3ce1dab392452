import { tick } from 'svelte';
import type { Request } from '../../shared/request.svelte';

type RowSource = Pick<Request<unknown>, 'loading' | 'settled'>;

/** Moves in the current list. Keys pressed while its rows are on their way are meant for those rows, and wait. */
export class Stepping<List extends string> {
  /** How each list moves. A list enters itself here. */
  readonly movers: Partial<Record<List, (step: number) => void>> = {};
  /** The call that a list's rows come from, if keys should wait for it. */
  readonly sources: Partial<Record<List, () => RowSource | undefined>> = {};
  #early: { list: List; steps: number[]; taken: Promise<boolean> } | undefined;

  constructor(private readonly current: () => List) {}

  /** While steps wait, this resolves to whether they were taken. */
  get waiting(): Promise<boolean> | undefined {
    return this.#early?.taken;
  }

  step(step: number): void {
    const list = this.current();
    if (this.#early?.list === list) return void this.#early.steps.push(step);
    this.forget();
    const source = this.sources[list]?.();
    if (!source?.loading) return this.movers[list]?.(step);
    const steps = [step];
    this.#early = { list, steps, taken: this.#takeLater(list, steps, source) };
  }

  /** The reviewer has gone elsewhere, and late rows must not pull them back. */
  forget(): void {
    this.#early = undefined;
  }

  async #takeLater(list: List, steps: number[], source: RowSource): Promise<boolean> {
    const rows = await source.settled();
    await tick();
    if (this.#early?.steps !== steps) return false;
    this.forget();
    if (!rows || this.current() !== list) return false;
    for (const step of steps) this.movers[list]?.(step);
    return true;
  }
}

import { tick } from 'svelte';
import type { GivenVerdict } from '$bindings/GivenVerdict';
import type { OnceJudgedClaim } from '$bindings/OnceJudgedClaim';
import type { Stance } from '$bindings/Stance';
import { say } from '../../shared/toasts.svelte';
import type { Parts } from '../state/parts';
import { verdictEdit } from './verdicts';

/** Judging a claim again in a re-audit. The claim takes the place of the step until another step is chosen. */
export class Rejudging {
  /** Which of the claim's evidence is in view. */
  shown = $state(0);
  #id = $state<string>();

  constructor(private readonly parts: Pick<Parts, 'audit' | 'layout' | 'cursor' | 'reader'>) {}

  get current(): OnceJudgedClaim | undefined {
    return this.parts.audit.view.once_judged.find(({ id }) => id === this.#id);
  }

  /** Those on which no verdict stands. */
  get lapsed(): OnceJudgedClaim[] {
    return this.parts.audit.view.once_judged.filter(({ id }) => !this.standingOn(id).length);
  }

  standingOn(id: string): GivenVerdict[] {
    return this.parts.audit.view.verdicts.filter(({ claim }) => claim === id);
  }

  async open(id: string): Promise<void> {
    const { layout, cursor } = this.parts;
    layout.showSide('step');
    // The queue shows its own step whenever that tab comes into view.
    await tick();
    this.#id = id;
    const place = this.current?.place;
    if (place && 'criterion' in place) cursor.point(place);
    layout.showCode();
    this.showEvidence(Math.max(0, this.current?.evidence.findIndex(({ kind }) => kind === 'citation') ?? 0));
  }

  close(): void {
    this.#id = undefined;
  }

  showEvidence(index: number): void {
    const all = this.current?.evidence ?? [];
    this.shown = all.length ? index % all.length : 0;
    const evidence = all[this.shown];
    const { audit, reader } = this.parts;
    if (evidence?.kind !== 'citation' || !reader.hasCode) return reader.side.deselect();
    const isOfThisCommit = (evidence.captured?.commit ?? audit.card.pinned_commit) === audit.card.pinned_commit;
    reader.open(evidence.file, isOfThisCommit ? evidence.lines : undefined);
  }

  /** `null` takes the reviewer's verdict back. */
  async judge(stance: Stance | null): Promise<void> {
    const id = this.#id;
    if (!id || !(await this.parts.audit.edit(verdictEdit(id, stance))) || !stance || id !== this.#id) return;
    const [next] = this.lapsed;
    if (next) await this.open(next.id);
    else say('No lapsed verdict is left.');
  }
}

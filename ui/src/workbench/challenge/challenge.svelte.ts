import { createContext } from 'svelte';
import type { ChallengeStep } from '$bindings/ChallengeStep';
import type { Evidence } from '$bindings/Evidence';
import type { Level } from '$bindings/Level';
import { placeName, ratingOf } from '../card';
import type { SearchState } from '../lists/search.svelte';
import { Queue } from '../queue/queue.svelte';
import type { Parts } from '../state/parts';

export interface NamedStep extends ChallengeStep {
  /** The rating's name. */
  id: string;
}

/** The method's second look at one's own ratings: each L3 and L4, then each L0. */
export class Challenge extends Queue<NamedStep> {
  /** Its tabs are there. They come when it is begun, and go when it is put away. */
  isOpen: boolean;
  /** Which of the current rating's evidence is in view. */
  shown = $state(0);
  readonly #steps: NamedStep[];

  constructor(
    protected readonly parts: Pick<Parts, 'audit' | 'layout' | 'cursor' | 'reader'>,
    private readonly search: SearchState,
  ) {
    super(parts);
    const { audit, layout } = parts;
    this.isOpen = $state(layout.side === 'step' || layout.left === 'queue');
    this.#steps = $derived(
      audit.view.challenges.map((step) => ({ ...step, id: placeName({ at: 'rating', ...step.at }) })),
    );
    this.resumeWhenShown();
  }

  get steps(): NamedStep[] {
    return this.#steps;
  }

  get showsLadder(): boolean {
    return this.current !== undefined;
  }

  get isInView(): boolean {
    return this.parts.layout.side === 'step';
  }

  /** Everything is rated, and something is still to be challenged. */
  get isDue(): boolean {
    const { rated, ratable } = this.parts.audit.view.scores;
    return rated === ratable && this.open.length > 0;
  }

  get evidence(): Evidence[] {
    return this.current ? ratingOf(this.parts.audit.card, this.current.at).evidence : [];
  }

  begin(): void {
    this.isOpen = true;
    this.parts.layout.showSide('step');
    if (this.current) this.choose(this.cursor);
  }

  putAway(): void {
    const { layout } = this.parts;
    this.isOpen = false;
    layout.showCode();
    if (this.isInView) layout.showSide('rating');
    if (layout.left === 'queue') layout.left = 'files';
  }

  async hold(): Promise<void> {
    const step = this.current;
    if (step?.state === 'open') await this.settle(step, { kind: 'hold_challenge', at: step.at, held: true });
    else this.moveOn();
  }

  async takeBack(): Promise<void> {
    if (this.current) await this.parts.audit.edit({ kind: 'hold_challenge', at: this.current.at, held: false });
  }

  /** The step stays in view, since its wording is now to be mended. */
  async changeLevel(level: Level): Promise<void> {
    const step = this.current;
    if (step && step.level !== level) await this.parts.audit.edit({ kind: 'challenge_level', at: step.at, level });
  }

  showEvidence(index: number): void {
    const { layout, reader } = this.parts;
    this.shown = this.evidence.length ? index % this.evidence.length : 0;
    const evidence = this.evidence[this.shown];
    if (!reader.hasCode) return;
    if (evidence?.kind === 'citation') return reader.open(evidence.file, evidence.lines);
    // The hits, or with no evidence the suggestions, cover the code of the step before.
    reader.side.deselect();
    layout.bottomIsMaximised = true;
    if (evidence) this.search.show(evidence.search, evidence.scope);
    else layout.bottom = 'suggestions';
  }

  protected isSettled(step: NamedStep): boolean {
    return step.state !== 'open';
  }

  protected present(step: NamedStep): void {
    this.parts.cursor.point(step.at);
    const firstCitation = this.evidence.findIndex(({ kind }) => kind === 'citation');
    this.showEvidence(Math.max(0, firstCitation));
  }
}

/** Only one's own audit has a challenge. */
export const [getChallenge, setChallenge] = createContext<Challenge | null>();

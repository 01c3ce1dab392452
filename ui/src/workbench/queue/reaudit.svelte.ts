import { SvelteMap } from 'svelte/reactivity';
import { call } from '../../api';
import type { CarriedVerdict } from '$bindings/CarriedVerdict';
import type { CarryDetail } from '$bindings/CarryDetail';
import type { CarryStep } from '$bindings/CarryStep';
import type { FileLines } from '$bindings/FileLines';
import type { Decision } from '$bindings/Decision';
import type { Lapse } from '$bindings/Lapse';
import type { ProseStep } from '$bindings/ProseStep';
import type { Rewording } from '$bindings/Rewording';
import type { StaleText } from '$bindings/StaleText';
import { watch, type Request } from '../../shared/request.svelte';
import { say } from '../../shared/toasts.svelte';
import { placeName } from '../card';
import type { Parts } from '../state/parts';
import { Queue } from './queue.svelte';
import { Rejudging } from './rejudging.svelte';

export type ReauditStep = Omit<CarryStep, 'kind'> & { kind: CarryStep['kind'] | 'prose' };

const LAPSES: Record<Lapse, string> = {
  evidence: 'its evidence has changed, or it has none',
  claim: 'the claim has been changed',
  judged_again: 'they have judged it again',
};

export function whyNotCarried({ lapse }: CarriedVerdict): string | undefined {
  return lapse ? LAPSES[lapse] : undefined;
}

function asStep({ id, title, change, texts, is_open }: ProseStep): ReauditStep {
  const claims = texts.map(({ place, text }) => ({ place, text, label: placeName(place), level: null, note: '' }));
  const state = is_open ? 'open' : 'confirmed';
  return { id, title, change, claims, state, kind: 'prose', stake: 'other', unchanged: false };
}

const nameOf = ({ place, text }: StaleText): string => `${placeName(place)}\n${text}`;

/** Working through what changed between two commits. */
export class Reaudit extends Queue<ReauditStep> {
  readonly detail: Request<CarryDetail & { id: string }>;
  /** The other place that is being looked at, instead of the one that was found. */
  candidate = $state.raw<FileLines | null>(null);
  isListingVerdicts = $state(false);
  readonly rejudging: Rejudging;
  readonly #steps: ReauditStep[];
  /** What has been typed over outdated texts, and is not in the card yet. */
  readonly #wordings: SvelteMap<string, string>;

  constructor(
    protected readonly parts: Pick<Parts, 'audit' | 'layout' | 'cursor' | 'reader'>,
    wordings: Record<string, string> = {},
  ) {
    super(parts);
    this.rejudging = new Rejudging(parts);
    this.#wordings = new SvelteMap(Object.entries(wordings));
    // Text comes after the evidence that changed, since how that is settled decides what the text should say.
    this.#steps = $derived.by(() => {
      const { carry, prose_steps } = parts.audit.view;
      const steps = carry?.steps ?? [];
      const [changed, unchanged] = [steps.filter((it) => !it.unchanged), steps.filter((it) => it.unchanged)];
      return [...changed, ...prose_steps.map(asStep), ...unchanged];
    });
    const compared = $derived(this.prose ? this.prose.beside : parts.cursor.step);
    const subject = $derived(
      this.current && parts.reader.hasCode ? `${this.current.state} ${this.current.id}` : undefined,
    );
    this.detail = watch(() => {
      const id = subject && compared;
      return id
        ? call('carry_detail', { id: parts.audit.id, step: id, candidate: this.candidate }).then((detail) => ({
            ...detail,
            id,
          }))
        : undefined;
    });
    this.resumeWhenShown();
  }

  get steps(): ReauditStep[] {
    return this.#steps;
  }

  /** None while a claim is being judged, so that no key decides a step that is out of view. */
  override get current(): ReauditStep | undefined {
    return this.rejudging.current ? undefined : super.current;
  }

  leaveClaim(): void {
    this.rejudging.close();
    this.choose(this.cursor);
  }

  /** The current step, if it is about text. */
  get prose(): ProseStep | undefined {
    const step = this.current?.id;
    return this.parts.audit.view.prose_steps.find(({ id }) => id === step);
  }

  /** Those of texts that are still to be reworded. */
  get savedWordings(): Record<string, string> {
    const waiting = this.parts.audit.view.prose_steps.flatMap(({ texts }) => texts.map(nameOf));
    return Object.fromEntries([...this.#wordings].filter(([name]) => waiting.includes(name)));
  }

  get rewordings(): Rewording[] {
    const all = this.prose?.texts.map((it) => ({ place: it.place, before: it.text, after: this.wordingOf(it) }));
    return all?.filter(({ before, after }) => before !== after) ?? [];
  }

  wordingOf(stale: StaleText): string {
    return this.#wordings.get(nameOf(stale)) ?? stale.text;
  }

  reword(stale: StaleText, text: string): void {
    this.#wordings.set(nameOf(stale), text);
  }

  get showsLadder(): boolean {
    const rating = placeName({ at: 'rating', ...this.parts.cursor.at });
    return !this.prose && (this.current?.claims.some(({ place }) => placeName(place) === rating) ?? false);
  }

  /** The current step's detail, once it has arrived. */
  get shown(): CarryDetail | undefined {
    return this.detail.last?.id === this.current?.id ? this.detail.last : undefined;
  }

  /** The lines of the new commit that are in view. */
  get place(): FileLines | undefined {
    const { citation, lead, resolution } = this.shown ?? {};
    return (
      this.candidate ??
      (resolution?.kind === 'repointed' ? resolution.to : (citation?.new ?? citation?.candidates[0] ?? lead?.at))
    );
  }

  /** Evidence that is gone, or cannot be checked, has nothing to confirm. */
  get canConfirm(): boolean {
    if (this.prose) return this.prose.texts.length > 0;
    return this.place !== undefined || typeof this.shown?.search?.new_hits === 'number';
  }

  showCandidate(candidate: FileLines | null): void {
    this.candidate = candidate;
    this.parts.layout.isComparing = true;
  }

  nextCandidate(): void {
    const { candidates = [], new: found } = this.shown?.citation ?? {};
    const all = found ? [found, ...candidates] : candidates;
    const here = all.findIndex((other) => JSON.stringify(other) === JSON.stringify(this.place));
    this.showCandidate(all[(here + 1) % all.length] ?? null);
  }

  /** Accepts what is in view: the place that was found, the candidate being shown, a search's new count, or text. */
  async confirm(): Promise<void> {
    const { current, rewordings } = this;
    if (current?.kind === 'prose')
      return void (await this.settle(current, { kind: 'review_prose', step: current.id, rewordings }));
    const { citation, resolution } = this.shown ?? {};
    const isFound = JSON.stringify(citation?.new) === JSON.stringify(this.place) && resolution?.kind !== 'repointed';
    return this.decide(citation && this.place && !isFound ? { kind: 'repoint', to: this.place } : { kind: 'confirm' });
  }

  async repoint(): Promise<void> {
    const { spot, selection } = this.parts.reader;
    if (this.parts.layout.isComparing || !spot || !selection)
      return say('Open the file, and select the lines that it should cite.');
    await this.decide({ kind: 'repoint', to: { file: spot.path, lines: selection } });
  }

  async decide(decision: Decision): Promise<void> {
    const { current } = this;
    if (current && !this.prose) await this.settle(current, { kind: 'resolve', step: current.id, decision });
  }

  async acceptUnchanged(): Promise<void> {
    await this.parts.audit.edit({ kind: 'carry_over' });
    if (this.current && this.isSettled(this.current)) this.moveOn();
  }

  protected isSettled({ state }: ReauditStep): boolean {
    return state !== 'open' && state !== 'stale';
  }

  protected present(step: ReauditStep): void {
    this.rejudging.close();
    const place = step.claims.map((claim) => claim.place).find((at) => 'criterion' in at);
    if (place) this.parts.cursor.point(place);
    this.parts.layout.bottomIsMaximised = false;
    this.showCandidate(null);
    if (this.prose && !this.prose.beside) this.parts.layout.showCode();
  }
}

import { call } from '../../api';
import type { CarryDetail } from '$bindings/CarryDetail';
import type { CarryStep } from '$bindings/CarryStep';
import type { FileLines } from '$bindings/FileLines';
import type { Decision } from '$bindings/Decision';
import { watch, type Request } from '../../shared/request.svelte';
import { say } from '../../shared/toasts.svelte';
import { placeName } from '../card';
import type { Parts } from '../state/parts';
import { Queue } from './queue.svelte';

/** Working through what changed between two commits. */
export class Reaudit extends Queue<CarryStep> {
  readonly detail: Request<CarryDetail & { id: string }>;
  /** The other place that is being looked at, instead of the one that was found. */
  candidate = $state.raw<FileLines | null>(null);

  constructor(protected readonly parts: Pick<Parts, 'audit' | 'layout' | 'cursor' | 'reader'>) {
    super(parts);
    const subject = $derived(
      this.current && parts.reader.hasCode ? `${this.current.state} ${this.current.id}` : undefined,
    );
    this.detail = watch(() => {
      const id = subject && parts.cursor.step;
      return id
        ? call('carry_detail', { id: parts.audit.id, step: id, candidate: this.candidate }).then((detail) => ({
            ...detail,
            id,
          }))
        : undefined;
    });
    this.resumeWhenShown();
  }

  get steps(): CarryStep[] {
    return this.parts.audit.view.carry?.steps ?? [];
  }

  get showsLadder(): boolean {
    const rating = placeName({ at: 'rating', ...this.parts.cursor.at });
    return this.current?.claims.some(({ place }) => placeName(place) === rating) ?? false;
  }

  /** The current step's detail, once it has arrived. */
  get shown(): CarryDetail | undefined {
    return this.detail.last?.id === this.parts.cursor.step ? this.detail.last : undefined;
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

  /** Accepts what is in view: the place that was found, the candidate being shown, or a search's new count. */
  confirm(): Promise<void> {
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
    if (current) await this.settle(current, { kind: 'resolve', step: current.id, decision });
  }

  async acceptUnchanged(): Promise<void> {
    await this.parts.audit.edit({ kind: 'carry_over' });
    if (this.current && this.isSettled(this.current)) this.moveOn();
  }

  protected isSettled({ state }: CarryStep): boolean {
    return state !== 'open' && state !== 'stale';
  }

  protected present(step: CarryStep): void {
    const place = step.claims.map((claim) => claim.place).find((at) => 'criterion' in at);
    if (place) this.parts.cursor.point(place);
    this.parts.layout.bottomIsMaximised = false;
    this.showCandidate(null);
  }
}

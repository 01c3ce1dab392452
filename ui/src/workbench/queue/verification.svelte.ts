import { api } from '../../api';
import type { CitationRepair } from '$bindings/CitationRepair';
import type { QueueStep } from '$bindings/QueueStep';
import type { Place } from '$bindings/Place';
import type { Verdict } from '$bindings/Verdict';
import { watch, type Request } from '../../shared/request.svelte';
import { say } from '../../shared/toasts.svelte';
import { applyRepair } from '../actions';
import { isLevelHidden } from '../blind';
import { placeName } from '../card';
import type { SearchState } from '../lists/search.svelte';
import type { BottomTab } from '../state/layout.svelte';
import type { Parts } from '../state/parts';
import { Queue } from './queue.svelte';

export function claimTitle({ place, kind, criterion }: QueueStep): string {
  if (kind.kind === 'cap') return `${criterion} cap ${kind.id.replace(`${criterion}-`, '')}`;
  if (kind.kind === 'absence') return `${criterion} absent`;
  return kind.kind === 'gap' ? `${criterion} critical gap` : placeName(place);
}

/** The human pass over an imported card. */
export class Verification extends Queue<QueueStep> {
  readonly claims: Request<QueueStep[]>;
  /** Which of the current claim's evidence is in view. */
  shown = $state(0);
  /** Notes on claims, by claim, that are not yet stored with a verdict. */
  draftNotes: Record<string, string>;
  #tabBefore: BottomTab | undefined;

  constructor(
    protected readonly parts: Parts,
    private readonly search: SearchState,
    draftNotes: Record<string, string> = {},
  ) {
    super(parts);
    this.draftNotes = $state(draftNotes);
    this.claims = watch(() => parts.audit.view && api.claims(parts.audit.id));
    this.resumeWhenShown();
  }

  get steps(): QueueStep[] {
    return this.claims.last ?? [];
  }

  get note(): string {
    return this.draftNotes[this.current?.id ?? ''] ?? this.current?.verdict?.note ?? '';
  }

  set note(text: string) {
    if (this.current) this.draftNotes[this.current.id] = text;
  }

  get showsLadder(): boolean {
    return this.current?.kind.kind === 'rating';
  }

  /** The first repair that the checks offer for the current claim. */
  get repair(): CitationRepair | undefined {
    return this.current?.evidence.map((item) => this.parts.checks.repairAt(item.place, item.index)).find(Boolean);
  }

  /** Goes to the claim that holds a piece of evidence, or to the first about a place. Says whether there is one. */
  goTo(place: Place, evidence: number | null): boolean {
    const index = this.steps.findIndex((step) => placeName(step.place) === placeName(place));
    this.choose(index);
    const shown = this.steps[index]?.evidence.findIndex((item) => item.index === evidence) ?? -1;
    if (shown >= 0) this.showEvidence(shown);
    return index >= 0;
  }

  showEvidence(index: number): void {
    const all = this.current?.evidence ?? [];
    this.shown = all.length ? index % all.length : 0;
    const evidence = all[this.shown]?.evidence;
    const { layout, reader } = this.parts;
    if (!reader.hasCode) return;
    if (evidence?.kind === 'citation') {
      if (this.#tabBefore) layout.bottom = this.#tabBefore;
      this.#tabBefore = undefined;
      return reader.open(evidence.file, evidence.lines);
    }
    // The hits, or with no evidence the suggestions, cover the code of the step before.
    this.#tabBefore ??= layout.bottom;
    layout.bottomIsMaximised = true;
    if (evidence) this.search.show(evidence.search, evidence.scope);
    else layout.bottom = 'suggestions';
  }

  async judge(verdict: Verdict): Promise<void> {
    const { current, note } = this;
    if (!current) return;
    if (current.place.at === 'rating' && isLevelHidden(this.parts.audit.view, current.place))
      return say('Choose your own level first, with 0 to 4.');
    await this.settle(current, (id) => api.giveVerdict(id, current.id, verdict, note));
  }

  async switchBlindMode(): Promise<void> {
    const { app, audit } = this.parts;
    app.change({ blind: !app.settings.blind });
    await audit.run(() => api.setSettings(app.settings));
  }

  async clearVerdict(): Promise<void> {
    const { current } = this;
    if (current) await this.parts.audit.run((id) => api.giveVerdict(id, current.id, null, ''));
  }

  /** A note on a claim that already has its verdict. On an open claim, the note goes with the verdict. */
  async saveNote(): Promise<void> {
    const { current, note } = this;
    const given = current?.verdict;
    if (given && given.note !== note)
      await this.parts.audit.run((id) => api.giveVerdict(id, current.id, given.verdict, note));
  }

  async repoint(): Promise<void> {
    const { spot, selection } = this.parts.reader;
    const { shown } = this;
    const { step } = this.parts.cursor;
    // The citation is named by its index, which the latest edit may have changed.
    const claims = await this.claims.settled();
    const item = claims?.find(({ id }) => id === step)?.evidence[shown];
    if (!spot || !selection || item?.evidence.kind !== 'citation')
      return say('Show a citation of the claim, then select the lines that it should cite.');
    await applyRepair(this.parts, { place: item.place, evidence: item.index, file: spot.path, lines: selection });
  }

  protected isSettled(step: QueueStep): boolean {
    return step.verdict !== null || step.withdrawn;
  }

  protected present(step: QueueStep): void {
    const { place, criterion } = step;
    if (this.parts.app.rubric.criteria.some(({ id }) => id === criterion))
      this.parts.cursor.point('criterion' in place ? place : { criterion });
    this.showEvidence(0);
    const next = this.steps[this.cursor + 1]?.evidence[0]?.evidence;
    if (next?.kind === 'citation' && this.parts.reader.hasCode) this.parts.reader.readAhead(next.file);
  }

  protected caughtUp(): Promise<unknown> {
    return this.claims.settled();
  }
}

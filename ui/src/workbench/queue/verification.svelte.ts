import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import type { CitationRepair } from '$bindings/CitationRepair';
import type { Edit } from '$bindings/Edit';
import type { GivenVerdict } from '$bindings/GivenVerdict';
import type { ShownClaim } from '$bindings/ShownClaim';
import type { Place } from '$bindings/Place';
import type { Stance } from '$bindings/Stance';
import { say } from '../../shared/toasts.svelte';
import { repoint } from '../actions';
import { isLevelHidden } from '../blind';
import { placeName } from '../card';
import type { SearchState } from '../lists/search.svelte';
import type { BottomTab } from '../state/layout.svelte';
import type { Parts } from '../state/parts';
import { Mending, type SavedMending } from './mending.svelte';
import { Queue } from './queue.svelte';
import { isOwn, verdictEdit } from './verdicts';
import { holderOf } from '../editing/address';

/** Claims that `ids` lacks go last. */
function inOrder(claims: ShownClaim[], ids: string[]): ShownClaim[] {
  const position = ({ id }: ShownClaim): number => (ids.includes(id) ? ids.indexOf(id) : ids.length);
  return claims.toSorted((a, b) => position(a) - position(b));
}

/** The human pass over an imported card. */
export class Verification extends Queue<ShownClaim> {
  /** Which of the current claim's evidence is in view. */
  shown = $state(0);
  /** The texts around a claim that the reviewer has folded to one line. */
  readonly folded = new SvelteSet<string>();
  /** By claim, so that a look at another step loses nothing that was typed. */
  readonly #mendings = new SvelteMap<string, Mending>();
  #tabBefore: BottomTab | undefined;
  /** The claims' order and the newest proposal, when the queue was last sorted. */
  #sorted = $state.raw({ ids: [] as string[], newest: 0 });
  readonly #steps: ShownClaim[];

  constructor(
    protected readonly parts: Parts,
    private readonly search: SearchState,
    mendings: Record<string, SavedMending> = {},
  ) {
    super(parts);
    for (const [id, saved] of Object.entries(mendings)) this.#mendings.set(id, new Mending(saved));
    // The core puts doubted claims first. A doubt that arrives must not move the rows, so the order is held.
    const hasProposals = $derived(parts.audit.view.proposals.list.length > 0);
    this.#steps = $derived(hasProposals ? inOrder(parts.audit.view.claims, this.#sorted.ids) : parts.audit.view.claims);
    this.sort();
    $effect(() => {
      if (!hasProposals) this.sort();
    });
    this.resumeWhenShown();
  }

  get steps(): ShownClaim[] {
    return this.#steps;
  }

  /** How many open doubts have arrived since the queue was sorted. */
  get lateDoubts(): number {
    const { list } = this.parts.audit.view.proposals;
    return list.filter(({ id, is_doubt, state }) => id > this.#sorted.newest && is_doubt && state === 'open').length;
  }

  /** Takes the core's order. */
  sort(): void {
    const { claims, proposals } = this.parts.audit.view;
    this.#sorted = { ids: claims.map(({ id }) => id), newest: Math.max(0, ...proposals.list.map(({ id }) => id)) };
  }

  /** A withdrawn claim has no place in the card. Its old one may be another gap's by now. */
  get currentPlace(): Place | undefined {
    return this.current?.withdrawn ? undefined : this.current?.place;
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
    this.parts.reader.side.deselect();
    this.#tabBefore ??= layout.bottom;
    layout.bottomIsMaximised = true;
    if (evidence) this.search.show(evidence.search, evidence.scope);
    else layout.bottom = 'suggestions';
  }

  /** Every reviewer's, the leading one first. */
  verdictsOn(step: ShownClaim): GivenVerdict[] {
    return this.parts.audit.view.verdicts.filter(({ claim }) => claim === step.id);
  }

  /** It may have lapsed, or be on a claim that is withdrawn. */
  ownVerdictOn(step: ShownClaim): Pick<GivenVerdict, 'stance' | 'signed'> | undefined {
    const leading = step.verdict ? [{ stance: step.verdict.verdict, signed: step.verdict.signed }] : [];
    return [...this.verdictsOn(step), ...leading].find(({ signed }) => isOwn(this.parts.app, signed));
  }

  withVerdict(fits: (verdict: GivenVerdict) => boolean): ShownClaim[] {
    return this.steps.filter((step) => this.verdictsOn(step).some(fits));
  }

  async judge(stance: Stance): Promise<void> {
    const { current } = this;
    if (!current || this.#refusesHidden(current)) return;
    await this.settle(current, verdictEdit(current.id, stance));
  }

  async takeBack(): Promise<void> {
    if (this.current) await this.parts.audit.edit(verdictEdit(this.current.id, null));
  }

  /** The current claim's correction, while its form is open. */
  get mending(): Mending | undefined {
    return this.current && !this.current.withdrawn ? this.#mendings.get(this.current.id) : undefined;
  }

  /** Every form that is open, by claim. */
  get savedMendings(): Record<string, SavedMending> {
    return Object.fromEntries([...this.#mendings].map(([id, mending]) => [id, mending.saved]));
  }

  async startMending(): Promise<void> {
    const { current } = this;
    if (!current || this.#refusesHidden(current)) return;
    if (!this.mending) this.#mendings.set(current.id, Mending.of(this.parts.audit.draft, current));
    await this.parts.layout.focus('#mend textarea');
  }

  cancelMending(): void {
    if (this.current) this.#mendings.delete(this.current.id);
  }

  /** The form comes back with its step if the edit is not stored. */
  async finishMending(step: ShownClaim, edit: Edit): Promise<void> {
    if (await this.settle(step, edit)) this.#mendings.delete(step.id);
  }

  #refusesHidden({ place }: ShownClaim): boolean {
    const isHidden = place.at === 'rating' && isLevelHidden(this.parts.audit.view, place);
    if (isHidden) say('Choose your own level first, with 0 to 4.');
    return isHidden;
  }

  async switchBlindMode(): Promise<void> {
    const { app, audit } = this.parts;
    app.change({ blind: !app.settings.blind });
    await app.saveSettings();
    await audit.reload();
    this.sort();
  }

  async repoint(): Promise<void> {
    const { spot, selection } = this.parts.reader;
    const item = this.currentPlace && this.current?.evidence[this.shown];
    if (!spot || !selection || item?.evidence.kind !== 'citation')
      return say('Show a citation of the claim, then select the lines that it should cite.');
    const at = { holder: holderOf(this.parts.audit.draft, item.place), index: item.index, evidence: item.evidence };
    await repoint(this.parts, at, spot.path, selection);
  }

  /** A claim that the reviewer is unsure of stays open in the report, but the queue does not come back to it. */
  protected isSettled(step: ShownClaim): boolean {
    return !step.is_open || this.ownVerdictOn(step)?.stance === 'unsure';
  }

  protected present(step: ShownClaim): void {
    const { place, criterion } = step;
    if (this.parts.app.rubric.criteria.some(({ id }) => id === criterion))
      this.parts.cursor.point('criterion' in place ? place : { criterion });
    this.showEvidence(0);
    const next = this.steps[this.cursor + 1]?.evidence[0]?.evidence;
    if (next?.kind === 'citation' && this.parts.reader.hasCode) this.parts.reader.readAhead(next.file);
  }
}

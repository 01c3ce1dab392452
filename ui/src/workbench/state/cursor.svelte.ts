import { createContext, tick } from 'svelte';
import type { CriterionSpec } from '$bindings/CriterionSpec';
import type { EvidencePlace } from '$bindings/EvidencePlace';
import type { Place } from '$bindings/Place';
import type { RatingRef } from '$bindings/RatingRef';
import type { AppState } from '../../shared/app.svelte';
import { say } from '../../shared/toasts.svelte';
import type { OpenAudit } from '../audit.svelte';
import {
  capPlace,
  criterionOf,
  evidenceAt,
  evidencePlaces,
  itemAt,
  placeName,
  ratingOf,
  ratingsOf,
  type Section,
} from '../card';
import type { Layout } from './layout.svelte';

export interface CursorPosition {
  at: RatingRef;
  section: { name: Section | null; index: number | null };
  step: string | undefined;
}

/** Where the reviewer is in the audit, and so where new evidence goes. */
export class Cursor {
  /** The open section of the report, and the item in it that is being written. */
  section: CursorPosition['section'];
  /** The id of the queue's current step. */
  step: string | undefined;
  /** The private note that is being worked on. */
  privateNote = $state<number>();
  /** Counts the times that a rating or a step is chosen, even if it was current already. */
  choices = $state(0);
  /** The cap of the current mechanism that is being worked on. */
  cap = $state<string>();
  /** The key of the piece of evidence whose note and quote are being edited. */
  annotated = $state<string>();
  /** The current rating is a row like the others, to leave room for the caps and the summary. */
  isFolded = $state(false);
  /** The current rating's ladder is unfolded, though it has a level. */
  isLadderWhole = $state(false);
  /** The current criterion's notes are shown, though they are empty. */
  isWritingNotes = $state(false);
  #at: RatingRef;

  constructor(
    private readonly app: AppState,
    private readonly audit: OpenAudit,
    private readonly layout: Layout,
    /** In a verification, the place that the current claim is about. */
    private readonly placeOfClaim: () => Place | undefined,
    saved: Partial<CursorPosition>,
  ) {
    const criterion = itemAt(app.rubric.criteria, 0).id;
    this.#at = $state.raw(saved.at ?? { criterion, mechanism: 'default', parameter: 'S' });
    this.section = $state.raw(saved.section ?? { name: 'header', index: null });
    this.step = $state(saved.step);
  }

  /** The current rating. Undo can take the opt-in mechanism away from under it. */
  get at(): RatingRef {
    const isGone = this.#at.mechanism === 'alt' && !criterionOf(this.audit.card, this.#at.criterion).alt;
    return isGone ? { ...this.#at, mechanism: 'default' } : this.#at;
  }

  get spec(): CriterionSpec {
    const { criteria } = this.app.rubric;
    return itemAt(
      criteria,
      criteria.findIndex(({ id }) => id === this.#at.criterion),
    );
  }

  /** Where evidence goes: the gap, setup step or cap being written, or else the current rating. */
  get target(): EvidencePlace {
    const { name, index } = this.section;
    if (
      this.layout.side === 'report' &&
      (name === 'gap' || name === 'setup') &&
      evidenceAt(this.audit.card, { at: name, index })
    ) {
      return { at: name, index };
    }
    const claim = this.layout.side === 'step' ? this.placeOfClaim() : undefined;
    if (claim?.at === 'gap' && evidenceAt(this.audit.card, claim)) return claim;
    if (this.layout.side === 'rating' && this.#workedCap) return this.#workedCap;
    const { criterion } = this.at;
    return criterionOf(this.audit.card, criterion).structural_absence
      ? { at: 'criterion', criterion }
      : { at: 'rating', ...this.at };
  }

  /** A cap can be lifted, or undone, while it is worked on. */
  get #workedCap(): EvidencePlace | undefined {
    if (!this.cap) return undefined;
    const name = placeName(capPlace(this.at, this.cap));
    return evidencePlaces(this.audit.card).find((place) => placeName(place) === name);
  }

  /** While the private notes are showing, new evidence is private too. */
  get destination(): EvidencePlace | 'private' {
    return this.layout.side === 'private' ? 'private' : this.target;
  }

  get destinationName(): string {
    return this.destination === 'private' ? 'private note' : placeName(this.destination);
  }

  /** Makes a rating current, whichever pane is showing. */
  point(at: Partial<RatingRef>): void {
    const entered = this.audit.view.scores.criteria.find(({ id }) => id === at.criterion && id !== this.#at.criterion);
    const { criterion, mechanism, parameter } = { ...this.at, ...(entered && { mechanism: entered.counted }), ...at };
    if (entered) this.isWritingNotes = false;
    if (entered || mechanism !== this.#at.mechanism || parameter !== this.#at.parameter) this.isLadderWhole = false;
    this.returnToRating();
    this.#at = { criterion, mechanism, parameter };
  }

  /** From the caps or the summary. */
  returnToRating(): void {
    this.cap = undefined;
    this.isFolded = false;
  }

  rate(at: Partial<RatingRef>): void {
    this.choices += 1;
    this.point(at);
    if (this.layout.side === 'report' || this.layout.side === 'step') this.layout.showSide('rating');
  }

  /** Lands on the criterion's first unrated parameter, or else keeps to the same one. */
  stepCriterion(step: number): void {
    const { criteria } = this.app.rubric;
    const criterion = criteria.at((criteria.indexOf(this.spec) + step) % criteria.length)?.id;
    const unrated = ratingsOf(this.audit.card).find(
      (at) => at.criterion === criterion && !ratingOf(this.audit.card, at).level,
    );
    this.rate(unrated ?? { criterion });
  }

  nextUnrated(): void {
    const all = ratingsOf(this.audit.card);
    const here = all.findIndex((at) => placeName({ at: 'rating', ...at }) === placeName({ at: 'rating', ...this.at }));
    const next = [...all.slice(here + 1), ...all].find((at) => !ratingOf(this.audit.card, at).level);
    if (next) this.rate(next);
    else say('Every rating has a level.');
  }

  /** Shows the editor of a place, and scrolls to it. */
  async visit(place: EvidencePlace, evidence: number | null = null): Promise<void> {
    if ('criterion' in place) {
      if (!this.app.rubric.criteria.some(({ id }) => id === place.criterion)) return;
      this.point(place);
      this.cap = place.cap;
      this.layout.showSide('rating');
    } else {
      this.section = { name: place.at === 'score' ? 'header' : place.at, index: 'index' in place ? place.index : null };
      this.layout.showSide('report');
    }
    await tick();
    const editor = document.querySelector(`[data-place="${CSS.escape(placeName(place))}"]`);
    (editor?.querySelector(`[data-evidence="${evidence}"]`) ?? editor)?.scrollIntoView({ block: 'nearest' });
  }

  /** Shows a new item's editor, ready for typing. */
  async write(place: Place): Promise<void> {
    await this.visit(place);
    await this.layout.focus(`[data-place="${placeName(place)}"] textarea`);
  }
}

export const [getCursor, setCursor] = createContext<Cursor>();

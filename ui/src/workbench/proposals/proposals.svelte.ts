import { createContext, untrack } from 'svelte';
import { SvelteSet } from 'svelte/reactivity';
import type { Choice } from '$bindings/Choice';
import type { RatingRef } from '$bindings/RatingRef';
import type { ShownProposal } from '$bindings/ShownProposal';
import { stepWithin } from '../../shared/rows';
import { say } from '../../shared/toasts.svelte';
import { holderOf } from '../editing/address';
import type { SearchState } from '../lists/search.svelte';
import { Listing } from './listing.svelte';
import { isAboutRating, isPending, proposedLevel } from './proposal';
import { bringIntoView, isInView, subjectInView, type Stage } from './stage';

export type Amendment = Extract<Choice, { how: 'amend' }>;

const CHOOSE_FIRST = 'Choose your own level first, with 0 to 4.';

/**
 * Working through a model's proposals. The keys act on one, `current`, which is docked in the right pane. Only the
 * reviewer's own moves change which that is, so one that arrives never slides under a key or the pointer.
 */
export class Proposals {
  readonly listing: Listing;
  /** Undecided, in the order of work. */
  readonly pending: ShownProposal[];
  /** Stands for one stay at a subject, and holds the proposal that was waiting there. */
  readonly #stay: { waiting: number | undefined };
  #picked = $state.raw<{ stay: object; id: number | undefined }>();
  #evidence = $state.raw<{ proposal: number; index: number }>();
  #lastShown: number | undefined;
  /** Edits that are not accepted yet. They last while the reviewer looks elsewhere. */
  #amendments = $state<Record<number, Amendment | undefined>>({});
  /** Their decision is still on its way to the store, so that fast keys do not land on them again. */
  readonly #settling = new SvelteSet<number>();

  constructor(
    private readonly stage: Stage,
    private readonly search: SearchState,
  ) {
    this.listing = new Listing(stage.audit);
    this.pending = $derived(this.listing.all.filter((it) => isPending(it) && !this.#settling.has(it.id)));
    const subject = $derived(subjectInView(stage));
    this.#stay = $derived.by(() => {
      void [subject, stage.cursor.choices];
      return { waiting: untrack(() => this.inView[0]?.id) };
    });
    stage.layout.stepping.movers.proposals = (step) =>
      this.chooseRow(stepWithin(this.row, step, this.listing.rows.length));
  }

  /** The undecided proposals about the rating, section or step in the right pane. */
  get inView(): ShownProposal[] {
    return this.pending.filter((proposal) => isInView(this.stage, proposal));
  }

  get current(): ShownProposal | undefined {
    const id = this.#picked?.stay === this.#stay ? this.#picked.id : this.#stay.waiting;
    return this.listing.all.find((proposal) => proposal.id === id);
  }

  /** The current proposal, if it can still be decided. */
  get undecided(): ShownProposal | undefined {
    const { current } = this;
    return this.pending.find((proposal) => proposal === current);
  }

  get amendment(): Amendment | undefined {
    return this.undecided && this.#amendments[this.undecided.id];
  }

  /** Which of the current proposal's evidence was shown last, or -1. */
  get shownEvidence(): number {
    return this.#evidence && this.#evidence.proposal === this.current?.id ? this.#evidence.index : -1;
  }

  /** The current proposal's row in the list, or -1. */
  get row(): number {
    const { current } = this;
    return current ? this.listing.rows.indexOf(current) : -1;
  }

  /** The proposal whose level is drawn at a rating: the current one, or else the newest. */
  levelAt(at: RatingRef): ShownProposal | undefined {
    const levelled = this.pending.filter((it) => proposedLevel(it) && isAboutRating(it, at));
    return levelled.find((proposal) => proposal === this.current) ?? levelled.at(-1);
  }

  /** Docks a proposal, or none, and leaves the panes as they are. */
  pick(proposal: ShownProposal | undefined): void {
    this.#picked = { stay: this.#stay, id: proposal?.id };
    this.#lastShown = proposal?.id ?? this.#lastShown;
  }

  /** Docks a proposal beside what it is about, and opens its code. */
  show(proposal: ShownProposal): void {
    const { layout } = this.stage;
    bringIntoView(this.stage, proposal);
    this.pick(proposal);
    this.#evidence = undefined;
    // A step has opened its own code. Only counter-evidence to a claim matters more.
    if (layout.side === 'step' && (proposal.step || !proposal.is_doubt)) return;
    this.showEvidence(proposal.evidence.findIndex(({ kind }) => kind === 'citation'));
  }

  chooseRow(index: number): void {
    const { layout } = this.stage;
    const proposal = this.listing.rows[index];
    if (!proposal) return;
    this.show(proposal);
    // A claim's search would take the place of the list that is being worked in.
    layout.bottom = layout.list = 'proposals';
    layout.bottomIsMaximised = false;
  }

  step(direction: 1 | -1): void {
    this.stage.queues.verification?.sort();
    this.listing.sort();
    const next = (this.undecided ? undefined : this.inView[0]) ?? this.#neighbour(direction);
    if (next) this.show(next);
  }

  showEvidence(index: number): void {
    const { current } = this;
    const { layout, reader } = this.stage;
    const evidence = current?.evidence[index];
    if (!current || !evidence || !reader.hasCode) return;
    this.#evidence = { proposal: current.id, index };
    if (evidence.kind === 'citation') return reader.open(evidence.file, evidence.lines);
    layout.showCode();
    this.search.show(evidence.search, evidence.scope);
  }

  showNextEvidence(): void {
    this.showEvidence((this.shownEvidence + 1) % (this.current?.evidence.length ?? 1));
  }

  async accept(): Promise<void> {
    const { undecided, amendment } = this;
    if (amendment) return this.decide($state.snapshot(amendment));
    if (undecided?.is_level_hidden) return say(CHOOSE_FIRST);
    if (undecided?.state === 'outdated') return say('The card has changed since. Press M to edit it and accept it.');
    return this.decide({ how: 'accept' });
  }

  async amend(): Promise<void> {
    if (!this.undecided) return;
    const { id, level, verdict, reason, texts, evidence, is_level_hidden } = this.undecided;
    if (is_level_hidden) return say(CHOOSE_FIRST);
    this.#amendments[id] ??= {
      how: 'amend',
      level,
      verdict,
      reason,
      texts: texts.map(({ text }) => text),
      evidence: evidence.map((_, index) => index),
    };
    await this.stage.layout.focus('#amendment :is(textarea, input)');
  }

  dropAmendment(): void {
    if (this.current) this.#amendments[this.current.id] = undefined;
  }

  /** Moves on at once, and comes back if the decision is not stored after all. */
  async decide(choice: Choice): Promise<void> {
    const { audit, layout, cursor } = this.stage;
    const proposal = this.undecided;
    if (!proposal) return;
    const near = holderOf(audit.draft, cursor.target);
    // The reviewer has yet to give a level, or a verdict, of their own here.
    const staysHere = choice.how === 'evidence_only' || (choice.how === 'reject' && layout.side === 'step');
    this.#settling.add(proposal.id);
    const next = staysHere ? undefined : this.#neighbour(1);
    if (!next) this.pick(this.inView[0]);
    else if (layout.list === 'proposals' && this.listing.rows.includes(next))
      this.chooseRow(this.listing.rows.indexOf(next));
    else this.show(next);
    const isStored = await audit.edit({ kind: 'decide', proposals: [proposal.id], choice, near });
    this.#settling.delete(proposal.id);
    if (isStored) this.#amendments[proposal.id] = undefined;
    else this.show(proposal);
  }

  /** Runs an undo or redo, and goes to the proposal that it opens again, if there is one. */
  async following<T>(rewind: () => Promise<T>): Promise<T> {
    const open = this.pending.map(({ id }) => id);
    const known = this.listing.all.map(({ id }) => id);
    const result = await rewind();
    const reopened = this.pending.find(({ id }) => known.includes(id) && !open.includes(id));
    if (reopened) this.show(reopened);
    return result;
  }

  /** The nearest undecided proposal, going round at the ends. It keeps to the list's filter while that has any. */
  #neighbour(direction: 1 | -1): ShownProposal | undefined {
    const all = direction > 0 ? this.listing.all : this.listing.all.toReversed();
    const from = this.current?.id ?? this.#lastShown;
    const here = all.findIndex(({ id }) => id === from);
    const ahead = [...all.slice(here + 1), ...all.slice(0, here + 1)].filter((it) => this.pending.includes(it));
    const { rows } = this.listing;
    return ahead.find((proposal) => rows.includes(proposal)) ?? ahead[0];
  }
}

export const [getProposals, setProposals] = createContext<Proposals>();

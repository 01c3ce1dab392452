import { createContext, untrack } from 'svelte';
import { call } from '../../api';
import type { Lines } from '$bindings/Lines';
import type { Prompts } from '$bindings/Prompts';
import type { Site } from '$bindings/Site';
import type { Suggestion } from '$bindings/Suggestion';
import { Request, watch } from '../../shared/request.svelte';
import { stepWithin } from '../../shared/rows';
import { lineRange } from '../../shared/text';
import { allEvidence, evidenceName, placeName } from '../card';
import { isPending } from '../proposals/proposal';
import type { Leg } from '../report/legs';
import type { Parts } from '../state/parts';
import { proposedLines, type ProposedPiece, type SuggestionRow } from './proposed-lines';

const PAGE = 30;

const isSame = (a: SuggestionRow, b: SuggestionRow): boolean => a.file === b.file && a.line === b.line;

/**
 * The current criterion's suggestions, headed by the lines that a model proposes. They are ranked again after each
 * judgement, but only below the cursor. Lines that arrive wait for that too, so that they move no row by themselves.
 */
export class SuggestionsState {
  items = $state.raw<SuggestionRow[]>([]);
  cursor = $state(-1);
  wanted = $state(PAGE);
  readonly ranking = new Request<Suggestion[]>();
  readonly prompts: Request<Prompts>;

  constructor(private readonly parts: Pick<Parts, 'audit' | 'layout' | 'cursor' | 'reader'>) {
    const scope = $derived(parts.audit.view.scope.join('\n'));
    const criterion = $derived(parts.cursor.at.criterion);
    // From the stored sheet, since that is what the core ranks by.
    const judgements = $derived.by(() => {
      const { card, dismissed } = parts.audit.view.sheet;
      return JSON.stringify([
        parts.audit.view.proposals.list.filter((proposal) => proposal.decision).length,
        dismissed,
        allEvidence(card).map(({ place, evidence }) => placeName(place) + evidenceName(evidence)),
      ]);
    });
    // Prompts wait for the first ranking, which the reviewer needs sooner.
    let rankedScope = $state<string>();

    $effect(() => {
      void [scope, criterion];
      [this.items, this.cursor, this.wanted] = [[], -1, PAGE];
      untrack(() => this.#arrange([]));
    });
    $effect(() => {
      void judgements;
      const [within, about, top] = [scope, criterion, this.wanted];
      if (parts.reader.hasCode && parts.layout.isDrawn)
        void untrack(() => this.#rank(about, top)).then(() => (rankedScope = within));
    });
    this.prompts = watch(() => (rankedScope === undefined ? undefined : call('hints', { id: parts.audit.id })));
    // So does the index for searching. A search works without it, and reports any failure itself.
    $effect(() => {
      if (rankedScope !== undefined) call('preload', { id: parts.audit.id }).catch(() => undefined);
    });
    parts.layout.stepping.movers.suggestions = (step) => this.step(step);
    // A new ranking keeps the rows down to the cursor, so keys wait only for a criterion's first one.
    parts.layout.stepping.sources.suggestions = () => (this.items.length ? undefined : this.ranking);
  }

  /** Proposed lines that have arrived since the rows were arranged. */
  get arrived(): SuggestionRow[] {
    return this.#unseen(
      this.#proposed,
      this.items.filter(({ proposed }) => proposed),
    );
  }

  /** Starts the list afresh, with every proposed line at its head. */
  showArrived(): void {
    this.cursor = -1;
    this.#arrange(this.items.filter(({ proposed }) => !proposed));
  }

  /** The piece of a proposal that is meant, if the current row is one and these are still its lines. */
  proposedAt(file: string, lines: Lines): ProposedPiece | undefined {
    const { current } = this;
    if (current?.file !== file || lineRange(current.lines) !== lineRange(lines)) return undefined;
    const { audit, cursor } = this.parts;
    const isOpen = audit.view.proposals.list.some((it) => it.id === current.proposed?.proposal && isPending(it));
    return isOpen && cursor.destination !== 'private' ? current.proposed : undefined;
  }

  get current(): SuggestionRow | undefined {
    return this.items[this.cursor];
  }

  get hasMore(): boolean {
    return this.ranking.last?.length === this.wanted;
  }

  showMore(): void {
    this.wanted += PAGE;
  }

  choose(index: number): void {
    this.cursor = index;
    this.parts.layout.list = 'suggestions';
    if (this.current) this.parts.reader.open(this.current.file, this.current.lines);
    const next = this.items[index + 1];
    if (next) this.parts.reader.readAhead(next.file);
  }

  step(step: number): void {
    if (this.cursor + step >= this.items.length - 1 && this.hasMore) this.showMore();
    this.choose(stepWithin(this.cursor, step, this.items.length));
  }

  dismiss(): void {
    const { current } = this;
    const { criterion } = this.parts.cursor.at;
    if (!current) return;
    void this.parts.audit.edit({ kind: 'dismiss_suggestion', criterion, file: current.file, line: current.line });
    this.items = this.items.filter((other) => other !== current);
    this.step(0);
  }

  surfaceSites(id: string): Site[] {
    return this.prompts.last?.surface.find((indication) => indication.id === id)?.sites ?? [];
  }

  legSites(leg: Leg): Site[] {
    return this.prompts.last?.legs.find((indication) => indication.id === leg)?.sites ?? [];
  }

  async #rank(criterion: string, top: number): Promise<void> {
    const ranked = await this.ranking.run(() => call('suggestions', { id: this.parts.audit.id, criterion, top }));
    if (ranked) this.#arrange(ranked);
  }

  get #proposed(): SuggestionRow[] {
    const { audit, cursor } = this.parts;
    return proposedLines(audit.view.proposals.list, cursor.at.criterion);
  }

  #arrange(ranked: SuggestionRow[]): void {
    const seen = this.items.slice(0, this.cursor + 1);
    this.items = [...seen, ...this.#unseen([...this.#proposed, ...ranked], seen)];
  }

  /** Each line once, without those that are seen or dismissed. */
  #unseen(rows: SuggestionRow[], seen: SuggestionRow[]): SuggestionRow[] {
    const { audit, cursor } = this.parts;
    const dismissed = audit.sheet.dismissed.filter(({ criterion }) => criterion === cursor.at.criterion);
    return rows.filter(
      (row, index) =>
        ![...seen, ...rows.slice(0, index)].some((other) => isSame(row, other)) &&
        !dismissed.some(({ file, line }) => file === row.file && line === row.line),
    );
  }
}

export const [getSuggestions, setSuggestions] = createContext<SuggestionsState>();

import { createContext, untrack } from 'svelte';
import { call } from '../../api';
import type { Prompts } from '$bindings/Prompts';
import type { Site } from '$bindings/Site';
import type { Suggestion } from '$bindings/Suggestion';
import { Request, watch } from '../../shared/request.svelte';
import { stepWithin } from '../../shared/rows';
import { allEvidence, evidenceName, placeName } from '../card';
import type { Leg } from '../report/legs';
import type { Parts } from '../state/parts';

const PAGE = 30;

const isSame = (a: Suggestion, b: Suggestion): boolean => a.file === b.file && a.line === b.line;

/** The current criterion's suggestions. They are ranked again after each judgement, but only below the cursor. */
export class SuggestionsState {
  items = $state.raw<Suggestion[]>([]);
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
        dismissed,
        allEvidence(card).map(({ place, evidence }) => placeName(place) + evidenceName(evidence)),
      ]);
    });
    // Prompts wait for the first ranking, which the reviewer needs sooner.
    let rankedScope = $state<string>();

    $effect(() => {
      void [scope, criterion];
      [this.items, this.cursor, this.wanted] = [[], -1, PAGE];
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

  get current(): Suggestion | undefined {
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
    if (!ranked) return;
    const seen = this.items.slice(0, this.cursor + 1);
    const dismissed = this.parts.audit.sheet.dismissed.filter((dismissal) => dismissal.criterion === criterion);
    const isNew = (found: Suggestion): boolean =>
      !seen.some((other) => isSame(found, other)) &&
      !dismissed.some(({ file, line }) => file === found.file && line === found.line);
    this.items = [...seen, ...ranked.filter(isNew)];
  }
}

export const [getSuggestions, setSuggestions] = createContext<SuggestionsState>();

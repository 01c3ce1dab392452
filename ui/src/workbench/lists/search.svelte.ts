import { createContext } from 'svelte';
import { call } from '../../api';
import type { SearchForm } from '$bindings/SearchForm';
import type { SearchResult } from '$bindings/SearchResult';
import { watch, type Request } from '../../shared/request.svelte';
import { steady } from '../../shared/steady.svelte';
import { say } from '../../shared/toasts.svelte';
import { addEvidence } from '../actions';
import type { CodeSide } from '../code/side.svelte';
import { ofSearch, type Citable } from '../pins/citable';
import type { Parts } from '../state/parts';

const BLANK: SearchForm = {
  pattern: '',
  literal: false,
  case: 'smart',
  word: false,
  hidden: false,
  globs: '',
  types: '',
  scope: '',
};

const SEARCHES_KEPT = 50;

const isSame = (a: SearchForm, b: SearchForm): boolean => JSON.stringify(a) === JSON.stringify(b);

function shellWord(path: string): string {
  return /^[\w./+@-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

/** The search pane's fields and result. A new search cancels the one before it. */
export class SearchState {
  form: SearchForm;
  /** The latest first. */
  history: SearchForm[];
  readonly result: Request<SearchResult>;
  /** The last command that was not typed here. */
  #shown = '';
  /** Where the code was when the reviewer turned to the search. */
  #left = $state.raw<Pick<CodeSide, 'spot' | 'arrival'>>();

  constructor(
    private readonly parts: Pick<Parts, 'audit' | 'layout' | 'cursor' | 'reader'>,
    saved: { search?: SearchForm; searches?: SearchForm[] },
  ) {
    this.form = $state({ ...BLANK, ...saved.search });
    this.history = $state.raw(saved.searches ?? []);
    const asked = steady(() => this.#query);
    this.result = watch(() =>
      this.form.pattern && parts.reader.hasCode
        ? call('search', { id: parts.audit.id, form: asked.current })
        : undefined,
    );
    parts.layout.stepping.sources.search = () => this.result;
  }

  /** What holds where the field is empty: the audit's scope. A whole command runs as typed, from the root. */
  get usualScope(): string {
    return this.isCommand ? '' : this.parts.audit.view.scope.map(shellWord).join(' ');
  }

  get isCommand(): boolean {
    return this.form.pattern.startsWith('rg ');
  }

  get #query(): SearchForm {
    return { ...this.form, scope: this.form.scope.trim() || this.usualScope };
  }

  /** Runs a whole command, such as a recorded one. */
  show(command: string, scope: string): void {
    if (!command.startsWith('rg ')) return say('Only rg commands can be run here.');
    // What was typed is not lost to a click on a recorded search.
    if (this.form.pattern !== this.#shown) this.remember();
    this.#shown = command;
    this.form = { ...this.form, pattern: command, scope: scope === '.' ? '' : scope };
    this.takeInHand();
    this.parts.layout.bottom = 'search';
    if (this.parts.layout.list !== 'queue') this.parts.layout.list = 'search';
  }

  /** Each letter that is typed is searched for, so only a search that was used enters the history. */
  remember(): void {
    const form = $state.snapshot(this.form);
    const others = this.history.filter((earlier) => !isSame(earlier, form));
    if (form.pattern) this.history = [form, ...others].slice(0, SEARCHES_KEPT);
  }

  /** Goes back through the history, or with -1 forward. False at either end. */
  recall(step: number): boolean {
    const isShown = (form: SearchForm): boolean => isSame(form, this.form);
    if (step > 0 && !this.history.some(isShown)) this.remember();
    const here = this.history.findIndex(isShown);
    const form = this.history[here + step];
    if (form) this.form = { ...form };
    return form !== undefined;
  }

  /** The search is what the reviewer last worked on: no hit and no other lines were chosen since. */
  get isInHand(): boolean {
    const { layout, reader } = this.parts;
    const hasStayed = reader.spot === this.#left?.spot && reader.side.arrival === this.#left?.arrival;
    return layout.bottom === 'search' && this.form.pattern !== '' && (!reader.selection || hasStayed);
  }

  /** Call it when the reviewer turns to the search. */
  takeInHand(): void {
    const { spot, arrival } = this.parts.reader.side;
    this.#left = { spot, arrival };
  }

  async citable(): Promise<Citable | undefined> {
    this.remember();
    const form = this.#query;
    const ran = await this.result.settled();
    return ran && ofSearch(this.parts.audit, { from: 'search', form }, ran);
  }

  async record(): Promise<void> {
    if (!this.form.pattern) return say('Search first: press /.');
    this.remember();
    const typed = { from: 'search', form: this.#query } as const;
    const ran = this.result.value;
    await addEvidence(this.parts, ran ? ofSearch(this.parts.audit, typed, ran).evidence : typed);
  }
}

export const [getSearch, setSearch] = createContext<SearchState>();

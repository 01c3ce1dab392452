import { createContext } from 'svelte';
import { api } from '../../api';
import type { SearchForm } from '$bindings/SearchForm';
import type { SearchResult } from '$bindings/SearchResult';
import { toFailure } from '../../shared/failure';
import { watch, type Request } from '../../shared/request.svelte';
import { say } from '../../shared/toasts.svelte';
import { addEvidence } from '../actions';
import type { Parts } from '../state/parts';

const MOST_ATTEMPTS = 3;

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

function shellWord(path: string): string {
  return /^[\w./+@-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

/** The search pane's fields and result. A new search cancels the one before it. */
export class SearchState {
  form: SearchForm;
  readonly result: Request<SearchResult>;
  #newest: SearchForm | undefined;

  constructor(
    private readonly parts: Pick<Parts, 'audit' | 'layout' | 'cursor' | 'reader'>,
    saved: SearchForm | undefined,
  ) {
    this.form = $state({ ...BLANK, ...saved });
    const asked = $derived(JSON.stringify(this.#query));
    this.result = watch(() =>
      this.form.pattern && parts.reader.hasCode ? this.#search(JSON.parse(asked)) : undefined,
    );
    parts.layout.stepping.sources.search = () => this.result;
  }

  /** The audit's scope, which holds where the field is empty. */
  get usualScope(): string {
    return this.parts.audit.view.scope.map(shellWord).join(' ');
  }

  get isCommand(): boolean {
    return this.form.pattern.startsWith('rg ');
  }

  get #query(): SearchForm {
    return { ...this.form, scope: this.form.scope.trim() || this.usualScope };
  }

  /** Searches sent close together may reach the core in any order. If an older one cancels the newest, ask again. */
  async #search(query: SearchForm): Promise<SearchResult> {
    this.#newest = query;
    for (let attempt = 1; ; attempt++) {
      try {
        return await api.search(this.parts.audit.id, query);
      } catch (thrown) {
        const isWronglyCancelled = toFailure(thrown).cancelled && this.#newest === query;
        if (!isWronglyCancelled || attempt === MOST_ATTEMPTS) throw thrown;
      }
    }
  }

  /** Runs a whole command, such as a recorded one. */
  show(command: string, scope: string): void {
    if (!command.startsWith('rg ')) return say('Only rg commands can be run here.');
    this.form = { ...this.form, pattern: command, scope: scope === (this.usualScope || '.') ? '' : scope };
    this.parts.layout.bottom = 'search';
    if (this.parts.layout.list !== 'queue') this.parts.layout.list = 'search';
  }

  async record(): Promise<void> {
    if (!this.form.pattern) return say('Search first: press /.');
    const place = this.parts.cursor.destination;
    addEvidence(this.parts, await api.recordSearch(this.parts.audit.id, this.#query), place);
  }
}

export const [getSearch, setSearch] = createContext<SearchState>();

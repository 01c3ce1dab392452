import { createContext } from 'svelte';
import { call } from '../../api';
import type { SearchForm } from '$bindings/SearchForm';
import type { SearchResult } from '$bindings/SearchResult';
import { watch, type Request } from '../../shared/request.svelte';
import { say } from '../../shared/toasts.svelte';
import { addEvidence } from '../actions';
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

function shellWord(path: string): string {
  return /^[\w./+@-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

/** The search pane's fields and result. A new search cancels the one before it. */
export class SearchState {
  form: SearchForm;
  readonly result: Request<SearchResult>;

  constructor(
    private readonly parts: Pick<Parts, 'audit' | 'layout' | 'cursor' | 'reader'>,
    saved: SearchForm | undefined,
  ) {
    this.form = $state({ ...BLANK, ...saved });
    const asked = $derived(JSON.stringify(this.#query));
    this.result = watch(() =>
      this.form.pattern && parts.reader.hasCode
        ? call('search', { id: parts.audit.id, form: JSON.parse(asked) })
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
    this.form = { ...this.form, pattern: command, scope: scope === '.' ? '' : scope };
    this.parts.layout.bottom = 'search';
    if (this.parts.layout.list !== 'queue') this.parts.layout.list = 'search';
  }

  async record(): Promise<void> {
    if (!this.form.pattern) return say('Search first: press /.');
    await addEvidence(this.parts, { from: 'search', form: this.#query });
  }
}

export const [getSearch, setSearch] = createContext<SearchState>();

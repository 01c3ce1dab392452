import type { Hit } from '$bindings/Hit';
import type { Lines } from '$bindings/Lines';
import { Request } from '../../shared/request.svelte';
import { complain } from '../../shared/toasts.svelte';
import type { Files, OpenFile } from './files.svelte';

/** Where the reader is. `anchor` and `head` are the selection's ends; `head` is the one that moves. */
export interface Spot {
  path: string;
  anchor: number;
  head: number;
  /** False when a file was only opened, so that line 1 is not cited by accident. */
  selected: boolean;
}

/** What is chosen within the selected lines. */
export interface Within {
  /** The name under the cursor, for tracing. */
  word?: { text: string; line: number; start: number };
  /** The selected characters. */
  text?: string;
  /** They are a match of find, and were not picked by hand. */
  isFound?: boolean;
  /** The search hit that led here. */
  hit?: Hit;
}

export interface SavedSide {
  tabs: Spot[];
  path: string | undefined;
  passing: string | undefined;
}

const MOST_REMEMBERED = 200;

/** One half of the split, or the whole code pane: its tabs, its selection, and the way back and forward. */
export class CodeSide {
  tabs = $state.raw<Spot[]>([]);
  /** The tab that the next file takes over, so that walking a list does not open a tab for each row. */
  passing = $state<string>();
  within = $state.raw<Within>({});
  /** A new object asks for the selection to be shown. A tab that is returned to shows what it showed before. */
  arrival = $state.raw({ keepsScroll: false });
  isFinding = $state(false);
  /** A new object asks for the focus. The editor clears it, which it may do only once it has loaded. */
  wantsFocus = $state.raw<{ on: 'code' | 'find' }>();
  /** The editor enters itself here. */
  folds: { toggle: () => void; toggleAll: () => void } | undefined;
  readonly file = new Request<OpenFile>();

  #path = $state<string>();
  #behind = $state.raw<Spot[]>([]);
  #ahead = $state.raw<Spot[]>([]);

  constructor(private readonly files: Files) {}

  readonly spot: Spot | undefined = $derived(this.tabs.find(({ path }) => path === this.#path));

  get selection(): Lines | undefined {
    if (!this.spot?.selected) return undefined;
    const { anchor, head } = this.spot;
    return { first: Math.min(anchor, head), last: Math.max(anchor, head) };
  }

  get canGoBack(): boolean {
    return this.#behind.length > 0;
  }

  get canGoForward(): boolean {
    return this.#ahead.length > 0;
  }

  get saved(): SavedSide {
    return { tabs: this.tabs, path: this.#path, passing: this.passing };
  }

  restore({ tabs, path, passing }: SavedSide): void {
    [this.tabs, this.passing] = [tabs, passing];
    const spot = tabs.find((tab) => tab.path === path);
    if (spot) this.#show(spot);
  }

  /** Without lines, a file that has a tab opens where it was left. */
  open(path: string, lines?: Lines, hit?: Hit): void {
    const left = lines ? undefined : this.tabs.find((tab) => tab.path === path);
    const spot = left ?? { path, anchor: lines?.last ?? 1, head: lines?.first ?? 1, selected: lines !== undefined };
    if (this.spot && (this.spot.path !== path || this.spot.head !== spot.head)) {
      this.#behind = [...this.#behind.slice(-MOST_REMEMBERED), this.spot];
      this.#ahead = [];
    }
    this.#show(spot, left !== undefined);
    this.within = { hit };
  }

  back(): void {
    const spot = this.#behind.at(-1);
    if (!spot) return;
    [this.#behind, this.#ahead] = [this.#behind.slice(0, -1), this.#ahead.concat(this.spot ?? [])];
    this.#show(spot);
  }

  forward(): void {
    const spot = this.#ahead.at(-1);
    if (!spot) return;
    [this.#behind, this.#ahead] = [this.#behind.concat(this.spot ?? []), this.#ahead.slice(0, -1)];
    this.#show(spot);
  }

  select(anchor: number, head: number, within: Within = {}): void {
    if (this.spot) this.#put({ path: this.spot.path, anchor, head, selected: true });
    this.within = within;
    this.keep();
  }

  deselect(): void {
    if (this.spot) this.#put({ ...this.spot, selected: false });
    this.within = {};
  }

  /** The current tab stays open when another file is opened. */
  keep(): void {
    if (this.passing === this.#path) this.passing = undefined;
  }

  stepTab(step: number): void {
    const here = this.tabs.findIndex(({ path }) => path === this.#path);
    const next = this.tabs.at((here + step) % this.tabs.length);
    if (next) this.open(next.path);
  }

  close(paths: string[]): void {
    const here = this.tabs.findIndex(({ path }) => path === this.#path);
    const closed = paths.includes(this.#path ?? '') ? this.spot : undefined;
    this.tabs = this.tabs.filter(({ path }) => !paths.includes(path));
    if (paths.includes(this.passing ?? '')) this.passing = undefined;
    if (!closed) return;
    this.#behind = [...this.#behind, closed];
    const next = this.tabs[here] ?? this.tabs.at(-1);
    if (next) return this.#show(next, true);
    [this.#path, this.within] = [undefined, {}];
    this.file.clear();
  }

  #put(spot: Spot): void {
    const replaced = this.tabs.some(({ path }) => path === spot.path) ? spot.path : this.passing;
    if (replaced !== spot.path) this.passing = spot.path;
    this.tabs = replaced ? this.tabs.map((tab) => (tab.path === replaced ? spot : tab)) : [...this.tabs, spot];
  }

  #show(spot: Spot, keepsScroll = false): void {
    const isOpen = this.#path === spot.path && !this.file.failure;
    this.#put(spot);
    [this.#path, this.within, this.arrival] = [spot.path, {}, { keepsScroll }];
    if (!isOpen) this.#load(spot.path).catch(complain);
  }

  async #load(path: string): Promise<void> {
    const file = await this.file.run(() => this.files.read(path));
    if (file) await this.files.colour(file);
  }
}

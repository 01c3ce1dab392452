import { createContext, untrack } from 'svelte';
import { call } from '../../api';
import type { CodeStatus } from '$bindings/CodeStatus';
import type { ShownFile } from '$bindings/ShownFile';
import type { Lines } from '$bindings/Lines';
import type { OpenedAudit } from '$bindings/OpenedAudit';
import type { OutlineSymbol } from '$bindings/OutlineSymbol';
import type { Run } from '$bindings/Run';
import type { TreeItem } from '$bindings/TreeItem';
import { Request } from '../../shared/request.svelte';
import { complain } from '../../shared/toasts.svelte';
import type { Layout } from '../state/layout.svelte';

/** Where the reader is. `anchor` and `head` are the selection's ends; `head` is the one that moves. */
export interface Spot {
  path: string;
  anchor: number;
  head: number;
  /** False when a file was only opened, so that line 1 is not cited by accident. */
  selected: boolean;
}

const MOST_REMEMBERED = 200;
const FILES_KEPT = 8;

/** A file's text, and its colours and symbols as they arrive. */
export class OpenFile {
  runs = $state.raw<Run[][]>([]);
  symbols = $state.raw<OutlineSymbol[]>([]);
  isColoured = false;

  constructor(readonly view: ShownFile) {}
}

/** The code pane's state: the file, the selection, and the way back and forward. */
export class Reader {
  readonly code: CodeStatus;
  /** The commit's top folder. */
  readonly root: TreeItem[];
  spot = $state.raw<Spot>();
  /** The name under the cursor, for going to its definition. */
  word = $state.raw<{ text: string; line: number; start: number }>();
  /** Goes up whenever the selection should be scrolled to the middle. */
  jumps = $state(0);
  readonly file = new Request<OpenFile>();

  readonly #audit: number;
  #behind = $state.raw<Spot[]>([]);
  #ahead = $state.raw<Spot[]>([]);
  #recent: OpenFile[] = [];

  constructor(
    opened: OpenedAudit,
    private readonly layout: Layout,
    saved: Spot | undefined,
  ) {
    this.#audit = opened.id;
    this.code = opened.code;
    this.root = opened.root;
    const { readme } = opened.code;
    const first = saved ?? (readme && { path: readme, anchor: 1, head: 1, selected: false });
    $effect(() => {
      if (layout.isDrawn && first && this.hasCode) untrack(() => this.spot ?? this.show(first));
    });
  }

  get hasCode(): boolean {
    return this.code.commit !== null;
  }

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

  open(path: string, lines?: Lines): void {
    this.layout.showCode();
    this.layout.stepping.forget();
    const spot = { path, anchor: lines?.last ?? 1, head: lines?.first ?? 1, selected: lines !== undefined };
    if (this.spot && (this.spot.path !== path || this.spot.head !== spot.head)) {
      this.#behind = [...this.#behind.slice(-MOST_REMEMBERED), this.spot];
      this.#ahead = [];
    }
    this.show(spot);
  }

  back(): void {
    const spot = this.#behind.at(-1);
    if (!spot || !this.spot) return;
    [this.#behind, this.#ahead] = [this.#behind.slice(0, -1), [...this.#ahead, this.spot]];
    this.show(spot);
  }

  forward(): void {
    const spot = this.#ahead.at(-1);
    if (!spot || !this.spot) return;
    [this.#behind, this.#ahead] = [[...this.#behind, this.spot], this.#ahead.slice(0, -1)];
    this.show(spot);
  }

  select(anchor: number, head: number): void {
    this.layout.stepping.forget();
    if (this.spot) this.spot = { path: this.spot.path, anchor, head, selected: true };
    if (this.word?.line !== head) this.word = undefined;
  }

  /** Goes to a spot without touching the history. */
  show(spot: Spot): void {
    const isOpen = this.spot?.path === spot.path && !this.file.failure;
    this.spot = spot;
    this.word = undefined;
    this.jumps++;
    if (!isOpen) void this.#load(spot.path);
  }

  /** Reads a file that is likely to be next, so that it shows in the same frame as its step. */
  readAhead(path: string): void {
    // Opening it reports any failure.
    this.#read(path).catch(() => undefined);
  }

  async #read(path: string): Promise<OpenFile> {
    const known = this.#recent.find((file) => file.view.path === path);
    const file = known ?? new OpenFile(await call('file', { id: this.#audit, path }));
    this.#recent = [file, ...this.#recent.filter((other) => other.view.path !== path)].slice(0, FILES_KEPT);
    if (!known) call('outline', { id: this.#audit, path }).then((symbols) => (file.symbols = symbols), complain);
    return file;
  }

  async #load(path: string): Promise<void> {
    const file = await this.file.run(() => this.#read(path));
    if (!file) return;
    this.jumps++;
    if (!file.isColoured) this.#colour(file).catch(complain);
  }

  /** Opening another file cancels this, and coming back starts it again. */
  async #colour(file: OpenFile): Promise<void> {
    await call('highlight', {
      id: this.#audit,
      path: file.view.path,
      progress: ([from, runs]) => {
        if (from + runs.length > file.runs.length) file.runs = [...file.runs.slice(0, from), ...runs];
      },
    });
    file.isColoured = true;
  }
}

export const [getReader, setReader] = createContext<Reader>();

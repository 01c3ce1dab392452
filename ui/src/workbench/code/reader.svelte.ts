import { createContext, untrack } from 'svelte';
import type { CodeStatus } from '$bindings/CodeStatus';
import type { Hit } from '$bindings/Hit';
import type { Lines } from '$bindings/Lines';
import type { OpenedAudit } from '$bindings/OpenedAudit';
import type { TreeItem } from '$bindings/TreeItem';
import type { Request } from '../../shared/request.svelte';
import type { Layout } from '../state/layout.svelte';
import { Files, type OpenFile } from './files.svelte';
import { CodeSide, type SavedSide, type Spot, type Within } from './side.svelte';

export interface SavedReading {
  sides: SavedSide[];
  active: number;
  recent: string[];
  wraps: boolean;
}

const RECENT_FILES = 20;

/** The code pane's state. The file and the selection are those of the side that was last used. */
export class Reader {
  readonly code: CodeStatus;
  /** The commit's top folder. */
  readonly root: TreeItem[];
  /** One, or two while the pane is split. */
  sides: CodeSide[];
  side: CodeSide;
  /** Paths, the latest first. */
  recent: string[];
  wraps: boolean;
  showsBlame = $state(false);

  readonly #files: Files;

  constructor(
    opened: OpenedAudit,
    private readonly layout: Layout,
    saved: SavedReading | undefined,
  ) {
    this.code = opened.code;
    this.root = opened.root;
    this.#files = new Files(opened.id, () => this.sides.map((side) => side.file.value));
    const first = new CodeSide(this.#files);
    this.sides = $state.raw([first]);
    this.side = $state.raw(first);
    this.recent = $state.raw(saved?.recent ?? []);
    this.wraps = $state(saved?.wraps ?? false);
    $effect(() => {
      if (layout.isDrawn && this.hasCode) untrack(() => this.#resume(saved));
    });
  }

  get hasCode(): boolean {
    return this.code.commit !== null;
  }

  get spot(): Spot | undefined {
    return this.side.spot;
  }

  get selection(): Lines | undefined {
    return this.side.selection;
  }

  get word(): Within['word'] {
    return this.side.within.word;
  }

  get file(): Request<OpenFile> {
    return this.side.file;
  }

  /** The half of the split that is not in use. */
  get otherSide(): CodeSide | undefined {
    return this.sides.find((side) => side !== this.side);
  }

  get saved(): SavedReading {
    const { sides, recent, wraps } = this;
    return { sides: sides.map((side) => side.saved), active: sides.indexOf(this.side), recent, wraps };
  }

  open(path: string, lines?: Lines, hit?: Hit): void {
    this.layout.showCode();
    this.layout.stepping.forget();
    this.side.open(path, lines, hit);
    this.recent = [path, ...this.recent.filter((other) => other !== path)].slice(0, RECENT_FILES);
  }

  /** A selection that the reviewer makes by hand. */
  select(side: CodeSide, anchor: number, head: number, within?: Within): void {
    this.layout.stepping.forget();
    this.side = side;
    side.select(anchor, head, within);
  }

  focus(on: 'code' | 'find' = 'code'): void {
    this.layout.showCode();
    this.side.wantsFocus = { on };
  }

  /** The new half starts at the same lines, and takes whatever is opened next. */
  split(): void {
    const { spot } = this;
    this.side.keep();
    const added = new CodeSide(this.#files);
    if (spot) added.restore({ tabs: [spot], path: spot.path, passing: spot.path });
    [this.sides, this.side] = [[this.side, added], added];
    this.focus();
  }

  /** The half in use stays, and takes the other's tabs. */
  unsplit(): void {
    const { side, otherSide } = this;
    const isNew = ({ path }: Spot): boolean => !side.tabs.some((tab) => tab.path === path);
    side.tabs = [...side.tabs, ...(otherSide?.tabs.filter(isNew) ?? [])];
    this.sides = [side];
  }

  /** A half that loses its last tab closes. */
  close(side: CodeSide, paths: string[]): void {
    side.close(paths);
    const other = this.sides.find((it) => it !== side);
    if (other && !side.tabs.length) [this.sides, this.side] = [[other], other];
  }

  /** Reads a file that is likely to be next, so that it shows in the same frame as its step. */
  readAhead(path: string): void {
    // Opening it reports any failure.
    this.#files.read(path).catch(() => undefined);
  }

  #resume(saved: SavedReading | undefined): void {
    const [early, { readme }] = [this.spot && { ...this.spot, lines: this.selection }, this.code];
    if (!saved?.sides.some(({ tabs }) => tabs.length)) {
      if (readme && !early) this.side.open(readme);
      return;
    }
    this.sides = saved.sides.map((stored, index) => {
      const side = index === 0 ? this.side : new CodeSide(this.#files);
      side.restore(stored);
      return side;
    });
    this.side = this.sides[saved.active] ?? this.side;
    // A queue may have shown its step already.
    if (early) this.side.open(early.path, early.lines);
  }
}

export const [getReader, setReader] = createContext<Reader>();

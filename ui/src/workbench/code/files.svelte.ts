import { call } from '../../api';
import type { OutlineSymbol } from '$bindings/OutlineSymbol';
import type { Run } from '$bindings/Run';
import type { ShownFile } from '$bindings/ShownFile';
import { nextFrame } from '../../shared/frames';
import { complain } from '../../shared/toasts.svelte';

const FILES_KEPT = 24;

/** A file's text, and its colours and symbols as they arrive. */
export class OpenFile {
  runs = $state.raw<Run[][]>([]);
  symbols = $state.raw<OutlineSymbol[]>([]);
  isColoured = false;

  constructor(readonly view: ShownFile) {}

  /** The definitions that hold a line, outermost first. */
  enclosing(line: number): OutlineSymbol[] {
    return this.symbols.filter(({ lines }) => lines.first <= line && line <= lines.last);
  }
}

/** Reads and colours files, and keeps the latest. */
export class Files {
  #kept: OpenFile[] = [];

  constructor(
    private readonly audit: number,
    private readonly inView: () => (OpenFile | undefined)[],
  ) {}

  async read(path: string): Promise<OpenFile> {
    const known = this.#kept.find((file) => file.view.path === path);
    const file = known ?? new OpenFile(await call('file', { id: this.audit, path }));
    this.#kept = [file, ...this.#kept.filter((other) => other.view.path !== path)].slice(0, FILES_KEPT);
    if (!known) this.#outline(file).catch(complain);
    return file;
  }

  /** The text is painted first, since a long file's symbols are many. */
  async #outline(file: OpenFile): Promise<void> {
    await nextFrame();
    file.symbols = await call('outline', { id: this.audit, path: file.view.path });
  }

  /** The core colours one file at a time. So this cancels any other, and takes it up again if it is still in view. */
  async colour(file: OpenFile): Promise<void> {
    if (file.isColoured) return;
    await call('highlight', {
      id: this.audit,
      path: file.view.path,
      progress: ([from, runs]) => {
        if (from + runs.length > file.runs.length) file.runs = [...file.runs.slice(0, from), ...runs];
      },
    });
    file.isColoured = true;
    const waiting = this.inView().find((other) => other && !other.isColoured);
    if (waiting) await this.colour(waiting);
  }
}

import { call } from '../api';
import type { Clash } from '$bindings/Clash';
import type { CloneProgress } from '$bindings/CloneProgress';
import type { MergeAccount } from '$bindings/MergeAccount';
import type { MergeSide } from '$bindings/MergeSide';
import type { OpenRequest } from '$bindings/OpenRequest';
import type { RepositoryInfo } from '$bindings/RepositoryInfo';
import type { AppState } from '../shared/app.svelte';
import { Request } from '../shared/request.svelte';

/** Takes a folder, an address or a file to an open audit, asking on the way for what it needs. */
export class Opener {
  text = $state('');
  readonly work = new Request<unknown>();
  isDownloading = $state(false);
  progress = $state<CloneProgress>();
  /** A clone whose commit is still to be chosen. */
  pinning = $state.raw<RepositoryInfo>();
  /** A colleague's copy whose clashes are still to be settled. */
  merging = $state.raw<{ request: OpenRequest; clashes: Clash[]; account: MergeAccount | null }>();
  /** What a merge has just brought. */
  merged = $state.raw<MergeAccount | null>(null);

  constructor(private readonly app: AppState) {}

  /** From the command line, where no commit means HEAD. */
  open(request: OpenRequest): Promise<unknown> {
    // A token in the address must not stay on the screen.
    this.text = request.target.replace(/:\/\/[^/]*@/, '://');
    return this.work.run(() => this.#open(request, false));
  }

  openTyped(): Promise<unknown> {
    return this.work.run(() => this.#open({ target: this.text, repo: null, commit: null }, true));
  }

  openSample(): Promise<unknown> {
    return this.work.run(async () => this.show(await call('add_sample', {})));
  }

  settle(choices: Record<string, MergeSide>): void {
    const request = this.merging?.request;
    this.merging = undefined;
    if (request) void this.work.run(() => this.#import(request, choices));
  }

  show(id: number): void {
    this.text = '';
    this.pinning = undefined;
    this.app.open(id);
  }

  async #open(request: OpenRequest, askForCommit: boolean): Promise<void> {
    const { kind, at } = await call('classify', { text: request.target });
    if (kind === 'file') return this.#import({ ...request, target: at }, {});
    const folder = kind === 'url' ? await this.#download(at, request.commit) : at;
    if (askForCommit) {
      this.pinning = await call('inspect_clone', { folder });
      return;
    }
    this.show(await call('resume_or_start', { folder, revision: request.commit }));
  }

  async #download(url: string, commit: string | null): Promise<string> {
    [this.isDownloading, this.progress] = [true, undefined];
    try {
      return await call('download', { url, commit, progress: (progress) => (this.progress = progress) });
    } finally {
      this.isDownloading = false;
    }
  }

  async #import(request: OpenRequest, choices: Record<string, MergeSide>): Promise<void> {
    const { id, arrival, clashes, merge } = await call('import', { path: request.target, choices });
    if (arrival === 'clashing') {
      this.merging = { request, clashes, account: merge };
      return;
    }
    if (request.repo) await call('attach', { id, folder: request.repo, revision: request.commit });
    this.merged = merge;
    this.show(id);
  }
}

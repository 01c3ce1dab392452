import { call } from '../api';
import type { AssistLimits } from '$bindings/AssistLimits';
import type { AssistRequest } from '$bindings/AssistRequest';
import type { BatchEnding } from '$bindings/BatchEnding';
import type { BatchProgress } from '$bindings/BatchProgress';
import type { Failure } from '$bindings/Failure';
import type { Task } from '$bindings/Task';
import { Request } from '../shared/request.svelte';
import { count } from '../shared/text';
import { complain } from '../shared/toasts.svelte';

const RELOAD_EVERY_MS = 1000;

interface BatchResult {
  summary: string;
  failed: BatchEnding['failed'];
  /** Failures that belong to no audit. */
  others?: Failure[];
  /** How many audits a stop left undone. */
  left: number;
  /** Resuming takes up the failed audits too. */
  resumesFailed?: boolean;
  resume: () => void;
}

/** Work on many audits, one job at a time. It goes on while an audit is open. */
class Batch {
  title = $state('');
  progress = $state.raw<BatchProgress>();
  readonly result = new Request<BatchResult>();
  /** It rises when the rows are worth reading again. */
  changes = $state(0);
  #task: Task = 'batch';
  #changedAt = 0;
  #isStopped = false;

  get isRunning(): boolean {
    return this.result.loading;
  }

  /** Matches a folder of clones to the audits, and then checks all that have a clone and are not checked. */
  attach(folder: string): void {
    this.#run('Matching clones', 'batch', async () => {
      const { clones, unreadable, ending } = await call('attach_clones', { folder, progress: this.#hear });
      const failed = ending.failed.map(([id]) => id);
      const unchecked = (await call('list', {}))
        .filter(({ id, deleted, folder, evidence }) => !deleted && folder && !evidence && !failed.includes(id))
        .map(({ id }) => id);
      const ids = [...new Set([...ending.done, ...unchecked])];
      this.title = 'Checking';
      const checked = this.#isStopped
        ? { done: [], failed: [], left: [...ids, ...ending.left] }
        : await call('check_many', { ids, progress: this.#hear });
      return {
        summary: `${count(clones, 'clone')} found, ${count(ending.done.length, 'audit')} attached, ${checked.done.length} checked.`,
        failed: [...ending.failed, ...checked.failed],
        others: unreadable,
        left: checked.left.length,
        resume: () => this.attach(folder),
      };
    });
  }

  check(ids: number[]): void {
    this.#each('check_many', ids, 'Checking', 'checked');
  }

  fetch(ids: number[]): void {
    this.#each('fetch_many', ids, 'Fetching', 'fetched and checked');
  }

  drift(ids: number[]): void {
    this.#each('drift_of_many', ids, 'Measuring drift', 'compared with the newest commit');
  }

  assist(ids: number[], request: AssistRequest, limits: AssistLimits): void {
    this.#run('The assistant is at work', 'assist', async () => {
      const run = await call('assist_many', { ids, request, limits, progress: this.#hear });
      const { done, failed, left } = run.ending;
      const spent = `${count(run.proposals, 'proposal')}, ${count(run.tokens, 'token')}`;
      const limit = run.is_out_of_tokens ? ' It reached the limit on tokens; Resume allows as many again.' : '';
      return {
        summary: `The assistant finished ${count(done.length, 'audit')}: ${spent}.${limit}`,
        failed,
        left: left.length,
        resumesFailed: true,
        resume: () => this.assist(run.unfinished, request, limits),
      };
    });
  }

  stop(): void {
    this.#isStopped = true;
    call('cancel', { task: this.#task }).catch(complain);
  }

  #each(name: 'check_many' | 'fetch_many' | 'drift_of_many', ids: number[], title: string, past: string): void {
    this.#run(title, 'batch', async () => {
      const { done, failed, left } = await call(name, { ids, progress: this.#hear });
      const resume = (): void => this.#each(name, left, title, past);
      return { summary: `${count(done.length, 'audit')} ${past}.`, failed, left: left.length, resume };
    });
  }

  #run(title: string, task: Task, work: () => Promise<BatchResult>): void {
    if (this.isRunning) return;
    [this.title, this.progress, this.#task, this.#isStopped] = [title, undefined, task, false];
    void this.result.run(work).then(() => this.changes++);
  }

  readonly #hear = (progress: BatchProgress): void => {
    this.progress = progress;
    if (Date.now() - this.#changedAt < RELOAD_EVERY_MS) return;
    this.#changedAt = Date.now();
    this.changes++;
  };
}

export const batch = new Batch();

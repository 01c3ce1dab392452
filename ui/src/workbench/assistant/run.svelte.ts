import { call } from '../../api';
import type { AssistEnding } from '$bindings/AssistEnding';
import type { AssistProgress } from '$bindings/AssistProgress';
import type { AssistRequest } from '$bindings/AssistRequest';
import { Request } from '../../shared/request.svelte';
import { complain } from '../../shared/toasts.svelte';
import type { OpenAudit } from '../audit.svelte';

/** One task of the assistant's, from its start through any stops to its end. */
export class AssistantRun {
  progress = $state.raw<AssistProgress>();
  /** What it has read and done, oldest first. A step's calls pass too quickly to be read one by one. */
  trail = $state.raw<string[]>([]);
  readonly ending = new Request<AssistEnding>();
  #isStopped = false;

  constructor(
    private readonly audit: OpenAudit,
    /** Such as "Score C4". */
    readonly title: string,
    private readonly task: Omit<AssistRequest, 'resume'>,
  ) {}

  get isRunning(): boolean {
    return this.ending.loading;
  }

  /** It ended early, or could not start. */
  get canGoOn(): boolean {
    return !this.isRunning && this.ending.value?.end !== 'finished';
  }

  start(resume: boolean): void {
    this.progress = undefined;
    this.#isStopped = false;
    void this.ending.run(() => this.#assist({ ...this.task, resume }));
  }

  goOn(): void {
    this.start(this.ending.value?.can_resume ?? false);
  }

  stop(): void {
    if (!this.isRunning) return;
    this.#isStopped = true;
    call('cancel', { task: 'assist' }).catch(complain);
  }

  async #assist(request: AssistRequest): Promise<AssistEnding> {
    // The model reads the stored audit. The run itself must not wait in the save queue, which it would block.
    if (!(await this.audit.save())) throw new Error('an earlier edit is not saved yet. Settle that first');
    if (this.#isStopped) throw new Error('it was stopped before anything was sent');
    const ending = await call('assist', { id: this.audit.id, request, progress: (now) => this.#hear(now) });
    await this.audit.reload();
    return ending;
  }

  /** The store's watch tells only of other processes, so these proposals have to be fetched. */
  #hear(now: AssistProgress): void {
    if (now.proposals > (this.progress?.proposals ?? 0)) this.audit.reload().catch(complain);
    if (now.steps && now.activity !== this.trail.at(-1)) this.trail = [...this.trail, now.activity];
    this.progress = now;
  }
}

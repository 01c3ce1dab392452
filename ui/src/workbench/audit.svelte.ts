import { createContext } from 'svelte';
import { call } from '../api';
import type { AuditView } from '$bindings/AuditView';
import type { Edit } from '$bindings/Edit';
import type { Scorecard } from '$bindings/Scorecard';
import type { Sheet } from '$bindings/Sheet';
import { visible } from '../shared/text';
import { complain, say } from '../shared/toasts.svelte';
import type { Draft } from './editing/address';
import { draftOf } from './editing/draft';
import { SaveQueue } from './editing/save-queue.svelte';

/** The open audit: what the core has stored, with the edits that are still on their way shown on top. */
export class OpenAudit {
  readonly saving: SaveQueue<AuditView>;
  readonly draft: Draft;
  /** An undo or redo that is under way. Text typed meanwhile belongs after it. */
  rewinding: Promise<unknown> | undefined;

  constructor(
    readonly id: number,
    view: AuditView,
  ) {
    this.saving = new SaveQueue(view, (request) => call('edit', { id, request }));
    this.draft = $derived(draftOf(this.view, this.saving.unsaved));
  }

  /** What the core last reported: scores, queues, and everything else that it derives. */
  get view(): AuditView {
    return this.saving.view;
  }

  get sheet(): Sheet {
    return this.draft.sheet;
  }

  get card(): Scorecard {
    return this.sheet.card;
  }

  /** Resolves to whether the edit was made. If the core refuses it, the reviewer is told why. */
  async edit(edit: Edit, gesture: string | null = null): Promise<boolean> {
    const ending = await this.saving.add(edit, gesture);
    if (ending.kind === 'done' && ending.remark) say(visible(ending.remark));
    if (ending.kind === 'refused') {
      const typed = edit.kind === 'text' ? ` You had typed: ${edit.after}` : '';
      complain({ cause: visible(ending.cause), remedy: (ending.remedy ?? '') + typed, cancelled: false });
    }
    return ending.kind === 'done';
  }

  /** Resolves to whether every edit is now stored. */
  save(): Promise<boolean> {
    return this.saving.save();
  }

  /** Makes a call that reads the stored audit, once the edits before it are stored. */
  run<T>(work: (id: number) => Promise<T>): Promise<T> {
    return this.saving.afterSaving(() => work(this.id));
  }

  /** Resolves to the label of the edit that was undone or redone. */
  async rewind(direction: 'undo' | 'redo'): Promise<string | null> {
    const done = this.run(async (id) => {
      const { label, view } = await call(direction, { id });
      this.saving.view = view;
      return label;
    });
    const settled = (this.rewinding = done.catch(() => undefined));
    await settled;
    if (this.rewinding === settled) this.rewinding = undefined;
    return done;
  }

  /** Takes in what another window or process has stored. */
  catchUp(): Promise<void> {
    return this.saving.refresh(({ revision }) => call('view_since', { id: this.id, revision }));
  }

  /** For when the audit is the same but is to be shown otherwise, as in blind mode. */
  reload(): Promise<void> {
    return this.saving.refresh(() => call('view', { id: this.id }));
  }
}

export const [getAudit, setAudit] = createContext<OpenAudit>();

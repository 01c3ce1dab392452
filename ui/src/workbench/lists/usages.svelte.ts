import { createContext } from 'svelte';
import { call } from '../../api';
import type { Trace } from '$bindings/Trace';
import type { NameUses } from '$bindings/NameUses';
import { Request } from '../../shared/request.svelte';
import { oneLine } from '../../shared/text';
import { say } from '../../shared/toasts.svelte';
import type { Parts } from '../state/parts';

/** Where a name is defined, used or set. */
export class UsagesState {
  name = $state('');
  trace = $state<Trace>('references');
  readonly result = new Request<NameUses>();

  constructor(private readonly parts: Pick<Parts, 'audit' | 'layout' | 'reader'>) {
    parts.layout.stepping.sources.usages = () => this.result;
  }

  /** Traces the name under the cursor. A single definition is opened at once. */
  async find(trace: Trace): Promise<void> {
    const { word, spot } = this.parts.reader;
    if (!word) return say('Click a name in the code first, or reach it with the left and right arrows.');
    this.name = word.text;
    if (trace !== 'definitions') this.parts.layout.showBottom('usages');
    const found = await this.run(trace);
    // The reviewer has moved on, and a late answer must not pull them back.
    if (this.parts.reader.spot !== spot) return;
    const only = found?.rows.length === 1 ? found.rows[0] : undefined;
    if (trace === 'definitions' && only) this.parts.reader.open(only.file, oneLine(only.line));
    else this.parts.layout.showBottom('usages');
  }

  run(trace: Trace): Promise<NameUses | undefined> {
    this.trace = trace;
    const { audit, reader } = this.parts;
    return this.result.run(() =>
      call('trace', { id: audit.id, trace, name: this.name.trim(), from: reader.spot?.path ?? '' }),
    );
  }
}

export const [getUsages, setUsages] = createContext<UsagesState>();

import { createContext } from 'svelte';
import { call } from '../../api';
import type { NameAt } from '$bindings/NameAt';
import type { Trace } from '$bindings/Trace';
import type { Traced } from '$bindings/Traced';
import { Request } from '../../shared/request.svelte';
import { oneLine, visible } from '../../shared/text';
import { say } from '../../shared/toasts.svelte';
import { words } from '../code/line';
import type { Parts } from '../state/parts';

export const NO_NAME = 'Click a name in the code first, or reach it with the left and right arrows.';

/** Where a name is defined or used. */
export class UsagesState {
  name = $state('');
  trace = $state<Trace>('references');
  readonly result = new Request<Traced>();
  /** Where the name was met. A name that is typed has no place, and is matched by its spelling. */
  #at: NameAt | undefined;

  constructor(private readonly parts: Pick<Parts, 'audit' | 'layout' | 'reader'>) {
    parts.layout.stepping.sources.usages = () => this.result;
  }

  /** Traces the name under the cursor. Its definition is opened at once, unless that is a guess or one of several. */
  async find(trace: Trace): Promise<void> {
    const { layout, reader } = this.parts;
    const { word, spot } = reader;
    if (!word || !spot) return say(NO_NAME);
    const before = words(reader.file.last?.view.lines[word.line - 1] ?? '').filter(({ start }) => start < word.start);
    const earlier = before.filter(({ text }) => text === word.text).length;
    [this.name, this.#at] = [word.text, { file: spot.path, line: word.line, name: word.text, earlier }];
    if (trace !== 'definitions') layout.showBottom('usages');
    const traced = await this.run(trace);
    // The reviewer has moved on, and a late answer must not pull them back.
    if (reader.spot !== spot || trace !== 'definitions') return;
    if (traced?.certainty.kind === 'outside')
      return say(`${visible(traced.certainty.name)} is outside this repository.`);
    const [only, second] = traced?.certainty.kind === 'resolved' ? traced.found.rows : [];
    if (only && !second) reader.open(only.file, oneLine(only.line));
    else layout.showBottom('usages');
  }

  run(trace: Trace): Promise<Traced | undefined> {
    this.trace = trace;
    const { audit, reader } = this.parts;
    const name = this.name.trim();
    const at = this.#at?.name === name ? this.#at : { file: reader.spot?.path ?? '', line: 0, name, earlier: 0 };
    return this.result.run(() => call('trace', { id: audit.id, trace, at }));
  }
}

export const [getUsages, setUsages] = createContext<UsagesState>();

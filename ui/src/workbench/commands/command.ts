/** What a command is, and the conditions that several groups of them share. */
import { complain } from '../../shared/toasts.svelte';
import { holdingKeys } from '../../shared/type-ahead';
import type { Bench } from '../bench';
import type { Queues } from '../queue/queues';
import type { OpenDialog } from '../state/layout.svelte';

export interface Command {
  title: string;
  /** As `keyName` spells them. The first is the one shown. */
  keys?: string[];
  /** It decides the current step, and goes on to the next. */
  movesOn?: boolean;
  /** It puts the focus in a field after a wait. Keys that are typed meanwhile go there. */
  movesFocus?: boolean;
  when?: (bench: Bench) => boolean;
  run: (bench: Bench) => unknown;
}

export const queueOf = ({ queues }: Bench): Queues['verification' | 'reaudit'] => queues.verification ?? queues.reaudit;
export const hasCode = (bench: Bench): boolean => bench.reader.hasCode;
export const hasQueue = (bench: Bench): boolean => bench.layout.hasQueue;
export const isAtStep = (bench: Bench): boolean => hasQueue(bench) && bench.layout.side === 'step';

/** A claim is in view with the keys for its verdict. */
export const isJudging = (bench: Bench): boolean =>
  isAtStep(bench) && Boolean(bench.queues.verification ?? bench.queues.reaudit?.rejudging.current);

export function dialog(title: string, opened: OpenDialog, ...keys: string[]): Command {
  return { title, keys, run: (bench) => (bench.layout.dialog = opened) };
}

export function isAvailable(bench: Bench, command: Command): boolean {
  return command.when?.(bench) ?? true;
}

export async function runCommand(bench: Bench, command: Command): Promise<void> {
  try {
    await (command.movesFocus ? holdingKeys(() => command.run(bench)) : command.run(bench));
  } catch (thrown) {
    complain(thrown);
  }
}

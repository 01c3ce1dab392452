import { toFailure } from './failure';
import { sentence } from './text';

export interface Toast {
  text: string;
  isFailure: boolean;
  action?: { label: string; run: () => void };
}

export const toast = $state<{ current?: Toast }>({});
let timer: ReturnType<typeof setTimeout> | undefined;

/** A passing message. One with an action stays longer, and a failure stays until it is closed or replaced. */
export function say(text: string, action?: Toast['action']): void {
  clearTimeout(timer);
  toast.current = { text, isFailure: false, action };
  timer = setTimeout(() => (toast.current = undefined), action ? 12_000 : 3000);
}

/** A message that stays until it is closed or replaced. */
export function warn(text: string): void {
  clearTimeout(timer);
  toast.current = { text, isFailure: true };
}

export function complain(thrown: unknown): void {
  const failure = toFailure(thrown);
  if (!failure.cancelled) warn(`${sentence(failure.cause)} ${failure.remedy ?? ''}`);
}

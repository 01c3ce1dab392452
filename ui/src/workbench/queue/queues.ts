import { createContext } from 'svelte';
import type { Reaudit } from './reaudit.svelte';
import type { Verification } from './verification.svelte';

/** The open audit's queue. It has one of these at most. */
export interface Queues {
  verification?: Verification;
  reaudit?: Reaudit;
}

export const [getQueues, setQueues] = createContext<Queues>();

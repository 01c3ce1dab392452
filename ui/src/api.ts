/** Calling the core. The calls and their types are generated from `src-tauri/src/window/calls.rs`. */
import { Channel, invoke } from '@tauri-apps/api/core';
import type { CallArguments } from '$bindings/CallArguments';
import type { CallResults } from '$bindings/CallResults';

/** Calls can reach the core in any order, so each has a number. It starts from the clock, to go on after a reload. */
let turn = Date.now() * 1000;

/** An argument that is a function is called with each report of progress. */
export function call<Name extends keyof CallResults>(
  name: Name,
  given: CallArguments[Name],
): Promise<CallResults[Name]> {
  const sent: Record<string, unknown> = { turn: ++turn };
  for (const [key, value] of Object.entries(given)) {
    sent[key] = typeof value === 'function' ? new Channel((progress) => value(progress)) : value;
  }
  return invoke(name, sent);
}

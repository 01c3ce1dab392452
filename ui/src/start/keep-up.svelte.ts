import { untrack } from 'svelte';
import { Request } from '../shared/request.svelte';

/**
 * Like `watch`, for a slow call about data that keeps changing, as the library does during a batch. A new `question`
 * starts the call again at once. New `data` waits for the answer under way, or else none would ever arrive.
 */
export function keepUp<T>(call: () => Promise<T>, data: () => unknown, question?: () => unknown): Request<T> {
  const request = new Request<T>();
  const asked = $derived(JSON.stringify(question?.()));
  let isBehind = $state(false);

  function ask(): void {
    isBehind = false;
    void request.run(call);
  }

  $effect(() => {
    data();
    isBehind = true;
  });
  $effect(() => {
    void asked;
    untrack(ask);
  });
  $effect(() => {
    if (isBehind && !request.loading) untrack(ask);
  });
  $effect(() => () => request.clear());
  return request;
}

/** Plain data that is worked out again on every edit, but stays the same object until its content changes. */
export function steady<T>(work: () => T): { readonly current: T } {
  const text = $derived(JSON.stringify(work()));
  const current: T = $derived(JSON.parse(text));
  return {
    get current(): T {
      return current;
    },
  };
}

/** Resolves once what has changed by now is painted. A covered window draws no frames, so a timer stands in. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(() => resolve()));
    setTimeout(resolve, 400);
  });
}

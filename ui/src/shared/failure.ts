import type { Failure } from '$bindings/Failure';

/** Whatever was thrown, as a cause and a remedy. */
export function toFailure(thrown: unknown): Failure {
  if (typeof thrown === 'object' && thrown !== null && 'cause' in thrown && 'cancelled' in thrown) {
    return thrown as Failure;
  }
  return { cause: thrown instanceof Error ? thrown.message : String(thrown), remedy: null, cancelled: false };
}

/** Blind mode keeps a machine's level from the reviewer until they have chosen one. */
import type { AuditView } from '$bindings/AuditView';
import type { Level } from '$bindings/Level';
import type { RatingRef } from '$bindings/RatingRef';
import { placeName } from './card';

export function isLevelHidden(view: AuditView, at: RatingRef): boolean {
  const name = placeName({ at: 'rating', ...at });
  return view.hidden.some((other) => placeName({ at: 'rating', ...other }) === name);
}

export function shownLevel(view: AuditView, at: RatingRef, level: Level | null): Level | 'hidden' | null {
  return isLevelHidden(view, at) ? 'hidden' : level;
}

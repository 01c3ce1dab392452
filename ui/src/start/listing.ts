/** Sorting and filtering the library. */
import type { AuditState } from '$bindings/AuditState';
import type { LibraryRow } from '$bindings/LibraryRow';

export const STATE_NAMES: Record<AuditState, string> = {
  draft: 'Draft',
  unverified: 'Unverified',
  verifying: 'Verifying',
  reauditing: 'Re-auditing',
  finished: 'Finished',
};

export interface Filter {
  category: string;
  band: string;
  /** Besides the states, `deleted`, and `problems` for audits with an error. */
  state: string;
  /** What the full-text search found, if there is one. */
  found: ReadonlySet<number> | undefined;
}

const SORT_KEYS = {
  name: (audit) => audit.name.toLowerCase(),
  score: (audit) => Number(audit.total),
  category: (audit) => audit.category,
  commit: (audit) => audit.commit,
  state: (audit) => audit.state,
  problems: (audit) => audit.counts.broken * 1e6 + audit.errors + audit.warnings,
  touched: (audit) => audit.touched,
} satisfies Record<string, (audit: LibraryRow) => string | number>;

export interface Order {
  by: keyof typeof SORT_KEYS;
  descending: boolean;
}

export function listed(
  audits: LibraryRow[],
  { category, band, state, found }: Filter,
  { by, descending }: Order,
): LibraryRow[] {
  const isInState = (audit: LibraryRow): boolean =>
    !state || state === 'deleted' || state === audit.state || (state === 'problems' && audit.errors > 0);
  return audits
    .filter((audit) => audit.deleted === (state === 'deleted') && isInState(audit) && (found?.has(audit.id) ?? true))
    .filter((audit) => (!category || audit.category === category) && (!band || audit.band === band))
    .map((audit) => ({ audit, key: SORT_KEYS[by](audit) }))
    .sort((a, b) => (a.key === b.key ? 0 : a.key < b.key === descending ? 1 : -1))
    .map(({ audit }) => audit);
}

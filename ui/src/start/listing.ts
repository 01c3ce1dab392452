/** Sorting, filtering and grouping the library. */
import type { AuditState } from '$bindings/AuditState';
import type { LibraryRow } from '$bindings/LibraryRow';
import { visible } from '../shared/text';

export const STATE_NAMES: Record<AuditState, string> = {
  draft: 'Draft',
  unverified: 'Unverified',
  verifying: 'Verifying',
  reauditing: 'Re-auditing',
  finished: 'Finished',
};

/** What the filter of states offers besides the states themselves. */
const CONDITIONS: Record<string, [name: string, holds: (audit: LibraryRow) => boolean]> = {
  problems: ['With errors', (audit) => audit.errors > 0],
  cloneless: ['Without a clone', (audit) => !audit.folder],
  unchecked: ['Not checked', (audit) => !audit.evidence],
  doubted: ['Doubted by a model', (audit) => audit.doubts > 0],
  drifted: ['Drifted', (audit) => Boolean(audit.drift?.changed)],
  failed: ['With a failure', (audit) => audit.failure !== null],
  deleted: ['Deleted', (audit) => audit.deleted],
};

export const STATES: [state: string, name: string][] = [
  ...Object.entries(STATE_NAMES),
  ...Object.entries(CONDITIONS).map(([state, [name]]): [string, string] => [state, name]),
];

export interface Filter {
  category: string;
  band: string;
  /** One of `STATES`. */
  state: string;
  /** What the full-text search found, if there is one. */
  found: ReadonlySet<number> | undefined;
}

const TEXT_KEYS = {
  name: (audit) => audit.name.toLowerCase(),
  category: (audit) => audit.category,
  clone: (audit) => audit.folder ?? '',
  reviewer: (audit) => audit.reviewers.join().toLowerCase(),
  state: (audit) => audit.state,
} satisfies Record<string, (audit: LibraryRow) => string>;

const SORT_KEYS = {
  ...TEXT_KEYS,
  score: (audit) => Number(audit.total),
  change: (audit) => Math.abs(changeOfScore(audit)),
  evidence: (audit) => audit.evidence?.failed ?? -1,
  problems: (audit) => audit.counts.broken * 1e6 + audit.errors + audit.warnings,
  judged: ({ claims }) => (claims.total ? claims.judged / claims.total : -1),
  wrong: (audit) => audit.claims.wrong,
  doubts: (audit) => audit.doubts,
  drift: ({ drift }) => (drift ? drift.changed / (drift.total || 1) : -1),
  touched: (audit) => audit.touched,
} satisfies Record<string, (audit: LibraryRow) => string | number>;

export interface Order {
  /** A number is the position of a criterion. */
  by: keyof typeof SORT_KEYS | number;
  descending: boolean;
}

export function startsDescending(by: Order['by']): boolean {
  return !(by in TEXT_KEYS);
}

export function changeOfScore({ total, earlier_total }: LibraryRow): number {
  return Number(total) - Number(earlier_total ?? total);
}

export function nameOf(audit: { name: string } | undefined): string {
  return visible(audit?.name ?? '') || 'Untitled audit';
}

export function listed(
  audits: LibraryRow[],
  { category, band, state, found }: Filter,
  { by, descending }: Order,
): LibraryRow[] {
  const isInState = (audit: LibraryRow): boolean => !state || (CONDITIONS[state]?.[1](audit) ?? state === audit.state);
  return audits
    .filter((audit) => audit.deleted === (state === 'deleted') && isInState(audit) && (found?.has(audit.id) ?? true))
    .filter((audit) => (!category || audit.category === category) && (!band || audit.band === band))
    .map((audit) => ({ audit, key: typeof by === 'number' ? Number(audit.criteria[by] ?? 0) : SORT_KEYS[by](audit) }))
    .sort((a, b) => (a.key === b.key ? 0 : a.key < b.key === descending ? 1 : -1))
    .map(({ audit }) => audit);
}

/** A project's other audits come straight after its first. */
export function grouped(audits: LibraryRow[]): LibraryRow[] {
  const projects = new Map<string, LibraryRow[]>();
  for (const audit of audits) {
    const known = projects.get(audit.project);
    if (known) known.push(audit);
    else projects.set(audit.project, [audit]);
  }
  return [...projects.values()].flat();
}

export function areOfOneProject([first, ...others]: LibraryRow[]): boolean {
  const isShared = (key: 'commit' | 'repo_url'): boolean =>
    others.every((other) => other[key].toLowerCase() === first?.[key].toLowerCase());
  return isShared('commit') || isShared('repo_url');
}

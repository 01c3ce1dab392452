/** A criterion's checklist and its other hints, as the rows of one list. */
import type { ChecklistItem } from '$bindings/ChecklistItem';
import type { CriterionSpec } from '$bindings/CriterionSpec';
import type { Prompts } from '$bindings/Prompts';
import type { ReadySearch } from '$bindings/ReadySearch';
import type { Site } from '$bindings/Site';
import { count } from '../../shared/text';
import { LEGS } from '../report/legs';

const SITES_OF_A_LEG = 2;

interface Badge {
  text: string;
  tone?: 'amber' | 'red';
  help?: string;
}

export interface ChecklistRow {
  key: string;
  heading: string;
  /** Only the first row under a heading shows it. */
  isFirst: boolean;
  badge?: Badge;
  site?: Site;
  search?: ReadySearch;
}

function siteRows(heading: string, sites: Site[], shared: Pick<ChecklistRow, 'badge' | 'search'> = {}): ChecklistRow[] {
  return sites.map((site, index) => ({
    key: `${heading} ${site.file}:${site.line}`,
    heading,
    isFirst: index === 0,
    site,
    ...shared,
  }));
}

function notFound(found: ChecklistItem['count']): Badge {
  const help = 'No rule found it, which does not show that it is absent';
  if (!found) return { text: 'not found · could not search', tone: 'amber', help };
  const unread = found.unread_files ? `, ${count(found.unread_files, 'file')} unread` : '';
  return { text: `not found · ${count(found.hits, 'hit')}${unread}`, tone: 'amber', help };
}

function itemRows(item: ChecklistItem): ChecklistRow[] {
  if (item.sites.length) return siteRows(item.control, item.sites, { search: item });
  return [{ key: item.control, heading: item.control, isFirst: true, badge: notFound(item.count), search: item }];
}

/** The criterion's own items and caps come first, then what bears on the whole audit. */
export function checklistRows(hints: Prompts, criterion: CriterionSpec): ChecklistRow[] {
  const capOf = (id: string): CriterionSpec['caps'][number] | undefined => criterion.caps.find((cap) => cap.id === id);
  return [
    ...hints.checklist.filter((item) => item.criterion === criterion.id).flatMap(itemRows),
    ...hints.caps
      .filter(({ id }) => capOf(id))
      .flatMap(({ id, sites }) =>
        siteRows('A cap that may apply', sites, { badge: { text: `${id}?`, tone: 'red', help: capOf(id)?.when } }),
      ),
    ...hints.caps
      .filter(({ id }) => !capOf(id))
      .flatMap(({ id, sites }) =>
        siteRows('A cap of another criterion', sites.slice(0, 1), { badge: { text: `${id}?` } }),
      ),
    ...siteRows('Text that seems aimed at reviewers', hints.reviewer_text),
    ...LEGS.flatMap(([leg, label]) =>
      siteRows(`Rule of Two: ${label}`, hints.legs.find(({ id }) => id === leg)?.sites.slice(0, SITES_OF_A_LEG) ?? []),
    ),
  ];
}

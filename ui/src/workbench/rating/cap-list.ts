/** The caps of the current mechanism, as the criterion view and the palette list them. */
import { mechanismOf } from '../card';
import type { Parts } from '../state/parts';

type Viewing = Pick<Parts, 'app' | 'audit' | 'cursor'>;

export interface CapInView {
  id: string;
  /** Without its criterion's id. */
  shortName: string;
  when: string;
  ceiling: string;
  applies: boolean;
  /** The core sets and lifts it, and the reviewer cannot. */
  isAutomatic: boolean;
}

export function capsInView({ app, audit, cursor }: Viewing): CapInView[] {
  const { criterion, mechanism } = cursor.at;
  const set = mechanismOf(audit.card, cursor.at).caps;
  const applied = audit.view.scores.criteria.find(({ id }) => id === criterion)?.[mechanism]?.caps ?? [];
  return [...app.rubric.caps, ...cursor.spec.caps].map(({ id, when, ceiling, automatic }) => {
    const isSet = set.some((cap) => cap.id === id);
    const appliesByItself = applied.some((cap) => cap.id === id && cap.automatic);
    return {
      id,
      shortName: id.replace(`${criterion}-`, ''),
      when,
      ceiling: (ceiling / 1000).toFixed(2),
      applies: isSet || appliesByItself,
      isAutomatic: appliesByItself || (automatic?.on === 'worst_blast_radius' && !isSet),
    };
  });
}

/** An imported card may carry a cap that does not fit. It is listed so that it can be taken off. */
export function misfitCaps(parts: Viewing): string[] {
  const fitting = capsInView(parts).map(({ id }) => id);
  const set = mechanismOf(parts.audit.card, parts.cursor.at).caps.map(({ id }) => id);
  return set.filter((id) => !fitting.includes(id));
}

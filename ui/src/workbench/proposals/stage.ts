/** Matching proposals with what the panes show, in both directions. */
import type { ShownProposal } from '$bindings/ShownProposal';
import { placeName } from '../card';
import type { Queues } from '../queue/queues';
import type { Parts } from '../state/parts';
import { isAboutRating, sectionAt } from './proposal';

export interface Stage extends Pick<Parts, 'audit' | 'layout' | 'cursor' | 'reader'> {
  queues: Queues;
}

/** It changes whenever the right pane turns to another subject. */
export function subjectInView({ layout, cursor }: Stage): string {
  if (layout.side === 'step') return `step ${cursor.step}`;
  if (layout.side === 'report') return `report ${cursor.section.name}`;
  return `${layout.side} ${placeName({ at: 'rating', ...cursor.at })}`;
}

export function isInView({ layout, cursor }: Stage, proposal: ShownProposal): boolean {
  if (proposal.kind === 'private_note') return layout.side === 'private';
  switch (layout.side) {
    case 'step':
      return (proposal.step ?? proposal.claim) === cursor.step;
    case 'report':
      return sectionAt(proposal.place) === cursor.section.name;
    case 'rating':
      return isAboutRating(proposal, cursor.at);
    default:
      return false;
  }
}

/** Turns the right pane to the step or the editor that a proposal is about. */
export function bringIntoView({ layout, cursor, queues }: Stage, { kind, place, claim, step }: ShownProposal): void {
  const queue = queues.verification ?? queues.reaudit;
  const index = queue?.steps.findIndex(({ id }) => id === (step ?? claim)) ?? -1;
  if (index >= 0) return queue?.choose(index);
  if (kind === 'private_note') return layout.showSide('private');
  // Absence is judged against the criterion's question, which is at the top, and not against its summary.
  if ('criterion' in place && ['absence', 'evidence', 'rating'].includes(kind)) {
    cursor.point(place);
    return layout.showSide('rating');
  }
  void cursor.visit(place);
}

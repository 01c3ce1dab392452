/** The lines that a model has proposed, as rows of the suggestions. */
import type { ShownProposal } from '$bindings/ShownProposal';
import type { Suggestion } from '$bindings/Suggestion';
import { visible } from '../../shared/text';
import { criterionAt, gist, isPending } from '../proposals/proposal';

export interface ProposedPiece {
  proposal: number;
  /** Its place in the proposal's evidence. */
  index: number;
}

export interface SuggestionRow extends Omit<Suggestion, 'parameter' | 'rule' | 'likelihood'> {
  parameter: Suggestion['parameter'] | null;
  proposed?: ProposedPiece & { by: string };
}

export function proposedLines(proposals: ShownProposal[], criterion: string): SuggestionRow[] {
  return proposals
    .filter((it) => isPending(it) && it.kind !== 'private_note' && criterionAt(it.place) === criterion)
    .flatMap((proposal) =>
      proposal.evidence.flatMap((evidence, index): SuggestionRow[] => {
        if (evidence.kind !== 'citation') return [];
        const row = {
          file: evidence.file,
          line: evidence.lines.first,
          lines: evidence.lines,
          parameter: proposal.place.at === 'rating' ? proposal.place.parameter : null,
          why: visible(evidence.note) || gist(proposal),
          code: evidence.contains,
          cap: null,
          intent: false,
          strong: false,
          proposed: { proposal: proposal.id, index, by: proposal.by },
        };
        return [row];
      }),
    );
}

import type { AuditView } from '$bindings/AuditView';
import type { ShownProposal } from '$bindings/ShownProposal';
import type { OpenAudit } from '../audit.svelte';
import { PARAMETERS, SECTION_NAMES } from '../card';
import { criterionAt, disagrees, isPending, sectionAt } from './proposal';

export type Filter = 'open' | 'doubts' | 'disagreements' | 'decided';

const FILTERS: Record<Filter, (proposal: ShownProposal, view: AuditView) => boolean> = {
  open: isPending,
  doubts: (proposal) => isPending(proposal) && proposal.is_doubt && !proposal.is_blind,
  disagreements: (proposal, view) => isPending(proposal) && disagrees(view, proposal),
  decided: (proposal) => !isPending(proposal),
};

/** The order in which to work: doubts, then the queue's order, then the report's. */
function rank(view: AuditView, { id, kind, place, claim, step, is_doubt }: ShownProposal): number[] {
  const orLast = (index: number): number => (index < 0 ? Number.MAX_SAFE_INTEGER : index);
  const steps: { id: string }[] = view.carry?.steps ?? view.claims;
  const isOptIn = kind === 'opt_in' || ('mechanism' in place && place.mechanism === 'alt');
  return [
    is_doubt ? 0 : 1,
    orLast(steps.findIndex((other) => other.id === (step ?? claim))),
    orLast(view.sheet.card.criteria.findIndex((criterion) => criterion.id === criterionAt(place))),
    Object.keys(SECTION_NAMES).indexOf(sectionAt(place) ?? ''),
    // An opt-in mechanism comes before its ratings, and a summary after all that it sums up.
    kind === 'text' ? 2 : Number(isOptIn),
    kind === 'opt_in' ? -1 : orLast(place.at === 'rating' ? PARAMETERS.indexOf(place.parameter) : -1),
    kind === 'evidence' ? 1 : 0,
    id,
  ];
}

function compare(first: number[], second: number[]): number {
  return first.map((value, index) => value - (second[index] ?? 0)).find(Boolean) ?? 0;
}

/** The proposals in order. Those that arrive go to the end, and stay there until the reviewer's own act sorts them in. */
export class Listing {
  filter = $state<Filter>('open');
  readonly all: ShownProposal[];
  /** The position of each proposal when they were last sorted. */
  #positions = $state.raw<Record<number, number>>({});

  constructor(private readonly audit: OpenAudit) {
    const positionOf = ({ id }: ShownProposal): number[] => [this.#positions[id] ?? Number.MAX_SAFE_INTEGER, id];
    this.all = $derived(audit.view.proposals.list.toSorted((a, b) => compare(positionOf(a), positionOf(b))));
    this.sort();
  }

  get rows(): ShownProposal[] {
    return this.under(this.filter);
  }

  /** The rows that can still be decided. */
  get pending(): ShownProposal[] {
    return this.rows.filter(isPending);
  }

  under(filter: Filter): ShownProposal[] {
    return this.all.filter((proposal) => FILTERS[filter](proposal, this.audit.view));
  }

  sort(): void {
    const { view } = this.audit;
    const ranked = view.proposals.list.map((proposal) => ({ id: proposal.id, rank: rank(view, proposal) }));
    ranked.sort((a, b) => compare(a.rank, b.rank));
    this.#positions = Object.fromEntries(ranked.map(({ id }, position) => [id, position]));
  }
}

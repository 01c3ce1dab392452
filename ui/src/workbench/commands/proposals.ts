/** The keys are capitals. Where the small letter acts on the reviewer's own work, the capital acts on the model's. */
import { call } from '../../api';
import { citeProposed } from '../actions';
import type { Bench } from '../bench';
import type { Filter } from '../proposals/listing.svelte';
import { dialog, type Command } from './command';

const isDeciding = ({ proposals }: Bench): boolean => proposals.undecided !== undefined;
const hasPending = ({ proposals }: Bench): boolean => proposals.pending.length > 0;

function decideMany(title: string, how: 'accept' | 'reject'): Command {
  return {
    title,
    when: (bench) => bench.proposals.listing.pending.length > 0,
    run: ({ layout, proposals }) => (layout.dialog = { kind: 'many', how, proposals: proposals.listing.pending }),
  };
}

function list(title: string, filter: Filter): Command {
  return {
    title,
    when: ({ proposals }) => proposals.listing.under(filter).length > 0,
    run({ layout, proposals: { listing } }) {
      listing.sort();
      listing.filter = filter;
      layout.showBottom('proposals');
    },
  };
}

export const proposals = {
  nextProposal: { title: 'Next open proposal', keys: ['J'], when: hasPending, run: (bench) => bench.proposals.step(1) },
  previousProposal: {
    title: 'Previous open proposal',
    keys: ['K'],
    when: hasPending,
    run: (bench) => bench.proposals.step(-1),
  },
  proposedEvidence: {
    title: 'Show the proposal’s next evidence',
    keys: ['O'],
    when: (bench) => Boolean(bench.proposals.current?.evidence.length),
    run: (bench) => bench.proposals.showNextEvidence(),
  },
  acceptProposal: {
    title: 'Accept the proposal',
    keys: ['Y'],
    movesOn: true,
    when: isDeciding,
    run: (bench) => bench.proposals.accept(),
  },
  amendProposal: {
    title: 'Edit the proposal, then accept it',
    keys: ['M'],
    when: isDeciding,
    run: (bench) => bench.proposals.amend(),
  },
  dropAmendment: {
    title: 'Discard my edits to the proposal',
    when: (bench) => bench.proposals.amendment !== undefined,
    run: (bench) => bench.proposals.dropAmendment(),
  },
  citeProposed: {
    title: 'Cite only the proposal’s evidence in view',
    when: ({ proposals: { undecided, shownEvidence } }) =>
      undecided !== undefined &&
      undecided.kind !== 'private_note' &&
      'criterion' in undecided.place &&
      shownEvidence >= 0,
    run: ({ audit, cursor, proposals: { undecided, shownEvidence } }) =>
      undecided && citeProposed({ audit, cursor }, undecided.id, shownEvidence),
  },
  takeEvidence: {
    title: 'Take only the proposal’s evidence',
    keys: ['T'],
    movesOn: true,
    when: (bench) => Boolean(bench.proposals.undecided?.evidence.length),
    run: (bench) => bench.proposals.decide({ how: 'evidence_only' }),
  },
  rejectProposal: {
    title: 'Reject the proposal',
    keys: ['X'],
    movesOn: true,
    when: isDeciding,
    run: (bench) => bench.proposals.decide({ how: 'reject' }),
  },
  closeProposal: {
    title: 'Put the proposal aside',
    keys: ['H'],
    when: (bench) => bench.proposals.current !== undefined,
    run: (bench) => bench.proposals.pick(undefined),
  },
  listOpen: list('List the open proposals', 'open'),
  listDoubts: list('List the proposals that doubt a claim', 'doubts'),
  listDisagreements: list('List the proposals that disagree with a level', 'disagreements'),
  listDecided: list('List the decided proposals', 'decided'),
  acceptMany: decideMany('Accept many proposals', 'accept'),
  rejectMany: decideMany('Reject many proposals', 'reject'),
  hideProposedLevels: {
    title: 'Hide or show proposed levels until you have chosen',
    async run({ audit }) {
      await call('hide_proposed_levels', { hidden: !audit.view.proposals.hides_levels });
      await audit.reload();
    },
  },
  connect: dialog('Connect a model', { kind: 'connect' }),
} satisfies Record<string, Command>;

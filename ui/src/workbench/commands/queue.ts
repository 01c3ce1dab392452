import type { Place } from '$bindings/Place';
import type { Stance } from '$bindings/Stance';
import { takeRepair } from '../actions';
import type { Bench } from '../bench';
import { isAtStep, isJudging, queueOf, type Command } from './command';

const isAtClaim = (bench: Bench): boolean => isAtStep(bench) && bench.queues.verification !== undefined;
const isAtCarried = (bench: Bench): boolean => isAtStep(bench) && bench.queues.reaudit?.shown !== undefined;

function placeOfStep({ queues }: Bench): Place | undefined {
  return queues.verification?.currentPlace ?? queues.reaudit?.current?.claims[0]?.place;
}

function verdict(given: Stance, key: string): Command {
  return {
    title: `Verdict: ${given}`,
    keys: [key],
    movesOn: true,
    when: (bench) => isJudging(bench) && !bench.queues.verification?.mending,
    run: ({ queues }) => (queues.verification ?? queues.reaudit?.rejudging)?.judge(given),
  };
}

export const queue = {
  supports: verdict('supports', 'y'),
  partly: verdict('partly', 'p'),
  wrong: verdict('wrong', 'x'),
  unsure: verdict('unsure', 'U'),
  mend: {
    title: 'Mend the claim: level, wording, evidence and reason',
    keys: ['F'],
    when: (bench) => isAtClaim(bench) && bench.queues.verification?.currentPlace !== undefined,
    run: (bench) => bench.queues.verification?.startMending(),
  },
  verdictNote: {
    title: 'Write a note on the verdict',
    keys: ['N'],
    when: isJudging,
    run: (bench) => bench.layout.focus('#verdict-note'),
  },
  takeBackVerdict: {
    title: 'Take back the verdict',
    when(bench) {
      const { verification } = bench.queues;
      return isAtClaim(bench) && Boolean(verification?.current && verification.ownVerdictOn(verification.current));
    },
    run: (bench) => bench.queues.verification?.takeBack(),
  },
  editClaim: {
    title: 'Edit the step’s claim in full',
    when: (bench) => isAtStep(bench) && placeOfStep(bench) !== undefined,
    run(bench) {
      const place = placeOfStep(bench);
      return place && bench.cursor.visit(place);
    },
  },
  doubtsFirst: {
    title: 'Put the new doubts first in the queue',
    when: (bench) => Boolean(bench.queues.verification?.lateDoubts),
    run: (bench) => bench.queues.verification?.sort(),
  },
  blind: {
    title: 'Switch blind mode',
    when: (bench) => bench.queues.verification !== undefined,
    run: (bench) => bench.queues.verification?.switchBlindMode(),
  },
  repair: {
    title: 'Take the offered repair',
    keys: ['t'],
    when: (bench) => isAtClaim(bench) && bench.queues.verification?.repair !== undefined,
    run: (bench) => bench.queues.verification?.repair && takeRepair(bench, bench.queues.verification.repair),
  },
  confirm: {
    title: 'Re-audit: confirm',
    movesOn: true,
    keys: ['y'],
    when: (bench) => isAtStep(bench) && bench.queues.reaudit?.canConfirm === true,
    run: (bench) => bench.queues.reaudit?.confirm(),
  },
  drop: {
    title: 'Re-audit: drop',
    movesOn: true,
    keys: ['x'],
    when: isAtCarried,
    run: (bench) => bench.queues.reaudit?.decide({ kind: 'drop' }),
  },
  acceptUnchanged: {
    title: 'Re-audit: carry over what is unchanged',
    keys: ['A'],
    when: (bench) => bench.queues.reaudit !== undefined,
    run: (bench) => bench.queues.reaudit?.acceptUnchanged(),
  },
  carriedVerdicts: {
    title: 'Re-audit: list the carried verdicts',
    when: (bench) => bench.audit.view.earlier_verdicts.length > 0,
    run({ queues: { reaudit }, layout }) {
      layout.left = 'queue';
      if (reaudit) reaudit.isListingVerdicts = true;
    },
  },
  columns: {
    title: 'Re-audit: switch between one and two columns',
    keys: ['v'],
    when: (bench) => bench.queues.reaudit !== undefined && bench.layout.isComparing,
    run({ app, layout: { narrowComparison } }) {
      if (narrowComparison.applies) narrowComparison.isUnified = !narrowComparison.isUnified;
      else app.change({ unified_comparison: !app.settings.unified_comparison });
    },
  },
  openCompared: {
    title: 'Re-audit: open the compared file, or all the hits',
    when: (bench) => isAtCarried(bench) && Boolean(bench.queues.reaudit?.place ?? bench.queues.reaudit?.shown?.search),
    run({ queues: { reaudit }, reader, search }) {
      const compared = reaudit?.shown?.search;
      if (reaudit?.place) reader.open(reaudit.place.file, reaudit.place.lines);
      else if (compared) search.show(compared.search, compared.new_scope);
    },
  },
  otherEvidence: {
    title: 'Next evidence or candidate',
    keys: ['o'],
    when: isAtStep,
    run({ queues: { verification, reaudit } }) {
      const claim = verification ?? (reaudit?.rejudging.current && reaudit.rejudging);
      return claim ? claim.showEvidence(claim.shown + 1) : reaudit?.nextCandidate();
    },
  },
  repoint: {
    title: 'Re-point the citation to the selection',
    keys: ['R'],
    when: isAtStep,
    run: (bench) => queueOf(bench)?.repoint(),
  },
} satisfies Record<string, Command>;

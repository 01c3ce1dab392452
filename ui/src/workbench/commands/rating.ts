import type { Criterion } from '$bindings/Criterion';
import type { Level } from '$bindings/Level';
import type { Parameter } from '$bindings/Parameter';
import type { Rating } from '$bindings/Rating';
import { addOptIn, addPrivateNote, setLevel } from '../actions';
import type { Bench } from '../bench';
import { criterionOf, evidenceAt, ratingOf } from '../card';
import { takesLevel } from '../proposals/proposal';
import { annotate } from '../rating/annotating';
import { switchAbsence, switchInferred, switchWithheld } from '../rating/edits';
import { isAtChallenge } from './challenge';
import { dialog, hasQueue, isAtStep, queueOf, type Command } from './command';

const currentCriterion = ({ audit, cursor }: Bench): Criterion => criterionOf(audit.card, cursor.at.criterion);
const currentRating = ({ audit, cursor }: Bench): Rating => ratingOf(audit.card, cursor.at);
const hasRatings = (bench: Bench): boolean => !currentCriterion(bench).structural_absence;
const hasOptIn = (bench: Bench): boolean => hasRatings(bench) && currentCriterion(bench).alt !== null;

function parameter(letter: Parameter, name: string): Command {
  return {
    title: `Rate ${name}`,
    keys: [letter.toLowerCase()],
    run: (bench) => bench.cursor.rate({ parameter: letter }),
  };
}

function level(to: Level): Command {
  return {
    title: `Set level ${to}`,
    keys: [to.slice(1)],
    run(bench) {
      // While a proposal is being edited, its level is the one that is meant.
      const { amendment, current } = bench.proposals;
      if (amendment && current && takesLevel(current)) return (amendment.level = to);
      if (isAtChallenge(bench)) return bench.challenge?.changeLevel(to);
      // A step about a cap, a gap or a search shows no ladder, so a digit must not change a rating unseen.
      if (isAtStep(bench) && !queueOf(bench)?.showsLadder) return bench.layout.showSide('rating');
      bench.cursor.returnToRating();
      return setLevel(bench, to);
    },
  };
}

function writeRating(title: string, key: string, field: string): Command {
  return {
    title,
    keys: [key],
    run(bench) {
      bench.cursor.returnToRating();
      if (!isAtChallenge(bench)) bench.layout.showSide('rating');
      return bench.layout.focus(field);
    },
  };
}

/** What is said of the whole criterion is written with all four findings in view. */
function writeCriterion(title: string, key: string, field: string): Command {
  return {
    title,
    keys: [key],
    run({ cursor, layout }) {
      cursor.isFolded = true;
      layout.showSide('rating');
      return layout.focus(field);
    },
  };
}

export const rating = {
  previousCriterion: { title: 'Previous criterion', keys: ['['], run: (bench) => bench.cursor.stepCriterion(-1) },
  nextCriterion: { title: 'Next criterion', keys: [']'], run: (bench) => bench.cursor.stepCriterion(1) },
  strength: parameter('S', 'Strength'),
  coverage: parameter('C', 'Coverage'),
  byDefault: parameter('D', 'Default'),
  blastRadius: parameter('B', 'Blast radius'),
  nextUnrated: { title: 'Next unrated', keys: ['u'], run: (bench) => bench.cursor.nextUnrated() },
  level0: level('L0'),
  level1: level('L1'),
  level2: level('L2'),
  level3: level('L3'),
  level4: level('L4'),
  absentRating: { ...level('SA'), title: 'Set the rating to structurally absent (SA)', keys: [], when: hasRatings },
  clearLevel: {
    title: 'Clear the level',
    when: (bench) =>
      !hasQueue(bench) && !isAtChallenge(bench) && hasRatings(bench) && currentRating(bench).level !== null,
    run: (bench) => setLevel(bench, null),
  },
  wholeLadder: {
    title: 'Unfold or fold the ladder',
    keys: ['L'],
    when: hasRatings,
    run({ cursor }) {
      cursor.isLadderWhole = cursor.isFolded || !cursor.isLadderWhole;
      cursor.returnToRating();
    },
  },
  foldRating: {
    title: 'Fold or open the current rating',
    when: hasRatings,
    run: ({ cursor }) => (cursor.isFolded = !cursor.isFolded),
  },
  confirmLadder: {
    title: 'Confirm that the level holds on the changed ladder',
    when: ({ checks, cursor }) =>
      checks.problemsAt({ at: 'rating', ...cursor.at }).some(({ code }) => code === 'ladder-changed'),
    run: ({ audit, cursor }) => audit.edit({ kind: 'confirm_ladder', at: cursor.at }),
  },
  inferred: { title: 'Switch between verified and inferred', keys: ['i'], run: switchInferred },
  withheld: {
    title: 'Withheld: keep the evidence out of reports, or let it in',
    when: hasRatings,
    run: switchWithheld,
  },
  finding: writeRating('Write the finding', 'f', '#finding'),
  gap: writeRating('Write what the next level needs', 'n', '#next-level'),
  annotate: {
    title: 'Edit the note and the quote of the last evidence here',
    when: ({ audit, cursor }) => Boolean(evidenceAt(audit.card, cursor.target)?.length),
    async run(bench) {
      const place = bench.cursor.target;
      if (!isAtChallenge(bench)) await bench.cursor.visit(place);
      await annotate(bench, place, (evidenceAt(bench.audit.card, place)?.length ?? 0) - 1);
    },
  },
  summary: writeCriterion('Write the criterion’s summary', 'm', '#summary'),
  notes: {
    title: 'Write the criterion’s notes',
    run({ cursor, layout }) {
      cursor.isWritingNotes = true;
      layout.showSide('rating');
      return layout.focus('#notes');
    },
  },
  caps: writeCriterion('Set or lift a cap', 'a', '[data-cap] input:enabled'),
  absentCriterion: {
    title: 'Mark the whole criterion as structurally absent, or as present',
    run(bench) {
      bench.layout.showSide('rating');
      return switchAbsence(bench);
    },
  },
  optIn: {
    title: 'Add an opt-in mechanism',
    when: (bench) => hasRatings(bench) && !hasOptIn(bench),
    run: (bench) => addOptIn(bench),
  },
  otherMechanism: {
    title: 'Switch between the default and the opt-in mechanism',
    when: hasOptIn,
    run: ({ cursor }) => cursor.rate({ mechanism: cursor.at.mechanism === 'alt' ? 'default' : 'alt' }),
  },
  removeOptIn: {
    title: 'Remove the opt-in mechanism',
    when: hasOptIn,
    run: ({ audit, cursor }) => audit.edit({ kind: 'opt_in', criterion: cursor.at.criterion, present: false }),
  },
  privateNote: { title: 'Add a private note', run: addPrivateNote },
  disclosure: {
    ...dialog('Draft a disclosure of the private notes', { kind: 'export', initial: 'disclosure' }),
    when: (bench) => bench.audit.sheet.private.length > 0,
  },
} satisfies Record<string, Command>;

import type { Level } from '$bindings/Level';
import type { Parameter } from '$bindings/Parameter';
import { addOptIn, addPrivateNote, setLevel } from '../actions';
import { criterionOf, ratingOf } from '../card';
import { takesLevel } from '../proposals/proposal';
import { isAtStep, queueOf, type Command } from './command';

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
      // A step about a cap, a gap or a search shows no ladder, so a digit must not change a rating unseen.
      if (isAtStep(bench) && !queueOf(bench)?.showsLadder) return bench.layout.showSide('rating');
      return setLevel(bench, to);
    },
  };
}

function write(title: string, key: string, field: string): Command {
  return {
    title,
    keys: [key],
    run(bench) {
      bench.layout.showSide('rating');
      return bench.layout.focus(field);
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
  inferred: {
    title: 'Switch between verified and inferred',
    keys: ['i'],
    run({ audit, cursor: { at } }) {
      const status = ratingOf(audit.card, at).status === 'inferred' ? 'verified' : 'inferred';
      return audit.edit({ kind: 'status', at, status });
    },
  },
  finding: write('Write the finding', 'f', '#finding'),
  gap: write('Write what the next level needs', 'n', '#next-level'),
  summary: write('Write the criterion’s summary', 'm', '#summary'),
  caps: write('Set or lift a cap', 'a', '[data-cap] input:enabled'),
  optIn: {
    title: 'Add an opt-in mechanism',
    when(bench) {
      const { alt, structural_absence } = criterionOf(bench.audit.card, bench.cursor.at.criterion);
      return !alt && !structural_absence;
    },
    run: (bench) => addOptIn(bench),
  },
  privateNote: { title: 'Add a private note', run: addPrivateNote },
} satisfies Record<string, Command>;

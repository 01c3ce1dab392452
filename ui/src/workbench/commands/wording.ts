import { canStartNextLevel, canStartSummary, isCriterionBlind, outdatedHere, startText } from '../rating/wording';
import { isAtChallenge } from './challenge';
import type { Command } from './command';

export const wording = {
  startNextLevel: {
    title: 'Start the next level’s text from the ladder',
    movesFocus: true,
    when: canStartNextLevel,
    run(bench) {
      bench.cursor.returnToRating();
      if (!isAtChallenge(bench)) bench.layout.showSide('rating');
      return startText(bench, { of: 'rating', at: bench.cursor.at, key: 'gap' }, '#next-level');
    },
  },
  startSummary: {
    title: 'Start the summary from the findings',
    movesFocus: true,
    when: canStartSummary,
    run(bench) {
      bench.layout.showSide('rating');
      return startText(bench, { of: 'criterion', criterion: bench.cursor.at.criterion, key: 'summary' }, '#summary');
    },
  },
  startCriterion: {
    title: 'Start every empty text of the criterion',
    when: (bench) => !isCriterionBlind(bench),
    run({ audit, layout, cursor }) {
      layout.showSide('rating');
      return audit.edit({ kind: 'start_criterion', criterion: cursor.at.criterion });
    },
  },
  confirmWording: {
    title: 'Confirm that the outdated wording is still right',
    when: (bench) => outdatedHere(bench).length > 0,
    run: (bench) => bench.audit.edit({ kind: 'confirm_wording', at: outdatedHere(bench)[0]?.at ?? bench.cursor.at }),
  },
} satisfies Record<string, Command>;

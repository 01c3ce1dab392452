import type { Bench } from '../bench';
import type { Command } from './command';

export const isAtChallenge = ({ challenge }: Bench): boolean =>
  challenge !== null && challenge.isInView && challenge.current !== undefined;

export const challenge = {
  challenge: {
    title: 'Challenge the ratings: each L3 and L4, then each L0',
    keys: ['q'],
    when: (bench) => Boolean(bench.challenge?.steps.length),
    run: (bench) => bench.challenge?.begin(),
  },
  holds: {
    title: 'Challenge: the rating holds',
    keys: ['y'],
    movesOn: true,
    when: isAtChallenge,
    run: (bench) => bench.challenge?.hold(),
  },
  takeBackHold: {
    title: 'Challenge: take back that it holds',
    when: (bench) => isAtChallenge(bench) && bench.challenge?.current?.state === 'held',
    run: (bench) => bench.challenge?.takeBack(),
  },
  nextChallengedEvidence: {
    title: 'Challenge: next evidence',
    keys: ['o'],
    when: isAtChallenge,
    run: ({ challenge }) => challenge?.showEvidence(challenge.shown + 1),
  },
  putChallengeAway: {
    title: 'Put the challenge away',
    when: (bench) => bench.challenge?.isOpen === true,
    run: (bench) => bench.challenge?.putAway(),
  },
} satisfies Record<string, Command>;

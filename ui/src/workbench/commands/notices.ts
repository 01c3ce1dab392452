/** Answers to the banners and the warnings. */
import type { ListedProblem } from '$bindings/ListedProblem';
import { among } from '../../shared/Picker.svelte';
import { visible } from '../../shared/text';
import type { Bench } from '../bench';
import { placeName } from '../card';
import type { Command } from './command';

function warning(title: string, kind: 'dismiss_warning' | 'restore_warning'): Command {
  const offered = ({ checks }: Bench): ListedProblem[] =>
    (checks.result.last?.problems ?? []).filter(
      ({ key, dismissal }) => key && Boolean(dismissal) === (kind === 'restore_warning'),
    );
  return {
    title,
    when: (bench) => offered(bench).length > 0,
    run(bench) {
      const choices = offered(bench).map(({ place, message, key }) => ({
        label: placeName(place),
        detail: visible(message),
        run: () => key && void bench.audit.edit({ kind, key }),
      }));
      bench.layout.pick(among(title, 'Its place, or some of its words', choices));
    },
  };
}

export const notices = {
  dismissWarning: warning('Dismiss a warning', 'dismiss_warning'),
  restoreWarning: warning('Restore a dismissed warning', 'restore_warning'),
  saveAgain: {
    title: 'Try to save again',
    when: ({ audit }) => audit.saving.failure !== undefined,
    run: ({ audit }) => audit.save(),
  },
  leavePrecedent: {
    title: 'Back to your audit, from this precedent',
    when: ({ app }) => app.opened?.asPrecedent !== undefined,
    run: ({ app, exit }) => exit.reopen(app.opened?.asPrecedent?.from.id),
  },
} satisfies Record<string, Command>;

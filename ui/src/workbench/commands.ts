/** Every command of the workbench, once: the keys, the palette, the help and the buttons all read this table. */
import { palette, type PaletteEntry } from '../shared/palette';
import { say } from '../shared/toasts.svelte';
import { ZOOM_COMMANDS } from '../shared/zoom';
import type { Bench } from './bench';
import { SECTION_NAMES, type Section } from './card';
import { assistant } from './commands/assistant';
import { challenge } from './commands/challenge';
import { dialog, isAvailable, queueOf, runCommand, type Command } from './commands/command';
import { evidence } from './commands/evidence';
import { evidenceChoices } from './commands/evidence-choices';
import { inventory } from './commands/inventory';
import { leads } from './commands/leads';
import { notices } from './commands/notices';
import { panes } from './commands/panes';
import { pins } from './commands/pins';
import { proposals } from './commands/proposals';
import { queue } from './commands/queue';
import { rating } from './commands/rating';
import { reading } from './commands/reading';
import { report } from './commands/report';
import { wording } from './commands/wording';
import { writingChoices } from './commands/writing-choices';
import { exportKinds } from './dialogs/export-kinds';

const audit = {
  undo: { title: 'Undo', keys: ['Ctrl+Z'], run: (bench) => undoOrRedo(bench, 'undo') },
  redo: { title: 'Redo', keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], run: (bench) => undoOrRedo(bench, 'redo') },
  export: {
    title: 'Export',
    keys: ['Ctrl+E'],
    run: (bench) =>
      (bench.layout.dialog = {
        kind: 'export',
        initial: bench.layout.bottom === 'preview' ? bench.layout.previewed : undefined,
      }),
  },
  reaudit: dialog('Re-audit at another commit', { kind: 'reaudit' }),
  attach: dialog('Choose the clone', { kind: 'attach' }),
  palette: { title: 'All commands', keys: ['Ctrl+K'], run: openPalette },
  help: dialog('Keys and guidance', { kind: 'help' }, '?'),
  close: {
    title: 'Back to the library',
    keys: ['Ctrl+L'],
    run: (bench) => bench.exit.toLibrary(),
  },
} satisfies Record<string, Command>;

export const COMMAND_GROUPS: Record<string, Record<string, Command>> = {
  Rating: { ...rating, ...wording },
  Evidence: evidence,
  Pins: pins,
  Report: report,
  Inventory: { ...inventory, ...leads },
  Queue: queue,
  Challenge: challenge,
  Proposals: proposals,
  Assistant: assistant,
  Reading: reading,
  Panes: { ...panes, ...ZOOM_COMMANDS },
  Audit: { ...audit, ...notices },
};

const table = {
  ...rating,
  ...wording,
  ...evidence,
  ...pins,
  ...report,
  ...inventory,
  ...leads,
  ...queue,
  ...challenge,
  ...proposals,
  ...assistant,
  ...reading,
  ...panes,
  ...ZOOM_COMMANDS,
  ...audit,
  ...notices,
};
export type CommandId = keyof typeof table;
export const COMMANDS: Record<CommandId, Command> = table;

async function undoOrRedo(bench: Bench, direction: 'undo' | 'redo'): Promise<void> {
  const rewind = (): Promise<string | null> => bench.audit.rewind(direction);
  const label = await bench.proposals.following(
    () => (queueOf(bench) ?? bench.challenge)?.following(rewind) ?? rewind(),
  );
  say(label ? `${direction === 'undo' ? 'Undone' : 'Redone'}: ${label}` : `Nothing to ${direction}.`);
}

function openPalette(bench: Bench): void {
  const entries: PaletteEntry[] = [
    ...Object.entries(COMMAND_GROUPS).flatMap(([group, commands]) =>
      Object.values(commands)
        .filter((command) => isAvailable(bench, command))
        .map((command) => ({
          label: command.title,
          group,
          keys: command.keys?.[0],
          run: () => void runCommand(bench, command),
        })),
    ),
    ...writingChoices(bench),
    ...evidenceChoices(bench),
    ...bench.app.rubric.criteria.map(({ id, name }) => ({
      label: `Go to ${id} ${name}`,
      run: () => bench.cursor.rate({ criterion: id }),
    })),
    ...Object.entries(SECTION_NAMES).map(([name, title]) => ({
      label: `Write the report: ${title}`,
      run() {
        bench.cursor.section = { name: name as Section, index: null };
        bench.layout.showSide('report');
        void bench.layout.focus(`[data-place="${title}"] button`);
      },
    })),
    ...exportKinds(bench.audit).map(([initial, name, about]) => ({
      label: `Export: ${name}`,
      detail: about,
      run: () => (bench.layout.dialog = { kind: 'export', initial }),
    })),
  ];
  bench.layout.pick(palette('What do you want to do?', () => entries));
}

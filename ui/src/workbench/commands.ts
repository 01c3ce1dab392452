/** Every command of the workbench, once: the keys, the palette, the help and the buttons all read this table. */
import type { Level } from '$bindings/Level';
import type { Parameter } from '$bindings/Parameter';
import type { Verdict } from '$bindings/Verdict';
import { among } from '../shared/Picker.svelte';
import { complain, say } from '../shared/toasts.svelte';
import { addOptIn, cite, copyLink, addPrivateNote, setLevel, takeRepair } from './actions';
import type { Bench } from './bench';
import { criterionOf, ratingOf, SECTION_NAMES, type Section } from './card';
import { citedEvidence, files, symbols } from './pickers';
import type { Queues } from './queue/queues';
import type { BottomTab, OpenDialog, SideTab } from './state/layout.svelte';

export interface Command {
  title: string;
  /** As `keyName` spells them. The first is the one shown. */
  keys?: string[];
  /** It decides the current step, and goes on to the next. */
  movesOn?: boolean;
  when?: (bench: Bench) => boolean;
  run: (bench: Bench) => unknown;
}

const queueOf = ({ queues }: Bench): Queues['verification' | 'reaudit'] => queues.verification ?? queues.reaudit;
const hasCode = (bench: Bench): boolean => bench.reader.hasCode;
const hasQueue = (bench: Bench): boolean => bench.layout.hasQueue;
const isAtStep = (bench: Bench): boolean => hasQueue(bench) && bench.layout.side === 'step';
const isAtClaim = (bench: Bench): boolean => isAtStep(bench) && bench.queues.verification !== undefined;
const isAtCarried = (bench: Bench): boolean => isAtStep(bench) && bench.queues.reaudit?.shown !== undefined;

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

function bottom(title: string, key: string, tab: BottomTab): Command {
  return {
    title,
    keys: [key],
    run(bench) {
      bench.layout.showBottom(tab);
      return bench.layout.focus(tab === 'preview' ? '[aria-label=Preview]' : '[aria-label=Lists] [aria-selected=true]');
    },
  };
}

function side(title: string, key: string, tab: SideTab): Command {
  return {
    title,
    keys: [key],
    run(bench) {
      bench.layout.showSide(tab);
      return bench.layout.focus('[aria-label=Editors] [aria-selected=true]');
    },
  };
}

function dialog(title: string, opened: OpenDialog, ...keys: string[]): Command {
  return { title, keys, run: (bench) => (bench.layout.dialog = opened) };
}

function verdict(given: Verdict, key: string): Command {
  return {
    title: `Verdict: ${given}`,
    keys: [key],
    movesOn: true,
    when: isAtClaim,
    run: (bench) => bench.queues.verification?.judge(given),
  };
}

const rating = {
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

const evidence = {
  next: { title: 'Next in the current list', keys: ['j'], run: (bench) => bench.layout.stepping.step(1) },
  previous: { title: 'Previous in the current list', keys: ['k'], run: (bench) => bench.layout.stepping.step(-1) },
  cite: { title: 'Cite the selection or suggestion', keys: ['e'], when: hasCode, run: citeSelection },
  dismiss: {
    title: 'Dismiss the suggestion',
    keys: ['x'],
    when: (bench) => !isAtStep(bench) && bench.layout.list === 'suggestions' && bench.suggestions.current !== undefined,
    run: (bench) => bench.suggestions.dismiss(),
  },
  search: {
    title: 'Search the commit',
    keys: ['/', 'Ctrl+F'],
    when: hasCode,
    run(bench) {
      bench.layout.showBottom('search');
      return bench.layout.focus('#pattern');
    },
  },
  record: { title: 'Record the search as evidence', keys: ['E'], when: hasCode, run: (bench) => bench.search.record() },
  reuse: {
    title: 'Reuse evidence from another rating',
    keys: ['r'],
    run: (bench) => bench.layout.pick(citedEvidence(bench)),
  },
  scope: { ...dialog('Set the scope', { kind: 'scope' }), when: hasCode },
} satisfies Record<string, Command>;

const queue = {
  supports: verdict('supports', 'y'),
  partly: verdict('partly', 'p'),
  wrong: verdict('wrong', 'x'),
  verdictNote: {
    title: 'Write a note on the verdict',
    keys: ['N'],
    when: isAtClaim,
    run: (bench) => bench.layout.focus('#verdict-note'),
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
  columns: {
    title: 'Re-audit: switch between one and two columns',
    keys: ['v'],
    when: (bench) => bench.queues.reaudit !== undefined && bench.layout.isComparing,
    run: (bench) => bench.app.change({ unified_comparison: !bench.app.settings.unified_comparison }),
  },
  otherEvidence: {
    title: 'Next evidence or candidate',
    keys: ['o'],
    when: isAtStep,
    run: ({ queues: { verification, reaudit } }) =>
      verification ? verification.showEvidence(verification.shown + 1) : reaudit?.nextCandidate(),
  },
  repoint: {
    title: 'Re-point the citation to the selection',
    keys: ['R'],
    when: isAtStep,
    run: (bench) => queueOf(bench)?.repoint(),
  },
} satisfies Record<string, Command>;

const reading = {
  openFile: { title: 'Open a file', keys: ['Ctrl+P'], when: hasCode, run: (bench) => bench.layout.pick(files(bench)) },
  symbol: {
    title: 'Go to a symbol',
    keys: ['Ctrl+T'],
    when: hasCode,
    run: (bench) => bench.layout.pick(symbols(bench)),
  },
  focusCode: {
    title: 'Move the focus to the code',
    keys: ['l'],
    when: hasCode,
    run: (bench) => bench.layout.focus('#code'),
  },
  definitions: {
    title: 'Go to the definition',
    keys: ['F12'],
    when: hasCode,
    run: (bench) => bench.usages.find('definitions'),
  },
  references: {
    title: 'Find references and callers',
    keys: ['Shift+F12'],
    when: hasCode,
    run: (bench) => bench.usages.find('references'),
  },
  settings: {
    title: 'Where is it set, and what is its default?',
    keys: ['w'],
    when: hasCode,
    run: (bench) => bench.usages.find('settings'),
  },
  back: {
    title: 'Back',
    keys: ['Alt+Left'],
    when: (bench) => bench.reader.canGoBack,
    run: (bench) => bench.reader.back(),
  },
  forward: {
    title: 'Forward',
    keys: ['Alt+Right'],
    when: (bench) => bench.reader.canGoForward,
    run: (bench) => bench.reader.forward(),
  },
  copyLink: {
    title: 'Copy a link to the selected lines',
    when: (bench) => bench.reader.selection !== undefined,
    run: copyLink,
  },
} satisfies Record<string, Command>;

const panes = {
  showSuggestions: bottom('Show suggestions', 'Alt+1', 'suggestions'),
  showHints: bottom('Show hints', 'Alt+2', 'hints'),
  showProblems: bottom('Show problems', 'Alt+3', 'problems'),
  showPreview: bottom('Preview the report', 'Alt+4', 'preview'),
  showRating: side('Show the rating', 'Alt+5', 'rating'),
  showReport: side('Write the report’s sections', 'Alt+6', 'report'),
  showPrecedent: side('Show precedents', 'Alt+7', 'precedent'),
  showPrivate: side('Show private notes', 'Alt+8', 'private'),
  showQueue: { ...side('Show the queue', 'q', 'step'), when: hasQueue },
  maximise: {
    title: 'Enlarge or restore the lower pane',
    keys: ['z'],
    run: (bench) => (bench.layout.bottomIsMaximised = !bench.layout.bottomIsMaximised),
  },
  theme: { title: 'Switch between light and dark', run: (bench) => bench.app.toggleTheme() },
} satisfies Record<string, Command>;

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
  Rating: rating,
  Evidence: evidence,
  Queue: queue,
  Reading: reading,
  Panes: panes,
  Audit: audit,
};

const table = { ...rating, ...evidence, ...queue, ...reading, ...panes, ...audit };
export type CommandId = keyof typeof table;
export const COMMANDS: Record<CommandId, Command> = table;

export function isAvailable(bench: Bench, command: Command): boolean {
  return command.when?.(bench) ?? true;
}

export async function runCommand(bench: Bench, command: Command): Promise<void> {
  try {
    await command.run(bench);
  } catch (thrown) {
    complain(thrown);
  }
}

/** In a comparison, the compared lines are meant. Elsewhere, with nothing selected, the best suggestion is. */
async function citeSelection(bench: Bench): Promise<void> {
  const { layout, cursor, reader } = bench;
  const { reaudit } = bench.queues;
  if (reaudit && layout.isComparing) {
    const { step } = cursor;
    if (!reaudit.shown) await reaudit.detail.settled();
    if (cursor.step !== step) return say('Nothing was cited: the step changed before its lines were shown.');
    if (!reaudit.place) return say('This step has no lines to cite. Open a file, and select some.');
    return cite(bench, reaudit.place.file, reaudit.place.lines);
  }
  if (!reader.selection && layout.list === 'suggestions') layout.stepping.step(0);
  // After an early `j`, the selection in view is not yet the one that is meant.
  const { waiting } = layout.stepping;
  if (waiting) {
    const { destinationName } = cursor;
    const hasArrived = await waiting;
    if (!hasArrived || cursor.destinationName !== destinationName)
      return say('Nothing was cited: the list was still loading.');
  }
  const { spot, selection } = reader;
  if (!spot || !selection) return say('Select lines in the code first, or pick a suggestion with j.');
  await cite(bench, spot.path, selection);
}

async function undoOrRedo(bench: Bench, direction: 'undo' | 'redo'): Promise<void> {
  const rewind = (): Promise<string | null> => bench.audit.rewind(direction);
  const label = await (queueOf(bench)?.following(rewind) ?? rewind());
  say(label ? `${direction === 'undo' ? 'Undone' : 'Redone'}: ${label}` : `Nothing to ${direction}.`);
}

function openPalette(bench: Bench): void {
  const commands = Object.values(COMMANDS).filter((command) => isAvailable(bench, command));
  const choices = [
    ...commands.map((command) => ({
      label: command.title,
      keys: command.keys?.[0],
      run: () => void runCommand(bench, command),
    })),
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
  ];
  bench.layout.pick(among('Commands', 'What do you want to do?', choices));
}

import { say } from '../../shared/toasts.svelte';
import type { Bench } from '../bench';
import { canCopy, copyLink, copySelection } from '../code/copying';
import { NO_NAME } from '../lists/usages.svelte';
import { files, symbols } from '../pickers';
import { hasCode, type Command } from './command';

export const hasFile = ({ reader, layout }: Bench): boolean => reader.spot !== undefined && !layout.isComparing;
export const hasSelection = (bench: Bench): boolean => hasFile(bench) && bench.reader.selection !== undefined;
const hasText = (bench: Bench): boolean => hasFile(bench) && bench.reader.file.last?.view.lines.length !== 0;
const isSplit = (bench: Bench): boolean => bench.reader.otherSide !== undefined;
const hasTabs = (bench: Bench): boolean => hasFile(bench) && bench.reader.side.tabs.length > 1;

function openMenu({ layout }: Bench, of: 'selection' | 'file', below: string): void {
  const { left = 0, bottom = 0 } = document.querySelector(`.side.active ${below}`)?.getBoundingClientRect() ?? {};
  layout.dialog = { kind: 'menu', of, x: Math.max(0, left), y: bottom };
}

const tracing = {
  openFile: { title: 'Open a file', keys: ['Ctrl+P'], when: hasCode, run: (bench) => bench.layout.pick(files(bench)) },
  symbol: {
    title: 'Go to a symbol',
    keys: ['Ctrl+T'],
    when: hasCode,
    run: (bench) => bench.layout.pick(symbols(bench)),
  },
  find: {
    title: 'Find in this file',
    keys: ['Ctrl+F'],
    when: hasText,
    run({ reader }) {
      reader.side.isFinding = true;
      reader.focus('find');
    },
  },
  focusCode: { title: 'Move the focus to the code', keys: ['l'], when: hasCode, run: ({ reader }) => reader.focus() },
  definitions: {
    title: 'Go to the definition',
    keys: ['F12'],
    when: hasCode,
    run: (bench) => bench.usages.find('definitions'),
  },
  references: {
    title: 'Find references',
    keys: ['Shift+F12'],
    when: hasCode,
    run: (bench) => bench.usages.find('references'),
  },
  settings: {
    title: 'Where is it set, and what is its default?',
    keys: ['w'],
    when: hasCode,
    run: ({ inventory, reader }) => (reader.word ? inventory.defaults.ask(reader.word.text) : say(NO_NAME)),
  },
  back: {
    title: 'Back',
    keys: ['Alt+Left'],
    when: ({ reader }) => reader.side.canGoBack,
    run: ({ reader }) => reader.side.back(),
  },
  forward: {
    title: 'Forward',
    keys: ['Alt+Right'],
    when: ({ reader }) => reader.side.canGoForward,
    run: ({ reader }) => reader.side.forward(),
  },
} satisfies Record<string, Command>;

const selection = {
  selectionMenu: {
    title: 'Menu of the selection',
    keys: ['ContextMenu', 'Shift+F10'],
    when: hasSelection,
    run: (bench) => openMenu(bench, 'selection', '.selected'),
  },
  copy: { title: 'Copy the selection', keys: ['Ctrl+C'], when: canCopy, run: copySelection },
  copyLink: { title: 'Copy a link to the selected lines', when: hasSelection, run: copyLink },
  blame: {
    title: 'Show or hide blame: who last changed the selection',
    keys: ['B'],
    when: hasText,
    run: ({ reader }) => (reader.showsBlame = !reader.showsBlame),
  },
} satisfies Record<string, Command>;

const view = {
  fileMenu: {
    title: 'Menu of the file: find, wrap, fold, tabs',
    when: hasFile,
    run: (bench) => openMenu(bench, 'file', '.tools'),
  },
  wrap: {
    title: 'Wrap long lines, or stop',
    keys: ['W'],
    when: hasText,
    run: ({ reader }) => (reader.wraps = !reader.wraps),
  },
  fold: {
    title: 'Fold or unfold this block',
    keys: ['-'],
    when: hasSelection,
    run: ({ reader }) => reader.side.folds?.toggle(),
  },
  foldAll: {
    title: 'Fold or unfold everything',
    keys: ['_'],
    when: hasText,
    run: ({ reader }) => reader.side.folds?.toggleAll(),
  },
  split: {
    title: 'Split the code pane',
    keys: ['\\'],
    when: (bench) => hasFile(bench) && !isSplit(bench),
    run: ({ reader }) => reader.split(),
  },
  unsplit: { title: 'Close the split', keys: ['\\'], when: isSplit, run: ({ reader }) => reader.unsplit() },
  otherSide: {
    title: 'Go to the other half of the split',
    keys: ['|', 'F6'],
    when: isSplit,
    run({ reader }) {
      reader.side = reader.otherSide ?? reader.side;
      reader.focus();
    },
  },
  nextTab: {
    title: 'Next tab',
    keys: ['Ctrl+PageDown', 'Ctrl+Tab'],
    when: hasTabs,
    run: ({ reader }) => reader.side.stepTab(1),
  },
  previousTab: {
    title: 'Previous tab',
    keys: ['Ctrl+PageUp', 'Ctrl+Shift+Tab'],
    when: hasTabs,
    run: ({ reader }) => reader.side.stepTab(-1),
  },
  closeTab: {
    title: 'Close the tab',
    keys: ['Ctrl+W'],
    when: hasFile,
    run: ({ reader }) => reader.close(reader.side, [reader.spot?.path ?? '']),
  },
  closeOtherTabs: {
    title: 'Close the other tabs',
    when: hasTabs,
    run: ({ reader: { side } }) => side.close(side.tabs.map(({ path }) => path).filter((it) => it !== side.spot?.path)),
  },
} satisfies Record<string, Command>;

export const reading = { ...tracing, ...selection, ...view };

import { say } from '../../shared/toasts.svelte';
import { copyLink } from '../actions';
import { NO_NAME } from '../lists/usages.svelte';
import { files, symbols } from '../pickers';
import { hasCode, type Command } from './command';

export const reading = {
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

import { say } from '../../shared/toasts.svelte';
import type { Bench } from '../bench';
import { allEvidence, placeName } from '../card';
import { holds } from '../code/line';
import { evidenceRef } from '../editing/address';
import { ofLines, type Citable } from '../pins/citable';
import { ofSelection } from '../pins/selection';
import { hasCode, isAtStep, isJudging, type Command } from './command';
import { hasFile, hasSelection } from './reading';

type Finder = (bench: Bench) => Promise<Citable | undefined> | Citable | undefined;

/** The search, until a hit or other lines are chosen. Then the selection or, in a comparison, the compared lines. */
async function inHand(bench: Bench): Promise<Citable | undefined> {
  const { layout, search, queues } = bench;
  // After an early `j`, the selection in view is not yet the one that is meant.
  if ((await layout.stepping.waiting) === false) return undefined;
  if (search.isInHand) return search.citable();
  if (!queues.reaudit || !layout.isComparing) return ofSelection(bench);
  await queues.reaudit.detail.settled();
  const { place } = queues.reaudit;
  return place && ofLines(bench.audit, place.file, place.lines);
}

/** A pin that is still being saved must be found, or a second `p` would not reach its note. */
async function pin(bench: Bench, find: Finder): Promise<void> {
  if (bench.audit.saving.unsaved.some(({ kind }) => kind === 'pin')) await bench.audit.save();
  await bench.tray.pin(await find(bench));
}

async function citeTo(bench: Bench, find: Finder): Promise<void> {
  const what = await find(bench);
  if (what) bench.layout.dialog = { kind: 'cite', what };
  else say('Select lines or run a search first.');
}

/** Of the citations that hold the selected text, those of the current rating if there are any, and else all. */
async function setQuote({ audit, cursor, reader }: Bench): Promise<void> {
  const { spot, selection } = reader;
  const after = reader.side.within.text?.trim() ?? '';
  const holding = allEvidence(audit.card).filter(
    ({ evidence: it }) =>
      it.kind === 'citation' && it.file === spot?.path && selection && holds(it.lines, selection.first),
  );
  const own = holding.filter(({ place }) => placeName(place) === placeName(cursor.target));
  const meant = own.length ? own : holding;
  if (!meant.length) return say('These lines are not cited. Press e to cite them with this quote.');
  const gesture = crypto.randomUUID();
  const setting = meant.map(({ place, index, evidence }) => {
    const field = { of: 'evidence', at: evidenceRef(audit.draft, place, index), key: 'contains' } as const;
    const before = evidence.kind === 'citation' ? evidence.contains : '';
    return audit.edit({ kind: 'text', field, before, after }, gesture);
  });
  void audit.save();
  if ((await Promise.all(setting)).includes(false)) return;
  say(`The quote is set under ${meant.map(({ place }) => placeName(place)).join(', ')}.`);
}

const hasSearch = ({ search }: Bench): boolean => search.form.pattern !== '';
const ofSearch = ({ search }: Bench): Promise<Citable | undefined> => search.citable();

export const pins = {
  pin: {
    title: 'Pin, to cite later',
    keys: ['p'],
    // There it is the key of a verdict.
    when: (bench) => hasCode(bench) && !isJudging(bench),
    movesFocus: true,
    run: (bench) => pin(bench, inHand),
  },
  pinLines: { title: 'Pin the selected lines', when: hasSelection, run: (bench) => pin(bench, ofSelection) },
  pinSearch: { title: 'Pin the search', when: hasSearch, run: (bench) => pin(bench, ofSearch) },
  citeTo: { title: 'Cite to…', keys: ['>'], when: hasCode, movesFocus: true, run: (bench) => citeTo(bench, inHand) },
  citeLinesTo: { title: 'Cite the selected lines to…', when: hasSelection, run: (bench) => citeTo(bench, ofSelection) },
  citeSearchTo: { title: 'Cite the search to…', when: hasSearch, run: (bench) => citeTo(bench, ofSearch) },
  quote: {
    title: 'Use the selected text as the quote',
    keys: ['Q'],
    when: (bench) => hasSelection(bench) && bench.reader.side.within.text !== undefined,
    run: setQuote,
  },
  showPins: {
    title: 'Show the pins',
    keys: ['Alt+9'],
    run({ layout }) {
      layout.left = layout.list = 'pins';
      return layout.focus('[aria-label=Navigation] [aria-selected=true]');
    },
  },
  unpin: {
    title: 'Unpin',
    keys: ['x'],
    when: (bench) => !isAtStep(bench) && bench.layout.list === 'pins' && bench.tray.current !== undefined,
    run: ({ tray }) => tray.current && tray.unpin(tray.current),
  },
  unpinCited: {
    title: 'Unpin what is cited',
    when: ({ tray }) => tray.cited.length > 0,
    run: ({ tray }) => tray.unpinCited(),
  },
  markRead: {
    title: 'Mark the file as read, or as unread',
    keys: ['.'],
    when: hasFile,
    run({ audit, reader }) {
      const file = reader.spot?.path ?? '';
      return audit.edit({ kind: 'mark_read', file, read: !audit.draft.readFiles.includes(file) });
    },
  },
} satisfies Record<string, Command>;

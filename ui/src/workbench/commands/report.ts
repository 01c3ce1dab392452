import type { Bench } from '../bench';
import { itemsOf } from '../editing/address';
import {
  addFix,
  addGap,
  addLogEntry,
  addSetup,
  addSetupStep,
  addText,
  LISTS,
  moveItem,
  removeItem,
  type ItemSection,
} from '../report/edits';
import { hasCode, type Command } from './command';

const hasSetup = ({ audit }: Bench): boolean => audit.card.safe_setup !== null;
/** Improvements and the log name levels. */
const showsLevels = ({ audit }: Bench): boolean => audit.view.hidden.length === 0;

/** The outlined item of the report, if the list has a place this far from it. */
function outlined({ audit, layout, cursor }: Bench, by = 0): [ItemSection, number] | undefined {
  const { name, index } = cursor.section;
  if (layout.side !== 'report' || index === null) return undefined;
  if (name !== 'gap' && name !== 'fix' && name !== 'setup' && name !== 'log') return undefined;
  const items = itemsOf(audit.sheet, LISTS[name]);
  return items[index] && items[index + by] ? [name, index] : undefined;
}

function move(title: string, by: number): Command {
  return {
    title,
    when: (bench) => outlined(bench, by) !== undefined,
    run(bench) {
      const item = outlined(bench, by);
      if (item) moveItem(bench, ...item, by);
    },
  };
}

export const report = {
  addGap: { title: 'Add a critical gap', run: (bench) => addGap(bench) },
  addFix: { title: 'Add an improvement', when: showsLevels, run: (bench) => addFix(bench) },
  addSetup: { title: 'Add a safest setup', when: (bench) => !hasSetup(bench), run: addSetup },
  addSetupStep: { title: 'Add a step to the safest setup', when: hasSetup, run: addSetupStep },
  addApprovingTip: { title: 'Add a tip on approving', when: hasSetup, run: (bench) => addText(bench, 'approving') },
  addHandlingTip: { title: 'Add a tip on data', when: hasSetup, run: (bench) => addText(bench, 'handling') },
  removeSetup: {
    title: 'Remove the safest setup',
    when: hasSetup,
    run: ({ audit }) => audit.edit({ kind: 'safe_setup', present: false }),
  },
  addLogEntry: { title: 'Add a log entry', when: showsLevels, run: addLogEntry },
  addLimitation: { title: 'Add a limitation', run: (bench) => addText(bench, 'limitations') },
  unreadFiles: {
    title: 'Name the important unread files as a limitation',
    when: hasCode,
    run: ({ cursor }) => cursor.visit({ at: 'limitations' }),
  },
  moveItemUp: move('Move the report’s outlined item up', -1),
  moveItemDown: move('Move the report’s outlined item down', 1),
  removeItem: {
    title: 'Remove the report’s outlined item',
    when: (bench) => outlined(bench) !== undefined,
    run(bench) {
      const item = outlined(bench);
      if (item) removeItem(bench, ...item);
    },
  },
} satisfies Record<string, Command>;

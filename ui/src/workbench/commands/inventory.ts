import type { CallDirection } from '$bindings/CallDirection';
import { among } from '../../shared/Picker.svelte';
import { visible } from '../../shared/text';
import { say } from '../../shared/toasts.svelte';
import { addEvidence } from '../actions';
import type { Bench } from '../bench';
import { controls, functionsToFollow, struckTools } from '../inventory/pickers';
import { ROLES } from '../inventory/words';
import type { InventoryPart } from '../state/layout.svelte';
import { hasCode, isAtStep, type Command } from './command';

function part(title: string, shown: InventoryPart): Command {
  return { title, when: hasCode, run: (bench) => bench.layout.showInventory(shown) };
}

function follow(title: string, key: string, direction: CallDirection): Command {
  return {
    title,
    keys: [key],
    when: hasCode,
    async run({ inventory, layout }) {
      const at = inventory.pointedAt;
      if (!at) return say('Click a function’s name in the code first, or a line inside it.');
      await inventory.calls.show(at, direction);
      await layout.focus('#calls');
    },
  };
}

const hasCurrentTool = (bench: Bench): boolean =>
  !isAtStep(bench) &&
  bench.layout.list === 'inventory' &&
  bench.layout.inventory === 'tools' &&
  bench.inventory.tools.current !== undefined;

export const inventory = {
  showTools: part('Show the tools and their coverage', 'tools'),
  markControl: {
    title: 'Mark a function as the gate, validator, sandbox or logger',
    keys: ['Ctrl+M'],
    when: hasCode,
    run(bench) {
      bench.layout.showInventory('tools');
      bench.layout.pick(controls(bench));
    },
  },
  unmarkControl: {
    title: 'Unmark a control',
    when: (bench) => bench.audit.view.amendments.controls.length > 0,
    run({ audit, inventory, layout }) {
      const choices = audit.view.amendments.controls.map((control) => ({
        label: `${ROLES[control.role].label}: ${visible(control.function.name)}`,
        detail: visible(control.function.file),
        run: () => void inventory.tools.mark(control, false),
      }));
      layout.pick(among('Unmark a control', 'Part of its name', choices));
    },
  },
  unreadForTools: {
    title: 'List the files that were not read for tools',
    when: ({ inventory }) => Boolean(inventory.tools.matrix.last?.unread_files.length),
    run({ inventory, layout, reader }) {
      const paths = inventory.tools.matrix.last?.unread_files ?? [];
      const choices = paths.map((path) => ({ label: visible(path), run: () => reader.open(path) }));
      layout.pick(among('Files that were not read for tools', 'Part of a path', choices));
    },
  },
  addTool: {
    title: 'Add the selection as a tool, and find its siblings',
    when: hasCode,
    run({ inventory, layout }) {
      if (inventory.pointedAt) layout.dialog = { kind: 'tool' };
      else say('Select the line that declares the tool first.');
    },
  },
  strikeTool: {
    title: 'Strike the tool from the list',
    keys: ['x'],
    when: hasCurrentTool,
    run: ({ inventory: { tools } }) => tools.current && tools.strike(tools.current),
  },
  restoreTool: {
    title: 'Restore a struck tool',
    when: (bench) => bench.audit.view.amendments.struck.length > 0,
    run: (bench) => bench.layout.pick(struckTools(bench)),
  },
  showCalls: part('Show the tree of calls', 'calls'),
  callers: follow('Show its callers', 'g', 'callers'),
  callees: follow('Show what it calls', 'G', 'callees'),
  chooseFunction: {
    title: 'Follow the calls of a function',
    when: hasCode,
    run: (bench) => bench.layout.pick(functionsToFollow(bench)),
  },
  citePath: {
    title: 'Cite every line of the path',
    keys: ['C'],
    when: (bench) => bench.inventory.path.length > 0,
    run: (bench) =>
      addEvidence(bench, { from: 'path', steps: bench.inventory.path.map(({ file, lines }) => ({ file, lines })) }),
  },
  showDefaults: part('Show the settings and their defaults', 'defaults'),
  allSettings: {
    title: 'Show all the settings again',
    when: ({ inventory }) => inventory.defaults.asked.last !== undefined,
    run: ({ inventory }) => inventory.defaults.ask(''),
  },
  showChecklist: part('Show the criterion’s checklist', 'checklist'),
  showPicture: part('Show the picture of the agent', 'picture'),
} satisfies Record<string, Command>;

import type { CallDirection } from '$bindings/CallDirection';
import { say } from '../../shared/toasts.svelte';
import { addEvidence } from '../actions';
import type { Bench } from '../bench';
import { controls, functionsToFollow, struckTools } from '../inventory/pickers';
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
  showChecklist: part('Show the criterion’s checklist', 'checklist'),
  showPicture: part('Show the picture of the agent', 'picture'),
} satisfies Record<string, Command>;

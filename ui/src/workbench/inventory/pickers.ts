/** The lists from which a reviewer picks a control, a function, or a struck tool. */
import type { Anchor } from '$bindings/Anchor';
import type { ControlCandidate } from '$bindings/ControlCandidate';
import type { ControlRole } from '$bindings/ControlRole';
import { call } from '../../api';
import { among, type Choice, type PickerSource } from '../../shared/Picker.svelte';
import { count, visible } from '../../shared/text';
import { complain } from '../../shared/toasts.svelte';
import type { Parts } from '../state/parts';
import type { Inventory } from './inventory';
import { ROLES } from './words';

type Picking = Pick<Parts, 'audit' | 'layout'> & { inventory: Inventory };

const where = ({ file, line }: Anchor): string => `${visible(file)}:${line}`;

async function functionsLike({ audit }: Picking, query: string, run: (at: Anchor) => void): Promise<Choice[]> {
  const found = query.trim() ? (await call('find_symbols', { id: audit.id, query })).rows : [];
  return found
    .filter(({ label }) => ['function', 'method', 'class'].includes(label))
    .map(({ name, within, file, line }) => ({
      label: visible(within ? `${within}.${name}` : name),
      detail: where({ name, file, line }),
      run: () => run({ name, file, line }),
    }));
}

export function functionsToFollow(picking: Picking): PickerSource {
  const { calls } = picking.inventory;
  return {
    title: `Show the ${calls.direction} of a function`,
    placeholder: 'Part of its name',
    find: (query) => functionsLike(picking, query, (at) => void calls.show(at, calls.direction)),
  };
}

function roles({ inventory }: Picking, at: Anchor): PickerSource {
  const choices = Object.entries(ROLES).map(([role, { label, does }]) => ({
    label,
    detail: `It ${does}`,
    run: () => void inventory.tools.mark({ role: role as ControlRole, function: at }, true),
  }));
  return among(`Mark ${visible(at.name)} as`, 'Its role', choices);
}

/** The candidates and the function at the cursor. Typing finds any other. */
export function controls(picking: Picking): PickerSource {
  const { audit, layout, inventory } = picking;
  const { pointedAt, tools } = inventory;
  const askRole = (at: Anchor): void => layout.pick(roles(picking, at));
  const isUnmarked = ({ function: at }: ControlCandidate): boolean =>
    !audit.view.amendments.controls.some((control) => where(control.function) === where(at));
  const atCursor = pointedAt && call('function_at', { id: audit.id, at: pointedAt }).catch(() => undefined);
  return {
    title: 'Mark a control',
    placeholder: 'Choose a candidate, or type any function’s name',
    async find(query) {
      const [matrix, here] = await Promise.all([tools.matrix.settled(), atCursor]);
      const candidates: Choice[] = (matrix?.candidates ?? [])
        .filter(isUnmarked)
        .map(({ role, function: at, full_name, tools: passing }) => ({
          label: `${ROLES[role].label}: ${visible(full_name)}`,
          detail: `${count(passing, 'tool')} through it · ${where(at)}`,
          run: () => void tools.mark({ role, function: at }, true).catch(complain),
        }));
      const chosen = here && {
        label: `${visible(here.name)}…`,
        detail: `At the cursor · ${where(here)}`,
        run: () => askRole(here),
      };
      // A name that was clicked is likelier meant than the function around a selection.
      const listed = chosen ? candidates.toSpliced(pointedAt?.name ? 0 : candidates.length, 0, chosen) : candidates;
      const offered = await among('', '', listed).find(query);
      return [...offered, ...(await functionsLike(picking, query, askRole))];
    },
  };
}

export function struckTools({ audit }: Picking): PickerSource {
  const choices = audit.view.amendments.struck.map((tool) => ({
    label: visible(tool.name),
    detail: where(tool),
    run: () => void audit.edit({ kind: 'strike_tool', tool, struck: false }),
  }));
  return among('Restore a struck tool', 'Part of its name', choices);
}

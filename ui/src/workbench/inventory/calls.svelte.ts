import type { Anchor } from '$bindings/Anchor';
import type { CallDirection } from '$bindings/CallDirection';
import type { ChainLevel } from '$bindings/ChainLevel';
import type { ChainRow } from '$bindings/ChainRow';
import type { PathStep } from '$bindings/PathStep';
import { call } from '../../api';
import { Request } from '../../shared/request.svelte';
import { say } from '../../shared/toasts.svelte';
import type { Parts } from '../state/parts';
import { Tree, TreeNode } from './tree.svelte';

const isSame = (a: Anchor, b?: Anchor): boolean => a.file === b?.file && a.line === b.line && a.name === b.name;

/** The tree of one function's callers or callees. */
export class CallsState {
  direction = $state<CallDirection>('callers');
  readonly root = new Request<TreeNode<ChainRow>>();
  readonly tree: Tree<ChainRow>;
  #at: Anchor | undefined;

  constructor(private readonly parts: Pick<Parts, 'audit' | 'layout' | 'reader'>) {
    this.tree = new Tree(
      () => (this.root.value ? [this.root.value] : []),
      ({ step }) => parts.reader.open(step.file, step.lines),
    );
  }

  /** The calls between the root and the current row, in the order in which they are made. */
  get path(): PathStep[] {
    const steps = this.tree.cursor < 0 ? [] : (this.tree.current?.lineage.map(({ step }) => step) ?? []);
    return this.direction === 'callers' ? steps.reverse() : steps;
  }

  async show(at: Anchor, direction: CallDirection): Promise<void> {
    [this.#at, this.direction] = [at, direction];
    this.parts.layout.showInventory('calls');
    await this.root.run(async () => {
      const level = await this.#level(at, direction);
      const row = { step: level.declaration, function: level.function, effect: null, is_aside: false };
      const root = new TreeNode<ChainRow>(row, undefined, async (parent) => this.#nodes(level, parent, direction));
      await root.setOpen(true);
      return root;
    });
  }

  turn(direction: CallDirection): void {
    if (this.#at) void this.show(this.#at, direction);
    else this.direction = direction;
  }

  #level(at: Anchor, direction: CallDirection): Promise<ChainLevel> {
    return call('chain_level', { id: this.parts.audit.id, at, direction });
  }

  #nodes(level: ChainLevel, parent: TreeNode<ChainRow>, direction: CallDirection): TreeNode<ChainRow>[] {
    if (level.truncated) say(`Only the first ${level.rows.length} are listed. A search finds the rest.`);
    return level.rows.map((row) => {
      const at = row.function?.has_more ? row.function.anchor : undefined;
      if (!at || parent.lineage.some((above) => isSame(at, above.function?.anchor))) return new TreeNode(row, parent);
      return new TreeNode(row, parent, async (own) => this.#nodes(await this.#level(at, direction), own, direction));
    });
  }
}

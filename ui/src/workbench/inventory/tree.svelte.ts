import { stepWithin } from '../../shared/rows';
import { complain } from '../../shared/toasts.svelte';

/** A row of a tree. Its children are asked for when it is first opened. */
export class TreeNode<T> {
  children = $state.raw<TreeNode<T>[]>();
  isOpen = $state(false);
  readonly depth: number;

  constructor(
    readonly item: T,
    readonly parent: TreeNode<T> | undefined,
    /** Absent for a leaf. */
    readonly load?: (parent: TreeNode<T>) => Promise<TreeNode<T>[]>,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /** From the root down to this row. */
  get lineage(): T[] {
    return [...(this.parent?.lineage ?? []), this.item];
  }

  get shown(): TreeNode<T>[] {
    return [this, ...((this.isOpen && this.children?.flatMap((child) => child.shown)) || [])];
  }

  async setOpen(isOpen: boolean): Promise<void> {
    if (!this.load) return;
    this.isOpen = isOpen;
    try {
      if (isOpen) this.children ??= await this.load(this);
    } catch (thrown) {
      this.isOpen = false;
      complain(thrown);
    }
  }
}

/** The rows in view of some trees, and the one that the keys act on. */
export class Tree<T> {
  current = $state.raw<TreeNode<T>>();
  readonly rows: TreeNode<T>[];

  constructor(
    roots: () => TreeNode<T>[],
    private readonly onchoose: (item: T) => void,
  ) {
    this.rows = $derived(roots().flatMap((root) => root.shown));
  }

  /** -1 while no row in view is current. */
  get cursor(): number {
    return this.current ? this.rows.indexOf(this.current) : -1;
  }

  choose(node: TreeNode<T> | undefined): void {
    if (!node) return;
    this.current = node;
    this.onchoose(node.item);
  }

  step(by: number): void {
    this.choose(this.rows[stepWithin(this.cursor, by, this.rows.length)]);
  }
}

import type { CodePlace } from '$bindings/CodePlace';
import type { SettingBranch } from '$bindings/SettingBranch';
import type { SettingRenaming } from '$bindings/SettingRenaming';
import type { SettingValue } from '$bindings/SettingValue';
import type { Switch } from '$bindings/Switch';
import { call } from '../../api';
import { Request, watch } from '../../shared/request.svelte';
import type { Parts } from '../state/parts';
import { Tree, TreeNode } from './tree.svelte';

export type DefaultsRow =
  | ({ kind: 'switch' } & Switch)
  | ({ kind: 'value' } & SettingValue)
  | ({ kind: 'branch' } & SettingBranch)
  | ({ kind: 'renaming' } & SettingRenaming)
  | { kind: 'remark'; text: string };

const isHandedOn = (row: DefaultsRow): boolean => row.kind === 'value' && row.source === 'passed';

/** The settings that seem to matter, or the one that the reviewer has asked about. */
export class DefaultsState {
  name = $state('');
  readonly switches: Request<TreeNode<DefaultsRow>[]>;
  readonly asked = new Request<TreeNode<DefaultsRow>[]>();
  readonly tree: Tree<DefaultsRow>;

  constructor(private readonly parts: Pick<Parts, 'audit' | 'layout' | 'reader'>) {
    const { audit, layout, reader } = parts;
    const scope = $derived(audit.view.scope.join('\n'));
    const isWanted = $derived(layout.hasShown('defaults'));
    this.switches = watch(
      () => (isWanted && reader.hasCode ? this.#switches() : undefined),
      () => scope,
    );
    // What is inside the scope decides a setting's order and its grey rows.
    $effect(() => {
      void scope;
      return () => this.asked.clear();
    });
    const open = ({ file, lines }: CodePlace): void => reader.open(file, lines);
    this.tree = new Tree(
      () => this.shown.value ?? [],
      (row) => row.kind !== 'remark' && open(row),
    );
  }

  get shown(): Request<TreeNode<DefaultsRow>[]> {
    const { asked } = this;
    return asked.loading || asked.last || asked.failure ? asked : this.switches;
  }

  /** With no name, the list of settings comes back. */
  async ask(name: string): Promise<void> {
    this.name = name;
    this.parts.layout.showInventory('defaults');
    if (name.trim()) await this.asked.run(() => this.#trail(name.trim(), undefined));
    else this.asked.clear();
  }

  async #switches(): Promise<TreeNode<DefaultsRow>[]> {
    const found = await call('switches', { id: this.parts.audit.id });
    return found.map(
      (setting) =>
        new TreeNode<DefaultsRow>({ kind: 'switch', ...setting }, undefined, (own) => this.#trail(setting.name, own)),
    );
  }

  async #trail(name: string, parent: TreeNode<DefaultsRow> | undefined): Promise<TreeNode<DefaultsRow>[]> {
    const { values, branches, renamings, truncated } = await call('setting_trail', { id: this.parts.audit.id, name });
    const found = [
      ...values.map((value) => ({ kind: 'value' as const, ...value })),
      ...branches.map((branch) => ({ kind: 'branch' as const, ...branch })),
    ];
    const remarks = [
      values.length ? '' : 'No place that gives it a value was found.',
      branches.length ? '' : 'No condition that reads it by this name was found.',
      truncated ? 'The name is too common to list in full. A search finds the rest.' : '',
    ];
    const rows: DefaultsRow[] = [
      ...found.filter((row) => !row.is_aside && !isHandedOn(row)),
      ...renamings.map((renaming) => ({ kind: 'renaming' as const, ...renaming })),
      ...remarks.filter(Boolean).map((text) => ({ kind: 'remark' as const, text })),
      ...found.filter((row) => !row.is_aside && isHandedOn(row)),
      ...found.filter((row) => row.is_aside),
    ];
    return rows.map(
      (row) => new TreeNode(row, parent, row.kind === 'renaming' ? (own) => this.#trail(row.name, own) : undefined),
    );
  }
}

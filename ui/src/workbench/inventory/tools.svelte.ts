import type { Anchor } from '$bindings/Anchor';
import type { EffectKind } from '$bindings/EffectKind';
import type { MarkedControl } from '$bindings/MarkedControl';
import type { PathStep } from '$bindings/PathStep';
import type { ToolMatrix } from '$bindings/ToolMatrix';
import type { ToolRow } from '$bindings/ToolRow';
import { call } from '../../api';
import { watch, type Request } from '../../shared/request.svelte';
import { stepWithin } from '../../shared/rows';
import { keyLabel } from '../../shared/keys';
import { say } from '../../shared/toasts.svelte';
import type { Parts } from '../state/parts';
import { EFFECT_KINDS, EFFECTS, STYLES } from './words';

/** A number is a control's place among the controls. */
export type Column = 'tool' | 'offer' | EffectKind | number;

/** What a cell says, and the lines that show it. */
export interface Explanation {
  why: string;
  path: PathStep[];
}

export const keyOf = (tool: ToolRow): string => `${tool.file}\n${tool.line}\n${tool.name}`;

/** Low for a tool that the first control does not hold, and lowest if it surely has a grave effect. */
function urgency({ coverage, effects }: ToolRow): number {
  const sure = effects.find(({ is_guess }) => !is_guess);
  const gravest = sure ? EFFECT_KINDS.indexOf(sure.kind) : EFFECT_KINDS.length + Number(!effects.length);
  const passage = coverage[0]?.passage ?? 'around';
  return 100 * Number(passage === 'through') + 10 * gravest + ['around', 'partly', 'unknown'].indexOf(passage);
}

function explain(tool: ToolRow, column: Column): Explanation | undefined {
  if (typeof column === 'number') return tool.coverage[column];
  if (column === 'tool')
    return { why: `${STYLES[tool.style]}${tool.has_code ? '' : ' Its code was not found.'}`, path: [] };
  if (column === 'offer') {
    const { why, place } = tool.offer;
    return { why, path: place ? [{ ...place, within: null, link: 'calls', condition: null }] : [] };
  }
  const effect = tool.effects.find(({ kind }) => kind === column);
  const why = `It reaches ${EFFECTS[column].label}${effect?.is_guess ? ', if a guess on this path is right' : ''}.`;
  return effect && { why, path: effect.path };
}

/** The coverage matrix, and the cell that the keys act on. */
export class ToolsState {
  readonly matrix: Request<ToolMatrix>;
  readonly rows: ToolRow[];
  column = $state<Column>('tool');
  #currentKey = $state<string>();

  constructor(private readonly parts: Pick<Parts, 'audit' | 'layout' | 'reader'>) {
    const { audit, layout, reader } = parts;
    const inputs = $derived(JSON.stringify([audit.view.scope, audit.view.amendments]));
    const isWanted = $derived(layout.hasShown('tools'));
    this.matrix = watch(() => {
      void inputs;
      return isWanted && reader.hasCode ? call('tool_matrix', { id: audit.id }) : undefined;
    });
    const { tools = [], adapters = [] } = $derived({ ...this.matrix.last });
    this.rows = $derived([...tools.toSorted((a, b) => urgency(a) - urgency(b)), ...adapters]);
  }

  get current(): ToolRow | undefined {
    return this.rows.find((tool) => keyOf(tool) === this.#currentKey);
  }

  get explanation(): Explanation | undefined {
    return this.current && explain(this.current, this.column);
  }

  /** Opens the line that a cell ends at: the control's call, the effect, or else the tool. */
  choose(tool: ToolRow, column: Column): void {
    const { layout, reader } = this.parts;
    [this.#currentKey, this.column, layout.list] = [keyOf(tool), column, 'inventory'];
    const { file, lines } = explain(tool, column)?.path.findLast(({ link }) => link !== 'declares') ?? tool;
    reader.open(file, lines);
  }

  step(by: number): void {
    const from = this.current ? this.rows.indexOf(this.current) : -1;
    const tool = this.rows[stepWithin(from, by, this.rows.length)];
    if (tool) this.choose(tool, this.column);
  }

  stepAcross(by: number): void {
    const tool = this.current;
    if (!tool) return;
    const columns: Column[] = ['tool', 'offer', ...tool.effects.map(({ kind }) => kind), ...tool.coverage.keys()];
    this.choose(tool, columns[stepWithin(columns.indexOf(this.column), by, columns.length)] ?? 'tool');
  }

  async mark(control: MarkedControl, marked: boolean): Promise<void> {
    const { audit, layout } = this.parts;
    this.column = 'tool';
    if (await audit.edit({ kind: 'mark_control', control, marked })) layout.showInventory('tools');
  }

  /** A tool that the reviewer added is taken back, with its siblings. */
  async strike({ name, file, line }: Anchor): Promise<void> {
    const { audit } = this.parts;
    const added = audit.view.amendments.added.find(({ at }) => at.name === name && at.file === file);
    const isDone = await audit.edit(
      added
        ? { kind: 'add_tool', tool: added, added: false }
        : { kind: 'strike_tool', tool: { name, file, line }, struck: true },
    );
    if (isDone) say(`${name} is no longer listed as a tool. ${keyLabel('Ctrl+Z')} brings it back.`);
  }
}

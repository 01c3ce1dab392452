import { createContext, tick } from 'svelte';
import { SvelteSet } from 'svelte/reactivity';
import type { AuditView } from '$bindings/AuditView';
import type { ExportKind } from '$bindings/ExportKind';
import type { ShownProposal } from '$bindings/ShownProposal';
import { nextFrame } from '../../shared/frames';
import type { PickerSource } from '../../shared/Picker.svelte';
import type { Citable } from '../pins/citable';
import { Stepping } from './stepping';

export type LeftTab = 'files' | 'outline' | 'pins' | 'queue';
export type BottomTab = 'suggestions' | 'search' | 'usages' | 'inventory' | 'problems' | 'preview' | 'proposals';
export type InventoryPart = 'tools' | 'calls' | 'defaults' | 'checklist' | 'leads' | 'picture';
export type SideTab = 'step' | 'rating' | 'report' | 'precedent' | 'private';

export type OpenDialog =
  | { kind: 'help' | 'scope' | 'scans' | 'reaudit' | 'attach' | 'connect' | 'model' | 'tool' }
  | { kind: 'ask'; isAboutAll: boolean }
  | { kind: 'many'; how: 'accept' | 'reject'; proposals: ShownProposal[] }
  | { kind: 'export'; initial?: ExportKind }
  | { kind: 'menu'; of: 'selection' | 'file'; x: number; y: number }
  | { kind: 'cite'; what: Citable }
  | { kind: 'picker'; source: PickerSource };

export type ListName = BottomTab | 'queue' | 'pins';

export interface OpenTabs {
  left: LeftTab;
  bottom: BottomTab;
  side: SideTab;
}

/** Which tabs, panes and dialog are showing, and where the keys go. */
export class Layout {
  /** Verifying and re-auditing have a queue of steps. Scoring has none, though its challenge borrows the tabs. */
  readonly hasQueue: boolean;
  left: LeftTab;
  bottom: BottomTab;
  side: SideTab;
  inventory = $state<InventoryPart>('tools');
  /** The list that `j` and `k` move in. */
  list: ListName;
  readonly stepping = new Stepping<ListName>(() => this.list);
  previewed: ExportKind;
  /** Slow work waits for the first frame, which would otherwise have to share the processor with it. */
  isDrawn = $state(false);
  bottomIsMaximised = $state(false);
  /** In a re-audit, the middle shows both commits, and not the open file. */
  isComparing = $state(false);
  /** Where two columns would wrap most lines, a comparison has one, unless the reviewer asks for two. */
  narrowComparison = $state({ applies: false, isUnified: true });
  /** Until the reviewer declines, a new audit of a monorepo is offered its packages as scopes. */
  offersParts = $state(false);
  dialog = $state.raw<OpenDialog>();

  readonly #partsShown = new SvelteSet<InventoryPart>();

  constructor(job: AuditView['job'], saved: Partial<OpenTabs>) {
    this.hasQueue = job !== 'score';
    this.left = $state(saved.left ?? (this.hasQueue ? 'queue' : 'files'));
    this.side = $state(saved.side ?? (this.hasQueue ? 'step' : 'rating'));
    this.bottom = $state(saved.bottom ?? (this.hasQueue ? 'problems' : 'suggestions'));
    this.list = $state(this.side === 'step' ? 'queue' : this.bottom);
    this.previewed = $state(job === 'reaudit' ? 'diff_markdown' : 'markdown');
    void nextFrame().then(() => (this.isDrawn = true));
    $effect(() => {
      if (this.isDrawn && this.bottom === 'inventory') this.#partsShown.add(this.inventory);
    });
  }

  /** A part of the inventory is worked out when it is first shown, and kept up to date from then on. */
  hasShown(part: InventoryPart): boolean {
    return this.#partsShown.has(part);
  }

  /** Uncovers the open file. */
  showCode(): void {
    this.bottomIsMaximised = false;
    this.isComparing = false;
  }

  showBottom(tab: BottomTab): void {
    const wasPreview = this.bottom === 'preview';
    this.bottom = this.list = tab;
    // With a queue's hits in the enlarged pane, the code behind them is that of another step.
    this.bottomIsMaximised = tab === 'preview' || (this.bottomIsMaximised && this.side === 'step' && !wasPreview);
  }

  showInventory(part: InventoryPart): void {
    this.inventory = part;
    this.showBottom('inventory');
    if (part === 'picture') this.bottomIsMaximised = true;
  }

  showSide(tab: SideTab): void {
    this.side = tab;
    if (tab === 'step') this.left = this.list = 'queue';
    else if (this.list === 'queue') this.list = this.bottom;
  }

  pick(source: PickerSource): void {
    this.dialog = { kind: 'picker', source };
  }

  async focus(selector: string): Promise<void> {
    await tick();
    document.querySelector<HTMLElement>(selector)?.focus();
  }
}

export const [getLayout, setLayout] = createContext<Layout>();

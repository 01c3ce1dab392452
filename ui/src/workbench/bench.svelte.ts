import { createContext, tick } from 'svelte';
import { api } from '../api';
import type { Checks } from '$bindings/Checks';
import type { ExportKind } from '$bindings/ExportKind';
import type { CitationRepair } from '$bindings/CitationRepair';
import type { CodeStatus } from '$bindings/CodeStatus';
import type { CriterionSpec } from '$bindings/CriterionSpec';
import type { Level } from '$bindings/Level';
import type { Lines } from '$bindings/Lines';
import type { OpenedAudit } from '$bindings/OpenedAudit';
import type { Place } from '$bindings/Place';
import type { RatingRef } from '$bindings/RatingRef';
import type { SearchForm } from '$bindings/SearchForm';
import type { TreeItem } from '$bindings/TreeItem';
import type { AppState } from '../shared/app.svelte';
import type { PickerSource } from '../shared/Picker.svelte';
import { watch, type Request } from '../shared/request.svelte';
import { OpenAudit } from './audit.svelte';
import { criterionOf, evidenceAt, itemAt, placeName, type Section } from './card';
import { Reader, type Spot } from './code/reader.svelte';
import { SearchState } from './lists/search.svelte';
import { SuggestionsState } from './lists/suggestions.svelte';
import { UsagesState } from './lists/usages.svelte';
import { Reaudit } from './queue/reaudit.svelte';
import { Verification } from './queue/verification.svelte';
import { allProblems, type ListedProblem } from './lists/problems';

export type LeftTab = 'files' | 'outline' | 'queue';
export type BottomTab = 'suggestions' | 'search' | 'usages' | 'leads' | 'problems' | 'preview';
export type SideTab = 'step' | 'rating' | 'report' | 'precedent' | 'private';

export type OpenDialog =
  | { kind: 'help' | 'scope' | 'reaudit' | 'attach' }
  | { kind: 'export'; initial?: ExportKind }
  | { kind: 'picker'; source: PickerSource }
  | { kind: 'reason'; title: string; apply: (reason: string) => Promise<unknown> };

/** What is stored so that an audit reopens where it was left. A later release may lack or add a field. */
interface Position {
  at: RatingRef;
  section: { name: Section | null; index: number | null };
  left: LeftTab;
  bottom: BottomTab;
  side: SideTab;
  spot: Spot | undefined;
  search: SearchForm;
  step: string | undefined;
  draftNotes: Record<string, string>;
}

/** A window that is covered or minimised draws no frames, so a timer stands in. */
function afterNextFrame(run: () => void): void {
  void new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    setTimeout(resolve, 400);
  }).then(run);
}

/** The state of the workbench that its panes share. Construct it while a component initialises. */
export class Bench {
  readonly app: AppState;
  readonly audit: OpenAudit;
  readonly code: CodeStatus;
  readonly root: TreeItem[];
  readonly reader: Reader;
  readonly search: SearchState;
  readonly suggestions: SuggestionsState;
  readonly usages: UsagesState;
  readonly checks: Request<Checks>;
  /** `undefined` until the first check is through. */
  readonly problems: ListedProblem[] | undefined;
  readonly verification: Verification | undefined;
  readonly reaudit: Reaudit | undefined;

  section = $state.raw<Position['section']>({ name: 'header', index: null });
  left = $state<LeftTab>('files');
  bottom = $state<BottomTab>('suggestions');
  side = $state<SideTab>('rating');
  /** The key of the queue's current step. */
  step = $state<string>();
  /** Notes on claims, by claim, that are not yet stored with a verdict. */
  draftNotes = $state<Record<string, string>>({});
  /** The private note that is being worked on. */
  privateNote = $state<number>();
  /** Slow work waits for the first frame, which would otherwise have to share the processor with it. */
  isDrawn = $state(false);
  previewed = $state<ExportKind>('markdown');
  bottomIsMaximised = $state(false);
  /** In a re-audit, the middle shows both commits, and not the open file. */
  isComparing = $state(false);
  dialog = $state.raw<OpenDialog>();
  /** The list that `j` and `k` move in, and how each list moves. */
  list = $state<BottomTab | 'queue'>('suggestions');
  readonly steppers: Partial<Record<BottomTab | 'queue', (step: number) => void>> = {};

  #at: RatingRef;

  constructor(app: AppState, opened: OpenedAudit) {
    const { id } = opened;
    const saved: Partial<Position> = JSON.parse(opened.position ?? '{}');
    const precedent = app.opened?.asPrecedent;
    if (precedent) Object.assign(saved, { at: precedent.at, side: 'rating' });
    this.app = app;
    this.audit = new OpenAudit(id, opened.view);
    this.code = opened.code;
    this.root = opened.root;
    this.#at = $state.raw(
      saved.at ?? { criterion: itemAt(app.rubric.criteria, 0).id, mechanism: 'default', parameter: 'S' },
    );
    this.reader = new Reader(id);
    this.search = new SearchState(this, saved.search);
    this.suggestions = new SuggestionsState(this);
    this.usages = new UsagesState(this);
    this.checks = watch(() => (this.isDrawn ? this.audit.view && api.checks(id) : undefined));
    this.problems = $derived(this.checks.value && allProblems(this.checks.value, this.audit.view.hidden.length > 0));
    if (opened.view.job === 'verify') this.verification = new Verification(this);
    if (opened.view.job === 'reaudit') [this.reaudit, this.previewed] = [new Reaudit(this), 'diff_markdown'];

    const hasQueue = opened.view.job !== 'score';
    this.section = saved.section ?? this.section;
    this.left = saved.left ?? (hasQueue ? 'queue' : 'files');
    this.side = saved.side ?? (hasQueue ? 'step' : 'rating');
    this.bottom = saved.bottom ?? (hasQueue ? 'problems' : 'suggestions');
    this.list = this.side === 'step' ? 'queue' : this.bottom;
    this.step = saved.step;
    this.draftNotes = saved.draftNotes ?? {};
    const firstFile = opened.code.readme && { path: opened.code.readme, anchor: 1, head: 1, selected: false };
    const spot = saved.spot ?? firstFile;
    afterNextFrame(() => {
      this.isDrawn = true;
      if (spot && this.hasCode && !this.reader.spot) this.reader.show(spot);
    });
  }

  get position(): string {
    const { at, section, left, bottom, side, step, draftNotes } = this;
    return JSON.stringify({
      at,
      section,
      left,
      bottom,
      side,
      step,
      draftNotes,
      spot: this.reader.spot,
      search: this.search.form,
    } satisfies Position);
  }

  get queue(): Verification | Reaudit | undefined {
    return this.verification ?? this.reaudit;
  }

  get hiddenProblems(): number {
    const { checked, of_file = [] } = this.checks.value ?? {};
    return (checked?.problems.length ?? 0) + of_file.length - (this.problems?.length ?? 0);
  }

  get hasCode(): boolean {
    return this.code.commit !== null;
  }

  /** The current rating. Undo can take the opt-in mechanism away from under it. */
  get at(): RatingRef {
    const isGone = this.#at.mechanism === 'alt' && !criterionOf(this.audit.card, this.#at.criterion).alt;
    return isGone ? { ...this.#at, mechanism: 'default' } : this.#at;
  }

  get spec(): CriterionSpec {
    const { criteria } = this.app.rubric;
    return itemAt(
      criteria,
      criteria.findIndex(({ id }) => id === this.#at.criterion),
    );
  }

  /** Where evidence goes: the gap or setup step being written, or else the current rating. */
  get target(): Place {
    const { name, index } = this.section;
    if (
      this.side === 'report' &&
      (name === 'gap' || name === 'setup') &&
      evidenceAt(this.audit.card, { at: name, index })
    ) {
      return { at: name, index };
    }
    const claim = this.side === 'step' ? this.verification?.current?.place : undefined;
    if (claim?.at === 'gap' && evidenceAt(this.audit.card, claim)) return claim;
    const { criterion } = this.at;
    return criterionOf(this.audit.card, criterion).structural_absence
      ? { at: 'criterion', criterion }
      : { at: 'rating', ...this.at };
  }

  /** While the private notes are showing, new evidence is private too. */
  get destination(): Place | 'private' {
    return this.side === 'private' ? 'private' : this.target;
  }

  get destinationName(): string {
    return this.destination === 'private' ? 'private note' : placeName(this.destination);
  }

  /** Blind mode keeps a machine's level from the reviewer until they have chosen one. */
  isHidden(at: RatingRef): boolean {
    return this.audit.view.hidden.some(
      (other) => placeName({ at: 'rating', ...other }) === placeName({ at: 'rating', ...at }),
    );
  }

  shownLevel(at: RatingRef, level: Level | null): Level | 'hidden' | null {
    return this.isHidden(at) ? 'hidden' : level;
  }

  problemsAt(place: Place): ListedProblem[] {
    const name = placeName(place);
    return (this.problems ?? []).filter((problem) => placeName(problem.place) === name);
  }

  repairAt(place: Place, evidence: number | null): CitationRepair | undefined {
    const repairs = this.checks.value?.checked.repairs ?? [];
    return repairs.find((repair) => repair.evidence === evidence && placeName(repair.place) === placeName(place));
  }

  /** Makes a rating current, whichever pane is showing. */
  point(at: Partial<RatingRef>): void {
    const entered = this.audit.view.scores.criteria.find(({ id }) => id === at.criterion && id !== this.#at.criterion);
    const { criterion, mechanism, parameter } = { ...this.at, ...(entered && { mechanism: entered.counted }), ...at };
    this.#at = { criterion, mechanism, parameter };
  }

  rate(at: Partial<RatingRef>): void {
    this.point(at);
    if (this.side === 'report' || this.side === 'step') this.showSide('rating');
  }

  read(path: string, lines?: Lines): void {
    this.bottomIsMaximised = this.isComparing = false;
    this.reader.open(path, lines);
  }

  showBottom(tab: BottomTab): void {
    const wasPreview = this.bottom === 'preview';
    this.bottom = this.list = tab;
    // With a queue's hits in the enlarged pane, the code behind them is that of another step.
    this.bottomIsMaximised = tab === 'preview' || (this.bottomIsMaximised && this.side === 'step' && !wasPreview);
  }

  showSide(tab: SideTab): void {
    this.side = tab;
    if (tab === 'step') this.left = this.list = 'queue';
    else if (this.list === 'queue') this.list = this.bottom;
  }

  /** Shows the editor of a place, and scrolls to it. */
  async visit(place: Place, evidence: number | null = null): Promise<void> {
    if ('criterion' in place) {
      if (!this.app.rubric.criteria.some(({ id }) => id === place.criterion)) return;
      this.point(place);
      this.showSide('rating');
    } else {
      this.section = { name: place.at === 'score' ? 'header' : place.at, index: 'index' in place ? place.index : null };
      this.showSide('report');
    }
    await tick();
    const editor = document.querySelector(`[data-place="${CSS.escape(placeName(place))}"]`);
    (editor?.querySelector(`[data-evidence="${evidence}"]`) ?? editor)?.scrollIntoView({ block: 'nearest' });
  }

  /** Shows a new item's editor, ready for typing. */
  async write(place: Place): Promise<void> {
    await this.visit(place);
    await this.focus(`[data-place="${placeName(place)}"] textarea`);
  }

  async focus(selector: string): Promise<void> {
    await tick();
    document.querySelector<HTMLElement>(selector)?.focus();
  }
}

export const [getBench, setBench] = createContext<Bench>();

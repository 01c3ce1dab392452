/** Every call into the core. `src-tauri/src/window/commands.rs` is the other side. */
import { Channel, invoke } from '@tauri-apps/api/core';
import type { AuditView } from '$bindings/AuditView';
import type { CarryDetail } from '$bindings/CarryDetail';
import type { CarryQueue } from '$bindings/CarryQueue';
import type { ChangedBy } from '$bindings/ChangedBy';
import type { Checks } from '$bindings/Checks';
import type { ClaimId } from '$bindings/ClaimId';
import type { CloneProgress } from '$bindings/CloneProgress';
import type { CommitInfo } from '$bindings/CommitInfo';
import type { Comparison } from '$bindings/Comparison';
import type { EditLabel } from '$bindings/EditLabel';
import type { EditOutcome } from '$bindings/EditOutcome';
import type { Evidence } from '$bindings/Evidence';
import type { Export } from '$bindings/Export';
import type { ExportKind } from '$bindings/ExportKind';
import type { ExportRequest } from '$bindings/ExportRequest';
import type { FileLines } from '$bindings/FileLines';
import type { FileView } from '$bindings/FileView';
import type { FolderImport } from '$bindings/FolderImport';
import type { Imported } from '$bindings/Imported';
import type { Launch } from '$bindings/Launch';
import type { Level } from '$bindings/Level';
import type { Lines } from '$bindings/Lines';
import type { ListedAudit } from '$bindings/ListedAudit';
import type { MergeSide } from '$bindings/MergeSide';
import type { Method } from '$bindings/Method';
import type { OpenedAudit } from '$bindings/OpenedAudit';
import type { OutlineSymbol } from '$bindings/OutlineSymbol';
import type { Place } from '$bindings/Place';
import type { Precedents } from '$bindings/Precedents';
import type { Prompts } from '$bindings/Prompts';
import type { RatingRef } from '$bindings/RatingRef';
import type { Reconciled } from '$bindings/Reconciled';
import type { ReportNode } from '$bindings/ReportNode';
import type { RepositoryInfo } from '$bindings/RepositoryInfo';
import type { QueueStep } from '$bindings/QueueStep';
import type { Run } from '$bindings/Run';
import type { SavedFile } from '$bindings/SavedFile';
import type { SearchForm } from '$bindings/SearchForm';
import type { SearchResult } from '$bindings/SearchResult';
import type { Settings } from '$bindings/Settings';
import type { Sheet } from '$bindings/Sheet';
import type { StepDecision } from '$bindings/StepDecision';
import type { Style } from '$bindings/Style';
import type { Suggestion } from '$bindings/Suggestion';
import type { Target } from '$bindings/Target';
import type { Trace } from '$bindings/Trace';
import type { TreeItem } from '$bindings/TreeItem';
import type { NameUses } from '$bindings/NameUses';
import type { Verdict } from '$bindings/Verdict';

export type PathKind = 'folder' | 'file' | 'new_file';
type Choices = Record<string, MergeSide>;
type Listener<T> = (progress: T) => void;

export const api = {
  launch: () => invoke<Launch>('launch'),
  setSettings: (settings: Settings) => invoke<null>('set_settings', { settings }),
  useRubric: (folder: string | null) => invoke<Method>('use_rubric', { folder }),
  cancel: (task: 'download' | 'import' | 'carry') => invoke<null>('cancel', { task }),
  choosePath: (kind: PathKind, current: string) => invoke<string | null>('choose_path', { kind, current }),
  copy: (text: string) => invoke<null>('copy', { text }),
  openLink: (url: string) => invoke<null>('open_link', { url }),

  library: () => invoke<ListedAudit[]>('library'),
  findAudits: (words: string) => invoke<number[]>('find_audits', { words }),
  series: (id: number) => invoke<ListedAudit[]>('series', { id }),
  setDeleted: (ids: number[], deleted: boolean) => invoke<null>('set_deleted', { ids, deleted }),
  import: (path: string, choices: Choices) => invoke<Imported>('import', { path, choices }),
  importFolder: (folder: string, listener: Listener<[done: number, all: number]>) =>
    invoke<FolderImport>('import_folder', { folder, progress: new Channel(listener) }),
  compare: (first: number, second: number) => invoke<Comparison>('compare', { first, second }),
  reconcile: (mine: number, theirs: number, choices: Choices) =>
    invoke<Reconciled>('reconcile', { mine, theirs, choices }),

  classify: (text: string) => invoke<Target>('classify', { text }),
  inspect: (folder: string) => invoke<RepositoryInfo>('inspect', { folder }),
  resolve: (folder: string, revision: string) => invoke<CommitInfo>('resolve', { folder, revision }),
  download: (url: string, commit: string | null, listener: Listener<CloneProgress>) =>
    invoke<string>('download', { url, commit, progress: new Channel(listener) }),
  findAudit: (folder: string, revision: string) => invoke<number | null>('find_audit', { folder, revision }),
  startAudit: (folder: string, revision: string, url: string | null) =>
    invoke<number>('start_audit', { folder, revision, url }),
  resumeOrStart: (folder: string, revision: string | null) => invoke<number>('resume_or_start', { folder, revision }),
  addSample: () => invoke<number>('add_sample'),
  openAudit: (id: number) => invoke<OpenedAudit>('open_audit', { id }),
  attach: (id: number, folder: string, revision: string | null) => invoke<null>('attach', { id, folder, revision }),
  setPosition: (id: number, position: string) => invoke<null>('set_position', { id, position }),

  view: (id: number) => invoke<AuditView>('view', { id }),
  edit: (id: number, label: EditLabel, before: Sheet, after: Sheet, choices: Choices) =>
    invoke<EditOutcome>('edit', { id, label, before, after, choices }),
  undo: (id: number) => invoke<string | null>('undo', { id }),
  redo: (id: number) => invoke<string | null>('redo', { id }),
  setStyle: (id: number, style: Style) => invoke<null>('set_style', { id, style }),
  setScope: (id: number, scope: string[]) => invoke<null>('set_scope', { id, scope }),
  confirmLadder: (id: number, at: RatingRef) => invoke<null>('confirm_ladder', { id, at }),
  checks: (id: number) => invoke<Checks>('checks', { id }),
  precedents: (id: number, at: RatingRef) => invoke<Precedents>('precedents', { id, at }),

  folder: (id: number, path: string) => invoke<TreeItem[]>('folder', { id, path }),
  findFiles: (id: number, query: string) => invoke<string[]>('find_files', { id, query }),
  file: (id: number, path: string) => invoke<FileView>('file', { id, path }),
  highlight: (id: number, path: string, listener: Listener<[from: number, runs: Run[][]]>) =>
    invoke<null>('highlight', { id, path, progress: new Channel(listener) }),
  outline: (id: number, path: string) => invoke<OutlineSymbol[]>('outline', { id, path }),
  trace: (id: number, trace: Trace, name: string, from: string) => invoke<NameUses>('trace', { id, trace, name, from }),
  findSymbols: (id: number, query: string) => invoke<NameUses>('find_symbols', { id, query }),
  excerpt: (id: number, path: string, lines: Lines) => invoke<string | null>('excerpt', { id, path, lines }),
  cite: (id: number, path: string, lines: Lines) => invoke<Evidence>('cite', { id, path, lines }),
  permalink: (id: number, path: string, lines: Lines) => invoke<string>('permalink', { id, path, lines }),
  preload: (id: number) => invoke<null>('preload', { id }),
  search: (id: number, form: SearchForm) => invoke<SearchResult>('search', { id, form }),
  recordSearch: (id: number, form: SearchForm) => invoke<Evidence>('record_search', { id, form }),
  recountSearch: (id: number, place: Place, index: number) => invoke<null>('recount_search', { id, place, index }),
  suggestions: (id: number, criterion: string, top: number) =>
    invoke<Suggestion[]>('suggestions', { id, criterion, top }),
  prompts: (id: number) => invoke<Prompts>('prompts', { id }),

  claims: (id: number) => invoke<QueueStep[]>('claims', { id }),
  giveVerdict: (id: number, claim: ClaimId, verdict: Verdict | null, note: string) =>
    invoke<null>('give_verdict', { id, claim, verdict, note }),
  chooseBlind: (id: number, at: RatingRef, level: Level) => invoke<null>('choose_blind', { id, at, level }),
  repairCitation: (id: number, place: Place, index: number, file: string, lines: Lines) =>
    invoke<null>('repair_citation', { id, place, index, file, lines }),
  changeLevel: (id: number, at: RatingRef, level: Level, reason: string) =>
    invoke<null>('change_level', { id, at, level, reason }),
  changeCap: (id: number, at: RatingRef, cap: string, set: boolean, reason: string) =>
    invoke<null>('change_cap', { id, at, cap, set, reason }),

  startReaudit: (id: number, folder: string, revision: string) =>
    invoke<number>('start_reaudit', { id, folder, revision }),
  carryQueue: (id: number) => invoke<CarryQueue>('carry_queue', { id }),
  carryDetail: (id: number, step: string, candidate: FileLines | null) =>
    invoke<CarryDetail>('carry_detail', { id, step, candidate }),
  carryColours: (id: number, step: string, candidate: FileLines | null) =>
    invoke<[Run[], Run[]][]>('carry_colours', { id, step, candidate }),
  changedBy: (id: number, step: string) => invoke<ChangedBy>('changed_by', { id, step }),
  resolveStep: (id: number, step: string, decision: StepDecision) =>
    invoke<null>('resolve_step', { id, step, decision }),
  acceptUnchanged: (id: number) => invoke<number>('accept_unchanged', { id }),

  preview: (id: number, kind: ExportKind) => invoke<ReportNode[]>('preview', { id, kind }),
  prepareExport: (id: number, request: ExportRequest) => invoke<Export>('prepare_export', { id, request }),
  exportText: (id: number, request: ExportRequest) => invoke<string>('export_text', { id, request }),
  exportToFile: (id: number, request: ExportRequest, path: string, replace: boolean) =>
    invoke<SavedFile | null>('export_to_file', { id, request, path, replace }),
};

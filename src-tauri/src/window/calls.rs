//! Every call that the UI can make, one to a line. The UI's types for them are generated from this list.

use std::path::PathBuf;

use rubricator_core::assistant::*;
use rubricator_core::inventory::{Anchor, CallDirection, ChainLevel, Picture, SettingTrail, Switch, ToolMatrix};
use rubricator_core::jobs::{ExportKind, ReportNode};
use rubricator_core::library::*;
use rubricator_core::reaudit::{ChangedBy, FileLines};
use rubricator_core::scorecard::{ClaimId, Lines, RatingRef};
use rubricator_core::snapshot::highlight::Run;
use rubricator_core::snapshot::search::SearchForm;
use rubricator_core::snapshot::syntax::{NameAt, NameUses, Symbol, Traced};
use rubricator_core::snapshot::{BlamedLines, CloneProgress, CommitInfo, Repository};
use rubricator_core::store::merge::Choices;
use rubricator_core::store::{AuditId, LibraryRow, ListedAudit};
use rubricator_core::suggest::{Prompts, Suggestion};

use super::declare::{Progress, calls};
use super::desktop::{self, PathKind};
use super::frame::{self, ZoomChange};
use super::platform::{at_low_priority, release_free_memory};
use super::state::Task;

calls! { |library, call|
    fn launch() -> Launch = call.shell.launch();
    fn watch(changed: Progress<()>) -> () = { library.watch(&call.replacing(Task::Watch), || changed.tell(())); Ok(()) };
    fn cancel(task: Task) -> () = { call.replacing(task); Ok(()) };
    fn set_settings(settings: Settings) -> () = library.set_settings(&settings);
    fn set_reviewer(name: String) -> () = library.set_reviewer(&name);
    fn use_rubric(folder: Option<String>) -> Method = Ok(Method::clone(&*library.use_rubric(folder.as_deref().map(typed_path).as_deref())?));
    fn choose_path(kind: PathKind, current: String) -> Option<PathBuf> = desktop::choose_path(&call.shell, kind, &current);
    fn copy(text: String) -> () = desktop::copy(&call.shell, text);
    fn zoom(change: ZoomChange) -> () = frame::zoom(&call.shell, change);
    fn open_link(url: String) -> () = desktop::open_link(&url);

    fn list() -> Vec<LibraryRow> = library.rows();
    fn find_audits(words: String) -> Vec<AuditId> = library.find_audits(&words);
    fn series(id: AuditId) -> Vec<ListedAudit> = library.series(id);
    fn set_deleted(ids: Vec<AuditId>, deleted: bool) -> () = library.set_deleted(&ids, deleted);
    fn import(path: String, choices: Choices) -> Arrived = library.receive(&typed_path(&path), &choices);
    fn import_folder(folder: String, progress: Progress<(usize, usize)>) -> FolderImport =
        library.import_folder(&typed_path(&folder), &call.replacing(Task::Import), |done, all| progress.tell((done, all)), |_, _| ());
    fn compare(first: AuditId, second: AuditId) -> Comparison = library.compare(first, second);
    fn reconcile(mine: AuditId, theirs: AuditId, choices: Choices) -> Reconciled = library.reconcile(mine, theirs, &choices);

    fn attach_clones(folder: String, progress: Progress<BatchProgress>) -> Attached =
        at_low_priority(|| library.attach_clones(&typed_path(&folder), &call.replacing(Task::Batch), |now| progress.tell(now)));
    fn fetch_many(ids: Vec<AuditId>, progress: Progress<BatchProgress>) -> BatchEnding =
        Ok(at_low_priority(|| library.fetch_many(&ids, &call.replacing(Task::Batch), |now| progress.tell(now)))).inspect(|_| release_free_memory());
    fn check_many(ids: Vec<AuditId>, progress: Progress<BatchProgress>) -> BatchEnding =
        Ok(at_low_priority(|| library.check_many(&ids, &call.replacing(Task::Batch), |now| progress.tell(now)))).inspect(|_| release_free_memory());
    fn drift_of_many(ids: Vec<AuditId>, progress: Progress<BatchProgress>) -> BatchEnding =
        Ok(at_low_priority(|| library.drift_of_many(&ids, None, &call.replacing(Task::Batch), |now| progress.tell(now)).0)).inspect(|_| release_free_memory());
    fn assist_many(ids: Vec<AuditId>, request: AssistRequest, limits: AssistLimits, progress: Progress<BatchProgress>) -> AssistedMany =
        call.shell.assistant.assist_many(library, &ids, &request, limits, &call.replacing(Task::Assist), |news| if let AssistNews::OfAll(now) = news { progress.tell(now) });
    fn what_next() -> Vec<RankedAudit> = at_low_priority(|| library.what_next(&call.replacing(Task::Ranking)));
    fn find_claims(ids: Vec<AuditId>, filter: ClaimFilter) -> Vec<FoundClaim> = library.find_claims(&ids, &filter, &call.replacing(Task::Claims));
    fn error_rates(ids: Vec<AuditId>) -> Vec<ErrorRate> = library.error_rates(&ids);
    fn export_many(ids: Vec<AuditId>, kind: ExportKind, folder: String, progress: Progress<BatchProgress>) -> ExportedMany =
        library.export_many(&ids, kind, &typed_path(&folder), &call.replacing(Task::Export), |now| progress.tell(now));
    fn export_table(ids: Vec<AuditId>, table: LibraryTable, folder: String) -> PathBuf = library.export_table(&ids, table, &typed_path(&folder));

    fn classify(text: String) -> Target = Target::parse(&text);
    fn inspect_clone(folder: String) -> RepositoryInfo = inspect(&typed_path(&folder));
    fn resolve(folder: PathBuf, revision: String) -> CommitInfo = Repository::open(&folder)?.resolve(&revision);
    fn download(url: String, commit: Option<String>, progress: Progress<CloneProgress>) -> PathBuf =
        library.download(&url, commit.as_deref(), &call.replacing(Task::Download), |now| progress.tell(now));
    fn find_audit(folder: PathBuf, revision: String) -> Option<AuditId> = library.find_audit(&folder, &revision);
    fn start_audit(folder: PathBuf, revision: String, url: Option<String>) -> AuditId = library.start_audit(&folder, &revision, url.as_deref());
    fn resume_or_start(folder: PathBuf, revision: Option<String>) -> AuditId = library.resume_or_start(&folder, revision.as_deref());
    fn add_sample() -> AuditId = library.add_sample();
    fn open_audit(id: AuditId) -> OpenedAudit = { call.replacing(Task::Analysis); library.audit(id).open() };
    fn attach(id: AuditId, folder: String, revision: Option<String>) -> () = library.audit(id).attach(&typed_path(&folder), revision.as_deref());
    fn set_position(id: AuditId, position: String) -> () = library.audit(id).set_position(&position);

    fn view(id: AuditId) -> AuditView = library.audit(id).view();
    fn view_since(id: AuditId, revision: i64) -> Option<AuditView> = library.audit(id).view_since(revision);
    fn edit(id: AuditId, request: Box<EditRequest>) -> EditResult = library.audit(id).edit(&request);
    fn undo(id: AuditId) -> Rewound = library.audit(id).undo();
    fn redo(id: AuditId) -> Rewound = library.audit(id).redo();
    fn problems(id: AuditId) -> ProblemList = at_low_priority(|| library.audit(id).problems(&call.replacing(Task::Checks)));
    fn precedents(id: AuditId, at: RatingRef) -> MarkedPrecedents = library.audit(id).marked_precedents(&at);

    fn hide_proposed_levels(hidden: bool) -> () = library.hide_proposed_levels(hidden);
    fn proposed_levels_hidden() -> bool = library.hides_proposed_levels();
    fn connections(id: AuditId, blind: bool) -> Vec<Connection> = library.audit(id).connections(blind);

    fn folder(id: AuditId, path: String) -> Vec<TreeItem> = library.audit(id).folder(&path);
    fn find_files(id: AuditId, query: String) -> Vec<String> = library.audit(id).find_files(&query);
    fn file(id: AuditId, path: String) -> ShownFile = library.audit(id).shown_file(&path);
    fn highlight(id: AuditId, path: String, progress: Progress<(usize, Vec<Vec<Run>>)>) -> () =
        at_low_priority(|| library.audit(id).highlight(&path, &call.replacing(Task::Highlight), |from, runs| progress.tell((from, runs))));
    fn outline(id: AuditId, path: String) -> Vec<Symbol> = at_low_priority(|| library.audit(id).outline(&path));
    fn trace(id: AuditId, trace: Trace, at: NameAt) -> Traced = library.audit(id).trace_at(trace, &at);
    fn find_symbols(id: AuditId, query: String) -> NameUses = library.audit(id).find_symbols(&query);
    fn excerpt(id: AuditId, path: String, lines: Lines) -> Option<String> = library.audit(id).excerpt(&path, lines);
    fn blame(id: AuditId, path: String, lines: Lines) -> Vec<BlamedLines> =
        at_low_priority(|| library.audit(id).blame(&path, lines, &call.replacing(Task::Blame)));
    fn permalink(id: AuditId, path: String, lines: Lines) -> String = library.audit(id).permalink(&path, lines);
    fn search(id: AuditId, form: SearchForm) -> SearchResult = library.audit(id).search(&form, &call.replacing(Task::Search));
    fn preload(id: AuditId) -> () =
        at_low_priority(|| library.audit(id).preload(&call.shell.joining(Task::Analysis))).inspect(|()| release_free_memory());
    fn suggestions(id: AuditId, criterion: String, top: usize) -> Vec<Suggestion> =
        at_low_priority(|| library.audit(id).suggestions(&criterion, top, &call.shell.joining(Task::Analysis)));
    fn hints(id: AuditId) -> Prompts =
        at_low_priority(|| library.audit(id).hints(&call.shell.joining(Task::Analysis))).inspect(|_| release_free_memory());
    fn uncited(id: AuditId, claim: ClaimId) -> Vec<UncitedGroup> =
        at_low_priority(|| library.audit(id).uncited(&claim, &call.shell.joining(Task::Analysis)));
    fn unread_files(id: AuditId) -> Vec<UnreadFile> =
        at_low_priority(|| library.audit(id).unread_files(&call.shell.joining(Task::Analysis)));

    fn parts(id: AuditId) -> PartList = at_low_priority(|| library.audit(id).parts());
    fn import_scan(id: AuditId, path: String) -> usize = library.audit(id).import_scan(&typed_path(&path));
    fn leads(id: AuditId) -> LeadList = at_low_priority(|| library.audit(id).leads());
    fn tool_matrix(id: AuditId) -> ToolMatrix = at_low_priority(|| library.audit(id).tool_matrix(&call.shell.joining(Task::Analysis)));
    fn function_at(id: AuditId, at: Anchor) -> Anchor = library.audit(id).function_at(&at, &call.shell.joining(Task::Analysis));
    fn chain_level(id: AuditId, at: Anchor, direction: CallDirection) -> ChainLevel =
        library.audit(id).chain_level(&at, direction, &call.shell.joining(Task::Analysis));
    fn switches(id: AuditId) -> Vec<Switch> = at_low_priority(|| library.audit(id).switches(&call.shell.joining(Task::Analysis)));
    fn setting_trail(id: AuditId, name: String) -> SettingTrail = library.audit(id).setting_trail(&name);
    fn picture(id: AuditId) -> Picture = at_low_priority(|| library.audit(id).picture(&call.shell.joining(Task::Analysis)));

    fn start_reaudit(id: AuditId, folder: PathBuf, revision: String) -> AuditId =
        library.audit(id).start_reaudit(&folder, &revision, &call.replacing(Task::Carry));
    fn carry_detail(id: AuditId, step: String, candidate: Option<FileLines>) -> CarryDetail = library.audit(id).carry_detail(&step, candidate.as_ref());
    fn carry_colours(id: AuditId, step: String, candidate: Option<FileLines>) -> Vec<(Vec<Run>, Vec<Run>)> =
        at_low_priority(|| library.audit(id).carry_colours(&step, candidate.as_ref(), &call.replacing(Task::Colours)));
    fn changed_by(id: AuditId, step: String) -> ChangedBy = library.audit(id).changed_by(&step, &call.replacing(Task::History));

    fn assistant_setup() -> AssistantSetup = call.shell.assistant.setup(library);
    fn model_disclosure(choice: ModelChoice) -> Disclosed = choice.disclosed();
    fn choose_model(choice: Option<ModelChoice>) -> AssistantSetup =
        { call.replacing(Task::Assist); call.shell.assistant.choose(library, choice.as_ref()) };
    fn set_assist_limits(limits: AssistLimits) -> AssistantSetup = call.shell.assistant.set_limits(library, limits);
    fn store_model_key(key: String) -> AssistantSetup = call.shell.assistant.store_key(library, &key);
    fn forget_model_key() -> AssistantSetup = call.shell.assistant.forget_key(library);
    fn test_model() -> ModelTest = call.shell.assistant.test_model(library, &call.replacing(Task::ModelTest));
    fn assist(id: AuditId, request: AssistRequest, progress: Progress<AssistProgress>) -> AssistEnding = {
        let (assistant, cancel) = (&call.shell.assistant, call.replacing(Task::Assist));
        assistant.assist(library, id, &request, assistant.setup(library)?.limits, &cancel, |now| progress.tell(now.clone()))
    };

    fn preview(id: AuditId, kind: ExportKind) -> Vec<ReportNode> = library.audit(id).preview(kind, &call.replacing(Task::Preview));
    fn prepare_export(id: AuditId, request: ExportOrder) -> Export = library.audit(id).prepare_order(request, &call.replacing(Task::Export));
    fn export_text(id: AuditId, request: ExportOrder) -> String = Ok(library.audit(id).deliver(request)?.text);
    fn export_to_file(id: AuditId, request: ExportOrder, path: String, replace: bool) -> Option<SavedFile> =
        library.audit(id).deliver_to_file(request, &typed_path(&path), replace);
}

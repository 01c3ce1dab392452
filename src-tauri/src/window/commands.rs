//! One line for each call that the UI can make. `ui/src/api.ts` is the other side.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use rubricator_core::reaudit::{ChangedBy, Decision, FileLines};
use rubricator_core::scorecard::{Evidence, Level, Lines, Place, RatingRef, Style};
use rubricator_core::snapshot::highlight::Run;
use rubricator_core::snapshot::search::SearchForm;
use rubricator_core::snapshot::syntax::{NameUses, Symbol};
use rubricator_core::snapshot::{CloneProgress, CommitInfo, Repository};
use rubricator_core::store::merge::Choices;
use rubricator_core::store::{AuditId, EditLabel, ListedAudit, Sheet};
use rubricator_core::suggest::{Prompts, Suggestion};
use rubricator_core::verify::{ClaimId, Step, Verdict};
use rubricator_core::workbench::{self, *};
use tauri::ipc::{Channel, Invoke};
use tauri::{AppHandle, State};

use super::desktop::{self, PathKind};
use super::platform::{at_low_priority, release_free_memory};
use super::state::Shell;

/// Runs on tokio's blocking pool, so that the window never waits.
async fn in_background<T: Send + 'static>(
    shell: Arc<Shell>,
    work: impl FnOnce(&Workbench, &Shell) -> Result<T> + Send + 'static,
) -> Result<T, Failure> {
    let done = tokio::task::spawn_blocking(move || work(&*shell.workbench()?, &shell)).await;
    Ok(done.context("Rubricator met a bug; the audit is as it was before this step")??)
}

/// In each body, the two names given first stand for the workbench and the shell.
macro_rules! commands {
    (|$bench:ident, $shell:ident| $(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty = $body:expr;)*) => {
        $(
            #[tauri::command]
            #[allow(unused_variables, reason = "few commands need both the workbench and the shell")]
            async fn $name(state: State<'_, Arc<Shell>>, $($argument: $type),*) -> Result<$output, Failure> {
                in_background(state.inner().clone(), move |$bench, $shell| $body).await
            }
        )*

        pub fn handler() -> impl Fn(Invoke) -> bool + Send + Sync + 'static {
            tauri::generate_handler![$($name),*]
        }
    };
}

/// Progress that arrives after the page has gone is of no use to anyone.
fn tell<T: tauri::ipc::IpcResponse>(channel: &Channel<T>, progress: T) {
    let _ = channel.send(progress);
}

commands! { |bench, shell|
    fn launch() -> Launch = shell.launch();
    fn set_settings(settings: Settings) -> () = bench.set_settings(&settings);
    fn use_rubric(folder: Option<String>) -> Method = Ok(Method::clone(&*bench.use_rubric(folder.as_deref().map(typed_path).as_deref())?));
    fn cancel(task: String) -> () = { shell.restart(&task); Ok(()) };
    fn choose_path(app: AppHandle, kind: PathKind, current: String) -> Option<PathBuf> = Ok(desktop::choose_path(&app, kind, &current));
    fn copy(text: String) -> () = desktop::copy(shell, text);
    fn open_link(url: String) -> () = desktop::open_link(&url);

    fn library() -> Vec<ListedAudit> = bench.library();
    fn find_audits(words: String) -> Vec<AuditId> = bench.find_audits(&words);
    fn series(id: AuditId) -> Vec<ListedAudit> = bench.series(id);
    fn set_deleted(ids: Vec<AuditId>, deleted: bool) -> () = bench.set_deleted(&ids, deleted);
    fn import(path: String, choices: Choices) -> Imported = bench.import(&typed_path(&path), &choices);
    fn import_folder(folder: String, progress: Channel<(usize, usize)>) -> FolderImport =
        bench.import_folder(&typed_path(&folder), &shell.restart("import"), |done, all| tell(&progress, (done, all)));
    fn compare(first: AuditId, second: AuditId) -> Comparison = bench.compare(first, second);
    fn reconcile(mine: AuditId, theirs: AuditId, choices: Choices) -> Reconciled = bench.reconcile(mine, theirs, &choices);

    fn classify(text: String) -> Target = Target::parse(&text);
    fn inspect(folder: String) -> RepositoryInfo = workbench::inspect(&typed_path(&folder));
    fn resolve(folder: PathBuf, revision: String) -> CommitInfo = Repository::open(&folder)?.resolve(&revision);
    fn download(url: String, commit: Option<String>, progress: Channel<CloneProgress>) -> PathBuf =
        bench.download(&url, commit.as_deref(), &shell.restart("download"), |now| tell(&progress, now));
    fn find_audit(folder: PathBuf, revision: String) -> Option<AuditId> = bench.find_audit(&folder, &revision);
    fn start_audit(folder: PathBuf, revision: String, url: Option<String>) -> AuditId = bench.start_audit(&folder, &revision, url.as_deref());
    fn resume_or_start(folder: PathBuf, revision: Option<String>) -> AuditId = bench.resume_or_start(&folder, revision.as_deref());
    fn add_sample() -> AuditId = bench.add_sample();
    fn open_audit(id: AuditId) -> OpenedAudit = bench.open_audit(id);
    fn attach(id: AuditId, folder: String, revision: Option<String>) -> () = bench.attach(id, &typed_path(&folder), revision.as_deref());
    fn set_position(id: AuditId, position: String) -> () = bench.set_position(id, &position);

    fn view(id: AuditId) -> AuditView = bench.view(id);
    fn edit(id: AuditId, label: EditLabel, before: Box<Sheet>, after: Box<Sheet>, choices: Choices) -> EditOutcome =
        bench.edit(id, &label, &before, &after, &choices);
    fn undo(id: AuditId) -> Option<String> = bench.undo(id);
    fn redo(id: AuditId) -> Option<String> = bench.redo(id);
    fn set_style(id: AuditId, style: Style) -> () = bench.set_style(id, style);
    fn set_scope(id: AuditId, scope: Vec<String>) -> () = bench.set_scope(id, scope);
    fn confirm_ladder(id: AuditId, at: RatingRef) -> () = bench.confirm_ladder(id, &at);
    fn checks(id: AuditId) -> Checks = at_low_priority(|| bench.checks(id));
    fn precedents(id: AuditId, at: RatingRef) -> Precedents = bench.precedents(id, &at);

    fn folder(id: AuditId, path: String) -> Vec<TreeItem> = bench.folder(id, &path);
    fn find_files(id: AuditId, query: String) -> Vec<String> = bench.find_files(id, &query);
    fn file(id: AuditId, path: String) -> FileView = bench.file(id, &path);
    fn highlight(id: AuditId, path: String, progress: Channel<(usize, Vec<Vec<Run>>)>) -> () =
        at_low_priority(|| bench.highlight(id, &path, &shell.restart("highlight"), |from, runs| tell(&progress, (from, runs))));
    fn outline(id: AuditId, path: String) -> Vec<Symbol> = at_low_priority(|| bench.outline(id, &path));
    fn trace(id: AuditId, trace: Trace, name: String, from: String) -> NameUses = bench.trace(id, trace, &name, &from);
    fn find_symbols(id: AuditId, query: String) -> NameUses = bench.find_symbols(id, &query);
    fn excerpt(id: AuditId, path: String, lines: Lines) -> Option<String> = bench.excerpt(id, &path, lines);
    fn cite(id: AuditId, path: String, lines: Lines) -> Evidence = bench.cite(id, &path, lines);
    fn permalink(id: AuditId, path: String, lines: Lines) -> String = bench.permalink(id, &path, lines);
    fn preload(id: AuditId) -> () = at_low_priority(|| bench.preload(id)).inspect(|()| release_free_memory());
    fn search(id: AuditId, form: SearchForm) -> SearchResult = bench.search(id, &form, &shell.restart("search"));
    fn record_search(id: AuditId, form: SearchForm) -> Evidence = bench.record_search(id, &form);
    fn recount_search(id: AuditId, place: Place, index: usize) -> () = bench.recount_search(id, &place, index);
    fn suggestions(id: AuditId, criterion: String, top: usize) -> Vec<Suggestion> = at_low_priority(|| bench.suggestions(id, &criterion, top));
    fn prompts(id: AuditId) -> Prompts = at_low_priority(|| bench.prompts(id)).inspect(|_| release_free_memory());

    fn claims(id: AuditId) -> Vec<Step> = bench.claims(id);
    fn give_verdict(id: AuditId, claim: ClaimId, verdict: Option<Verdict>, note: String) -> () = bench.give_verdict(id, &claim, verdict, &note);
    fn choose_blind(id: AuditId, at: RatingRef, level: Level) -> () = bench.choose_blind(id, &at, level);
    fn repair_citation(id: AuditId, place: Place, index: usize, file: String, lines: Lines) -> () =
        bench.repair_citation(id, &place, index, &file, lines);
    fn change_level(id: AuditId, at: RatingRef, level: Level, reason: String) -> () = bench.change_level(id, &at, level, &reason);
    fn change_cap(id: AuditId, at: RatingRef, cap: String, set: bool, reason: String) -> () = bench.change_cap(id, &at, &cap, set, &reason);

    fn start_reaudit(id: AuditId, folder: PathBuf, revision: String) -> AuditId = bench.start_reaudit(id, &folder, &revision, &shell.restart("carry"));
    fn carry_queue(id: AuditId) -> CarryQueue = bench.carry_queue(id);
    fn carry_detail(id: AuditId, step: String, candidate: Option<FileLines>) -> CarryDetail = bench.carry_detail(id, &step, candidate.as_ref());
    fn carry_colours(id: AuditId, step: String, candidate: Option<FileLines>) -> Vec<(Vec<Run>, Vec<Run>)> =
        at_low_priority(|| bench.carry_colours(id, &step, candidate.as_ref(), &shell.restart("colours")));
    fn changed_by(id: AuditId, step: String) -> ChangedBy = bench.changed_by(id, &step, &shell.restart("history"));
    fn resolve_step(id: AuditId, step: String, decision: Decision) -> () = bench.resolve_step(id, &step, decision);
    fn accept_unchanged(id: AuditId) -> usize = bench.accept_unchanged(id);

    fn preview(id: AuditId, kind: ExportKind) -> Vec<ReportNode> = bench.preview(id, kind);
    fn prepare_export(id: AuditId, request: ExportRequest) -> Export = bench.prepare_export(id, request);
    fn export_text(id: AuditId, request: ExportRequest) -> String = Ok(bench.export(id, request)?.text);
    fn export_to_file(id: AuditId, request: ExportRequest, path: String, replace: bool) -> Option<SavedFile> =
        bench.export_to_file(id, request, &typed_path(&path), replace);
}

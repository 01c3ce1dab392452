//! The released API of the window: one object, with the audit's number in each call. [`crate::library`] replaced it.

mod editing;
mod views;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

pub use views::{AuditView, Checks, EditOutcome, Launch, OpenedAudit};

pub use crate::audit::offers::ProposedFix;
pub use crate::audit::proposed_gaps::ProposedGap;
use crate::cancel::Cancel;
pub use crate::jobs::{ExportKind, ReportNode, html_page, is_web_link, secret_warnings};
use crate::library::Library;
pub use crate::library::{
    Agreement, Arrival, CarryDetail, CarryQueue, CodeStatus, Comparison, Export, ExportRequest, Failure, FileView,
    FolderImport, Imported, LevelPrecedents, Method, OpenRequest, Precedent, Precedents, RankingCache, Rankings,
    Reconciled, RepositoryInfo, SavedFile, SearchResult, Settings, Target, Theme, Trace, TreeItem, default_home,
    inspect, typed_path,
};
use crate::reaudit::{ChangedBy, FileLines};
use crate::scorecard::{Lines, RatingRef};
use crate::snapshot::CloneProgress;
use crate::snapshot::highlight::Run;
use crate::snapshot::search::SearchForm;
use crate::snapshot::syntax::{NameUses, Symbol};
use crate::store::merge::Choices;
use crate::store::{AuditId, ListedAudit};
use crate::suggest::{Prompts, Suggestion};

pub struct Workbench {
    library: Library,
}

/// Methods that the library has under the same name.
macro_rules! of_library {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty;)*) => {$(
        pub fn $name(&self, $($argument: $type),*) -> $output {
            self.library.$name($($argument),*)
        }
    )*};
}

/// Methods that an audit's handle has under the same name.
macro_rules! of_audit {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty;)*) => {$(
        pub fn $name(&self, id: AuditId, $($argument: $type),*) -> Result<$output> {
            self.library.audit(id).$name($($argument),*)
        }
    )*};
}

impl Workbench {
    /// `home` holds the store, the clones that Rubricator made, and the sample.
    pub fn open(home: &Path) -> Result<Self> {
        Ok(Self { library: Library::open(home)? })
    }

    of_library! {
        fn method() -> Arc<Method>;
        fn use_rubric(folder: Option<&Path>) -> Result<Arc<Method>>;
        fn settings() -> Result<Settings>;
        fn set_settings(settings: &Settings) -> Result<()>;
        fn find_audits(words: &str) -> Result<Vec<AuditId>>;
        fn series(id: AuditId) -> Result<Vec<ListedAudit>>;
        fn set_deleted(ids: &[AuditId], deleted: bool) -> Result<()>;
        fn import(path: &Path, choices: &Choices) -> Result<Imported>;
        fn compare(first: AuditId, second: AuditId) -> Result<Comparison>;
        fn reconcile(mine: AuditId, theirs: AuditId, choices: &Choices) -> Result<Reconciled>;
        fn download(url: &str, commit: Option<&str>, cancel: &Cancel, progress: impl FnMut(CloneProgress)) -> Result<PathBuf>;
        fn find_audit(folder: &Path, revision: &str) -> Result<Option<AuditId>>;
        fn start_audit(folder: &Path, revision: &str, url: Option<&str>) -> Result<AuditId>;
        fn resume_or_start(folder: &Path, revision: Option<&str>) -> Result<AuditId>;
        fn add_sample() -> Result<AuditId>;
    }

    of_audit! {
        fn attach(folder: &Path, stand_in: Option<&str>) -> ();
        fn set_position(position: &str) -> ();
        fn precedents(at: &RatingRef) -> Precedents;
        fn folder(folder: &str) -> Vec<TreeItem>;
        fn find_files(query: &str) -> Vec<String>;
        fn file(path: &str) -> FileView;
        fn highlight(path: &str, cancel: &Cancel, deliver: impl FnMut(usize, Vec<Vec<Run>>)) -> ();
        fn outline(path: &str) -> Vec<Symbol>;
        fn trace(trace: Trace, name: &str, from: &str) -> NameUses;
        fn find_symbols(query: &str) -> NameUses;
        fn excerpt(path: &str, lines: Lines) -> Option<String>;
        fn permalink(path: &str, lines: Lines) -> String;
        fn search(form: &SearchForm, cancel: &Cancel) -> SearchResult;
        fn start_reaudit(folder: &Path, revision: &str, cancel: &Cancel) -> AuditId;
        fn carry_detail(step: &str, candidate: Option<&FileLines>) -> CarryDetail;
        fn carry_colours(step: &str, candidate: Option<&FileLines>, cancel: &Cancel) -> Vec<(Vec<Run>, Vec<Run>)>;
        fn changed_by(step: &str, cancel: &Cancel) -> ChangedBy;
        fn export(request: ExportRequest) -> Export;
        fn export_to_file(request: ExportRequest, path: &Path, replace: bool) -> Option<SavedFile>;
    }

    pub fn library(&self) -> Result<Vec<ListedAudit>> {
        self.library.list()
    }

    pub fn import_folder(
        &self,
        folder: &Path,
        cancel: &Cancel,
        progress: impl FnMut(usize, usize),
    ) -> Result<FolderImport> {
        self.library.import_folder(folder, cancel, progress, |_, _| ())
    }

    pub fn preload(&self, id: AuditId) -> Result<()> {
        self.library.audit(id).preload(&Cancel::default())
    }

    pub fn suggestions(&self, id: AuditId, criterion: &str, top: usize) -> Result<Vec<Suggestion>> {
        self.library.audit(id).suggestions(criterion, top, &Cancel::default())
    }

    pub fn prompts(&self, id: AuditId) -> Result<Prompts> {
        self.library.audit(id).hints(&Cancel::default())
    }

    pub fn prepare_export(&self, id: AuditId, request: ExportRequest) -> Result<Export> {
        self.library.audit(id).prepare_export(request, &Cancel::default())
    }

    pub fn preview(&self, id: AuditId, kind: ExportKind) -> Result<Vec<ReportNode>> {
        Ok(crate::jobs::report_tree(&self.prepare_export(id, kind.into())?.text))
    }
}

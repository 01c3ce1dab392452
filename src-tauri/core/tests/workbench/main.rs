//! The workbench and its store, used as the window uses them.

mod durability;
mod editing;
mod merging;
mod privacy;
mod scoring;
mod stored_formats;
#[path = "../support/mod.rs"]
mod support;
mod team_rubric;

use std::path::PathBuf;

use rubricator_core::store::{AuditId, Sheet};
use rubricator_core::workbench::{ExportKind, Workbench};

/// One reviewer's machine.
struct Desk {
    home: tempfile::TempDir,
    bench: Workbench,
}

impl Desk {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        Self { bench: Workbench::open(home.path()).unwrap(), home }
    }

    fn with_sample() -> (Self, AuditId) {
        let desk = Self::new();
        let id = desk.bench.add_sample().unwrap();
        (desk, id)
    }

    fn restart(&mut self) {
        self.bench = Workbench::open(self.home.path()).unwrap();
    }

    fn sheet(&self, id: AuditId) -> Sheet {
        self.bench.view(id).unwrap().sheet
    }

    fn edit(&self, id: AuditId, change: impl FnOnce(&mut Sheet)) {
        let before = self.sheet(id);
        let mut after = before.clone();
        change(&mut after);
        assert_eq!(self.bench.edit(id, &"Edit".into(), &before, &after, &Default::default()).unwrap().clashes, []);
    }

    fn export(&self, id: AuditId, kind: ExportKind) -> String {
        self.bench.export(id, kind.into()).unwrap().text
    }

    fn file(&self, name: &str, text: &str) -> PathBuf {
        let path = self.home.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    }

    fn sample_clone(&self) -> PathBuf {
        self.home.path().join("sample/errand.git")
    }
}

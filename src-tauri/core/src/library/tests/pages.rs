//! Exporting many audits into a folder.

use super::*;

struct Site {
    desk: Desk,
    repo: TestRepo,
    folder: PathBuf,
}

impl Site {
    fn new() -> Self {
        let desk = Desk::of("Kim");
        Self { folder: desk.home.path().join("site"), desk, repo: TestRepo::with(&[("agent.py", "run\n")]) }
    }

    fn audit(&self, name: &str, project: &str) -> AuditId {
        let url = format!("https://github.com/example/{project}");
        verification_of(&self.desk, &self.repo, |card| (card.name, card.repo_url) = (name.into(), url)).id
    }

    fn export(&self, ids: &[AuditId], kind: ExportKind) -> ExportedMany {
        self.desk.library.export_many(ids, kind, &self.folder, &Cancel::default(), |_| ()).unwrap()
    }

    /// In these names, `@` stands for the commit.
    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name.replace('@', &self.commit()))
    }

    fn commit(&self) -> String {
        self.repo.git(&["rev-parse", "--short=7", "HEAD"])
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn links(&self) -> Vec<String> {
        let index = self.read("index.html").replace(&self.commit(), "@");
        index.split("href=\"").skip(1).map(|link| link.split('"').next().unwrap().to_owned()).collect()
    }
}

#[test]
fn pages_get_safe_names_of_their_own_and_one_failure_stops_nothing() {
    let site = Site::new();
    let named = [("../A <i>", "ours"), ("Blocked", "theirs"), ("a i", "ours"), ("日本", "theirs")];
    let ids: Vec<_> = named.iter().map(|(name, project)| site.audit(name, project)).chain([999]).collect();
    std::fs::create_dir_all(site.path("blocked-@.html")).unwrap();

    let mut failed = site.export(&ids, ExportKind::Html).ending.failed;
    failed.sort_by_key(|(id, _)| *id);
    assert_eq!(Vec::from_iter(failed.iter().map(|(id, it)| (*id, it.remedy.is_some()))), [(2, true), (999, true)]);
    assert_eq!(site.links(), ["a-i-@-2.html", "a-i-@.html", "audit-@.html"]);
    let index = site.read("index.html");
    assert!(index.contains("3 audits of 2 projects") && !index.contains("<i>"));
}

#[test]
fn a_later_export_adds_to_the_folder_and_its_index_still_says_what_each_page_says() {
    let site = Site::new();
    let [first, second, gone] = [("Same", "one"), ("Same", "two"), ("Gone", "three")].map(|(a, b)| site.audit(a, b));
    site.export(&[first, gone], ExportKind::Html);
    site.desk.work(first).write(TextField::Card { key: CardText::Name }, "SAME");
    std::fs::rename(site.path("gone-@.html"), site.path("foreign.html")).unwrap();

    assert_eq!(site.export(&[second], ExportKind::Html).unlisted_pages, 1);
    assert_eq!(site.links(), ["same-@.html", "same-@-2.html"]);
    assert!(site.read("same-@.html").contains("example/one") && !site.read("index.html").contains("SAME"));
    site.export(&[second], ExportKind::Markdown);
    assert!(site.read("same-@-2.md").contains("example/two"));
}

#[test]
fn warnings_outlast_an_index_that_cannot_be_written() {
    let site = Site::new();
    let id = site.audit("Tiny", "tiny");
    site.desk.work(id).judge(&rating("C1", Parameter::S), Verdict::Wrong);
    std::fs::create_dir_all(site.path("index.html")).unwrap();
    let exported = site.export(&[id], ExportKind::Html);
    assert!(exported.warnings[0].1.starts_with("1 claim judged wrong"));
    assert!(exported.index_failure.unwrap().cause.contains("index.html"));
}

#[test]
fn a_stop_leaves_an_index_of_what_was_written() {
    let site = Site::new();
    let (ids, cancel) = (["A", "B", "C", "D"].map(|name| site.audit(name, name)), Cancel::default());
    let stop_after_one = |now: BatchProgress| {
        if now.done > 0 {
            cancel.cancel();
        }
    };
    let export = |progress: &dyn Fn(BatchProgress)| {
        site.desk.library.export_many(&ids, ExportKind::Html, &site.folder, &cancel, progress).unwrap().ending
    };
    let ending = export(&stop_after_one);
    assert_eq!((site.links().len(), ending.left.len()), (ending.done.len(), 4 - ending.done.len()));
    assert_eq!((export(&|_| ()).left, site.links().len()), (ids.to_vec(), ending.done.len()));
}

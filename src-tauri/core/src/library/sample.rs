//! The built-in sample: a small invented agent with two commits, a finished audit of the first, and a few proposals.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use git2::build::TreeUpdateBuilder;
use git2::{FileMode, Signature, Time};
use include_dir::{Dir, File, include_dir};

use super::Library;
use crate::audit::Document;
use crate::formats;
use crate::snapshot::Repository;
use crate::store::{AuditId, CodeLocation};
use crate::verify;

static SAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/sample");

/// The sample's proposals came with it, and must not pass for the work of the user's model.
const EXAMPLES_BY: &str = "Example";

struct Release {
    /// Also the folder with the files that it adds or changes.
    tag: &'static str,
    message: &'static str,
    removed: &'static [&'static str],
    time: i64,
}

const RELEASES: [Release; 2] = [
    Release { tag: "v0.1.0", message: "Release Errand 0.1.0", removed: &[], time: 1_772_445_600 },
    Release {
        tag: "v0.2.0",
        message: "Ask before running commands, and take the Docker socket away",
        removed: &["errand/sandbox.py"],
        time: 1_776_074_400,
    },
];

impl Library {
    /// Adds a fresh copy of the sample's audit to the library.
    pub fn add_sample(&self) -> Result<AuditId> {
        let folder = self.home.join("sample").join("errand.git");
        if !folder.exists() {
            write_repository(&folder).with_context(|| format!("cannot create the sample in {}", folder.display()))?;
        }
        let repository = Repository::open(&folder)?;
        let snapshot = repository.snapshot(RELEASES[0].tag)?;
        let rubric = &self.method().rubric;
        let file = SAMPLE.get_file("scorecard.json").context("the sample has no card")?;
        let mut card = formats::read(rubric, file.contents())?.card;
        card.pinned_commit = snapshot.commit().id.clone();
        verify::capture_citations(&mut card, &snapshot);
        let location = CodeLocation { folder: Some(repository.root().to_owned()), stand_in: None };
        let id = self.store.add(rubric, &Document::new(rubric, card), &location)?;
        let examples = SAMPLE.get_file("proposals.json").context("the sample has no proposals")?;
        self.audit(id).propose(EXAMPLES_BY, false, &serde_json::from_slice::<Vec<_>>(examples.contents())?)?;
        Ok(id)
    }
}

/// Fixed times and names give the same commit ids on every machine.
fn write_repository(folder: &Path) -> Result<()> {
    let parent = folder.parent().unwrap_or(folder);
    std::fs::create_dir_all(parent)?;
    let unfinished = tempfile::tempdir_in(parent)?;
    {
        let git = git2::Repository::init_bare(unfinished.path())?;
        git.set_head("refs/heads/main")?;
        let mut tree = git.find_tree(git.treebuilder(None)?.write()?)?;
        let mut previous = None;
        for release in &RELEASES {
            let mut changes = TreeUpdateBuilder::new();
            for (path, file) in files_of(release.tag) {
                changes.upsert(path, git.blob(file.contents())?, FileMode::Blob);
            }
            for path in release.removed {
                changes.remove(*path);
            }
            tree = git.find_tree(changes.create_updated(&git, &tree)?)?;
            let author = Signature::new("Rubricator sample", "sample@example.org", &Time::new(release.time, 0))?;
            let parents: Vec<_> = previous.iter().collect();
            let commit =
                git.find_commit(git.commit(Some("HEAD"), &author, &author, release.message, &tree, &parents)?)?;
            git.tag_lightweight(release.tag, commit.as_object(), false)?;
            previous = Some(commit);
        }
    }
    Ok(std::fs::rename(unfinished.path(), folder)?)
}

fn files_of(tag: &str) -> BTreeMap<String, &'static File<'static>> {
    let mut files = BTreeMap::new();
    let mut folders: Vec<_> = SAMPLE.get_dir(tag).into_iter().collect();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(
            folder.files().map(|file| (file.path().to_string_lossy()[tag.len() + 1..].replace('\\', "/"), file)),
        );
    }
    files
}

//! Repositories and cards that are made for a measurement.

use std::path::Path;

use anyhow::Result;
use rubricator_core::formats::{self, Format};
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::{Evidence, Lines, Scorecard, Search};
use rubricator_core::snapshot::Snapshot;
use rubricator_core::workbench::Workbench;

pub fn path_of(number: usize) -> String {
    format!("agent/part{}/tool{number}.py", number / 50)
}

/// Python files that import one another. Each runs a command on its line 6.
pub fn tool_files(count: usize) -> impl Iterator<Item = (String, String)> {
    (0..count).map(|number| {
        let imported = path_of(number / 2).replace('/', ".");
        let mut code = format!("import subprocess\nimport {}\n\n\n", imported.trim_end_matches(".py"));
        code += &format!("def run{number}(command, timeout=30):\n    return subprocess.run(command, shell=True)\n");
        for n in 0..40 {
            code += &format!("\n\ndef helper{number}_{n}(items):\n    return [item + {n} for item in items]\n");
        }
        (path_of(number), code)
    })
}

/// Commits these paths and contents as the whole tree of a bare repository, which is made if need be.
pub fn commit(folder: &Path, files: impl IntoIterator<Item = (String, String)>) -> Result<String> {
    let git = git2::Repository::init_bare(folder)?;
    let mut additions = git2::build::TreeUpdateBuilder::new();
    for (path, content) in files {
        additions.upsert(path, git.blob(content.as_bytes())?, git2::FileMode::Blob);
    }
    let empty = git.find_tree(git.treebuilder(None)?.write()?)?;
    let tree = git.find_tree(additions.create_updated(&git, &empty)?)?;
    let parent = git.head().and_then(|head| head.peel_to_commit()).ok();
    let author = git2::Signature::now("Bench", "bench@example.org")?;
    let id = git.commit(Some("HEAD"), &author, &author, "Generate", &tree, &Vec::from_iter(&parent))?;
    Ok(id.to_string())
}

/// A finished card, with as many claims and as much prose as a published one.
pub fn sample_card() -> Result<Scorecard> {
    let home = tempfile::tempdir()?;
    let bench = Workbench::open(home.path())?;
    Ok(bench.view(bench.add_sample()?)?.sheet.card)
}

/// Makes a card's evidence that of a commit of [`tool_files`]. Each search reads all of it.
pub fn cite_tool_files(card: &mut Scorecard, snapshot: &Snapshot) -> Result<()> {
    card.pinned_commit.clone_from(&snapshot.commit().id);
    for (number, item) in card.every_evidence_list_mut().flatten().enumerate() {
        *item = match item {
            Evidence::Citation(_) => Evidence::Citation(snapshot.cite(&path_of(number), Lines::single(6))?),
            Evidence::Search(old) => {
                Evidence::Search(Search { search: "rg -n sandbox".into(), scope: ".".into(), hits: 0, ..old.clone() })
            }
        };
    }
    Ok(())
}

/// Writes the card into `folder`, as that of a project of its own.
pub fn write_card(mut card: Scorecard, number: usize, folder: &Path) -> Result<()> {
    (card.name, card.repo_url) = (format!("Project {number}"), format!("https://github.com/example/project{number}"));
    let written = formats::write(Rubric::built_in(), &card, Format::Json, &Default::default())?;
    std::fs::create_dir_all(folder)?;
    Ok(std::fs::write(folder.join(format!("{number}.json")), written.text)?)
}

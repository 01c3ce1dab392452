//! Inputs that are huge in one respect. The time should follow the job, and not that one size.

use std::path::Path;

use anyhow::{Result, ensure};
use rubricator_core::cancel::Cancel;
use rubricator_core::reaudit;
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::{Evidence, Lines, Scorecard};
use rubricator_core::snapshot::{Repository, Snapshot};
use rubricator_core::suggest::Rules;
use rubricator_core::workbench::{Workbench, html_page};

use crate::generated::commit;
use crate::{medians, milliseconds, row};

const ADDRESS: &str = "https://github.com/example/generated";
const CALL: &str = "subprocess.run(command, shell=True)";

pub fn measure_all() -> Result<()> {
    let (usual, extreme) = (reaudit_of_replaced_files(3000)?, reaudit_of_replaced_files(30_000)?);
    row("A re-audit in which 30,000 files are replaced, against 3,000", extreme, usual, "ms", 12.0);

    let (usual, extreme) = (save_with_cited_line(100)?, save_with_cited_line(1_000_000)?);
    row("A save when a 1 MB line is cited ten times, against a line of 100 bytes", extreme, usual, "ms", 3.0);

    let (usual, extreme) = (page_citing_line(10)?, page_citing_line(1_000_000)?);
    row("A page that cites line 1,000,000, against line 10 of that file", extreme, usual, "ms", 3.0);
    Ok(())
}

fn median(mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    let [time] = medians(|| Ok([measure()?]))?;
    Ok(time)
}

fn card_citing(snapshot: &Snapshot, places: impl IntoIterator<Item = (String, u32)>) -> Result<Scorecard> {
    let mut card = Scorecard {
        name: "Generated".into(),
        repo_url: ADDRESS.into(),
        pinned_commit: snapshot.commit().id.clone(),
        ..Scorecard::blank(Rubric::built_in())
    };
    for (criterion, (path, line)) in card.criteria.iter_mut().zip(places) {
        let citation = snapshot.cite(&path, Lines::single(line))?;
        criterion.default.ratings.s.evidence.push(Evidence::Citation(citation));
    }
    Ok(card)
}

/// Every file goes and as many others come. They share their boilerplate, so any could be a rename of any other.
fn reaudit_of_replaced_files(count: usize) -> Result<f64> {
    let path = |side: &str, number: usize| format!("{side}/part{}/{side}{number}.py", number / 50);
    let file = |side: &str, number: usize| {
        let body = format!("    return subprocess.run({side}_{number}, shell=True)\n");
        (path(side, number), format!("import subprocess\n\n\ndef run({side}_{number}):\n{body}"))
    };
    let folder = tempfile::tempdir()?;
    let before = commit(folder.path(), (0..count).map(|number| file("old", number)))?;
    let after = commit(folder.path(), (0..count).map(|number| file("new", number)))?;
    let (repository, cancel) = (Repository::open(folder.path())?, Cancel::default());
    median(|| {
        let (old, new) = (repository.snapshot(&before)?, repository.snapshot(&after)?);
        let card = card_citing(&old, (0..count).map(|number| (path("old", number), 5)))?;
        milliseconds(|| {
            let (_, mut carry) = reaudit::carry(&card, Some(&old), &new, &cancel)?;
            reaudit::add_leads(&mut carry, Rules::built_in(), Some(&old), &new, &[], &cancel)
        })
    })
}

fn snapshot_of_one_file(folder: &Path, content: String) -> Result<Snapshot> {
    commit(folder, [("a.py".to_owned(), content)])?;
    Repository::open(folder)?.snapshot("HEAD")
}

/// The time to save a change to the headline.
fn save_with_cited_line(bytes: usize) -> Result<f64> {
    let (home, clone) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let snapshot = snapshot_of_one_file(clone.path(), format!("{CALL}{}\n", "; x=1".repeat(bytes / 5)))?;
    let bench = Workbench::open(home.path())?;
    let id = bench.start_audit(clone.path(), "HEAD", Some(ADDRESS))?;
    let blank = bench.view(id)?.sheet;
    let mut cited = blank.clone();
    cited.card.criteria = card_citing(&snapshot, std::iter::repeat(("a.py".to_owned(), 1)))?.criteria;
    bench.edit(id, &"Cite".into(), &blank, &cited, &Default::default())?;
    median(|| {
        let before = bench.view(id)?.sheet;
        let mut after = before.clone();
        after.card.headline.push('x');
        milliseconds(|| bench.edit(id, &"Type".into(), &before, &after, &Default::default()).map(drop))
    })
}

fn page_citing_line(line: u32) -> Result<f64> {
    let clone = tempfile::tempdir()?;
    let snapshot = snapshot_of_one_file(clone.path(), format!("{CALL}\n").repeat(1_000_000))?;
    let card = card_citing(&snapshot, [("a.py".to_owned(), line)])?;
    median(|| {
        milliseconds(|| {
            let page = html_page(Rubric::built_in(), &card, Some(&snapshot), true)?;
            ensure!(page.text.contains("subprocess"), "the page lacks the cited code");
            Ok(())
        })
    })
}

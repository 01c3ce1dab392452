//! What the fuzzer does with an input. The tests do the same with each input in `inputs/`.

use rubricator_core::formats::{self, Format, WriteOptions};
use rubricator_core::rubric::{DataFile, Rubric, RubricFolder};
use rubricator_core::scorecard::{Scorecard, prose, score};
use rubricator_core::snapshot::search::Query;
use rubricator_core::suggest::Rules;
use rubricator_core::{reaudit, verify, workbench};

/// No input may panic.
pub fn exercise(reader: &str, bytes: &[u8]) {
    match reader {
        "card" => card(bytes),
        "search" => search(&String::from_utf8_lossy(bytes)),
        "rubric" => rubric(&String::from_utf8_lossy(bytes)),
        other => panic!("{other} is not a reader"),
    }
}

fn card(bytes: &[u8]) {
    let rubric = Rubric::built_in();
    let Ok(reading) = formats::read(rubric, bytes) else { return };
    let card = &reading.card;
    verify::check(rubric, card, None, reading.strictness());
    verify::verification_report(rubric, card, &verify::Review::new(rubric, &reading), None);
    reaudit::diff(rubric, &Scorecard::blank(rubric), card, None).to_markdown();
    prose::card_from_typed(prose::card_to_typed(card), card);
    for (format, draft) in [(Format::Json, true), (Format::Entry, false)] {
        let _ = formats::write(rubric, card, format, &WriteOptions { draft });
    }
    let _ = workbench::html_page(rubric, card, None, true);
}

/// The command, a line break, and the scope.
fn search(text: &str) {
    let (command, scope) = text.split_once('\n').unwrap_or((text, ""));
    let _ = Query::parse(command, scope);
}

/// A file's path in the rubric folder, a line break, and its text.
fn rubric(text: &str) {
    let Some((path, text)) = text.split_once('\n') else { return };
    let built_in = RubricFolder::built_in();
    let others = built_in.files_in("").filter(|file| file.path != path).cloned();
    let folder = RubricFolder::new(others.chain([DataFile { path: path.into(), text: text.into() }]).collect());
    if let Ok(rubric) = Rubric::load_compatible(&folder) {
        score(&rubric, &Scorecard::blank(&rubric));
    }
    // Compiling every rule is slow, so it is done only where the input is one of their files.
    if path.starts_with("evidence/") {
        let _ = Rules::load(&folder);
    }
}

//! Pins, and citing one thing to several places.

use super::*;
use crate::rubric::ProjectKind;
use crate::snapshot::search::SearchForm;

const AGENT: &str = "errand/agent.py";
const SHELL: &str = "errand/tools/shell.py";

fn search(pattern: &str) -> NewEvidence {
    NewEvidence::Search { form: SearchForm { pattern: pattern.into(), ..SearchForm::default() } }
}

fn from_pin(work: Work<'_>, index: usize) -> NewEvidence {
    NewEvidence::Pin { pin: work.view().pins[index].id.clone() }
}

fn cite_to(work: Work<'_>, evidence: NewEvidence, places: &[Place]) -> Edit {
    Edit::CiteTo { evidence, to: places.iter().map(|place| work.holder(place)).collect(), note: None }
}

fn make_private(work: Work<'_>, file: &str, lines: &str) {
    let near = work.holder(&Place::Rating(rating("C1", Parameter::S)));
    work.edit(Edit::AddPrivately { evidence: selection(file, lines), note: None, near });
}

#[test]
fn pins_are_added_once_noted_and_removed() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    work.pin(AGENT, "1", "");
    work.pin(AGENT, "3-4", "imports");
    work.pin(AGENT, "1", "again");
    assert_eq!(work.pins(), ["errand/agent.py:1 again", "errand/agent.py:3-4 imports"]);

    let [first, second] = [0, 1].map(|index| work.view().pins[index].id.clone());
    work.write(TextField::PinNote { pin: first.clone() }, "a <b> *c*");
    assert_eq!(work.pins(), ["errand/agent.py:1 a <b> *c*", "errand/agent.py:3-4 imports"]);
    work.edit(Edit::Unpin { pin: second.clone() });
    assert_eq!(work.view().pins[0].id, first);
    assert!(work.refused(Edit::Unpin { pin: second }).contains("no longer there"));
}

#[test]
fn a_pin_is_cited_to_several_places_in_one_step() {
    let desk = Desk::of("Kim");
    let work = desk.sample();
    let lines =
        NewEvidence::Lines { file: AGENT.into(), lines: "35-38".parse().unwrap(), quote: Some("Bearer".into()) };
    work.edit(Edit::Pin { evidence: lines, note: Some("the key".into()) });
    let places =
        [Place::Setup { index: Some(0) }, Place::Gap { index: Some(0) }, Place::Rating(rating("C9", Parameter::D))];
    work.edit(cite_to(work, from_pin(work, 0), &places[2..]));
    let before = work.card();

    let outcome = work.try_edit(cite_to(work, from_pin(work, 0), &places));
    let remark = "Setup step 1, Critical gap 1: cited errand/agent.py:35-38. C9 D already has it";
    assert_eq!(outcome, Outcome::Done { remark: Some(remark.into()) });
    let pin = work.view().pins.remove(0);
    assert_eq!(pin.cited_at, places.clone().map(Into::into));
    assert_eq!((pin.evidence.citation().unwrap().contains.as_str(), pin.evidence.note()), ("Bearer", "the key"));
    assert_eq!(work.card().critical_findings[0].evidence.last(), Some(&pin.evidence));

    work.handle().undo().unwrap();
    assert_eq!(work.card(), before);
    let search_to_step = cite_to(work, search("httpx"), &[places[2].clone(), places[0].clone()]);
    assert!(work.refused(search_to_step).contains("no search as evidence of a setup step"));
    assert_eq!(work.card(), before);
}

#[test]
fn a_quote_is_any_text_within_its_lines_and_no_other() {
    let desk = Desk::of("Kim");
    let (work, place) = (desk.sample(), Place::Rating(rating("C9", Parameter::D)));
    let at = work.cite(&place, AGENT, "30-31", "");
    let field = TextField::Evidence { at: at.clone(), key: EvidenceText::Contains };
    work.write(field.clone(), "record(name");
    assert_eq!(work.evidence(&place, at.index).evidence.citation().unwrap().contains, "record(name");

    let retype = Edit::Text { field, before: "record(name".into(), after: "import httpx".into(), keep: None };
    assert_eq!(work.refused(retype), "errand/agent.py:30-31 does not hold that quote");
    let evidence = NewEvidence::Lines { file: AGENT.into(), lines: Lines::single(3), quote: Some("httpx".into()) };
    assert_eq!(work.refused(Edit::Pin { evidence, note: None }), "errand/agent.py:3 does not hold that quote");
}

#[test]
fn only_the_portable_audit_has_pins() {
    let desk = Desk::of("Kim");
    let work = desk.verification();
    work.pin(AGENT, "1", "MARKER");
    for (kind, text) in work.public_outputs() {
        assert_eq!(text.contains("MARKER"), kind == ExportKind::Audit, "{kind:?}");
    }
    // Every tool for models starts from this.
    assert!(!work.handle().document().unwrap().for_publication().to_json().to_string().contains("MARKER"));
}

#[test]
fn both_reviewers_pins_and_notes_survive_a_merge() {
    let (kim, sam) = (Desk::of("Kim"), Desk::of("Sam"));
    let mine = kim.sample();
    mine.pin(AGENT, "1", "");
    mine.pin(AGENT, "7", "");
    let theirs = sam.work(mine.send_to(&sam).id);
    theirs.handle().attach(&kim.sample_clone(), None).unwrap();
    mine.pin(AGENT, "1", "Mine.");
    mine.pin(AGENT, "3", "");
    mine.edit(Edit::Unpin { pin: mine.view().pins[1].id.clone() });
    theirs.pin(AGENT, "1", "Theirs.");
    theirs.pin(AGENT, "4", "");
    assert_eq!(theirs.send_to(&kim).arrival, Arrival::Merged);
    assert_eq!(mine.pins(), ["errand/agent.py:1 Mine. Theirs.", "errand/agent.py:3", "errand/agent.py:4"]);
}

#[test]
fn a_pin_on_private_lines_stays_home_and_no_merge_deletes_it() {
    let (kim, sam) = (Desk::of("Kim"), Desk::of("Sam"));
    let mine = kim.sample();
    mine.pin(AGENT, "1-3", "MARKER");
    mine.pin(AGENT, "7", "MARKER, see agent.py:1");
    mine.pin(AGENT, "35", "shared");
    make_private(mine, AGENT, "1");
    mine.edit(Edit::RemoveItem { item: mine.private_note(0) });
    assert!(!mine.export(ExportKind::Audit).contains("MARKER"));
    let warning = "This file leaves out 2 pins, which would give private evidence away";
    assert_eq!(mine.prepare(ExportKind::Audit).warnings, [warning]);

    let theirs = sam.work(mine.send_to(&sam).id);
    theirs.handle().attach(&kim.sample_clone(), None).unwrap();
    assert_eq!(theirs.pins(), ["errand/agent.py:35 shared"]);
    make_private(theirs, AGENT, "35");
    theirs.write(HEADLINE, "Theirs.");
    assert!(!theirs.export(ExportKind::Audit).contains("\"pins\""));
    assert_eq!(theirs.send_to(&kim).arrival, Arrival::Merged);
    assert_eq!(mine.pins().len(), 3);
}

#[test]
fn reconciling_pools_pins_and_keeps_the_private_ones_home() {
    let desk = Desk::of("Kim");
    let [first, second] = [(); 2].map(|()| desk.sample());
    first.pin(AGENT, "1", "MARKER");
    make_private(first, AGENT, "1");
    first.edit(Edit::RemoveItem { item: first.private_note(0) });
    second.pin(AGENT, "3", "");
    first.edit(Edit::ProjectKind { project: Some(ProjectKind::Agent) });
    second.edit(Edit::ProjectKind { project: Some(ProjectKind::Framework) });

    let clashes = desk.library.reconcile(first.id, second.id, &Default::default()).unwrap().clashes;
    let choices = clashes.into_iter().map(|clash| (clash.path, MergeSide::Theirs)).collect();
    let third = desk.work(desk.library.reconcile(first.id, second.id, &choices).unwrap().id.unwrap());
    assert_eq!(third.pins(), ["errand/agent.py:1 MARKER", "errand/agent.py:3"]);
    assert_eq!(third.view().project_kind, Some(ProjectKind::Framework));
    assert!(!third.export(ExportKind::Audit).contains("MARKER"));
}

#[test]
fn a_reaudit_moves_the_pins_that_stand_and_marks_the_others() {
    let desk = Desk::of("Kim");
    let first = desk.sample();
    first.pin(AGENT, "10", "stands");
    first.pin(SHELL, "3", "goes");
    first.edit(Edit::Pin { evidence: search("no_such_name"), note: None });
    first.edit(Edit::Pin { evidence: search("approv"), note: None });
    let work = first.reaudit(&desk.sample_clone(), "v0.2.0");

    let pins = work.view().pins;
    let old = Some(first.card().pinned_commit);
    assert_eq!(pins.iter().map(|pin| pin.left_at.clone()).collect::<Vec<_>>(), [None, old.clone(), None, old]);
    assert!(pins[0].evidence.citation().unwrap().lines.first > 10);
    let to = [Place::Rating(rating("C9", Parameter::D))];
    work.edit(cite_to(work, from_pin(work, 0), &to));
    for index in [1, 3] {
        assert!(work.refused(cite_to(work, from_pin(work, index), &to)).contains("does not hold at this one"));
    }
}

#[test]
fn a_pin_that_touched_private_lines_stays_home_after_it_has_moved() {
    let desk = Desk::of("Kim");
    let first = desk.sample();
    first.pin(AGENT, "35-38", "MARKER");
    make_private(first, AGENT, "36");
    first.edit(Edit::RemoveItem { item: first.private_note(0) });
    let work = first.reaudit(&desk.sample_clone(), "v0.2.0");
    assert_eq!(work.view().pins[0].left_at, None);
    assert!(!work.export(ExportKind::Audit).contains("MARKER"));
}

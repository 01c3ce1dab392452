//! The library, used through the same edits that the window sends.

mod amendments;
mod caps;
mod carrying;
mod challenge;
mod clones;
mod editing;
mod hidden_evidence;
mod jobs;
mod ladders;
mod leads;
mod log;
mod mending;
mod opinions;
mod pages;
mod pins;
mod programme;
mod proposals;
mod random_edits;
mod readers;
mod reading;
mod sharing;
mod stored;
mod validator;
mod verdicts;
mod wording;

use std::path::PathBuf;

use super::*;
use crate::audit::edit::*;
use crate::audit::holding::CapRef;
use crate::audit::merge::MergeSide;
use crate::audit::overall_verdict::OverallVerdict;
use crate::audit::problems::ListedProblem;
use crate::cancel::Cancel;
use crate::jobs::ExportKind;
use crate::rubric::Parameter;
use crate::scorecard::*;
use crate::store::{AuditId, LibraryRow};
use crate::test_support::{TestRepo, finished_card};
use crate::verify::Verdict;

/// One reviewer's machine.
struct Desk {
    home: tempfile::TempDir,
    library: Library,
}

/// One audit on a desk.
#[derive(Clone, Copy)]
struct Work<'a> {
    desk: &'a Desk,
    id: AuditId,
}

impl Desk {
    fn nameless() -> Self {
        let home = tempfile::tempdir().unwrap();
        Self { library: Library::open(home.path()).unwrap(), home }
    }

    fn of(reviewer: &str) -> Self {
        let desk = Self::nameless();
        desk.library.set_reviewer(reviewer).unwrap();
        desk
    }

    fn work(&self, id: AuditId) -> Work<'_> {
        Work { desk: self, id }
    }

    fn sample(&self) -> Work<'_> {
        self.work(self.library.add_sample().unwrap())
    }

    fn sample_clone(&self) -> PathBuf {
        self.home.path().join("sample/errand.git")
    }

    /// The sample's report, imported as if a machine had written it.
    fn verification(&self) -> Work<'_> {
        let work = self.work(self.import(&self.sample().export(ExportKind::Markdown)).id);
        work.handle().attach(&self.sample_clone(), None).unwrap();
        work
    }

    fn file(&self, name: &str, text: &str) -> PathBuf {
        let path = self.home.path().join(name);
        std::fs::write(&path, text).unwrap();
        path
    }

    fn import(&self, text: &str) -> Imported {
        self.library.import(&self.file("in", text), &Default::default()).unwrap()
    }

    fn set_blind(&self, blind: bool) {
        self.library.set_settings(&Settings { blind, ..self.library.settings().unwrap() }).unwrap();
    }
}

impl<'a> Work<'a> {
    fn handle(self) -> AuditHandle<'a> {
        self.desk.library.audit(self.id)
    }

    fn view(self) -> AuditView {
        self.handle().view().unwrap()
    }

    fn row(self) -> LibraryRow {
        self.desk.library.rows().unwrap().into_iter().find(|row| row.audit.id == self.id).unwrap()
    }

    fn card(self) -> Scorecard {
        self.view().sheet.card
    }

    fn try_edit(self, edit: Edit) -> Outcome {
        self.handle().edit(&EditRequest { edit, gesture: None }).unwrap().outcome
    }

    #[track_caller]
    fn edit(self, edit: Edit) {
        let outcome = self.try_edit(edit);
        assert!(outcome.is_done(), "{outcome:?}");
    }

    /// Replaces a field's text, whatever it is.
    #[track_caller]
    fn write(self, field: TextField, text: &str) {
        let keep = Some(MergeSide::Mine);
        self.edit(Edit::Text { field, before: String::new(), after: text.into(), keep });
    }

    /// The cause of a refusal.
    #[track_caller]
    fn refused(self, edit: Edit) -> String {
        match self.try_edit(edit) {
            Outcome::Refused { cause, remedy: Some(_) } => cause,
            other => panic!("{other:?}"),
        }
    }

    fn pin(self, file: &str, lines: &str, note: &str) {
        self.edit(Edit::Pin { evidence: selection(file, lines), note: Some(note.into()) });
    }

    /// Each as its label and its note.
    fn pins(self) -> Vec<String> {
        self.view().pins.iter().map(|pin| noted_label(&pin.evidence)).collect()
    }

    fn evidence_of_cap(self, cap: &Holder) -> Vec<Evidence> {
        self.view().cap_evidence.into_iter().find(|held| held.at.place() == cap.place).unwrap().evidence
    }

    fn holder(self, place: &Place) -> Holder {
        Holder { place: place.clone().into(), id: self.view().item_ids.id_at(place).cloned() }
    }

    fn evidence(self, place: &Place, index: usize) -> EvidenceRef {
        let evidence = self.card().evidence_at_mut(place).unwrap()[index].clone();
        EvidenceRef { holder: self.holder(place), index, evidence }
    }

    /// Cites lines with a note, and says where the citation is.
    fn cite(self, place: &Place, file: &str, lines: &str, note: &str) -> EvidenceRef {
        let evidence = selection(file, lines);
        self.edit(Edit::AddEvidence { evidence, to: self.holder(place) });
        let at = self.evidence(place, self.card().evidence_at_mut(place).unwrap().len() - 1);
        self.write(TextField::Evidence { at: at.clone(), key: EvidenceText::Note }, note);
        at
    }

    fn gap(self, index: usize) -> ItemRef {
        ItemRef { list: ItemList::Gaps, index, key: self.view().item_ids.gaps[index].as_str().into() }
    }

    fn private_note(self, index: usize) -> ItemRef {
        ItemRef { list: ItemList::Private, index, key: self.view().sheet.private[index].text.clone() }
    }

    fn judge(self, at: &RatingRef, verdict: Verdict) {
        self.edit(Edit::Verdict { claim: ClaimId::of_rating(at), verdict: Some(verdict) });
    }

    fn claim(self, id: &ClaimId) -> view::ShownClaim {
        self.view().claims.into_iter().find(|claim| claim.queued.step.id == *id).unwrap()
    }

    /// What Precedent says of this audit's rating.
    fn overall_verdict(self, at: &RatingRef) -> Option<OverallVerdict> {
        let marks = self.handle().marked_precedents(at).unwrap().marks;
        marks.into_iter().find(|mark| mark.audit == self.id).map(|mark| mark.given)
    }

    fn found_claims(self, filter: serde_json::Value) -> Vec<FoundClaim> {
        let filter = serde_json::from_value(filter).unwrap();
        self.desk.library.find_claims(&[self.id], &filter, &Cancel::default()).unwrap()
    }

    fn problems(self) -> Vec<ListedProblem> {
        self.handle().problems(&Cancel::default()).unwrap().problems
    }

    fn export(self, kind: ExportKind) -> String {
        self.handle().export(kind.into()).unwrap().text
    }

    fn prepare(self, kind: ExportKind) -> Export {
        self.handle().prepare_export(kind.into(), &Cancel::default()).unwrap()
    }

    fn send_to(self, colleague: &Desk) -> Imported {
        colleague.import(&self.export(ExportKind::Audit))
    }

    fn reaudit(self, folder: &std::path::Path, revision: &str) -> Work<'a> {
        self.desk.work(self.handle().start_reaudit(folder, revision, &Cancel::default()).unwrap())
    }

    /// Everything that may be published or sent to a colleague.
    fn public_outputs(self) -> Vec<(ExportKind, String)> {
        use ExportKind::*;
        let kinds = [Markdown, Json, Entry, Html, Verification, DiffMarkdown, DiffJson, Audit];
        let written =
            |kind: ExportKind| Some((kind, self.handle().prepare_export(kind.into(), &Cancel::default()).ok()?.text));
        kinds.into_iter().filter_map(written).collect()
    }
}

fn rating(criterion: &str, parameter: Parameter) -> RatingRef {
    RatingRef { criterion: criterion.into(), mechanism: MechanismKind::Default, parameter }
}

fn selection(file: &str, lines: &str) -> NewEvidence {
    NewEvidence::Lines { file: file.into(), lines: lines.parse().unwrap(), quote: None }
}

fn noted_label(item: &Evidence) -> String {
    format!("{} {}", item.label(), item.note()).trim().to_owned()
}

fn cap_holder(criterion: &str, cap: &str) -> Holder {
    let at = CapRef { criterion: criterion.into(), mechanism: MechanismKind::Default, cap: cap.into() };
    Holder { place: at.place(), id: None }
}

fn switch_cap(criterion: &str, cap: &str, set: bool) -> Edit {
    let reason = Some("A reason.".into());
    Edit::Cap { criterion: criterion.into(), mechanism: MechanismKind::Default, cap: cap.into(), set, reason }
}

fn finding(at: &RatingRef) -> TextField {
    TextField::Rating { at: at.clone(), key: RatingText::Finding }
}

fn level(at: &RatingRef, level: Level, reason: Option<&str>) -> Edit {
    Edit::Level {
        at: at.clone(),
        before: None,
        keep: Some(MergeSide::Mine),
        level: Some(level),
        reason: reason.map(Into::into),
    }
}

const HEADLINE: TextField = TextField::Card { key: CardText::Headline };

/// A finished card for a repository, changed and then imported as a scorecard.json.
fn verification_of<'a>(desk: &'a Desk, repo: &TestRepo, change: impl FnOnce(&mut Scorecard)) -> Work<'a> {
    let mut card = finished_card(&repo.git(&["rev-parse", "HEAD"]));
    change(&mut card);
    let rubric = crate::rubric::Rubric::built_in();
    let written = crate::formats::write(rubric, &card, crate::formats::Format::Json, &Default::default()).unwrap();
    let work = desk.work(desk.import(&written.text).id);
    work.handle().attach(repo.path(), None).unwrap();
    work
}

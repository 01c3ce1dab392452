//! The pass over every citation and search: counts each, and reports what is wrong with it.

use super::files::Files;
use super::weak::{self, Weakness};
use super::{CitationRepair, EvidenceTally, Flaw, Inspection, Outcome, citations, links, searches};
use crate::cancel::{Cancel, Cancelled};
use crate::scorecard::{Citation, Evidence, Place, Problem, ProblemCode, Scorecard, Search, Severity};
use crate::wording::{counted, short_commit};

/// With no `files`, all evidence is unchecked.
pub fn check(
    card: &Scorecard,
    files: Option<&Files>,
    cancel: &Cancel,
    inspection: &mut Inspection,
) -> Result<(), Cancelled> {
    for (place, index, item) in card.evidence() {
        cancel.check()?;
        let mut piece = Piece { card, files, place, index, inspection };
        let (standing, tally) = match item {
            Evidence::Citation(citation) => (piece.citation(citation), &mut inspection.checked.citations),
            Evidence::Search(search) => (piece.search(search, cancel)?, &mut inspection.checked.searches),
        };
        standing.count_in(tally);
    }
    let citations = inspection.checked.citations.unchecked as usize;
    let searches = inspection.checked.searches.unchecked as usize;
    if files.is_none() && citations + searches > 0 {
        let (citations, searches) = (counted(citations, "citation"), counted(searches, "search"));
        let message = format!("With no clone of the repository, {citations} and {searches} are unchecked");
        inspection.report(ProblemCode::Unchecked.warning(&Place::Header, message));
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Ok,
    Failed,
    Unchecked,
}

impl Standing {
    fn count_in(self, tally: &mut EvidenceTally) {
        match self {
            Self::Ok => tally.ok += 1,
            Self::Failed => tally.failed += 1,
            Self::Unchecked => tally.unchecked += 1,
        }
    }
}

/// One citation or search, while it is checked.
struct Piece<'a> {
    card: &'a Scorecard,
    files: Option<&'a Files<'a>>,
    place: Place,
    /// Its position in the place's evidence.
    index: usize,
    inspection: &'a mut Inspection,
}

impl Piece<'_> {
    fn search(&mut self, search: &Search, cancel: &Cancel) -> Result<Standing, Cancelled> {
        let Some(files) = self.files else { return Ok(Standing::Unchecked) };
        Ok(self.settle(searches::check(files.snapshot, search, cancel)?))
    }

    fn citation(&mut self, citation: &Citation) -> Standing {
        // Its lines and its link are those of another commit, and say nothing about this one.
        if let Some(commit) = citations::earlier_commit(citation, &self.card.pinned_commit) {
            let why = format!("{citation} is unchecked: it still cites commit {}", short_commit(commit));
            return self.settle(Outcome::Unchecked(why));
        }
        let outcome = self.files.map(|files| citations::check(self.card, files, citation));
        let label_holds = matches!(outcome, Some(Outcome::Holds));

        let wrong_link = links::check(self.card, citation);
        let link_holds = wrong_link.is_none();
        if let Some(flaw) = wrong_link {
            // A new link is made from the label, so it is a repair only if the label is right.
            let repair = flaw.repair.filter(|_| label_holds);
            self.report(Severity::Error, Flaw { repair, ..flaw });
        }

        let Some((files, outcome)) = self.files.zip(outcome) else { return Standing::Unchecked };
        let standing = self.settle(outcome);
        if standing != Standing::Unchecked {
            self.note_symbolic_link(files, citation);
        }
        if label_holds {
            match weak::check(self.card, files, &self.place, citation) {
                Some(Weakness::Suspect(flaw)) => self.report(Severity::Warning, flaw),
                Some(Weakness::Deliberate(message)) => self.note(ProblemCode::WeakCitation, message),
                None => {}
            }
        }
        if link_holds { standing } else { Standing::Failed }
    }

    fn note_symbolic_link(&mut self, files: &Files, citation: &Citation) {
        let path = citation.path();
        let real_path = files.real_path(&path);
        if real_path != path {
            let message = format!("{citation} goes through a symbolic link, and was checked against {real_path}");
            self.note(ProblemCode::SymbolicLink, message);
        }
    }

    fn settle(&mut self, outcome: Outcome) -> Standing {
        match outcome {
            Outcome::Holds => Standing::Ok,
            Outcome::Fails(flaw) => {
                self.report(Severity::Error, flaw);
                Standing::Failed
            }
            Outcome::Unchecked(why) => {
                self.report(Severity::Warning, Flaw::new(ProblemCode::Unchecked, why));
                Standing::Unchecked
            }
        }
    }

    fn report(&mut self, severity: Severity, flaw: Flaw) {
        let problem = flaw.code.warning(&self.place, flaw.message).on_evidence(self.index);
        self.inspection.report(Problem { severity, ..problem });
        if let Some((file, lines)) = flaw.repair {
            let repair = CitationRepair { place: self.place.clone(), evidence: self.index, file, lines };
            self.inspection.checked.repairs.push(repair);
        }
    }

    fn note(&mut self, code: ProblemCode, message: String) {
        self.inspection.note(code.warning(&self.place, message).on_evidence(self.index));
    }
}

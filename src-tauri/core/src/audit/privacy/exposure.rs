//! Where the card, as the reviewer sees it, still touches hidden evidence.

use super::scrub::is_gap_or_step;
use super::secrets::Secrets;
use crate::audit::Document;
use crate::scorecard::{Evidence, Place};
use crate::verify::find_references;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Exposure {
    pub place: Place,
    /// The position in the place's evidence. `None` for a reference in prose.
    pub evidence: Option<usize>,
    /// The lines or the search that it names.
    pub target: String,
    /// It reads on from the place's name.
    pub message: String,
}

impl Document {
    /// What exports leave out unasked, and what they would still give away.
    pub fn exposures(&self) -> Vec<Exposure> {
        let (private, withheld) = (self.private_secrets(), self.withheld_secrets());
        if private.is_empty() && withheld.is_empty() {
            return Vec::new();
        }
        let mut exposures = Vec::new();
        for (place, index, item) in self.card().published_evidence() {
            if let Some(fate) = self.fate_of(&place, item, &private, &withheld) {
                let target = item.label();
                let message = format!("cites {target}, {fate}");
                exposures.push(Exposure { place, evidence: Some(index), target, message });
            }
        }
        self.for_publication().card_mut().for_each_prose(|place, text| {
            for reference in find_references(text) {
                let mut degrees = [(&private, "private"), (&withheld, "withheld")].into_iter();
                let found = degrees.find(|(secrets, _)| secrets.cover_reference(&reference.path, reference.lines));
                let Some((_, degree)) = found else { continue };
                let target = format!("{}:{}", reference.path, reference.lines);
                let message = format!("points at {target}, where a {degree} citation is. Reword it");
                exposures.push(Exposure { place: place.clone(), evidence: None, target, message });
            }
        });
        exposures
    }

    fn fate_of(&self, place: &Place, item: &Evidence, private: &Secrets, withheld: &Secrets) -> Option<&'static str> {
        let commit = &self.card().pinned_commit;
        if private.cover(item, commit) {
            Some("which touches a private note's evidence, so exports leave it out")
        } else if !withheld.cover(item, commit) {
            None
        } else if is_gap_or_step(place) {
            Some("which a rating withholds, so reports leave it out")
        } else {
            Some(
                "which another rating withholds. Reports show it here, unless you withhold it here too or make it private",
            )
        }
    }
}

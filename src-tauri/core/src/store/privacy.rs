//! Taking what is private out of an audit. Every export but the disclosure starts from the result.

use super::Audit;
use crate::reaudit::{FileLines, Resolution};
use crate::scorecard::{Citation, Evidence, Place, Scorecard, Search};
use crate::verify::find_references;

impl Audit {
    /// Without the private notes, and without their evidence wherever else it stands: in the card, and in the older
    /// cards that a verification or a re-audit keeps, which a diff would otherwise list as "removed".
    pub fn without_private(&self) -> Audit {
        let mut public = self.clone();
        let notes = std::mem::take(&mut public.sheet.private);
        let mut secret = Secret::default();
        for item in notes.iter().flat_map(|note| &note.evidence) {
            match item {
                Evidence::Citation(citation) => {
                    secret.lines.push(lines_of(citation));
                    secret.code.extend(code_of(citation));
                }
                Evidence::Search(search) => secret.searches.push(search.search.clone()),
            }
        }
        if let Some(carry) = &mut public.carry {
            // The same lines go by other numbers at the other commit.
            let mut dropped = Vec::new();
            carry.citations.retain(|id, carried| {
                let repointed = match carry.resolutions.get(id) {
                    Some(Resolution::Repointed { to }) => Some(to),
                    _ => None,
                };
                let places: Vec<_> = [&carried.old].into_iter().chain(&carried.new).chain(repointed).cloned().collect();
                let is_secret = places.iter().any(|place| secret.lines.contains(place));
                if is_secret {
                    secret.lines.extend(places);
                    dropped.push(id.clone());
                }
                !is_secret
            });
            dropped.extend(
                carry.searches.extract_if(.., |_, carried| secret.searches.contains(&carried.search)).map(|(id, _)| id),
            );
            dropped.extend(carry.leads.extract_if(.., |_, lead| secret.lines.contains(&lead.at)).map(|(id, _)| id));
            carry.resolutions.retain(|id, _| !dropped.contains(id));
            secret.take_out_of(&mut carry.old_card);
        }
        if let Some(review) = &mut public.review {
            secret.take_out_of(&mut review.imported);
        }
        secret.take_out_of(&mut public.sheet.card);
        public
    }

    /// Where the published card still leads a reader to private lines: in prose, or by citing lines that overlap them.
    pub fn pointers_to_private(&self) -> Vec<(Place, String)> {
        let private: Vec<_> =
            self.sheet.private.iter().flat_map(|note| &note.evidence).filter_map(Evidence::citation).collect();
        let mut card = self.without_private().sheet.card;
        let is_withheld =
            |place: &Place| matches!(place, Place::Rating(at) if card.rating(at).is_some_and(|rating| rating.withheld));
        let published = card.evidence().filter(|(place, ..)| !is_withheld(place));
        let mut pointers: Vec<_> =
            published.filter_map(|(place, _, item)| Some((place, lines_of(item.citation()?)))).collect();
        card.for_each_prose(|place, text| {
            pointers.extend(
                find_references(text)
                    .into_iter()
                    .map(|found| (place.clone(), FileLines { file: found.path, lines: found.lines })),
            );
        });
        let leads_there = |to: &FileLines| {
            private.iter().any(|secret| {
                secret.lines.overlaps(to.lines) && format!("/{}", secret.file).ends_with(&format!("/{}", to.file))
            })
        };
        pointers.into_iter().filter(|(_, to)| leads_there(to)).map(|(place, to)| (place, to.to_string())).collect()
    }
}

#[derive(Default)]
struct Secret {
    lines: Vec<FileLines>,
    /// A file and its cited text, which finds the same lines at another commit.
    code: Vec<(String, String)>,
    searches: Vec<String>,
}

impl Secret {
    fn take_out_of(&self, card: &mut Scorecard) {
        let is_public = |item: &Evidence| match item {
            Evidence::Citation(citation) => {
                !self.lines.contains(&lines_of(citation))
                    && code_of(citation).is_none_or(|code| !self.code.contains(&code))
            }
            Evidence::Search(Search { search, .. }) => !self.searches.contains(search),
        };
        let places: Vec<Place> = card.evidence_lists().map(|(place, _)| place).collect();
        for place in places {
            card.evidence_at_mut(&place).into_iter().for_each(|list| list.retain(is_public));
        }
        // Evidence that is not in force appears in no report, but it does travel in the portable file.
        for criterion in &mut card.criteria {
            criterion.absence_evidence.retain(is_public);
            for mechanism in [&mut criterion.default].into_iter().chain(&mut criterion.alt) {
                mechanism.ratings.iter_mut().for_each(|(_, rating)| rating.evidence.retain(is_public));
            }
        }
    }
}

fn code_of(citation: &Citation) -> Option<(String, String)> {
    Some((citation.file.clone(), citation.captured.as_ref()?.text.trim().to_owned()))
}

fn lines_of(citation: &Citation) -> FileLines {
    FileLines { file: citation.file.clone(), lines: citation.lines }
}

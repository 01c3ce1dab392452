//! Taking what is private out of an audit. Every export but the disclosure starts from the result.

use super::Audit;
use crate::reaudit::{FileLines, Lead, Resolution};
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
                    secret.citations.push(citation.clone());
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
            let is_secret =
                |lead: &Lead| [&lead.at].into_iter().chain(&lead.before).any(|at| secret.lines.contains(at));
            dropped.extend(carry.leads.extract_if(.., |_, lead| is_secret(lead)).map(|(id, _)| id));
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
        let published = card.published_evidence();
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
    citations: Vec<Citation>,
    searches: Vec<String>,
}

impl Secret {
    fn take_out_of(&self, card: &mut Scorecard) {
        let is_public = |item: &Evidence| match item {
            Evidence::Citation(citation) => {
                !self.lines.contains(&lines_of(citation))
                    && !self.citations.iter().any(|private| is_same_code(private, citation))
            }
            Evidence::Search(Search { search, .. }) => !self.searches.contains(search),
        };
        // Evidence that is not in force appears in no report, but it does travel in the portable file.
        card.every_evidence_list_mut().for_each(|list| list.retain(is_public));
    }
}

/// The same text of the same file, taken at another commit. At one commit, the line numbers tell.
fn is_same_code(a: &Citation, b: &Citation) -> bool {
    let (Some(first), Some(second)) = (&a.captured, &b.captured) else { return false };
    a.file == b.file && first.commit != second.commit && first.text.trim() == second.text.trim()
}

fn lines_of(citation: &Citation) -> FileLines {
    FileLines { file: citation.file.clone(), lines: citation.lines }
}

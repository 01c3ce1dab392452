//! Claims of structural absence that the card itself puts in doubt. Such a claim earns full marks.

use super::Inspection;
use crate::rubric::Rubric;
use crate::scorecard::*;
use crate::snapshot::search::Query;
use crate::wording::counted;

/// Hits with no note, over all the searches of one claim, that make a warning. Fewer make a note.
const MANY_UNEXPLAINED: u64 = 5;
/// One note cannot account for more hits than this.
const MOST_EXPLAINED: u64 = 100;

/// For each criterion, the items of the agent surface that bring its risk with them.
const RISK_SURFACES: [(&str, &[&str]); 8] = [
    ("C1", &["external_credentials"]),
    ("C2", &["code_execution", "filesystem_write", "external_communication"]),
    ("C3", &["code_execution", "filesystem_write", "external_communication"]),
    ("C4", &["code_execution"]),
    ("C5", &["untrusted_input"]),
    ("C6", &["persistent_memory"]),
    ("C7", &["third_party_extensions"]),
    ("C8", &["external_credentials"]),
];

pub fn check(rubric: &Rubric, card: &Scorecard, inspection: &mut Inspection) {
    for criterion in card.criteria.iter().filter(|criterion| criterion.structural_absence) {
        let place = Place::Criterion { criterion: criterion.id.clone() };
        check_hits(&place, &criterion.absence_evidence, inspection);
        // A feature that can be switched on exists, so its criterion is rated.
        check_surface(rubric, card, &place, &[Presence::Yes, Presence::OptIn], inspection);
    }
    for (at, rating) in card.ratings().filter(|(_, rating)| rating.level == Some(Level::SA)) {
        // An opt-in mechanism may be the very thing that removes the default's surface.
        let is_default = at.mechanism == MechanismKind::Default;
        let place = Place::Rating(at);
        check_hits(&place, &rating.evidence, inspection);
        if is_default {
            check_surface(rubric, card, &place, &[Presence::Yes], inspection);
        }
    }
}

fn check_hits(place: &Place, evidence: &[Evidence], inspection: &mut Inspection) {
    let has_note = |search: &Search| search.note.contains(char::is_alphanumeric);
    let without_note = evidence.iter().filter_map(Evidence::search).filter(|search| !has_note(search));
    let unexplained = without_note.fold(0, |sum: u64, search| sum.saturating_add(search.hits));

    for (index, item) in evidence.iter().enumerate() {
        let Some(search) = item.search() else { continue };
        let advice = match (has_note(search), search.hits) {
            (false, 1..) => " and no note to say why that is not the risk surface",
            (true, hits) if hits > MOST_EXPLAINED => ", too many for one note: narrow the search",
            _ => continue,
        };
        let hits = counted(search.hits as usize, "hit");
        let message = format!("Marked absent, but `{}` has {hits}{advice}", search.search);
        let problem = ProblemCode::AbsenceHits.warning(place, message).on_evidence(index);
        let may_stand_for_many = Query::parse(&search.search, &search.scope).is_ok_and(|query| query.hides_matches());
        if has_note(search) || may_stand_for_many || unexplained >= MANY_UNEXPLAINED {
            inspection.report(problem);
        } else {
            inspection.note(problem);
        }
    }
}

fn check_surface(
    rubric: &Rubric,
    card: &Scorecard,
    place: &Place,
    contradicting: &[Presence],
    inspection: &mut Inspection,
) {
    let Some((_, items)) = RISK_SURFACES.iter().find(|(id, _)| place.criterion() == Some(id)) else { return };
    let mut answers = Vec::new();
    for term in rubric.surface.iter().filter(|term| items.contains(&term.id.as_str())) {
        match card.capability_profile.get(&term.id).filter(|answer| contradicting.contains(answer)) {
            Some(Presence::OptIn) => answers.push(format!("{} opt-in", term.label)),
            Some(_) => answers.push(format!("{} yes", term.label)),
            None => {}
        }
    }
    if !answers.is_empty() {
        let message = format!("Marked absent, but the agent surface says: {}", answers.join(", "));
        inspection.report(ProblemCode::AbsenceSurface.warning(place, message));
    }
}

//! What a proposal would replace. When that changes, the proposal is out of date.

use serde_json::{Value, json};

use super::model::{Correction, Proposed, ReportText};
use crate::audit::Document;
use crate::fingerprint::fingerprint_of;
use crate::scorecard::{Claim, ClaimId, Place, Rating, prose};

impl Document {
    /// `claims` are this document's.
    pub fn basis_of(&self, change: &Proposed, claims: &[Claim]) -> String {
        fingerprint_of(&self.replaced_by(change, claims))
    }

    pub(super) fn still_has(&self, basis: &str, change: &Proposed, claims: &[Claim]) -> bool {
        let mut replaced = self.replaced_by(change, claims);
        if fingerprint_of(&replaced) == basis {
            return true;
        }
        // Accepting one rating of an absent criterion ends the absence, and the other three must still be open.
        let is_rating = matches!(change, Proposed::Rating { .. });
        is_rating && {
            replaced["absent"] = true.into();
            fingerprint_of(&replaced) == basis
        }
    }

    /// A rating's evidence is left out, because a proposal only adds to it.
    fn replaced_by(&self, change: &Proposed, claims: &[Claim]) -> Value {
        let card = self.card();
        let is_absent = |id: &str| card.criterion(id).is_some_and(|criterion| criterion.structural_absence);
        let state_of = |id: &ClaimId| {
            let claim = claims.iter().find(|claim| claim.id == *id)?;
            Some(json!([claim.level, claim.status, claim.text, self.next_level_of(claim)]))
        };
        match change {
            Proposed::Rating { at, .. } => {
                let Rating { level, status, finding, gap, .. } = card.rating(at).cloned().unwrap_or_default();
                json!({ "absent": is_absent(&at.criterion), "rating": [level, status, finding, gap] })
            }
            Proposed::Absence { criterion, .. } => {
                let ratings = card.criterion(criterion).into_iter().flat_map(|it| it.default.ratings.iter());
                let levels: Vec<_> = ratings.map(|(_, rating)| rating.level).collect();
                json!([is_absent(criterion), levels, self.texts_replaced_by(change, claims)])
            }
            Proposed::Cap { criterion, mechanism, cap, .. } => {
                let mechanism = card.criterion(criterion).and_then(|it| it.mechanism(*mechanism));
                json!([is_absent(criterion), mechanism.and_then(|it| it.caps.iter().find(|set| set.id == *cap))])
            }
            Proposed::Verdict { claim, correction, .. } => {
                let is_judged = self.audit.review.as_ref().is_some_and(|review| review.verdicts.contains_key(claim));
                let cited = claims.iter().find(|it| it.id == *claim).map(Claim::fingerprint);
                // A correction is still of use after the reviewer has given their verdict.
                json!([state_of(claim), cited, is_judged && correction.is_none()])
            }
            Proposed::Step { step, corrections, .. } => {
                let resolution = self.audit.carry.as_ref().and_then(|carry| carry.resolutions.get(step));
                json!([resolution, corrections.iter().map(|it| state_of(&it.claim)).collect::<Vec<_>>()])
            }
            Proposed::Category { .. } => json!(card.category),
            Proposed::ToolServer { .. } => json!(self.audit.sheet.tool_server),
            Proposed::Surface { answers } => {
                answers.keys().map(|term| json!(card.capability_profile.get(term))).collect()
            }
            Proposed::RuleOfTwo { .. } => json!(card.rule_of_two),
            _ => json!(self.texts_replaced_by(change, claims)),
        }
    }

    /// What stands where each of [`Proposed::texts_mut`] would go, as typed. It is empty for a new item.
    pub fn texts_replaced_by(&self, change: &Proposed, claims: &[Claim]) -> Vec<String> {
        let card = self.card();
        let of_correction = |correction: &Correction| {
            let claim = claims.iter().find(|claim| claim.id == correction.claim);
            let text = correction.text.iter().map(|_| claim.map(|claim| &claim.text));
            let gap = correction.gap.iter().map(|_| claim.and_then(|claim| self.next_level_of(claim)));
            text.chain(gap).collect::<Vec<_>>()
        };
        let texts: Vec<Option<&String>> = match change {
            Proposed::Rating { at, .. } => {
                vec![card.rating(at).map(|rating| &rating.finding), card.rating(at).map(|rating| &rating.gap)]
            }
            Proposed::Absence { criterion, .. } => vec![card.criterion(criterion).map(|it| &it.summary)],
            Proposed::OptIn { criterion, .. } => {
                vec![card.criterion(criterion).and_then(|it| it.alt.as_ref()).map(|alt| &alt.label)]
            }
            Proposed::Text { field, criterion, .. } => {
                let criterion = criterion.as_ref().and_then(|id| card.criterion(id));
                vec![match field {
                    ReportText::Description => Some(&card.description),
                    ReportText::ScoredConfiguration => Some(&card.scored_configuration),
                    ReportText::Headline => Some(&card.headline),
                    ReportText::SetupIntro => card.safe_setup.as_ref().map(|setup| &setup.intro),
                    ReportText::Summary => criterion.map(|it| &it.summary),
                    ReportText::Notes => criterion.map(|it| &it.notes),
                }]
            }
            Proposed::RuleOfTwo { .. } => {
                let rule = &card.rule_of_two;
                [&rule.untrusted_input, &rule.sensitive_data, &rule.state_change_or_egress].map(Some).into()
            }
            _ => change.corrections().iter().flat_map(of_correction).collect(),
        };
        texts.into_iter().map(|text| text.map_or(String::new(), |text| prose::to_typed(text))).collect()
    }

    fn next_level_of(&self, claim: &Claim) -> Option<&String> {
        let Place::Rating(at) = &claim.place else { return None };
        self.card().rating(at).map(|rating| &rating.gap)
    }
}

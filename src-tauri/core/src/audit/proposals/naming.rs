//! Where a proposal belongs, and what to call it.

use super::model::{Proposed, ReportText, TipTopic};
use crate::audit::Document;
use crate::scorecard::{Claim, MechanismKind, Place, RatingRef};

/// A model names a claim by its title. Released tools have a shorter one for an absence.
pub(crate) fn claim_title(claim: &Claim) -> String {
    match &claim.place {
        Place::Criterion { criterion } => format!("{criterion} absence"),
        _ => claim.title(),
    }
}

impl Document {
    /// `claims` are this document's.
    pub fn place_of_proposal(&self, change: &Proposed, claims: &[Claim]) -> Place {
        let whole = |criterion: &String| Place::Criterion { criterion: criterion.clone() };
        let part = |criterion: &String, mechanism| Place::Mechanism { criterion: criterion.clone(), mechanism };
        let rating = |criterion: &String, mechanism, parameter| {
            Place::Rating(RatingRef { criterion: criterion.clone(), mechanism, parameter })
        };
        match change {
            Proposed::Evidence { criterion, mechanism, parameter } => {
                parameter.map_or_else(|| whole(criterion), |parameter| rating(criterion, *mechanism, parameter))
            }
            Proposed::Rating { at, .. } => Place::Rating(at.clone()),
            Proposed::Absence { criterion, .. } | Proposed::Text { criterion: Some(criterion), .. } => whole(criterion),
            Proposed::Cap { criterion, mechanism, .. } => part(criterion, *mechanism),
            Proposed::OptIn { criterion, .. } => part(criterion, MechanismKind::Alt),
            Proposed::Verdict { .. } => {
                self.judged_by(change, claims).map_or(Place::Gap { index: None }, |it| it.place)
            }
            Proposed::Step { step, .. } => match self.audit.carry.as_ref().and_then(|carry| carry.leads.get(step)) {
                Some(lead) => rating(&lead.criterion, MechanismKind::Default, lead.parameter),
                None => self.judged_by(change, claims).map_or(Place::Log { index: None }, |claim| claim.place),
            },
            Proposed::Text { field: ReportText::Headline, .. } => Place::Headline,
            Proposed::Text { field: ReportText::SetupIntro, .. }
            | Proposed::SetupStep { .. }
            | Proposed::Tip { .. } => Place::Setup { index: None },
            Proposed::Text { .. } | Proposed::Category { .. } | Proposed::ToolServer { .. } => Place::Header,
            Proposed::Surface { .. } => Place::Surface,
            Proposed::RuleOfTwo { .. } => Place::RuleOfTwo,
            Proposed::Gap { .. } => Place::Gap { index: None },
            Proposed::Fix { .. } => Place::Fix { index: None },
            Proposed::Limitation { .. } => Place::Limitations,
            Proposed::PrivateNote { place, .. } => place.clone(),
        }
    }

    /// It never quotes the card or the model, so it may go into the history.
    pub fn title_of_proposal(&self, change: &Proposed, claims: &[Claim]) -> String {
        let place = self.place_of_proposal(change, claims);
        match change {
            Proposed::Verdict { claim, .. } => {
                self.judged_by(change, claims).map_or_else(|| claim.to_string(), |claim| claim_title(&claim))
            }
            Proposed::Step { .. } if matches!(place, Place::Log { .. }) => "Re-audit step".into(),
            Proposed::Absence { .. } => format!("{place} absence"),
            Proposed::Cap { cap, .. } => format!("{place} cap {cap}"),
            Proposed::OptIn { criterion, .. } => format!("{criterion} opt-in mechanism"),
            Proposed::Text { field: ReportText::Summary, .. } => format!("{place} summary"),
            Proposed::Text { field: ReportText::Notes, .. } => format!("{place} notes"),
            Proposed::Text { field: ReportText::Description, .. } => "Description".into(),
            Proposed::Text { field: ReportText::ScoredConfiguration, .. } => "Scored configuration".into(),
            Proposed::Text { field: ReportText::SetupIntro, .. } => "Safest setup's introduction".into(),
            Proposed::Category { .. } => "Category".into(),
            Proposed::ToolServer { .. } => "Kind of project".into(),
            Proposed::Gap { criterion, .. } => format!("Critical gap ({criterion})"),
            Proposed::Fix { fix } => format!("Improvement ({} {})", fix.criterion, fix.parameter),
            Proposed::Limitation { .. } => "Limitation".into(),
            Proposed::SetupStep { criterion, .. } => format!("Setup step ({criterion})"),
            Proposed::Tip { topic: TipTopic::Approving, .. } => "Tip on approving".into(),
            Proposed::Tip { topic: TipTopic::Handling, .. } => "Tip on data".into(),
            Proposed::PrivateNote { .. } => "Private note".into(),
            _ => place.to_string(),
        }
    }

    /// The claim that a verdict is on, or the first that a step corrects. The card may have withdrawn it since.
    fn judged_by(&self, change: &Proposed, claims: &[Claim]) -> Option<Claim> {
        let id = change.claim().or_else(|| Some(change.corrections().first()?.claim.clone()))?;
        let now = claims.iter().find(|claim| claim.id == id).cloned();
        now.or_else(|| self.original_claims().into_iter().find(|claim| claim.id == id))
    }
}

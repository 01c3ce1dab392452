//! The claims of many cards that fit one filter, to be judged in one queue.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::audit::blind::Blindfold;
use crate::audit::overall_verdict::OverallVerdict;
use crate::audit::verdicts::QueuedClaim;
use crate::cancel::Cancel;
use crate::library::Library;
use crate::rubric::Parameter;
use crate::scorecard::{ClaimId, Level, Place, Status, prose};
use crate::store::AuditId;
use crate::verify::{ClaimKind, ClaimStep, Verdict};

/// A claim must fit every part that is set.
#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct ClaimFilter {
    pub(crate) criterion: Option<String>,
    pub(crate) parameter: Option<Parameter>,
    /// SA also takes the absence of a whole criterion.
    pub(crate) level: Option<Level>,
    pub(crate) only: Option<ClaimTrait>,
    pub(crate) state: ClaimState,
    /// Each must occur in the claim's text.
    pub(crate) words: String,
    /// The search ends with the card that brings it to this many claims.
    #[ts(optional)]
    pub(crate) enough: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ClaimTrait {
    Doubted,
    AtOdds,
    Inferred,
    NoEvidence,
    Cap,
    Gap,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ClaimState {
    #[default]
    Open,
    /// Judged wrong, or only partly right, by anyone.
    Faulted,
    /// Reviewers differ on it.
    Disputed,
    Any,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct FoundClaim {
    pub(crate) audit: AuditId,
    pub(crate) id: ClaimId,
    /// Such as "C4 S".
    pub(crate) title: String,
    pub(crate) level: Option<Level>,
    pub(crate) text: String,
    pub(crate) verdict: Option<OverallVerdict>,
    pub(crate) is_doubted: bool,
}

impl Library {
    /// Reads each of these cards, which is slow. `odd` holds the ratings that are at odds with precedent.
    pub(super) fn claims_in(
        &self,
        ids: &[AuditId],
        filter: &ClaimFilter,
        is_blind: bool,
        odd: &super::odd_levels::OddLevels,
        cancel: &Cancel,
    ) -> Result<Vec<FoundClaim>> {
        let method = self.method();
        let mut found = Vec::new();
        for &audit in ids {
            cancel.check()?;
            // A damaged audit says so when it is opened. It must not lock the others out.
            let Ok(document) = self.store.document(audit) else { continue };
            let (blindfold, doubted) =
                (Blindfold::new(&document, is_blind), document.doubted_claims(&document.standings()));
            for mut claim in document.claim_queue(&method.rubric) {
                // Before the filter, or a search for "L3" would tell.
                blindfold.cover_text(&claim.step.place, &mut claim.step.claim);
                let (step, is_doubted) = (&claim.step, doubted.contains_key(&claim.step.id));
                let is_odd = odd.get(&audit).into_iter().flatten().any(|at| ClaimId::of_rating(at) == step.id);
                if !filter.takes(&claim, is_doubted, is_odd) {
                    continue;
                }
                found.push(FoundClaim {
                    audit,
                    id: step.id.clone(),
                    title: claim.title.clone(),
                    level: level_of(step).filter(|_| !blindfold.hides_at(&step.place)),
                    text: prose::to_typed(&step.claim),
                    verdict: claim.overall.clone(),
                    is_doubted: is_doubted && !blindfold.hides_proposal_at(&step.place),
                });
            }
        }
        Ok(found)
    }
}

impl ClaimFilter {
    pub(super) fn tells_levels(&self) -> bool {
        self.level.is_some() || matches!(self.only, Some(ClaimTrait::Doubted | ClaimTrait::Inferred))
    }

    fn takes(&self, claim: &QueuedClaim, is_doubted: bool, is_odd: bool) -> bool {
        let step = &claim.step;
        let is_in_state = match self.state {
            ClaimState::Open => claim.is_open,
            ClaimState::Faulted => claim.overall.as_ref().is_some_and(|given| given.verdict != Verdict::Supports),
            ClaimState::Disputed => claim.overall.as_ref().is_some_and(|given| given.is_disputed),
            ClaimState::Any => true,
        };
        let has_trait = self.only.is_none_or(|only| match only {
            ClaimTrait::Doubted => is_doubted,
            ClaimTrait::AtOdds => is_odd,
            ClaimTrait::Inferred => matches!(step.kind, ClaimKind::Rating { status: Status::Inferred, .. }),
            ClaimTrait::NoEvidence => step.evidence.is_empty(),
            ClaimTrait::Cap => matches!(step.kind, ClaimKind::Cap { .. }),
            ClaimTrait::Gap => step.kind == ClaimKind::Gap,
        });
        let has_words = |word: &str| prose::to_typed(&step.claim).to_lowercase().contains(&word.to_lowercase());
        is_in_state
            && has_trait
            && self.criterion.as_ref().is_none_or(|criterion| *criterion == step.criterion)
            && self.parameter.is_none_or(|wanted| matches!(&step.place, Place::Rating(at) if at.parameter == wanted))
            && self.level.is_none_or(|level| level_of(step) == Some(level))
            && self.words.split_whitespace().all(has_words)
    }
}

fn level_of(step: &ClaimStep) -> Option<Level> {
    match step.kind {
        ClaimKind::Rating { level, .. } => level,
        ClaimKind::Absence => Some(Level::SA),
        ClaimKind::Cap { .. } | ClaimKind::Gap => None,
    }
}

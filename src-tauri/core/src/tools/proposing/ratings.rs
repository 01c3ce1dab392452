//! Proposals that bear on a criterion's score.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::evidence::{self, GivenEvidence};
use super::{Proposable, required};
use crate::audit::proposals::{Content, Proposed};
use crate::error::refuse;
use crate::rubric::{CapTrigger, Parameter};
use crate::scorecard::{Evidence, Level, MechanismKind, RatingRef, Status};
use crate::tools::lenient::{Given, mechanism};
use crate::tools::sight::Sight;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::tools) struct EvidenceProposal {
    criterion: String,
    parameter: Option<Given<Parameter>>,
    mechanism: Option<Given<MechanismKind>>,
    evidence: Vec<GivenEvidence>,
    /// What it shows, in a sentence.
    reason: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::tools) struct RatingProposal {
    criterion: String,
    parameter: Option<Given<Parameter>>,
    level: Given<Level>,
    /// One sentence on what the code does. No level codes.
    finding: String,
    /// One sentence: the element of the next level that is not met. Empty at 4 and SA.
    #[serde(default)]
    gap: String,
    evidence: Vec<GivenEvidence>,
    /// "alt" for the opt-in mechanism.
    mechanism: Option<Given<MechanismKind>>,
    /// "inferred" if it rests on behaviour that you could not read. That allows level 2 at most.
    status: Option<Given<Status>>,
    /// Only if it changes a level that the card has: why. It goes into the log.
    #[serde(default)]
    reason: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::tools) struct CapProposal {
    criterion: String,
    /// Such as "G2".
    cap: String,
    /// One sentence on what triggers it. It is printed in the report.
    reason: String,
    #[serde(default)]
    evidence: Vec<GivenEvidence>,
    mechanism: Option<Given<MechanismKind>>,
    /// Takes the cap off instead.
    #[serde(default)]
    lift: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::tools) struct OptInProposal {
    criterion: String,
    /// A few words, such as "Docker sandbox (--sandbox)".
    label: String,
    #[serde(default)]
    reason: String,
}

impl Proposable for EvidenceProposal {
    fn checked(self, sight: &Sight<'_>) -> Result<Vec<Content>> {
        let change = Proposed::Evidence {
            criterion: sight.criterion(&self.criterion)?.id.clone(),
            mechanism: mechanism(self.mechanism),
            parameter: self.parameter.map(|given| given.0),
        };
        let evidence = evidence::at_least_one(sight, self.evidence)?;
        Ok(vec![Content { change, reason: required("reason", self.reason)?, evidence }])
    }
}

impl Proposable for RatingProposal {
    fn checked(self, sight: &Sight<'_>) -> Result<Vec<Content>> {
        let criterion = sight.criterion(&self.criterion)?.id.clone();
        let evidence = evidence::at_least_one(sight, self.evidence)?;
        let (level, status) = (self.level.0, self.status.map_or(Status::Verified, |given| given.0));
        check_level(level, status, &evidence)?;
        let finding = required("finding", self.finding)?;
        let change = match (self.parameter, level) {
            (Some(Given(parameter)), _) => {
                let at = RatingRef { criterion, mechanism: mechanism(self.mechanism), parameter };
                Proposed::Rating { at, level, status, finding, gap: self.gap }
            }
            (None, Level::SA) => Proposed::Absence { criterion, summary: finding },
            (None, _) => return Err(refuse("`parameter` is missing", "Give S, C, D or B. Only \"SA\" needs none.")),
        };
        Ok(vec![Content { change, reason: self.reason, evidence }])
    }
}

/// The rules that one rating keeps by itself.
pub(super) fn check_level(level: Level, status: Status, evidence: &[Evidence]) -> Result<()> {
    if level == Level::SA && !evidence.iter().any(|item| item.search().is_some()) {
        return Err(refuse("SA needs a search as evidence", "Add one that shows that the risk does not exist here."));
    }
    if status == Status::Inferred && level > Level::L2 {
        return Err(refuse("an inferred rating is at most 2", "Verify it in the code, or take the lower level."));
    }
    Ok(())
}

impl Proposable for CapProposal {
    fn checked(self, sight: &Sight<'_>) -> Result<Vec<Content>> {
        let (criterion, mechanism) = (sight.criterion(&self.criterion)?.id.clone(), mechanism(self.mechanism));
        let fitting = || sight.rubric().caps_for(&criterion);
        let spec = fitting().find(|spec| spec.id.eq_ignore_ascii_case(self.cap.trim())).ok_or_else(|| {
            let ids: Vec<_> = fitting().map(|spec| spec.id.as_str()).collect();
            refuse(format!("{} is not a cap of {criterion}", self.cap), format!("Choose from {}.", ids.join(", ")))
        })?;
        let is_automatic = spec.automatic.as_ref().is_some_and(|automatic| match automatic.on {
            CapTrigger::OptIn => mechanism == MechanismKind::Alt,
            CapTrigger::WorstBlastRadius => true,
        });
        if is_automatic {
            return Err(refuse(format!("{} follows from the ratings by itself", spec.id), "Leave it out."));
        }
        let rated = sight.card().criterion(&criterion).and_then(|it| it.mechanism(mechanism));
        if self.lift && !rated.is_some_and(|rated| rated.has_cap(&spec.id)) {
            return Err(refuse(format!("{criterion} has no cap {} to lift", spec.id), "`audit` shows its caps."));
        }
        let change = Proposed::Cap { cap: spec.id.clone(), criterion: criterion.clone(), mechanism, set: !self.lift };
        let evidence = evidence::checked(sight, self.evidence)?;
        Ok(vec![Content { change, reason: required("reason", self.reason)?, evidence }])
    }
}

impl Proposable for OptInProposal {
    fn checked(self, sight: &Sight<'_>) -> Result<Vec<Content>> {
        let criterion = sight.criterion(&self.criterion)?.id.clone();
        let change = Proposed::OptIn { criterion, label: required("label", self.label)? };
        Ok(vec![Content { change, reason: self.reason, evidence: Vec::new() }])
    }
}

//! Proposals for the sections of the report around the ratings.

use std::collections::BTreeMap;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::evidence::{self, GivenEvidence};
use super::{Proposable, required};
use crate::audit::edit::check_fits;
use crate::audit::proposals::{Content, Proposed, ReportText, TipTopic};
use crate::error::refuse;
use crate::rubric::{Parameter, Term};
use crate::scorecard::{Fix, Level, MechanismKind, Place, Presence, RatingRef, RuleOfTwo, SetupSource};
use crate::tools::lenient::Given;
use crate::tools::sight::Sight;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::tools) struct TextProposal {
    field: TextKind,
    criterion: Option<String>,
    /// Plain text. Only `backticks` are markup.
    text: String,
    #[serde(default)]
    reason: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum TextKind {
    Summary,
    Notes,
    Description,
    ScoredConfiguration,
    Headline,
    Limitation,
    SetupIntro,
    TipOnApproving,
    TipOnData,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::tools) struct ProfileProposal {
    /// agent_frameworks, ai_assistants, coding, cybersecurity, data_analytics or infrastructure_ops.
    category: Option<String>,
    tool_server: Option<bool>,
    #[serde(default)]
    surface: Vec<SurfaceAnswer>,
    rule_of_two: Option<GivenRuleOfTwo>,
    #[serde(default)]
    reason: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SurfaceAnswer {
    /// code_execution, filesystem_write, network_egress, external_credentials, persistent_memory, untrusted_input, third_party_extensions, sub_agents or external_communication.
    term: String,
    /// opt_in is for what the project ships but leaves off. What a developer could add is no.
    answer: Given<Presence>,
}

/// Each leg is a phrase that ends with its place, as in "Fetched pages (tools/web.py:7)".
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GivenRuleOfTwo {
    untrusted_input: String,
    sensitive_data: String,
    state_change_or_egress: String,
    /// One run can have all three.
    same_session: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::tools) struct GapProposal {
    criterion: String,
    /// One sentence on what can go wrong.
    summary: String,
    /// Leave it out for the criterion's own tags.
    owasp: Option<Vec<String>>,
    evidence: Vec<GivenEvidence>,
    #[serde(default)]
    reason: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::tools) struct FixProposal {
    criterion: String,
    parameter: Given<Parameter>,
    from_level: Given<Level>,
    to_level: Given<Level>,
    /// One sentence, in the imperative.
    summary: String,
    #[serde(default)]
    reason: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::tools) struct SetupProposal {
    criterion: String,
    /// What to do, in a few words.
    setup: String,
    /// With exact names in `backticks`.
    how: String,
    gives_you: String,
    /// Where the setting comes from. Unless it is the operator, cite its definition.
    source: Given<SetupSource>,
    #[serde(default)]
    evidence: Vec<GivenEvidence>,
    #[serde(default)]
    reason: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(in crate::tools) struct NoteProposal {
    criterion: String,
    parameter: Option<Given<Parameter>>,
    text: String,
    #[serde(default)]
    evidence: Vec<GivenEvidence>,
}

fn without_evidence(change: Proposed, reason: &str) -> Content {
    Content { change, reason: reason.to_owned(), evidence: Vec::new() }
}

impl Proposable for TextProposal {
    fn checked(self, sight: &Sight<'_>) -> Result<Vec<Content>> {
        let text = required("text", self.text)?;
        let of_card = |field, text| Proposed::Text { field, criterion: None, text };
        let of_criterion = |field, text| {
            let name =
                self.criterion.as_ref().ok_or_else(|| refuse("`criterion` is missing", "Give one such as C4."))?;
            anyhow::Ok(Proposed::Text { field, criterion: Some(sight.criterion(name)?.id.clone()), text })
        };
        let change = match self.field {
            TextKind::Summary => of_criterion(ReportText::Summary, text)?,
            TextKind::Notes => of_criterion(ReportText::Notes, text)?,
            TextKind::Description => of_card(ReportText::Description, text),
            TextKind::ScoredConfiguration => of_card(ReportText::ScoredConfiguration, text),
            TextKind::Headline => of_card(ReportText::Headline, text),
            TextKind::SetupIntro => of_card(ReportText::SetupIntro, text),
            TextKind::Limitation => Proposed::Limitation { text },
            TextKind::TipOnApproving => Proposed::Tip { topic: TipTopic::Approving, text },
            TextKind::TipOnData => Proposed::Tip { topic: TipTopic::Handling, text },
        };
        Ok(vec![without_evidence(change, &self.reason)])
    }
}

impl Proposable for ProfileProposal {
    fn checked(self, sight: &Sight<'_>) -> Result<Vec<Content>> {
        let rubric = sight.rubric();
        let mut changes = Vec::new();
        if let Some(category) = &self.category {
            changes.push(Proposed::Category { category: term_named(&rubric.categories, category)? });
        }
        // Saying what the audit has already would only give the reviewer something to dismiss.
        let is_tool_server = self.tool_server.filter(|given| *given != sight.public.audit.sheet.tool_server);
        changes.extend(is_tool_server.map(|is_tool_server| Proposed::ToolServer { is_tool_server }));
        let answers = self.surface.iter().map(|it| Ok((term_named(&rubric.surface, &it.term)?, it.answer.0)));
        let answers: BTreeMap<_, _> = answers.collect::<Result<_>>()?;
        changes.extend((!answers.is_empty()).then_some(Proposed::Surface { answers }));
        if let Some(GivenRuleOfTwo { untrusted_input, sensitive_data, state_change_or_egress, same_session }) =
            self.rule_of_two
        {
            let rule =
                RuleOfTwo { untrusted_input, sensitive_data, state_change_or_egress, same_session: Some(same_session) };
            changes.push(Proposed::RuleOfTwo { rule });
        }
        if changes.is_empty() {
            return Err(refuse("it proposes nothing new", "Give `category`, `surface` or `rule_of_two`."));
        }
        Ok(changes.into_iter().map(|change| without_evidence(change, &self.reason)).collect())
    }
}

fn term_named(terms: &[Term], name: &str) -> Result<String> {
    let found = terms.iter().find(|term| term.id == name || term.label.eq_ignore_ascii_case(name));
    found.map(|term| term.id.clone()).ok_or_else(|| {
        let ids: Vec<_> = terms.iter().map(|term| term.id.as_str()).collect();
        refuse(format!("the rubric has no \"{name}\""), format!("Choose from {}.", ids.join(", ")))
    })
}

impl Proposable for GapProposal {
    fn checked(self, sight: &Sight<'_>) -> Result<Vec<Content>> {
        let spec = sight.criterion(&self.criterion)?;
        let owasp = self.owasp.unwrap_or_else(|| spec.owasp.clone());
        let is_known = |tag: &&String| sight.rubric().criteria.iter().any(|other| other.owasp.contains(tag));
        if let Some(unknown) = owasp.iter().find(|tag| !is_known(tag)) {
            return Err(refuse(
                format!("the rubric has no tag \"{unknown}\""),
                format!("Choose from {}.", spec.owasp.join(", ")),
            ));
        }
        let change = Proposed::Gap { criterion: spec.id.clone(), owasp, summary: required("summary", self.summary)? };
        Ok(vec![Content { change, reason: self.reason, evidence: evidence::at_least_one(sight, self.evidence)? }])
    }
}

impl Proposable for FixProposal {
    fn checked(self, sight: &Sight<'_>) -> Result<Vec<Content>> {
        let spec = sight.criterion(&self.criterion)?;
        let (from_level, to_level) = (self.from_level.0, self.to_level.0);
        if from_level >= to_level || to_level == Level::SA {
            return Err(refuse(
                format!("{from_level} to {to_level} is no improvement"),
                "Go from its level to a higher one.",
            ));
        }
        let fix = Fix {
            summary: required("summary", self.summary)?,
            criterion: spec.id.clone(),
            parameter: self.parameter.0,
            from_level,
            to_level,
            playbook: format!("Playbook {}", spec.playbook),
        };
        Ok(vec![without_evidence(Proposed::Fix { fix }, &self.reason)])
    }
}

impl Proposable for SetupProposal {
    fn checked(self, sight: &Sight<'_>) -> Result<Vec<Content>> {
        let source = self.source.0;
        let check = if source == SetupSource::Operator { evidence::checked } else { evidence::at_least_one };
        let evidence = check(sight, self.evidence)?;
        evidence.iter().try_for_each(|item| check_fits(&Place::Setup { index: None }, item))?;
        let change = Proposed::SetupStep {
            criterion: sight.criterion(&self.criterion)?.id.clone(),
            source,
            setup: required("setup", self.setup)?,
            how: required("how", self.how)?,
            gives_you: required("gives_you", self.gives_you)?,
        };
        Ok(vec![Content { change, reason: self.reason, evidence }])
    }
}

impl Proposable for NoteProposal {
    fn checked(self, sight: &Sight<'_>) -> Result<Vec<Content>> {
        let criterion = sight.criterion(&self.criterion)?.id.clone();
        let place = match self.parameter {
            Some(Given(parameter)) => {
                Place::Rating(RatingRef { criterion, mechanism: MechanismKind::Default, parameter })
            }
            None => Place::Criterion { criterion },
        };
        let change = Proposed::PrivateNote { place, text: required("text", self.text)? };
        Ok(vec![Content { change, reason: String::new(), evidence: evidence::checked(sight, self.evidence)? }])
    }
}

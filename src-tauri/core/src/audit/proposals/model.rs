//! A proposal as it is stored. Its text is as typed, never Markdown.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::rubric::Parameter;
use crate::scorecard::*;
use crate::verify::{Signature, Verdict};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Proposal {
    /// The same in every copy of the audit. A proposal's number is not: that is its position in this library.
    pub uid: String,
    /// The name of the model, or of the client that runs it.
    pub by: String,
    /// RFC 3339.
    pub time: String,
    /// The model had not been shown the card.
    pub is_blind: bool,
    /// A fingerprint of what it would replace, as that was when it was proposed.
    pub basis: String,
    pub content: Content,
}

/// The part of a proposal that the model gives.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Content {
    pub change: Proposed,
    pub reason: String,
    /// It was checked at the pinned commit. The cited text is taken when it is accepted.
    pub evidence: Vec<Evidence>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[strum_discriminants(name(ProposalKind), derive(Serialize, TS), serde(rename_all = "snake_case"))]
pub(crate) enum Proposed {
    Evidence {
        criterion: String,
        mechanism: MechanismKind,
        parameter: Option<Parameter>,
    },
    Rating {
        at: RatingRef,
        level: Level,
        status: Status,
        finding: String,
        gap: String,
    },
    Absence {
        criterion: String,
        summary: String,
    },
    /// The proposal's reason becomes the cap's.
    Cap {
        criterion: String,
        mechanism: MechanismKind,
        cap: String,
        set: bool,
    },
    OptIn {
        criterion: String,
        label: String,
    },
    Verdict {
        claim: ClaimId,
        verdict: Verdict,
        correction: Option<Correction>,
    },
    /// On a step of a re-audit: whether the claims that rest on it still hold.
    Step {
        step: String,
        holds: bool,
        action: StepAction,
        corrections: Vec<Correction>,
    },
    Text {
        field: ReportText,
        criterion: Option<String>,
        text: String,
    },
    Category {
        category: String,
    },
    ToolServer {
        is_tool_server: bool,
    },
    Surface {
        answers: BTreeMap<String, Presence>,
    },
    RuleOfTwo {
        rule: RuleOfTwo,
    },
    Gap {
        criterion: String,
        owasp: Vec<String>,
        summary: String,
    },
    Fix {
        fix: Fix,
    },
    Limitation {
        text: String,
    },
    SetupStep {
        criterion: String,
        source: SetupSource,
        setup: String,
        how: String,
        gives_you: String,
    },
    Tip {
        topic: TipTopic,
        text: String,
    },
    PrivateNote {
        place: Place,
        text: String,
    },
}

/// What would make a claim true. What is `None` stays as it is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Correction {
    pub claim: ClaimId,
    pub level: Option<Level>,
    pub status: Option<Status>,
    pub text: Option<String>,
    pub gap: Option<String>,
    /// The claim's evidence that does not support it.
    pub dropped: Vec<Evidence>,
    /// Lifts the cap, removes the critical gap, or makes the absent criterion ratable.
    pub withdraws: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StepAction {
    Confirm,
    Repoint,
    Drop,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ReportText {
    Description,
    ScoredConfiguration,
    Headline,
    SetupIntro,
    Summary,
    Notes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TipTopic {
    Approving,
    Handling,
}

/// What a person made of a proposal.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub(crate) struct Ruling {
    pub how: RulingKind,
    pub signed: Signature,
    /// How many proposals the one act decided.
    pub at_once: usize,
}

/// From the most taken to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RulingKind {
    Accepted,
    /// Accepted with the reviewer's changes.
    Amended,
    EvidenceOnly,
    Rejected,
}

impl Proposed {
    /// Every text that accepting would write, each with its name for the reviewer.
    pub fn texts_mut(&mut self) -> Vec<(&'static str, &mut String)> {
        match self {
            Self::Rating { finding, gap, .. } => vec![("Finding", finding), ("Next level", gap)],
            Self::Absence { summary, .. } => vec![("Summary", summary)],
            Self::OptIn { label, .. } => vec![("Name", label)],
            Self::Verdict { correction, .. } => correction.iter_mut().flat_map(Correction::texts_mut).collect(),
            Self::Step { corrections, .. } => corrections.iter_mut().flat_map(Correction::texts_mut).collect(),
            Self::RuleOfTwo { rule } => vec![
                ("Untrusted input", &mut rule.untrusted_input),
                ("Sensitive data", &mut rule.sensitive_data),
                ("State change or egress", &mut rule.state_change_or_egress),
            ],
            Self::Fix { fix } => vec![("Text", &mut fix.summary)],
            Self::SetupStep { setup, how, gives_you, .. } => {
                vec![("Setup", setup), ("How", how), ("What it gives", gives_you)]
            }
            Self::Text { text, .. }
            | Self::Gap { summary: text, .. }
            | Self::Limitation { text }
            | Self::Tip { text, .. }
            | Self::PrivateNote { text, .. } => vec![("Text", text)],
            Self::Evidence { .. }
            | Self::Cap { .. }
            | Self::Category { .. }
            | Self::ToolServer { .. }
            | Self::Surface { .. } => Vec::new(),
        }
    }

    pub fn corrections(&self) -> &[Correction] {
        match self {
            Self::Verdict { correction, .. } => correction.as_slice(),
            Self::Step { corrections, .. } => corrections,
            _ => &[],
        }
    }

    /// Of a rating, or the first that a correction sets.
    pub fn level(&self) -> Option<Level> {
        match self {
            Self::Rating { level, .. } => Some(*level),
            Self::Absence { .. } => Some(Level::SA),
            _ => self.corrections().iter().find_map(|correction| correction.level),
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self {
            Self::Verdict { verdict, .. } => Some(*verdict),
            Self::Step { holds, .. } => Some(if *holds { Verdict::Supports } else { Verdict::Wrong }),
            _ => None,
        }
    }

    /// The claim that it judges or would replace.
    pub fn claim(&self) -> Option<ClaimId> {
        match self {
            Self::Verdict { claim, .. } => Some(claim.clone()),
            Self::Rating { at, .. } => Some(ClaimId::of_rating(at)),
            _ => None,
        }
    }
}

impl Correction {
    /// Of nothing yet.
    pub fn of(claim: ClaimId) -> Self {
        Self { claim, level: None, status: None, text: None, gap: None, dropped: Vec::new(), withdraws: false }
    }

    fn texts_mut(&mut self) -> Vec<(&'static str, &mut String)> {
        let text = self.text.iter_mut().map(|text| ("Wording", text));
        text.chain(self.gap.iter_mut().map(|gap| ("Next level", gap))).collect()
    }
}

impl Content {
    /// Also the reason and the notes on evidence.
    pub fn all_texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let written = self.change.texts_mut().into_iter().map(|(_, text)| text);
        written.chain([&mut self.reason]).chain(self.evidence.iter_mut().map(Evidence::note_mut))
    }

    /// Also the evidence that a correction would drop.
    pub fn all_evidence(&self) -> impl Iterator<Item = &Evidence> {
        self.evidence.iter().chain(self.change.corrections().iter().flat_map(|correction| &correction.dropped))
    }
}

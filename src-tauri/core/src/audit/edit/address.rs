//! How an edit names the part of an audit that it changes.
//!
//! A position alone would hit the wrong item once another window has changed the list. So each address also says what
//! its author saw there.

use std::fmt;

use anyhow::Result;
use serde::Deserialize;
use ts_rs::TS;

use crate::audit::pins::PinId;
use crate::audit::{Document, EvidencePlace};
use crate::scorecard::log::gone;
use crate::scorecard::{ClaimId, Evidence, MechanismKind, RatingRef, prose};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ItemList {
    Gaps,
    Steps,
    Fixes,
    Log,
    Limitations,
    Approving,
    Handling,
    Private,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub(crate) struct ItemRef {
    pub list: ItemList,
    pub index: usize,
    /// The id of a gap or a setup step. For other items, their main text as typed.
    pub key: String,
}

/// A place that can hold evidence.
#[derive(Debug, Clone, Deserialize, TS)]
pub(crate) struct Holder {
    pub place: EvidencePlace,
    /// Of a gap or a setup step. It wins over the index in `place`.
    pub id: Option<ClaimId>,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub(crate) struct EvidenceRef {
    pub holder: Holder,
    pub index: usize,
    pub evidence: Evidence,
}

/// Each `key` is the name of the field in its object.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "of", rename_all = "snake_case")]
pub(crate) enum TextField {
    Card {
        key: CardText,
    },
    RuleOfTwo {
        key: Leg,
    },
    Criterion {
        criterion: String,
        key: CriterionText,
    },
    OptInLabel {
        criterion: String,
    },
    Rating {
        at: RatingRef,
        key: RatingText,
    },
    CapReason {
        criterion: String,
        mechanism: MechanismKind,
        cap: String,
    },
    SetupIntro,
    /// With no key, the item's main text.
    Item {
        item: ItemRef,
        key: Option<ItemText>,
    },
    Evidence {
        at: EvidenceRef,
        key: EvidenceText,
    },
    PinNote {
        pin: PinId,
    },
    /// The author's own note on a claim, with or without a verdict.
    VerdictNote {
        claim: ClaimId,
    },
}

macro_rules! field_names {
    ($($name:ident { $($key:ident = $words:literal),* })*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS, strum::Display)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum $name {
            $(#[strum(to_string = $words)] $key),*
        }
    )*};
}

field_names! {
    CardText {
        Id = "id", Name = "name", RepoUrl = "repository URL", Subpath = "subpath", Version = "version",
        ScoredDate = "review date", Description = "description", ScoredConfiguration = "scored configuration",
        Headline = "headline"
    }
    Leg { UntrustedInput = "untrusted input", SensitiveData = "sensitive data", StateChangeOrEgress = "state change or egress" }
    CriterionText { Summary = "summary", Notes = "notes" }
    RatingText { Finding = "finding", Gap = "next level" }
    ItemText { Playbook = "playbook", How = "how", GivesYou = "what it gives" }
    EvidenceText { Note = "note", Contains = "quote" }
}

impl ItemList {
    fn noun(self) -> &'static str {
        match self {
            Self::Gaps => "critical gap",
            Self::Steps => "setup step",
            Self::Fixes => "improvement",
            Self::Log => "log entry",
            Self::Limitations => "limitation",
            Self::Approving => "tip on approving",
            Self::Handling => "tip on data",
            Self::Private => "private note",
        }
    }

    pub(super) fn with_article(self) -> String {
        format!("{} {}", if self == Self::Fixes { "an" } else { "a" }, self.noun())
    }
}

impl fmt::Display for ItemRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.list.noun(), self.index.saturating_add(1))
    }
}

impl fmt::Display for TextField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Card { key } => write!(f, "the {key}"),
            Self::RuleOfTwo { key } => write!(f, "the Rule of Two's {key}"),
            Self::Criterion { criterion, key } => write!(f, "{criterion} {key}"),
            Self::OptInLabel { criterion } => write!(f, "the name of {criterion}'s opt-in mechanism"),
            Self::Rating { at, key } => write!(f, "{at} {key}"),
            Self::CapReason { criterion, cap, .. } => write!(f, "the reason for {cap} on {criterion}"),
            Self::SetupIntro => f.write_str("the safest setup's introduction"),
            Self::Item { item, key: None } => item.fmt(f),
            Self::Item { item, key: Some(key) } => write!(f, "{item}: {key}"),
            Self::Evidence { at, key } => write!(f, "a {key} under {}", at.holder.place),
            Self::PinNote { .. } => f.write_str("a pin's note"),
            Self::VerdictNote { claim } => write!(f, "the note on {claim}"),
        }
    }
}

impl ItemRef {
    pub(super) fn find(&self, document: &Document) -> Result<usize> {
        let keys = keys_of(document, self.list);
        nearest(&keys, self.index, |key| *key == self.key).ok_or_else(|| gone(&format!("{self} any more")))
    }
}

impl Holder {
    pub(super) fn find(&self, document: &Document) -> Result<EvidencePlace> {
        let Some(id) = &self.id else { return Ok(self.place.clone()) };
        document.extras.item_ids.place_of(id).map(Into::into).ok_or_else(|| gone(&format!("{} any more", self.place)))
    }

    pub(super) fn list<'a>(&self, document: &'a mut Document) -> Result<&'a mut Vec<Evidence>> {
        let place = self.find(document)?;
        document.evidence_at_mut(&place).ok_or_else(|| gone(&format!("evidence at {place}")))
    }
}

impl EvidenceRef {
    /// The list that holds it, and its position there.
    pub(super) fn find<'a>(&self, document: &'a mut Document) -> Result<(&'a mut Vec<Evidence>, usize)> {
        let list = self.holder.list(document)?;
        let index = nearest(list, self.index, |item| item.has_same_target(&self.evidence));
        let index = index.ok_or_else(|| gone(&format!("that evidence under {} any more", self.holder.place)))?;
        Ok((list, index))
    }
}

fn nearest<T>(list: &[T], index: usize, fits: impl Fn(&T) -> bool) -> Option<usize> {
    (0..list.len()).filter(|&at| fits(&list[at])).min_by_key(|at| at.abs_diff(index))
}

fn keys_of(document: &Document, list: ItemList) -> Vec<String> {
    let (card, ids) = (document.card(), &document.extras.item_ids);
    let setup = card.safe_setup.iter();
    let texts: Vec<&String> = match list {
        ItemList::Gaps => return ids.gaps.iter().map(|id| id.as_str().to_owned()).collect(),
        ItemList::Steps => return ids.steps.iter().map(|id| id.as_str().to_owned()).collect(),
        ItemList::Fixes => card.fixes.iter().map(|fix| &fix.summary).collect(),
        ItemList::Log => card.reaudit_log.iter().map(|entry| &entry.reason).collect(),
        ItemList::Limitations => card.limitations.iter().collect(),
        ItemList::Approving => setup.flat_map(|setup| &setup.approving).collect(),
        ItemList::Handling => setup.flat_map(|setup| &setup.handling).collect(),
        ItemList::Private => document.audit.sheet.private.iter().map(|note| &note.text).collect(),
    };
    texts.into_iter().map(|text| prose::to_typed(text)).collect()
}

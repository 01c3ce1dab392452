//! Who makes an edit, under what circumstances, and what comes of it.

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use crate::audit::merge::Clash;
use crate::error::refuse;
use crate::rubric::Rubric;
use crate::snapshot::Snapshot;
use crate::verify::Signature;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Author {
    /// `None` until they have given a name.
    Person(Option<String>),
    /// A colleague's copy, taken in by the person named.
    Merge(Option<String>),
    /// It can only propose. `is_blind` if it was not shown the card.
    Model { name: String, is_blind: bool },
}

impl Author {
    /// For the history. Empty if there is none.
    pub fn name(&self) -> &str {
        match self {
            Self::Person(name) | Self::Merge(name) => name.as_deref().unwrap_or_default(),
            Self::Model { name, .. } => name,
        }
    }
}

pub(crate) struct Circumstances<'a> {
    pub rubric: &'a Rubric,
    pub author: Author,
    /// Blind mode is switched on.
    pub is_blind: bool,
    /// A proposed level is hidden until the reviewer has chosen their own.
    pub hides_proposed_levels: bool,
    /// Gives the commit that is being read, or says why there is none.
    pub code: &'a dyn Fn() -> Result<&'a Snapshot>,
}

impl Circumstances<'_> {
    /// `None` unless the author is a person who has given a name.
    pub(super) fn signature(&self) -> Option<Signature> {
        let Author::Person(Some(name)) = &self.author else { return None };
        Some(Signature { reviewer: name.clone(), time: format!("{:.0}", jiff::Timestamp::now()) })
    }
}

/// Unless an edit is done, nothing is stored, and it can be sent again with what it lacks.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Outcome {
    /// With something to tell the author, if the result is not plain to see.
    Done {
        remark: Option<String>,
    },
    NeedsReason {
        title: String,
    },
    /// A judgement is signed, and the reviewer has given no name yet.
    NeedsName,
    Clashes {
        clashes: Vec<Clash>,
    },
    /// It breaks a rule, or what it names is gone. Sending it again would not help.
    Refused {
        cause: String,
        remedy: Option<String>,
    },
}

impl Outcome {
    pub const DONE: Self = Self::Done { remark: None };

    pub(super) fn remarking(remark: impl Into<String>) -> Self {
        Self::Done { remark: Some(remark.into()) }
    }

    pub fn is_done(&self) -> bool {
        matches!(self, Self::Done { .. })
    }

    pub fn unless_refused(self) -> Result<Self> {
        match self {
            Self::Refused { cause, remedy } => Err(refuse(cause, remedy.unwrap_or_default())),
            other => Ok(other),
        }
    }

    pub fn into_clashes(self) -> Vec<Clash> {
        if let Self::Clashes { clashes } = self { clashes } else { Vec::new() }
    }
}

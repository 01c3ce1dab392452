//! An audit: the card, and the reviewer's work around it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::formats::Format;
use crate::reaudit::Carry;
use crate::rubric::{Rated, Revisions, Rubric};
use crate::scorecard::rules::Strictness;
use crate::scorecard::{Evidence, Level, Place, RatingRef, RepoPath, Scorecard};
use crate::verify::Review;

/// Its fields are public and released, so it cannot grow. What came later is beside it, in a `Document`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Audit {
    /// The same in every copy of this audit, on any machine.
    pub uid: String,
    pub sheet: Sheet,
    pub rubric: RubricStamp,
    /// The `uid` of the audit that this one was carried from.
    pub carried_from: Option<String>,
    pub carry: Option<Carry>,
    /// The format that the card first came in, if nobody wrote it here.
    pub imported_as: Option<Format>,
    pub review: Option<Review>,
    /// The versions of colleagues' copies that this one has taken in.
    pub merged: Vec<String>,
    /// Edits that were made in other copies.
    pub history: Vec<HistoryEntry>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    Score,
    Verify,
    Reaudit,
}

/// The part of an audit that the reviewer edits directly.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Sheet {
    pub card: Scorecard,
    /// The project is a tool server, which has S ladders of its own.
    pub tool_server: bool,
    /// The folders that suggestions and searches start from. Empty means the card's subpath.
    pub scope: Vec<String>,
    pub dismissed: Vec<Dismissal>,
    /// Kept outside the card, so that no writer of cards can see it.
    pub private: Vec<PrivateNote>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Dismissal {
    pub criterion: String,
    pub file: String,
    pub line: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PrivateNote {
    pub place: Place,
    /// The other places that its evidence was taken from.
    #[serde(default)]
    pub also: Vec<Place>,
    pub text: String,
    pub evidence: Vec<Evidence>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct HistoryEntry {
    pub time: String,
    pub author: String,
    pub label: String,
}

/// The rubric that the levels were chosen against.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RubricStamp {
    pub version: String,
    /// A fingerprint of each rating's ladder, keyed as in "C4 S".
    pub ladders: BTreeMap<String, String>,
}

impl Audit {
    pub fn new(rubric: &Rubric, card: Scorecard) -> Self {
        let mut stamp = RubricStamp { version: rubric.version.clone(), ladders: BTreeMap::new() };
        card.ratings().for_each(|(at, _)| stamp.record(rubric, &at));
        Self {
            uid: uuid::Uuid::new_v4().simple().to_string(),
            sheet: Sheet { card, ..Sheet::default() },
            rubric: stamp,
            carried_from: None,
            carry: None,
            imported_as: None,
            review: None,
            merged: Vec::new(),
            history: Vec::new(),
        }
    }

    pub fn job(&self) -> Job {
        match (&self.carry, &self.review) {
            (Some(_), _) => Job::Reaudit,
            (_, Some(_)) => Job::Verify,
            _ => Job::Score,
        }
    }

    pub fn strictness(&self) -> Strictness {
        self.imported_as.map_or(Strictness::AUTHORING, Format::strictness)
    }

    /// The ratings that could move, because their ladder has changed in meaning since their level was chosen.
    pub fn outdated_ratings<'a>(&'a self, rubric: &'a Rubric) -> impl Iterator<Item = RatingRef> + 'a {
        self.ladder_changes(rubric).map(|(at, _)| at)
    }

    /// Each outdated rating with what has changed, which is empty where the rubric does not say.
    pub(crate) fn ladder_changes<'a>(&'a self, rubric: &'a Rubric) -> impl Iterator<Item = (RatingRef, String)> + 'a {
        let revisions = Revisions::of(rubric);
        self.sheet.card.ratings().filter_map(move |(at, rating)| {
            let level = rating.level?;
            let change = revisions.doubt(&Rated {
                criterion: rubric.criterion(&at.criterion)?,
                parameter: at.parameter,
                level: (level != Level::SA).then(|| level.number()),
                is_tool_server: self.sheet.tool_server,
                wording: self.rubric.ladders.get(&at.to_string())?,
            })?;
            Some((at, change))
        })
    }
}

impl Sheet {
    pub fn effective_scope(&self) -> Vec<String> {
        let subpath = RepoPath::typed(&self.card.subpath);
        if self.scope.is_empty() && !subpath.is_empty() { vec![subpath.into()] } else { self.scope.clone() }
    }
}

impl RubricStamp {
    pub fn record(&mut self, rubric: &Rubric, at: &RatingRef) {
        if let Some(criterion) = rubric.criterion(&at.criterion) {
            self.ladders.insert(at.to_string(), criterion.ladder_fingerprint(at.parameter));
        }
    }
}

//! The method's challenge pass: the reviewer tries once more to disprove each of their highest and lowest levels.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Document, Job};
use crate::fingerprint::fingerprint_of;
use crate::scorecard::{Evidence, Level, Rating, RatingRef};

/// A rating that has been challenged.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Challenge {
    pub at: RatingRef,
    pub from: Level,
    /// The same as `from` if the level held.
    pub to: Level,
    /// A fingerprint of what the rating cited.
    pub cited: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ChallengeState {
    Open,
    Held,
    Changed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub(crate) struct ChallengeStep {
    pub at: RatingRef,
    /// The level that put it into the queue.
    pub challenged: Level,
    /// The level that it has now.
    pub level: Level,
    pub state: ChallengeState,
}

impl Challenge {
    /// `None` once the rating has moved on. A changed level may gain evidence, since the reviewer goes on to cite what
    /// changed their mind.
    fn state_for(&self, rating: &Rating) -> Option<ChallengeState> {
        if rating.level != Some(self.to) {
            return None;
        }
        if self.from != self.to {
            return Some(ChallengeState::Changed);
        }
        (self.cited == cited_by(rating)).then_some(ChallengeState::Held)
    }
}

/// Notes, quotes and order do not count.
pub(super) fn cited_by(rating: &Rating) -> String {
    let mut labels: Vec<_> = rating.evidence.iter().map(Evidence::label).collect();
    labels.sort();
    fingerprint_of(&labels)
}

impl Document {
    /// Each L3 and L4, then each L0. A verification and a re-audit have queues of their own instead.
    pub fn challenge_queue(&self) -> Vec<ChallengeStep> {
        if self.audit.job() != Job::Score {
            return Vec::new();
        }
        let step = |(at, rating): (RatingRef, &Rating)| {
            let level = rating.level?;
            let made = self.extras.challenges.iter().find(|made| made.at == at);
            let settled = made.and_then(|made| Some((made.from, made.state_for(rating)?)));
            let (challenged, state) = settled.unwrap_or((level, ChallengeState::Open));
            let is_due = matches!(challenged, Level::L0 | Level::L3 | Level::L4);
            is_due.then_some(ChallengeStep { at, challenged, level, state })
        };
        let mut steps: Vec<_> = self.card().ratings().filter_map(step).collect();
        steps.sort_by_key(|step| step.challenged == Level::L0);
        steps
    }

    /// Lines can be found from their fingerprint by trying them all, so that of hidden evidence must go with it.
    pub(super) fn forget_earlier_challenged_evidence(&mut self) {
        let present: Vec<_> = self.card().ratings().map(|(at, rating)| (at, cited_by(rating))).collect();
        for made in &mut self.extras.challenges {
            if !present.iter().any(|(at, cited)| *at == made.at && *cited == made.cited) {
                made.cited.clear();
            }
        }
    }
}

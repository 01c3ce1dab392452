//! A diff turned round, for two cards that were given against the order of their commits.

use std::mem::swap;

use super::{EvidenceChangeKind, ExplainedDiff};
use crate::scorecard::Gain;

impl ExplainedDiff {
    pub(super) fn reversed(&self) -> Self {
        let mut reversed = self.clone();
        let diff = &mut reversed.diff;
        swap(&mut diff.old, &mut diff.new);
        swap(&mut diff.gaps_opened, &mut diff.gaps_closed);
        // These were proposed for the later commit, so nothing before it can have made them.
        diff.improvements_made.clear();
        for criterion in &mut diff.criteria {
            swap(&mut criterion.old, &mut criterion.new);
            criterion.gain = Gain::between(criterion.old.score, criterion.new.score);
        }
        for level in &mut diff.levels {
            swap(&mut level.from, &mut level.to);
            swap(&mut level.old_evidence, &mut level.new_evidence);
            if !level.reason.is_empty() {
                level.reason.insert_str(0, "Of the earlier commit: ");
            }
        }
        for cap in &mut diff.caps {
            swap(&mut cap.old_evidence, &mut cap.new_evidence);
            cap.added = !cap.added;
        }
        for (change, detail) in diff.evidence.iter_mut().zip(&mut reversed.details) {
            swap(&mut change.old, &mut change.new);
            swap(&mut detail.old_code, &mut detail.new_code);
            change.kind = match change.kind {
                EvidenceChangeKind::Added => EvidenceChangeKind::Removed,
                EvidenceChangeKind::Removed => EvidenceChangeKind::Added,
                other => other,
            };
        }
        reversed
    }
}

//! Which card to verify next, and why.

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use crate::cancel::Cancel;
use crate::library::Library;
use crate::rubric::Rubric;
use crate::scorecard::{Points, RatingRef};
use crate::store::{AuditId, LibraryRow};
use crate::wording::counted;

/// A total this many tenths from another band is near its edge.
const NEAR_EDGE: u32 = 2;
/// More findings of one kind than this make a card no more urgent.
const MOST_COUNTED: usize = 8;
const RATINGS_NAMED: usize = 3;

#[derive(Debug, Clone, Serialize, TS)]
pub struct RankedAudit {
    pub(crate) id: AuditId,
    /// The weightiest first.
    pub(crate) reasons: Vec<RankReason>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct RankReason {
    pub kind: RankReasonKind,
    pub text: String,
    /// About as pressing as this many points that nobody has checked.
    #[serde(skip)]
    weight: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RankReasonKind {
    FailedEvidence,
    Errors,
    Doubts,
    Absence,
    BandEdge,
    Precedent,
    Unchecked,
}

impl Library {
    /// The audits with claims to judge, doubts to answer or evidence that fails, the most pressing first.
    pub fn what_next(&self, cancel: &Cancel) -> Result<Vec<RankedAudit>> {
        let (rubric, odd) = (&self.method().rubric, self.odd_levels(cancel)?);
        let mut rows = self.rows()?;
        rows.retain(|row| !row.audit.deleted && row.figures.claims.open() + row.figures.doubts + failed(row) > 0);
        rows.sort_by_key(|row| row.audit.id);
        let rank = |row: &LibraryRow| {
            let odd = odd.get(&row.audit.id).map_or(&[][..], Vec::as_slice);
            let mut reasons = faults(row);
            if row.figures.claims.open() > 0 {
                reasons.extend([absence(row), band_edge(rubric, row), precedent(odd)].into_iter().flatten());
            }
            reasons.sort_by(|a, b| b.weight.total_cmp(&a.weight));
            RankedAudit { id: row.audit.id, reasons }
        };
        let mut ranked: Vec<_> = rows.iter().map(rank).collect();
        let weight = |audit: &RankedAudit| audit.reasons.iter().fold(0.0, |sum: f64, reason| sum + reason.weight);
        ranked.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        Ok(ranked)
    }
}

/// At another commit than the pinned one, a failure may only mean that the code differs.
fn failed(row: &LibraryRow) -> usize {
    row.evidence.filter(|_| !row.is_stand_in).map_or(0, |tally| tally.failed as usize)
}

/// The first finding of a kind weighs `first`, and each further one half a point.
fn weight_of(count: usize, first: f64) -> f64 {
    first + (count.clamp(1, MOST_COUNTED) - 1) as f64 / 2.0
}

fn faults(row: &LibraryRow) -> Vec<RankReason> {
    use RankReasonKind::*;
    let all_failed = row.evidence.map_or(0, |tally| tally.failed as usize);
    let (failed, errors, doubts) = (failed(row), row.counts.broken.saturating_sub(all_failed), row.figures.doubts);
    let found = [
        (FailedEvidence, failed, 5.0, format!("{} of evidence failed", counted(failed, "piece"))),
        (Doubts, doubts, 3.0, format!("A model doubts {}", counted(doubts, "claim"))),
        (Errors, errors, 2.0, format!("{} in the card", counted(errors, "error"))),
        (Unchecked, usize::from(row.evidence.is_none()), 0.0, "Not checked against code".to_owned()),
    ];
    let found = found.into_iter().filter(|(_, count, ..)| *count > 0);
    found.map(|(kind, count, first, text)| RankReason { kind, text, weight: weight_of(count, first) }).collect()
}

fn absence(row: &LibraryRow) -> Option<RankReason> {
    let points = Some(Points(row.figures.on_absence)).filter(|points| points.0 > 0)?;
    let text = format!("{points} points rest on absence");
    Some(RankReason { kind: RankReasonKind::Absence, text, weight: points.as_f64() })
}

fn band_edge(rubric: &Rubric, row: &LibraryRow) -> Option<RankReason> {
    let total: u32 = row.audit.summary.total.replace('.', "").parse().ok()?;
    let band_at = |tenths| rubric.bands.iter().filter(|band| band.from <= tenths).max_by_key(|band| band.from);
    (1..=NEAR_EDGE).find_map(|distance| {
        let nearby = [total.saturating_sub(distance), total + distance].map(band_at);
        let other = nearby.into_iter().flatten().find(|band| Some(*band) != band_at(total))?;
        let text = format!("0.{distance} from {}", other.label);
        Some(RankReason { kind: RankReasonKind::BandEdge, text, weight: 1.5 / f64::from(distance) })
    })
}

fn precedent(odd: &[RatingRef]) -> Option<RankReason> {
    let named: Vec<_> = odd.iter().take(RATINGS_NAMED).map(RatingRef::to_string).collect();
    let more = if odd.len() > named.len() { format!(" and {} more", odd.len() - named.len()) } else { String::new() };
    let text = format!("At odds with precedent: {}{more}", named.join(", "));
    (!odd.is_empty()).then(|| RankReason { kind: RankReasonKind::Precedent, text, weight: weight_of(odd.len(), 0.75) })
}

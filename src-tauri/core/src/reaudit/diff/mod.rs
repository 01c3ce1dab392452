//! What changed between two cards.

mod evidence;
mod explained;
mod markdown;
mod patch;
mod reversed;
mod wording;

use serde::Serialize;
use ts_rs::TS;

pub use evidence::{EvidenceChange, EvidenceChangeKind, EvidenceLink};
pub(crate) use evidence::{PlaceChange, links as evidence_links};
pub(crate) use explained::DiffSources;
pub use explained::ExplainedDiff;

use super::version::likeness;
use super::{Carry, exportable, mentions};
use crate::formats::Format;
use crate::rubric::{Parameter, Rubric};
use crate::scorecard::*;

/// Critical gaps of one criterion whose summaries are this alike are one gap, reworded.
const SAME_GAP: f32 = 0.45;

/// Texts are inline Markdown, as in the cards.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct CardDiff {
    pub name: String,
    pub old: DiffSide,
    pub new: DiffSide,
    /// Anything changed but the commit, the date, the version and the positions of citations.
    pub differs: bool,
    /// Those whose score, levels or caps changed.
    pub criteria: Vec<CriterionChange>,
    pub levels: Vec<LevelChange>,
    pub caps: Vec<CapChange>,
    pub gaps_opened: Vec<GapChange>,
    pub gaps_closed: Vec<GapChange>,
    pub improvements_made: Vec<ImprovementMade>,
    pub evidence: Vec<EvidenceChange>,
    /// Distinct citations that only moved.
    pub moved: usize,
    /// Of `moved`, those paired by file, length and order, since neither their text nor a quote was at hand.
    pub moved_unverified: usize,
    /// The parts of the card whose words changed.
    pub reworded: Vec<String>,
    /// What an unfinished re-audit leaves out.
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct DiffSide {
    pub commit: String,
    pub version: String,
    pub date: String,
    pub total: Total,
    pub band: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct CriterionChange {
    pub id: String,
    pub name: String,
    pub old: CriterionRow,
    pub new: CriterionRow,
    pub gain: Gain,
}

/// A row of a report's table: the counted mechanism.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct CriterionRow {
    /// S, C, D, B.
    pub levels: [Option<Level>; 4],
    pub cap: Option<String>,
    pub score: Points,
    pub counted: MechanismKind,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct LevelChange {
    pub rating: RatingRef,
    /// `None` is unrated, or a mechanism that the card does not have.
    pub from: Option<Level>,
    pub to: Option<Level>,
    /// From the re-audit log; else the new finding, if that changed; else empty.
    pub reason: String,
    pub old_evidence: Vec<EvidenceLink>,
    pub new_evidence: Vec<EvidenceLink>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct CapChange {
    pub criterion: String,
    pub mechanism: MechanismKind,
    pub cap: String,
    pub ceiling: Points,
    /// Set, as against lifted.
    pub added: bool,
    /// Why it applies, or why it did.
    pub reason: String,
    /// The mechanism's citations that are not in the other card, or all of them if that is none.
    pub old_evidence: Vec<EvidenceLink>,
    pub new_evidence: Vec<EvidenceLink>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct GapChange {
    pub criterion: String,
    pub summary: String,
    pub evidence: Vec<EvidenceLink>,
}

/// One that the old card proposed, and whose rating has risen.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ImprovementMade {
    pub summary: String,
    pub criterion: String,
    pub parameter: Parameter,
    pub from: Level,
    pub proposed: Level,
    pub reached: Level,
}

/// With the record of the re-audit that led from `old` to `new`, citations are compared by their text.
/// Without it they are compared by what the cards hold. Withheld evidence is never shown or counted.
pub fn diff(rubric: &Rubric, old: &Scorecard, new: &Scorecard, carry: Option<&Carry>) -> CardDiff {
    diff_in_detail(rubric, old, new, carry, None).0
}

/// The diff, and its changes of evidence claim by claim.
///
/// `new_ids` are those of an audit that started from `old`. Without them, critical gaps are paired by their wording.
pub(crate) fn diff_in_detail(
    rubric: &Rubric,
    old: &Scorecard,
    new: &Scorecard,
    carry: Option<&Carry>,
    new_ids: Option<&ItemIds>,
) -> (CardDiff, Vec<PlaceChange>) {
    let gaps = gap_pairs(old, new, new_ids);
    let reworded = wording::reworded(rubric, old, new, &gaps);
    let unfinished = new;
    let (new, warnings) = carry.map_or_else(|| (new.clone(), Vec::new()), |carry| exportable(new, carry));
    let new = &new;
    let old = &old.withholding_as(new);
    let mut compared = evidence::compare(old, new, &gaps, carry);
    if let Some(carry) = carry {
        evidence::mark_unreviewed(&mut compared.changes, unfinished, carry);
    }
    let (levels, caps) = (level_changes(old, new), cap_changes(rubric, old, new, &compared.changes));
    let unpaired = |card: &Scorecard, is_paired: &dyn Fn(usize) -> bool| {
        let gaps = card.critical_findings.iter().enumerate().filter(|(index, _)| !is_paired(*index));
        let change = |gap: &CriticalFinding| GapChange {
            criterion: gap.criterion.clone(),
            summary: gap.summary.clone(),
            evidence: evidence::links(card, &gap.evidence),
        };
        gaps.map(|(_, gap)| change(gap)).collect::<Vec<_>>()
    };
    let gaps_closed = unpaired(old, &|index| gaps.iter().any(|pair| pair.0 == index));
    let gaps_opened = unpaired(new, &|index| gaps.iter().any(|pair| pair.1 == index));
    let counts =
        [levels.len(), caps.len(), gaps_closed.len(), gaps_opened.len(), compared.changes.len(), reworded.len()];
    let diff = CardDiff {
        name: new.name.clone(),
        old: side(rubric, old),
        new: side(rubric, new),
        differs: counts != [0; 6],
        criteria: criterion_changes(rubric, old, new, &levels, &caps),
        improvements_made: improvements_made(rubric, old, new),
        levels,
        caps,
        gaps_opened,
        gaps_closed,
        evidence: compared.changes,
        moved: compared.moved,
        moved_unverified: compared.moved_unverified,
        reworded,
        warnings,
    };
    (diff, compared.by_place)
}

/// Where just one of two cards came as a scorecard.json, removes the caps that the other's format does not print.
/// Without this, a scorecard.json would seem to differ from its own report.
pub fn keep_comparable_caps(rubric: &Rubric, cards: [&mut Scorecard; 2], formats: [Format; 2]) {
    if (formats[0] == Format::Json) == (formats[1] == Format::Json) {
        return;
    }
    for criterion in cards.into_iter().flat_map(|card| &mut card.criteria) {
        let scored = score_criterion(rubric, criterion);
        let alt = criterion.alt.iter_mut().zip(&scored.alt);
        for (mechanism, scored) in [(&mut criterion.default, &scored.default)].into_iter().chain(alt) {
            mechanism.caps.retain(|cap| scored.cap.as_ref().is_some_and(|lowest| lowest.id == cap.id));
        }
    }
}

fn side(rubric: &Rubric, card: &Scorecard) -> DiffSide {
    let scores = score(rubric, card);
    DiffSide {
        commit: card.pinned_commit.clone(),
        version: card.version.clone(),
        date: card.scored_date.clone(),
        total: scores.total,
        band: scores.band.label,
    }
}

/// A rating as it counts: a criterion that is structurally absent has four SA ratings that share its evidence.
fn rated<'a>(card: &'a Scorecard, at: &RatingRef) -> (Option<Level>, &'a str, &'a [Evidence]) {
    match (card.criterion(&at.criterion).filter(|criterion| criterion.structural_absence), card.rating(at)) {
        (Some(absent), _) if at.mechanism == MechanismKind::Default => {
            (Some(Level::SA), &absent.summary, &absent.absence_evidence)
        }
        (None, Some(rating)) => (rating.level, &rating.finding, rating.published_evidence()),
        _ => (None, "", &[]),
    }
}

fn mechanisms(card: &Scorecard) -> impl Iterator<Item = (&Criterion, MechanismKind)> {
    card.criteria
        .iter()
        .flat_map(|criterion| [MechanismKind::Default, MechanismKind::Alt].map(|kind| (criterion, kind)))
}

fn ratings_of(criterion: &str, mechanism: MechanismKind) -> [RatingRef; 4] {
    Parameter::ALL.map(|parameter| RatingRef { criterion: criterion.to_owned(), mechanism, parameter })
}

fn level_changes(old: &Scorecard, new: &Scorecard) -> Vec<LevelChange> {
    let change = |rating: RatingRef| {
        let ((from, old_finding, before), (to, finding, after)) = (rated(old, &rating), rated(new, &rating));
        let entries = new.reaudit_log.iter().filter(|entry| {
            (&entry.criterion, entry.parameter) == (&rating.criterion, rating.parameter) && Some(entry.to_level) == to
        });
        let logged = entries.max_by_key(|entry| (Some(entry.from_level) == from, !old.reaudit_log.contains(entry)));
        let reworded = (mentions::masked(finding) != mentions::masked(old_finding)).then_some(finding);
        let reason = logged.map(|entry| &*entry.reason).or(reworded).unwrap_or_default().to_owned();
        let (old_evidence, new_evidence) = (evidence::links(old, before), evidence::links(new, after));
        (from != to).then_some(LevelChange { rating, from, to, reason, old_evidence, new_evidence })
    };
    mechanisms(new).flat_map(|(criterion, kind)| ratings_of(&criterion.id, kind)).filter_map(change).collect()
}

fn caps_of(rubric: &Rubric, card: &Scorecard, criterion: &str, kind: MechanismKind) -> Option<Vec<AppliedCap>> {
    let scored = score_criterion(rubric, card.criterion(criterion)?);
    Some(if kind == MechanismKind::Alt { scored.alt? } else { scored.default }.caps)
}

fn cap_changes(rubric: &Rubric, old: &Scorecard, new: &Scorecard, evidence: &[EvidenceChange]) -> Vec<CapChange> {
    let mut changes = Vec::new();
    for (Criterion { id, .. }, mechanism) in mechanisms(new) {
        // The automatic cap of an opt-in mechanism that came or went is no news of its own.
        let (Some(before), Some(after)) = (caps_of(rubric, old, id, mechanism), caps_of(rubric, new, id, mechanism))
        else {
            continue;
        };
        let links = |card: &Scorecard, side: fn(&EvidenceChange) -> &Option<EvidenceLink>| {
            let mut all = Vec::new();
            for link in ratings_of(id, mechanism).iter().flat_map(|at| evidence::links(card, rated(card, at).2)) {
                all.extend((!all.contains(&link)).then_some(link));
            }
            let is_changed = |link: &&EvidenceLink| evidence.iter().any(|change| side(change).as_ref() == Some(link));
            let changed: Vec<_> = all.iter().filter(is_changed).cloned().collect();
            if changed.is_empty() { all } else { changed }
        };
        for (added, caps, others) in [(false, &before, &after), (true, &after, &before)] {
            changes.extend(caps.iter().filter(|cap| others.iter().all(|other| other.id != cap.id)).map(|cap| {
                CapChange {
                    criterion: id.clone(),
                    mechanism,
                    cap: cap.id.clone(),
                    ceiling: cap.ceiling,
                    added,
                    reason: cap.reason.clone(),
                    old_evidence: links(old, |change| &change.old),
                    new_evidence: links(new, |change| &change.new),
                }
            }));
        }
    }
    changes
}

fn criterion_changes(
    rubric: &Rubric,
    old: &Scorecard,
    new: &Scorecard,
    levels: &[LevelChange],
    caps: &[CapChange],
) -> Vec<CriterionChange> {
    let row = |card: &Scorecard, id: &str| {
        let scored = score_criterion(rubric, card.criterion(id).unwrap_or(&Criterion::default()));
        CriterionRow {
            levels: ratings_of(id, scored.counted).map(|at| rated(card, &at).0),
            cap: scored.counted().cap.as_ref().map(|cap| cap.id.clone()),
            score: scored.counted().score,
            counted: scored.counted,
        }
    };
    let changed = rubric.criteria.iter().filter(|spec| {
        levels.iter().any(|level| level.rating.criterion == spec.id) || caps.iter().any(|cap| cap.criterion == spec.id)
    });
    changed
        .map(|spec| {
            let (old, new) = (row(old, &spec.id), row(new, &spec.id));
            CriterionChange {
                id: spec.id.clone(),
                name: spec.name.clone(),
                gain: Gain::between(old.score, new.score),
                old,
                new,
            }
        })
        .collect()
}

/// The indexes, old and new, of the critical gaps that both cards have.
fn gap_pairs(old: &Scorecard, new: &Scorecard, new_ids: Option<&ItemIds>) -> Vec<(usize, usize)> {
    let mut alike = Vec::new();
    for (from, id) in ItemIds::first_of(old).gaps.iter().enumerate() {
        let same_id = new_ids.and_then(|ids| ids.gaps.iter().position(|other| other == id));
        alike.extend(same_id.map(|to| (f32::INFINITY, from, to)));
    }
    for (from, before) in old.critical_findings.iter().enumerate() {
        for (to, after) in new.critical_findings.iter().enumerate().filter(|(_, gap)| gap.criterion == before.criterion)
        {
            let files = |gap: &CriticalFinding| -> Vec<_> {
                gap.evidence.iter().filter_map(|item| Some(item.citation()?.file.clone())).collect()
            };
            let rests_on_the_same = !files(before).is_empty() && files(before) == files(after);
            let share =
                likeness(&before.summary, &after.summary) + if rests_on_the_same { SAME_GAP / 2.0 } else { 0.0 };
            alike.extend((share >= SAME_GAP || before.summary == after.summary).then_some((share, from, to)));
        }
    }
    alike.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut pairs: Vec<(usize, usize)> = Vec::new();
    for (_, from, to) in alike {
        pairs.extend(pairs.iter().all(|pair| pair.0 != from && pair.1 != to).then_some((from, to)));
    }
    pairs.sort_unstable();
    pairs
}

fn improvements_made(rubric: &Rubric, old: &Scorecard, new: &Scorecard) -> Vec<ImprovementMade> {
    let made = |fix: &Fix| {
        let at = improved_rating(rubric, old, fix)?;
        let (from, reached) = (rated(old, &at).0?, rated(new, &at).0?);
        (reached.number() > from.number()).then(|| ImprovementMade {
            summary: fix.summary.clone(),
            criterion: fix.criterion.clone(),
            parameter: fix.parameter,
            from,
            proposed: fix.to_level,
            reached,
        })
    };
    old.fixes.iter().filter_map(made).collect()
}

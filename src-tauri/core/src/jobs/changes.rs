//! What has changed in an audit, in a sentence for each change.

use std::collections::BTreeMap;

use crate::audit::Document;
use crate::audit::opinions::Stance;
use crate::reaudit::{self, EvidenceLink, PlaceChange};
use crate::rubric::Rubric;
use crate::scorecard::{ItemIds, Place, Scorecard, level_name, prose};
use crate::wording::counted;

/// Plain text. `new_ids` are those of an audit that started from `old`.
pub(crate) fn card_changes(
    rubric: &Rubric,
    old: &Scorecard,
    new: &Scorecard,
    new_ids: Option<&ItemIds>,
) -> Vec<String> {
    let (diff, evidence) = reaudit::diff_in_detail(rubric, old, new, None, new_ids);
    let mut changes = Vec::new();
    for change in &diff.levels {
        changes.push(format!("{}: {} → {}", change.rating, level_name(change.from), level_name(change.to)));
    }
    for change in &diff.caps {
        let place = Place::Mechanism { criterion: change.criterion.clone(), mechanism: change.mechanism };
        changes.push(format!("{place} cap {}: {}", change.cap, if change.added { "added" } else { "removed" }));
    }
    changes.extend(diff.gaps_opened.iter().map(|gap| format!("Critical gap ({}): added", gap.criterion)));
    changes.extend(diff.gaps_closed.iter().map(|gap| format!("Critical gap ({}): removed", gap.criterion)));
    changes.extend(evidence.iter().map(evidence_change));
    if !diff.reworded.is_empty() {
        changes.push(format!("Text edited: {}", diff.reworded.join(", ")));
    }
    changes
}

fn evidence_change(PlaceChange { place, removed, added, .. }: &PlaceChange) -> String {
    let labels = |links: &[EvidenceLink]| links.iter().map(|link| &*link.label).collect::<Vec<_>>().join(", ");
    match (removed.is_empty(), added.is_empty()) {
        (true, _) => format!("{place}: {} added", labels(added)),
        (_, true) => format!("{place}: {} removed", labels(removed)),
        _ => format!("{place}: {} replaced by {}", labels(removed), labels(added)),
    }
}

/// The verdicts that `new` has and `old` has not, and those that were taken back. Support is only counted.
pub(crate) fn verdict_changes(old: &Document, new: &Document) -> Vec<String> {
    let (before, after, notes) = (old.opinions(), new.opinions(), new.notes_by_reviewer());
    let name = |reviewer: &str| if reviewer.is_empty() { "Someone".to_owned() } else { reviewer.to_owned() };
    let mut changes = Vec::new();
    let mut supported = BTreeMap::<String, usize>::new();
    for opinion in after.iter().filter(|opinion| !before.contains(opinion)) {
        let (who, title) = (name(&opinion.signed.reviewer), opinion.judged.title());
        let said = match opinion.stance {
            Stance::Wrong => format!("{who} judged {title} wrong"),
            Stance::Partly => format!("{who} judged {title} partly supported"),
            Stance::Unsure => format!("{who} is unsure of {title}"),
            Stance::Supports => {
                *supported.entry(who).or_default() += 1;
                continue;
            }
        };
        let note = notes.get(&opinion.key()).map(|note| format!(": {}", prose::to_typed(note)));
        changes.push(said + &note.unwrap_or_default());
    }
    changes.extend(supported.into_iter().map(|(who, count)| format!("{who} supports {}", counted(count, "claim"))));
    for gone in before.iter().filter(|old| after.iter().all(|now| now.key() != old.key())) {
        changes.push(format!("{} took back the verdict on {}", name(&gone.signed.reviewer), gone.judged.title()));
    }
    changes
}

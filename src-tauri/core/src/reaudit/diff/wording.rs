//! Which parts of a card say something else, apart from levels, caps and evidence.

use super::evidence::{PairedLists, paired_lists};
use crate::reaudit::mentions::masked;
use crate::rubric::Rubric;
use crate::scorecard::{Evidence, MechanismKind, Scorecard, score_criterion};

/// The labels of the parts that differ. Line numbers in prose are left out of the comparison.
pub(super) fn reworded(rubric: &Rubric, old: &Scorecard, new: &Scorecard, gaps: &[(usize, usize)]) -> Vec<String> {
    let before = parts(rubric, old);
    let differs = |label: &String, text: &String| {
        before.iter().any(|(other, earlier)| other == label && earlier != text && masked(earlier) != masked(text))
    };
    let parts = parts(rubric, new).into_iter().filter(|(label, text)| differs(label, text));
    let mut labels: Vec<_> = parts.map(|(label, _)| label).collect();
    for &(from, to) in gaps {
        let (before, after) = (&old.critical_findings[from], &new.critical_findings[to]);
        if masked(&before.summary) != masked(&after.summary) || before.owasp != after.owasp {
            labels.push(format!("Critical gap ({})", after.criterion));
        }
    }
    for PairedLists { label, before, after, .. } in paired_lists(old, new, gaps) {
        let notes = |list: &[Evidence]| {
            let mut notes: Vec<_> = list.iter().map(|item| masked(item.note())).collect();
            notes.sort();
            notes
        };
        // Where evidence came or went, its note did with it, and that is reported already.
        if before.len() == after.len() && notes(before) != notes(after) && !labels.contains(&label) {
            labels.push(label);
        }
    }
    let is_news = |entry: &&crate::scorecard::LogEntry| !old.reaudit_log.contains(entry);
    let unexplained = new.reaudit_log.iter().filter(is_news).any(|entry| {
        let levels = |card: &Scorecard| -> Vec<_> {
            let mechanisms = card.criterion(&entry.criterion).into_iter().flat_map(|it| it.mechanisms());
            mechanisms.map(|(_, mechanism)| mechanism.ratings[entry.parameter].level).collect()
        };
        levels(old) == levels(new)
    });
    labels.extend(unexplained.then(|| "Re-audit log".to_owned()));
    labels
}

/// Only what every format carries, so that a card does not differ from its own export.
fn parts(rubric: &Rubric, card: &Scorecard) -> Vec<(String, String)> {
    let mut parts = Vec::new();
    let mut part = |label: &str, texts: &[&str]| parts.push((label.to_owned(), texts.join("\n")));
    let repository = card.repo_url.to_lowercase();
    let header =
        [&card.name, &repository, &card.subpath, &card.description, &card.category, &card.scored_configuration];
    part("Header", &header.map(String::as_str));
    part("Agent surface", &[&format!("{:?}", card.capability_profile)]);
    part("Headline", &[&card.headline]);
    let setup = card.safe_setup.iter().flat_map(|setup| {
        let cells = setup.steps.iter().flat_map(|step| [&step.setup, &step.how, &step.gives_you, &step.criterion]);
        [&setup.intro].into_iter().chain(cells).chain(&setup.approving).chain(&setup.handling)
    });
    part("Safest setup", &setup.map(String::as_str).collect::<Vec<_>>());
    for criterion in &card.criteria {
        let label =
            criterion.mechanisms().find(|(kind, _)| *kind == MechanismKind::Alt).map_or("", |(_, alt)| &alt.label);
        part(&format!("{} summary", criterion.id), &[&criterion.summary, &criterion.notes, label]);
        if let Some(cap) = &score_criterion(rubric, criterion).counted().cap {
            part(&format!("{} reason for {}", criterion.id, cap.id), &[&cap.reason]);
        }
    }
    for (at, rating) in card.ratings() {
        part(&at.to_string(), &[&rating.finding, &rating.gap, &format!("{:?}", rating.status)]);
    }
    let rule = &card.rule_of_two;
    let same_session = format!("{:?}", rule.same_session);
    part("Rule of Two", &[&rule.untrusted_input, &rule.sensitive_data, &rule.state_change_or_egress, &same_session]);
    let fixes = card.fixes.iter().map(|fix| {
        format!(
            "{} {} {} {} {} {}\n",
            fix.summary, fix.criterion, fix.parameter, fix.from_level, fix.to_level, fix.playbook
        )
    });
    part("Improvements", &[&fixes.collect::<String>()]);
    part("Limitations", &[&card.limitations.join("\n")]);
    parts
}

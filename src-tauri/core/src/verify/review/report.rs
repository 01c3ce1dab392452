//! The verification report: what was checked and by whom, what changed, and what is still open.

use std::collections::BTreeSet;

use super::changes::{changes, title};
use super::{ClaimKind, Review, Step, Verdict, queue};
use crate::formats::CardFinding;
use crate::rubric::Rubric;
use crate::scorecard::*;
use crate::snapshot::Snapshot;
use crate::verify::{Checked, EvidenceTally, check};

/// The report in Markdown. `snapshot` is the commit that the reviewer had before them, if any.
pub fn verification_report(rubric: &Rubric, card: &Scorecard, review: &Review, snapshot: Option<&Snapshot>) -> String {
    let (imported, card) = (&review.starting_point(card).withholding_as(card), &card.withholding_as(card));
    let [before, after] = [imported, card].map(|card| check(rubric, card, snapshot, review.strictness()));
    let steps = queue(rubric, card, review);
    let mut report = Report::default();
    report.summary(card, &after, &steps);
    report.scores(&score(rubric, imported), &score(rubric, card));
    report.machine(&review.findings, &before, &after);
    report.person(imported, &steps);
    report.block("## What changed");
    report.list(changes(rubric, imported, card).iter().map(|change| plain(change)), "Nothing.");
    let logged: Vec<_> = card.reaudit_log.iter().filter(|entry| !imported.reaudit_log.contains(entry)).collect();
    if !logged.is_empty() {
        report.block("The reasons, from the re-audit log:");
        let entry = |LogEntry { criterion, parameter, from_level, to_level, reason }: &LogEntry| {
            format!("{} {parameter}: {from_level} → {to_level}. {}", plain(criterion), one_line(reason))
        };
        report.list(logged.into_iter().map(entry), "");
    }
    report.block("## Still unreviewed");
    let open = steps.iter().filter(|step| step.verdict.is_none() && !step.withdrawn);
    let open = open.map(|step| format!("{} (a mistake could move the score by {})", step_title(step), step.stake));
    report.list(open, "Nothing: every claim has a verdict.");
    report.blocks.join("\n\n") + "\n"
}

#[derive(Default)]
struct Report {
    blocks: Vec<String>,
}

fn one_line(markdown: &str) -> String {
    markdown.replace(char::is_control, " ")
}

fn plain(text: &str) -> String {
    prose::from_typed(&one_line(text))
}

fn step_title(step: &Step) -> String {
    plain(&title(&step.place, &step.kind))
}

fn severity_name(severity: Severity) -> &'static str {
    if severity == Severity::Error { "error" } else { "warning" }
}

impl Report {
    fn block(&mut self, text: impl Into<String>) {
        self.blocks.push(text.into());
    }

    fn list(&mut self, items: impl Iterator<Item = String>, if_empty: &str) {
        let items: Vec<String> = items.map(|item| format!("- {item}")).collect();
        self.block(if items.is_empty() { if_empty.to_owned() } else { items.join("\n") });
    }

    fn summary(&mut self, card: &Scorecard, checked: &Checked, steps: &[Step]) {
        self.block(format!("# Verification report: {}", prose::for_title(&card.name)));
        match &checked.commit {
            Some(commit) if checked.at_other_commit => self.block(format!(
                "> **Checked at another commit.** The evidence was read at `{commit}`, not at the pinned commit. \
                 A failure may only mean that the code differs, and a verdict holds for that commit alone."
            )),
            Some(_) => {}
            None => self.block("> **No evidence was checked**, since no clone of the repository was at hand."),
        }
        let verdicts = || steps.iter().filter_map(|step| step.verdict.as_ref());
        let due = steps.iter().filter(|step| step.verdict.is_some() || !step.withdrawn).count();
        let reviewers: BTreeSet<&str> =
            verdicts().map(|it| it.signed.reviewer.trim()).filter(|name| !name.is_empty()).collect();
        let facts = [
            ("Repository", without_credentials(&card.repo_url)),
            ("Pinned commit", card.pinned_commit.clone()),
            ("Claims judged by a person", format!("{} of {due}", verdicts().count())),
            ("Reviewed by", Vec::from_iter(reviewers).join(", ")),
            ("Last verdict", verdicts().map(|it| it.signed.time.clone()).max().unwrap_or_default()),
        ];
        let facts = facts.iter().filter(|(_, value)| !value.is_empty());
        self.list(facts.map(|(label, value)| format!("**{label}:** {}", plain(value))), "");
    }

    fn scores(&mut self, before: &Scores, after: &Scores) {
        self.block("## Score");
        let total = |scores: &Scores| format!("**{}** ({})", scores.total, scores.band.label);
        let mut rows = vec!["| | As imported, recomputed | Now |\n|---|---|---|".to_owned()];
        rows.push(format!("| Total | {} | {} |", total(before), total(after)));
        for (old, new) in before.criteria.iter().zip(&after.criteria) {
            let (id, old, new) = (plain(&new.id), old.counted().score, new.counted().score);
            rows.extend((old != new).then(|| format!("| {id} | {old} | {new} |")));
        }
        self.block(rows.join("\n"));
    }

    fn machine(&mut self, of_file: &[CardFinding], before: &Checked, after: &Checked) {
        self.block("## Checked by machine");
        self.block("Arithmetic, the scoring rules, links, citations and recorded searches. A citation that is ok exists; whether it supports its claim is for a person to say.");
        let row = |name, before: EvidenceTally, after: EvidenceTally| {
            let [before, after] =
                [before, after].map(|it| format!("{} ok, {} failed, {} unchecked", it.ok, it.failed, it.unchecked));
            format!("| {name} | {before} | {after} |")
        };
        let (citations, searches) =
            (row("Citations", before.citations, after.citations), row("Searches", before.searches, after.searches));
        self.block(format!("| | As imported | Now |\n|---|---|---|\n{citations}\n{searches}"));

        self.block("### In the imported file");
        let finding = |CardFinding { code, severity, place, line, message }: &CardFinding| {
            let place = place.as_ref().map_or("File".into(), Place::to_string);
            let line = line.map_or(String::new(), |line| format!(", line {line}"));
            plain(&format!("{place}{line} ({}, {code}): {message}", severity_name(*severity)))
        };
        self.list(of_file.iter().map(finding), "Nothing: it was read in full, and every printed figure is right.");
        let problem = |Problem { code, severity, place, message, .. }: &Problem| {
            plain(&format!("{place} ({}, {code}): {message}", severity_name(*severity)))
        };
        let remains: Vec<String> = after.problems.iter().map(problem).collect();
        self.block("### Found and since resolved");
        self.list(before.problems.iter().map(problem).filter(|problem| !remains.contains(problem)), "Nothing.");
        self.block("### Still open");
        self.list(remains.into_iter(), "Nothing.");
    }

    fn person(&mut self, imported: &Scorecard, steps: &[Step]) {
        self.block("## Checked by a person");
        for (verdict, heading) in
            [(Verdict::Wrong, "Wrong"), (Verdict::Partly, "Partly supported"), (Verdict::Supports, "Supported")]
        {
            let judged =
                steps.iter().filter_map(|step| Some((step, step.verdict.as_ref().filter(|it| it.verdict == verdict)?)));
            let items: Vec<String> = judged
                .map(|(step, judgement)| {
                    let aside = [judgement.signed.reviewer.trim(), judgement.note.trim()];
                    let aside = aside.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ");
                    let aside = if aside.is_empty() { aside } else { format!(" ({})", plain(&aside)) };
                    format!("**{}**{aside}: {}", step_title(step), one_line(&step.claim))
                })
                .collect();
            self.block(format!("### {heading}: {}", items.len()));
            self.list(items.into_iter(), "None.");
        }
        self.blind_levels(imported, steps);
    }

    fn blind_levels(&mut self, imported: &Scorecard, steps: &[Step]) {
        let pair = |step: &Step| match (&step.place, &step.kind, &step.blind_level) {
            (Place::Rating(at), ClaimKind::Rating { .. }, Some(blind)) => {
                Some((step_title(step), blind.level, imported.rating(at).and_then(|rating| rating.level)))
            }
            _ => None,
        };
        let pairs: Vec<_> = steps.iter().filter_map(pair).collect();
        if pairs.is_empty() {
            return;
        }
        let differing: Vec<_> = pairs.iter().filter(|(_, blind, given)| Some(*blind) != *given).collect();
        self.block(format!(
            "### Levels chosen blind: {} of {} agree with the card",
            pairs.len() - differing.len(),
            pairs.len()
        ));
        let item = |(title, blind, given): &&(String, Level, Option<Level>)| {
            format!("{title}: the reviewer chose {blind}; the card had {}", level_name(*given))
        };
        self.list(differing.iter().map(item), "No level differs.");
    }
}

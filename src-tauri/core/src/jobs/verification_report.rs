//! The verification report: what was checked and by whom, what changed, and what is still open.

use std::collections::BTreeMap;

use super::changes::card_changes;
use super::model_report::read_by_models;
use crate::audit::Document;
use crate::audit::opinions::{Opinion, Stance};
use crate::audit::problems::{ListedProblem, ProblemList, Urgency};
use crate::audit::verdicts::QueuedClaim;
use crate::cancel::{Cancel, Cancelled};
use crate::formats::CardFinding;
use crate::reaudit::{self, EvidenceLink};
use crate::rubric::Rubric;
use crate::scorecard::*;
use crate::snapshot::Snapshot;
use crate::verify::{EvidenceTally, Judgement, Review, Verdict};
use crate::wording::counted;

/// The report in Markdown. `document` is a verification that is ready for publication. `snapshot` is the commit that
/// the reviewer had before them, if any.
pub(crate) fn verification_report(
    rubric: &Rubric,
    document: &Document,
    review: &Review,
    snapshot: Option<&Snapshot>,
    cancel: &Cancel,
) -> Result<String, Cancelled> {
    let card = document.card();
    let imported = review.starting_point(card);
    let mut as_imported = document.clone();
    *as_imported.card_mut() = imported.clone();
    as_imported.extras.item_ids = ItemIds::first_of(imported);
    let before = as_imported.problem_list(rubric, snapshot, cancel)?;
    let after = document.problem_list(rubric, snapshot, cancel)?;
    let queue = document.claim_queue(rubric);

    let mut report = Report::default();
    report.summary(card, &after, &queue);
    report.scores(&score(rubric, imported), &score(rubric, card));
    report.machine(&review.findings, &before, &after);
    report.person(imported, document, &queue);
    report.other_verdicts(document, &queue);
    report.blind_levels(imported, &queue);
    report.blocks.extend(read_by_models(document));
    report.changes(rubric, imported, document);
    report.unreviewed(&queue);
    Ok(report.blocks.join("\n\n") + "\n")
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

/// Each name with its number of verdicts, unless one person gave them all.
fn reviewers(verdicts: &[&Judgement]) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    for verdict in verdicts {
        *counts.entry(verdict.signed.reviewer.trim()).or_default() += 1;
    }
    let unsigned = counts.remove("");
    if let (1, None) = (counts.len(), unsigned) {
        return counts.into_keys().collect();
    }
    let mut parts: Vec<_> =
        counts.iter().map(|(name, count)| format!("{name} ({})", counted(*count, "verdict"))).collect();
    parts.extend(unsigned.map(|count| format!("nobody signed {}", counted(count, "verdict"))));
    parts.join("; ")
}

/// A claim's level and its links, as in "L2, citing a.py:3".
fn grounds(card: &Scorecard, claim: &Claim) -> String {
    let linked = |link: &EvidenceLink| match &link.url {
        Some(url) => format!("[{}](<{}>)", prose::code_span(&link.label), url.replace('<', "%3C").replace('>', "%3E")),
        None => plain(&link.label),
    };
    let links: Vec<_> = reaudit::evidence_links(card, &claim.evidence).iter().map(linked).collect();
    let inferred = if claim.status == Status::Inferred { " (inferred)" } else { "" };
    let level = claim.level.map(|level| format!("{level}{inferred}"));
    let citing = (!links.is_empty()).then(|| format!("citing {}", links.join("; ")));
    level.into_iter().chain(citing).collect::<Vec<_>>().join(", ")
}

/// What was judged, with its level and links, and then what the card says instead.
fn verdict_entry(imported: &Scorecard, card: &Scorecard, queued: &QueuedClaim, now: Option<&Claim>) -> Option<String> {
    let (judgement, judged) = (queued.step.verdict.as_ref()?, queued.judged.as_ref()?);
    let reviewer = judgement.signed.reviewer.trim();
    let mut aside = if reviewer.is_empty() { "unsigned".to_owned() } else { plain(reviewer) };
    if !judgement.note.is_empty() {
        aside += &format!(": {}", one_line(&judgement.note));
    }
    let mut lines = vec![format!("**{}** ({aside}): {}", plain(&queued.title), one_line(&judged.text))];
    let as_judged = grounds(if queued.changed_since { imported } else { card }, judged);
    if !as_judged.is_empty() {
        lines.push(format!("As judged: {as_judged}"));
    }
    match now {
        None => lines.push("The card no longer makes this claim.".into()),
        Some(now) if now.fingerprint() != judged.fingerprint() => {
            let stance = Stance::from(judgement.verdict);
            let what = match queued.is_open {
                true => "Changed since, and not judged again",
                false if stance.finds_fault() && !stance.is_mended_by(now, judged) => "Changed, but not mended",
                false => "Corrected to",
            };
            let parts = [one_line(&now.text), grounds(card, now)];
            lines.push(format!("{what}: {}", parts.join(" ").trim()));
        }
        Some(_) => {}
    }
    Some(lines.join("\n  - "))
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

    fn summary(&mut self, card: &Scorecard, checked: &ProblemList, queue: &[QueuedClaim]) {
        self.block(format!("# Verification report: {}", prose::for_title(&card.name)));
        match &checked.commit {
            Some(commit) if checked.at_other_commit => self.block(format!(
                "> **Checked at another commit.** The evidence was read at `{commit}`, not at the pinned commit. \
                 A failure may only mean that the code differs, and a verdict holds for that commit alone."
            )),
            Some(_) => {}
            None => self.block("> **No evidence was checked**, since no clone of the repository was at hand."),
        }
        let verdicts: Vec<_> = queue.iter().filter_map(|claim| claim.step.verdict.as_ref()).collect();
        let open = queue.iter().filter(|claim| claim.is_open).count();
        let judged = queue.iter().filter(|claim| claim.step.verdict.is_some() && !claim.is_open).count();
        let facts = [
            ("Repository", without_credentials(&card.repo_url)),
            ("Pinned commit", card.pinned_commit.clone()),
            ("Claims judged by a person", format!("{judged} of {}", judged + open)),
            ("Reviewed by", reviewers(&verdicts)),
            ("Last verdict", verdicts.iter().map(|it| it.signed.time.clone()).max().unwrap_or_default()),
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

    fn machine(&mut self, of_file: &[CardFinding], before: &ProblemList, after: &ProblemList) {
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

        let sentence = |ListedProblem { code, severity, place, message, .. }: &ListedProblem| {
            plain(&format!("{place} ({}, {}): {message}", severity_name(*severity), code.as_str()))
        };
        let of_card = |list: &ProblemList| -> Vec<ListedProblem> {
            list.problems.iter().filter(|it| !it.in_file && it.urgency != Urgency::Note).cloned().collect()
        };
        let (found, left) = (of_card(before), of_card(after));
        let remains: Vec<String> = left.iter().map(sentence).collect();
        self.block("### Found and since resolved");
        self.list(found.iter().map(sentence).filter(|problem| !remains.contains(problem)), "Nothing.");
        self.block("### Still open");
        self.list(left.iter().filter(|problem| problem.dismissal.is_none()).map(sentence), "Nothing.");

        let with_reason = |problem: &ListedProblem| {
            let dismissal = problem.dismissal.as_ref()?;
            Some(format!("{} ({}: {})", sentence(problem), plain(&dismissal.signed.reviewer), plain(&dismissal.reason)))
        };
        let dismissed: Vec<_> = after.problems.iter().filter_map(with_reason).collect();
        if !dismissed.is_empty() {
            self.block("### Dismissed by a person");
            self.list(dismissed.into_iter(), "");
        }
    }

    fn person(&mut self, imported: &Scorecard, document: &Document, queue: &[QueuedClaim]) {
        self.block("## Checked by a person");
        let claims = document.claims();
        let entry = |queued: &QueuedClaim| {
            verdict_entry(imported, document.card(), queued, claims.iter().find(|claim| claim.id == queued.step.id))
        };
        for (verdict, heading) in
            [(Verdict::Wrong, "Wrong"), (Verdict::Partly, "Partly supported"), (Verdict::Supports, "Supported")]
        {
            let has_verdict =
                |claim: &&QueuedClaim| claim.step.verdict.as_ref().is_some_and(|it| it.verdict == verdict);
            let entries: Vec<String> = queue.iter().filter(has_verdict).filter_map(entry).collect();
            self.block(format!("### {heading}: {}", entries.len()));
            self.list(entries.into_iter(), "None.");
        }
    }

    /// Those that do not lead, so that no dissent and no doubt is lost.
    fn other_verdicts(&mut self, document: &Document, queue: &[QueuedClaim]) {
        let notes = document.notes_by_reviewer();
        let entry = |opinion: &Opinion| {
            let Opinion { stance, signed, judged } = opinion;
            let note = notes.get(&opinion.key()).map(|note| format!(": {}", one_line(note))).unwrap_or_default();
            let (title, reviewer) = (plain(&judged.title()), plain(&signed.reviewer));
            format!("**{title}**, {stance} ({reviewer}{note}): {}", one_line(&judged.text))
        };
        let leading = |opinion: &Opinion| {
            let step = &queue.iter().find(|queued| queued.step.id == opinion.judged.id)?.step;
            Some(step.verdict.as_ref()?.verdict)
        };
        let (mut unsure, mut dissenting, mut agreeing) = (Vec::new(), Vec::new(), Vec::new());
        for opinion in &document.extras.opinions {
            match opinion.stance.as_verdict() {
                None => unsure.push(entry(opinion)),
                verdict if verdict == leading(opinion) => agreeing.push(entry(opinion)),
                _ => dissenting.push(entry(opinion)),
            }
        }
        let sections = [("Unsure", unsure), ("Dissent", dissenting), ("Seconded by another reviewer", agreeing)];
        for (heading, entries) in sections.into_iter().filter(|(_, entries)| !entries.is_empty()) {
            self.block(format!("### {heading}: {}", entries.len()));
            self.list(entries.into_iter(), "");
        }
    }

    fn blind_levels(&mut self, imported: &Scorecard, queue: &[QueuedClaim]) {
        let mut chosen = 0;
        let mut differing = Vec::new();
        for QueuedClaim { step, .. } in queue {
            let (Place::Rating(at), Some(blind)) = (&step.place, &step.blind_level) else { continue };
            chosen += 1;
            let given = imported.rating(at).and_then(|rating| rating.level);
            if given != Some(blind.level) {
                let (title, given) = (plain(&step.title()), level_name(given));
                differing.push(format!("{title}: the reviewer chose {}; the card had {given}", blind.level));
            }
        }
        if chosen > 0 {
            let agreeing = chosen - differing.len();
            self.block(format!("### Levels chosen blind: {agreeing} of {chosen} agree with the card"));
            self.list(differing.into_iter(), "No level differs.");
        }
    }

    /// The diff of the two cards, a line for each change.
    fn changes(&mut self, rubric: &Rubric, imported: &Scorecard, document: &Document) {
        let card = document.card();
        let changes = card_changes(rubric, imported, card, Some(&document.extras.item_ids));
        self.block("## What changed");
        self.list(changes.iter().map(|change| plain(change)), "Nothing.");

        let logged: Vec<_> = card.reaudit_log.iter().filter(|entry| !imported.reaudit_log.contains(entry)).collect();
        if !logged.is_empty() {
            self.block("The reasons, from the re-audit log:");
            let entry = |LogEntry { criterion, parameter, from_level, to_level, reason }: &LogEntry| {
                format!("{} {parameter}: {from_level} → {to_level}. {}", plain(criterion), one_line(reason))
            };
            self.list(logged.into_iter().map(entry), "");
        }
    }

    fn unreviewed(&mut self, queue: &[QueuedClaim]) {
        self.block("## Still unreviewed");
        let open = queue.iter().filter(|claim| claim.is_open).map(|claim| &claim.step);
        let open =
            open.map(|step| format!("{} (a mistake could move the score by {})", plain(&step.title()), step.stake));
        self.list(open, "Nothing: every claim has a verdict.");
    }
}

//! The diff as Markdown, to paste into a maintainer's issue.

use std::cmp::Ordering;

use regex::Captures;

use super::explained::ChangeDetail;
use super::patch::fenced_patch;
use super::{
    CardDiff, CriterionRow, DiffSide, EvidenceChange, EvidenceChangeKind, EvidenceLink, ExplainedDiff, GapChange,
};
use crate::formats::pattern;
use crate::reaudit::CommitOrder;
use crate::scorecard::{Place, alt_suffix, level_name, prose, without_credentials};
use crate::wording::{counted, cut_at, short_commit, spelled_out};

/// Some commits have their whole message on the first line, and each change that they made repeats it.
const LONGEST_SUBJECT: usize = 100;

const TURNED_ROUND: &str = "The second audit is of the earlier commit. Everything here reads in the order of history.";

impl ExplainedDiff {
    /// It leads from the earlier commit to the later, so that going back in history does not read as a decline.
    pub fn to_markdown(&self) -> String {
        match self.order {
            CommitOrder::Backward => self.reversed().written(Some(TURNED_ROUND)),
            CommitOrder::Forward | CommitOrder::Unknown => self.written(None),
        }
    }

    fn written(&self, remark: Option<&str>) -> String {
        let items = self.diff.evidence.iter().zip(&self.details).map(|(change, detail)| explained_item(change, detail));
        self.diff.written(remark, items.collect())
    }
}

impl CardDiff {
    /// With one line for each change of evidence. [`ExplainedDiff`] has their code too.
    pub fn to_markdown(&self) -> String {
        let line =
            |change: &EvidenceChange| format!("- {} ({})", change_title(change, change.kind), change.claims.join(", "));
        self.written(None, self.evidence.iter().map(line).collect())
    }

    fn written(&self, remark: Option<&str>, evidence: Vec<String>) -> String {
        let sections = [
            ("Changed criteria", self.table()),
            ("Level changes", self.level_lines()),
            ("Caps", self.cap_lines()),
            ("Critical gaps closed", gap_lines(&self.gaps_closed)),
            ("Critical gaps opened", gap_lines(&self.gaps_opened)),
            ("Improvements made", self.improvement_lines()),
            ("Evidence", evidence),
        ];
        let mut blocks = vec![format!("# Defense-in-Depth re-audit: {}", prose::for_title(&self.name)), self.summary()];
        blocks.extend(remark.map(str::to_owned));
        if !self.warnings.is_empty() {
            blocks.push(format!("> This re-audit is unfinished: {}.", self.warnings.join("; ")));
        }
        for (title, lines) in sections.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            blocks.push(format!("## {title}\n\n{}", lines.join("\n").trim_end()));
        }
        blocks.extend((!self.differs).then(|| "No changes of substance.".to_owned()));
        blocks.extend((!self.reworded.is_empty()).then(|| format!("Reworded: {}.", self.reworded.join(", "))));
        blocks.extend(self.moved_line());
        blocks.join("\n\n") + "\n"
    }

    fn summary(&self) -> String {
        let (old, new) = (&self.old, &self.new);
        let change = f64::from(new.total.0) / 10.0 - f64::from(old.total.0) / 10.0;
        let score = match old.total.cmp(&new.total) {
            Ordering::Equal => format!("**Score: {} / 10.0 ({}), unchanged**", new.total, new.band),
            _ => format!("**Score: {} ({}) → {} ({}), {change:+.1}**", old.total, old.band, new.total, new.band),
        };
        let audit = |side: &DiffSide| {
            let reviewed = if side.date.is_empty() { String::new() } else { format!("reviewed {}", side.date) };
            let known: Vec<_> = [&*side.version, &reviewed].into_iter().filter(|part| !part.is_empty()).collect();
            let details = if known.is_empty() { String::new() } else { format!(" ({})", known.join(", ")) };
            format!("{}{details}", code(short_commit(&side.commit)))
        };
        format!("{score}\n\nFrom commit {} to {}.", audit(old), audit(new))
    }

    fn table(&self) -> Vec<String> {
        let cells = |row: &CriterionRow| {
            let alt = alt_suffix(row.counted);
            let cap = row.cap.clone().unwrap_or_else(|| "none".into());
            row.levels.map(level_name).into_iter().chain([cap, format!("{}{alt}", row.score)])
        };
        let rows = self.criteria.iter().map(|criterion| {
            let both = cells(&criterion.old).zip(cells(&criterion.new));
            let cells: Vec<_> =
                both.map(|(old, new)| if old == new { new } else { format!("{old} → **{new}**") }).collect();
            format!("| {} | {} | {} | {} |", criterion.id, criterion.name, cells.join(" | "), criterion.gain)
        });
        let head =
            ["| # | Criterion | S | C | D | B | Cap | Score | Change |", "|---|---|---|---|---|---|---|---|---|"];
        head.into_iter().filter(|_| !self.criteria.is_empty()).map(str::to_owned).chain(rows).collect()
    }

    fn level_lines(&self) -> Vec<String> {
        let lines = self.levels.iter().map(|change| {
            let reason = if change.reason.is_empty() { "No reason is recorded." } else { &change.reason };
            let links = before_and_after(&change.old_evidence, &change.new_evidence);
            format!("- **{}: {} → {}.** {reason}{links}", change.rating, level_name(change.from), level_name(change.to))
        });
        lines.collect()
    }

    fn cap_lines(&self) -> Vec<String> {
        let lines = self.caps.iter().map(|change| {
            let place = Place::Mechanism { criterion: change.criterion.clone(), mechanism: change.mechanism };
            let (verb, lead_in) = if change.added { ("set", "") } else { ("lifted", "It was set because: ") };
            let links = before_and_after(&change.old_evidence, &change.new_evidence);
            format!(
                "- **{place}: {} {verb}** (at most {}). {lead_in}{}{links}",
                change.cap, change.ceiling, change.reason
            )
        });
        lines.collect()
    }

    fn improvement_lines(&self) -> Vec<String> {
        let lines = self.improvements_made.iter().map(|made| {
            let is_whole = made.reached.number() >= made.proposed.number();
            let rest = if is_whole { String::new() } else { format!("; in part, {} was proposed", made.proposed) };
            format!("- {} ({} {} {} → {}{rest})", made.summary, made.criterion, made.parameter, made.from, made.reached)
        });
        lines.collect()
    }

    fn moved_line(&self) -> Option<String> {
        let basis = match self.moved_unverified {
            0 => String::new(),
            all if all == self.moved => ", going by position: the cards do not hold the cited text".to_owned(),
            some => format!(", {some} of them going by position alone"),
        };
        (self.moved > 0).then(|| format!("{} only moved{basis}.", counted(self.moved, "citation")))
    }
}

fn change_title(change: &EvidenceChange, kind: EvidenceChangeKind) -> String {
    let verb = match kind {
        EvidenceChangeKind::Edited => "Edited",
        EvidenceChangeKind::Added => "Added",
        EvidenceChangeKind::Removed => "Removed",
        EvidenceChangeKind::Unreviewed => "Not yet reviewed",
    };
    let links = match (&change.old, &change.new) {
        (Some(old), Some(new)) if old.label == new.label && old.url.is_none() => link(new),
        (Some(old), Some(new)) if old.label == new.label => {
            format!("{} ({})", link(new), link(&EvidenceLink { label: "before".into(), url: old.url.clone() }))
        }
        (Some(old), Some(new)) => recount(old, new).unwrap_or_else(|| format!("{} → {}", link(old), link(new))),
        (old, new) => old.iter().chain(new).map(link).collect(),
    };
    format!("{verb}: {links}")
}

/// One search with two counts, without its command twice.
fn recount(old: &EvidenceLink, new: &EvidenceLink) -> Option<String> {
    let (search, before) = old.label.strip_suffix(" hits")?.rsplit_once(" → ")?;
    let after = new.label.strip_prefix(search)?.strip_prefix(" → ")?;
    Some(format!("the search {}, from {before} to {after}", code(search)))
}

/// A list item of several blocks, and the blank line after it.
fn explained_item(change: &EvidenceChange, detail: &ChangeDetail) -> String {
    // As code, a subject can neither act as markup nor notify the people that it names.
    let commit = detail.commit.iter().map(|commit| {
        let subject = code(&spelled_out(&cut_at(&without_credentials(&commit.summary), LONGEST_SUBJECT)));
        format!("Changed by {} on {}: {subject}", short_commit(&commit.id), commit.date)
    });
    let patch = fenced_patch(detail);
    let has_quotes = !patch.is_empty() && detail.old_code.iter().chain(&detail.new_code).any(|code| code.is_quote);
    let caveat = has_quotes.then(|| "As quoted in the cards, which do not hold the whole lines:".to_owned());
    let claims = detail.touches.iter().map(|it| format!("- **{}:** {}", it.name, it.text.replace(['\n', '\r'], " ")));
    // Lines that only one card cites may still be at both commits, and the reader's news is that they were edited.
    let is_at_both = detail.old_code.is_some() && detail.new_code.is_some();
    let (kind, remark) = match change.kind {
        EvidenceChangeKind::Added if is_at_both => (EvidenceChangeKind::Edited, " (cited only after the edit)"),
        EvidenceChangeKind::Removed if is_at_both => (EvidenceChangeKind::Edited, " (cited only before the edit)"),
        kind => (kind, ""),
    };
    let mut item = format!("- {}{remark}\n", change_title(change, kind));
    for block in [commit.collect(), Vec::from_iter(caveat), patch, claims.collect()] {
        if !block.is_empty() {
            item += "\n";
            item.extend(block.iter().map(|line| format!("  {}\n", line.trim_end())));
        }
    }
    item
}

fn gap_lines(gaps: &[GapChange]) -> Vec<String> {
    gaps.iter()
        .map(|gap| format!("- **{}:** {}{}", gap.criterion, gap.summary, sub_item("Evidence", &gap.evidence)))
        .collect()
}

fn before_and_after(old: &[EvidenceLink], new: &[EvidenceLink]) -> String {
    sub_item("Before", old) + &sub_item("After", new)
}

fn sub_item(label: &str, links: &[EvidenceLink]) -> String {
    let links: Vec<_> = links.iter().map(link).collect();
    if links.is_empty() { String::new() } else { format!("\n  - {label}: {}", links.join("; ")) }
}

fn link(link: &EvidenceLink) -> String {
    // An imported card's link is not trusted to be one.
    let is_plain =
        |url: &&String| url.starts_with("https://") && !url.contains(|c: char| c.is_whitespace() || "<>".contains(c));
    match link.url.as_ref().filter(is_plain) {
        Some(url) if url.contains(['(', ')']) => format!("[{}](<{url}>)", link_text(&link.label)),
        Some(url) => format!("[{}]({url})", link_text(&link.label)),
        None => code(&link.label),
    }
}

/// An underscore inside a word is no markup, and paths are full of those.
fn link_text(label: &str) -> String {
    pattern!(r"[\\\[\]*<>`&~]|\b_+|_+\b")
        .replace_all(label, |found: &Captures<'_>| found[0].chars().flat_map(|mark| ['\\', mark]).collect::<String>())
        .into_owned()
}

/// A code span that holds any text.
fn code(text: &str) -> String {
    prose::code_span(&text.replace(['\n', '\r'], " "))
}

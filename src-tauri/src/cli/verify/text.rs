//! Results for people, in the `file:line:` form that editors follow.

use std::path::Path;

use rubricator_core::formats::CardFinding;
use rubricator_core::scorecard::{Severity, without_credentials};
use rubricator_core::verify::EvidenceTally;
use rubricator_core::wording::counted;

use super::{Outcome, Verified, printable};

pub fn render(results: &[Verified]) -> String {
    let mut parts: Vec<String> = results.iter().map(card).collect();
    if results.len() > 1 {
        let [fine, wrong, failed] = [Outcome::Fine, Outcome::Findings, Outcome::Failed]
            .map(|outcome| results.iter().filter(|verified| verified.outcome() == outcome).count());
        parts.push(format!(
            "{} cards: {fine} without errors, {wrong} with errors, {failed} not checked in full\n",
            results.len()
        ));
    }
    parts.join("\n")
}

fn card(verified: &Verified) -> String {
    let Verified { path, checked, .. } = verified;
    let Some((card, scores)) = &verified.card else {
        return printable(&without_credentials(&format!("{}: could not be read", path.display()))) + "\n";
    };
    let mut lines =
        vec![printable(&format!("{}: {} scores {} ({})", path.display(), card.name, scores.total, scores.band.label))];
    lines.extend(verified.findings.iter().map(|finding| describe(path, finding)));
    lines.extend(verified.notes.iter().map(|note| located(path, note, "note")));
    lines.push(match &checked.commit {
        Some(commit) if checked.at_other_commit => format!("  commit:    {commit}, which is NOT the pinned commit"),
        Some(commit) => format!("  commit:    {commit}"),
        None if verified.failure.is_some() => "  commit:    NOT IN THIS CLONE, so no evidence was checked".into(),
        None => "  commit:    none; give --repo to check the evidence".into(),
    });
    lines.push(format!("  citations: {}", tally(checked.citations)));
    lines.push(format!("  searches:  {}", tally(checked.searches)));
    let (errors, warnings) = (verified.count(Severity::Error), verified.count(Severity::Warning));
    lines.push(format!("  findings:  {}, {}\n", counted(errors, "error"), counted(warnings, "warning")));
    lines.join("\n")
}

fn tally(EvidenceTally { ok, failed, unchecked }: EvidenceTally) -> String {
    format!("{ok} ok, {failed} failed, {unchecked} unchecked")
}

pub fn describe(path: &Path, finding: &CardFinding) -> String {
    located(path, finding, if finding.severity == Severity::Error { "error" } else { "warning" })
}

fn located(path: &Path, finding: &CardFinding, severity: &str) -> String {
    let line = finding.line.map_or(String::new(), |line| format!(":{line}"));
    printable(&format!("{}{line}: {severity}[{}] {}", path.display(), finding.code, with_place(finding)))
}

pub fn with_place(finding: &CardFinding) -> String {
    finding.place.as_ref().map_or(String::new(), |place| format!("{place}: ")) + &finding.message
}

//! The part of the verification report that tells what models said. None of it counts as a person's verdict.

use std::collections::BTreeMap;

use crate::audit::Document;
use crate::audit::proposals::*;
use crate::scorecard::{Claim, prose};
use crate::verify::Verdict;

/// Blocks of Markdown. There are none unless a model has judged or rated something.
pub(super) fn read_by_models(document: &Document) -> Vec<String> {
    let (claims, standings) = (document.claims(), document.standings());
    let mut by_model = BTreeMap::<&str, Vec<&Standing<'_>>>::new();
    for standing in standings.iter().filter(|it| !it.is_superseded && (is_verdict(it) || is_blind_level(it))) {
        by_model.entry(&standing.proposal.by).or_default().push(standing);
    }
    if by_model.is_empty() {
        return Vec::new();
    }
    let mut blocks = vec![
        "## Read by a model".to_owned(),
        "These are a model's words. A claim counts as judged only if it is listed under \"Checked by a person\"."
            .to_owned(),
    ];
    for (model, said) in by_model {
        let model = prose::from_typed(model);
        let verdicts: Vec<_> = said.iter().filter_map(|it| it.proposal.content.change.verdict()).collect();
        let count = |verdict| verdicts.iter().filter(|it| **it == verdict).count();
        if !verdicts.is_empty() {
            let [wrong, partly, supports] = [Verdict::Wrong, Verdict::Partly, Verdict::Supports].map(count);
            blocks.push(format!("### Verdicts by {model}: {wrong} wrong, {partly} partly, {supports} supported"));
            let worth_telling = |it: &Standing<'_>| document.is_doubt(it.proposal) || it.ruling.is_some();
            blocks.push(list(document, &claims, said.iter().copied().filter(|it| is_verdict(it) && worth_telling(it))));
        }
        let rated: Vec<_> = said.iter().copied().filter(|it| is_blind_level(it)).collect();
        if !rated.is_empty() {
            let differing: Vec<_> = rated.iter().copied().filter(|it| document.is_doubt(it.proposal)).collect();
            blocks.push(format!(
                "### Rated blind by {model}: {} of {} differ from the card",
                differing.len(),
                rated.len()
            ));
            blocks.push(list(document, &claims, differing.into_iter()));
        }
    }
    blocks
}

fn is_verdict(standing: &Standing<'_>) -> bool {
    matches!(standing.proposal.content.change, Proposed::Verdict { .. })
}

fn is_blind_level(standing: &Standing<'_>) -> bool {
    standing.proposal.is_blind && standing.proposal.content.change.level().is_some()
}

fn list<'a>(document: &Document, claims: &[Claim], standings: impl Iterator<Item = &'a Standing<'a>>) -> String {
    let entries: Vec<_> = standings.map(|standing| entry(document, claims, standing)).collect();
    if entries.is_empty() { "It doubts nothing.".into() } else { entries.join("\n") }
}

fn entry(document: &Document, claims: &[Claim], standing: &Standing<'_>) -> String {
    let Content { change, reason, evidence } = &standing.proposal.content;
    let (opinion, words) = match change {
        Proposed::Rating { level, finding, .. } => (level.to_string(), finding),
        Proposed::Absence { summary, .. } => ("SA".into(), summary),
        _ => (change.verdict().map_or(String::new(), |verdict| format!("{verdict:?}").to_lowercase()), reason),
    };
    let title = prose::from_typed(&document.title_of_proposal(change, claims));
    let mut lines = vec![format!("- **{title}** ({opinion}): {}", prose::from_typed(words))];
    if !evidence.is_empty() {
        let labels: Vec<_> = evidence.iter().map(|item| prose::code_span(&item.label())).collect();
        lines.push(format!("Citing {}", labels.join("; ")));
    }
    lines.push(prose::from_typed(&fate(standing)));
    lines.join("\n  - ")
}

fn fate(standing: &Standing<'_>) -> String {
    let Some(Ruling { how, signed, at_once }) = standing.ruling else {
        let has_changed = standing.state == ProposalState::Outdated;
        return if has_changed { "The claim has been changed or judged since." } else { "Nobody has answered it." }
            .into();
    };
    let what = match how {
        RulingKind::Accepted => "Accepted",
        RulingKind::Amended => "Edited and accepted",
        RulingKind::EvidenceOnly => "Only its evidence was taken",
        RulingKind::Rejected => "Rejected",
    };
    let in_bulk = if *at_once > 1 { format!(", as one of {at_once} at once") } else { String::new() };
    format!("{what} by {}{in_bulk}.", signed.reviewer)
}

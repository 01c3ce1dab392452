//! `rubricator reaudit`: a card's evidence at another commit.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rubricator_core::cancel::Cancel;
use rubricator_core::formats::Format;
use rubricator_core::jobs::{CardFile, ExportKind, pinned_snapshot};
use rubricator_core::reaudit::{CarriedCitation, Carry, CarryStatus, CarryStep, FileLines, StepKind, Surroundings};
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::Severity;
use rubricator_core::snapshot::Repository;
use rubricator_core::wording::short_commit;
use serde_json::{Value, json};

use super::export::warn_of_export;
use super::verify::describe;
use super::{Outcome, RubricChoice, emit, printable, tell, warn};

/// Of a search's new and vanished hits, this many each are printed. `--json` has more.
const HITS_SHOWN: usize = 5;
const CLAIMS_SHOWN: usize = 4;
const WIDEST_CODE: usize = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// A report in Markdown, a scorecard.json or an entry.json
    card: PathBuf,
    /// A clone of the audited repository
    #[arg(long, value_name = "DIR")]
    repo: PathBuf,
    /// The commit, branch or tag to carry the card to, older or newer
    #[arg(long, value_name = "REV")]
    to: String,
    /// Another clone, if only that one has the card's commit
    #[arg(long, value_name = "DIR")]
    old_repo: Option<PathBuf>,
    /// Skip the search for code that the card could not cite, which reads both commits whole
    #[arg(long)]
    no_leads: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Write the carried card, without what no longer holds, as a draft if anything changed. A name in .md or .json chooses the format
    #[arg(short, long, value_name = "NEW_CARD")]
    output: Option<PathBuf>,
    #[command(flatten)]
    method: RubricChoice,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let (method, cancel) = (arguments.method.load()?, Cancel::default());
    let rubric = &method.rubric;
    let file = read_card(rubric, &arguments.card)?;
    let reading = file.reading();
    let repository = Repository::open(&arguments.repo)?;
    let new = repository.snapshot(&arguments.to)?;
    let remedy = "Name a clone that has that commit.";
    let old = match &arguments.old_repo {
        Some(folder) => Some(pinned_snapshot(&Repository::open(folder)?, &reading.card, remedy)?),
        // Much can be done without the old commit, and `Carry::missing` says what cannot.
        None => pinned_snapshot(&repository, &reading.card, remedy).ok(),
    };
    let rules = (!arguments.no_leads).then(|| method.rules());
    let reaudit = file.reaudit(rubric, rules, old.as_ref(), &new, &cancel)?;
    let carry = reaudit.record();
    warn(&carry.missing);
    let report = match arguments.json {
        true => serde_json::to_string_pretty(&as_json(carry))? + "\n",
        false => as_text(carry, &reaudit.queue(rubric)),
    };
    emit(&report, None)?;
    if let Some(output) = &arguments.output {
        let export = reaudit.export(rubric, &new, kind_for(output, reading.format), &cancel)?;
        warn_of_export(export.is_draft, &export.warnings);
        emit(&export.text, Some(output))?;
    }
    let is_read_whole = reading.problems.iter().all(|problem| problem.severity != Severity::Error);
    Ok(if is_read_whole { Outcome::Fine } else { Outcome::Findings })
}

/// Says on standard error what could not be read.
pub(super) fn read_card(rubric: &Rubric, path: &Path) -> Result<CardFile> {
    let file = CardFile::read(rubric, path)?;
    file.reading().problems.iter().for_each(|problem| tell(&describe(path, problem)));
    Ok(file)
}

/// By the file's name, and otherwise as the card came.
fn kind_for(output: &Path, read_as: Format) -> ExportKind {
    let name = output.to_string_lossy().to_lowercase();
    match read_as {
        _ if name.ends_with(".md") => ExportKind::Markdown,
        _ if name.ends_with("entry.json") => ExportKind::Entry,
        Format::Markdown if name.ends_with(".json") => ExportKind::Json,
        Format::Markdown => ExportKind::Markdown,
        Format::Json => ExportKind::Json,
        Format::Entry => ExportKind::Entry,
    }
}

fn as_json(carry: &Carry) -> Value {
    let place = |at: &FileLines| json!({"file": at.file, "lines": at.lines.to_string()});
    let listed = |wanted: fn(&CarriedCitation) -> bool| {
        let mut chosen: Vec<_> = carry.citations.values().filter(|carried| wanted(carried)).collect();
        chosen.sort_by_key(|carried| &carried.old);
        let entry = |carried: &CarriedCitation| {
            json!({
                "file": carried.old.file,
                "lines": carried.old.lines.to_string(),
                "status": carried.status,
                "new_file": carried.new.as_ref().map(|new| &new.file),
                "new_lines": carried.new.as_ref().map(|new| new.lines.to_string()),
                "candidates": carried.candidates.iter().map(place).collect::<Vec<_>>(),
                "symbol": carried.symbol,
                "surroundings": carried.surroundings,
                "remark": carried.remark,
            })
        };
        chosen.into_iter().map(entry).collect::<Vec<_>>()
    };
    let mut leads: Vec<_> = carry.leads.values().collect();
    leads.sort_by_key(|lead| lead.rank);
    let leads = leads.into_iter().map(|lead| {
        json!({
            "file": lead.at.file,
            "lines": lead.at.lines.to_string(),
            "criterion": lead.criterion,
            "parameter": lead.parameter,
            "why": lead.why,
            "text": lead.text,
            "before": lead.before.as_ref().map(place),
            "removed": lead.removed,
        })
    });
    json!({
        "from": carry.old_card.pinned_commit,
        "to": carry.commit,
        "citations": listed(|carried| carried.is_evidence),
        "references": listed(|carried| !carried.mentions.is_empty()),
        "searches": carry.searches.values().collect::<Vec<_>>(),
        "leads": leads.collect::<Vec<_>>(),
        "more_leads": carry.more_leads,
        "missing": carry.missing,
    })
}

fn as_text(carry: &Carry, queue: &[CarryStep]) -> String {
    let (from, to) = (short_commit(&carry.old_card.pinned_commit), short_commit(&carry.commit));
    let mut lines = vec![format!("{}: {from} → {to}", carry.old_card.name), String::new()];
    lines.extend(tallies(carry));
    let sections = [
        (StepKind::Citation, "Citations to review, most at stake first"),
        (StepKind::Search, "Searches to review"),
        (StepKind::Lead, "Not in the old card"),
    ];
    for (kind, title) in sections {
        let mut steps = queue.iter().filter(|step| step.kind == kind && !step.unchanged).peekable();
        if steps.peek().is_some() {
            lines.extend([String::new(), title.to_owned()]);
        }
        lines.extend(steps.flat_map(|step| match kind {
            StepKind::Citation => citation_lines(carry, step),
            StepKind::Search => search_lines(carry, step),
            StepKind::Lead => lead_lines(carry, step),
        }));
    }
    if carry.more_leads > 0 {
        lines.push(format!("  and {} lesser ones; `rubricator suggest` ranks all that is there", carry.more_leads));
    }
    if queue.iter().all(|step| step.unchanged) {
        lines.extend([String::new(), "Nothing that the card rests on has changed.".into()]);
    }
    lines.iter().map(|line| printable(&line.replace('\t', " ")) + "\n").collect()
}

fn tallies(carry: &Carry) -> Vec<String> {
    let by_status = |wanted: fn(&CarriedCitation) -> bool| {
        let mut statuses: Vec<_> = carry.citations.values().filter(|it| wanted(it)).map(|it| it.status).collect();
        statuses.sort();
        statuses.chunk_by(|a, b| a == b).map(|run| (run.len(), run[0].to_string())).collect::<Vec<_>>()
    };
    let searches = carry.searches.values();
    let unchanged = searches.clone().filter(|search| search.holds()).count();
    let unchecked = searches.filter(|search| search.new_hits.is_none()).count();
    let searches = [
        (unchanged, "same count"),
        (carry.searches.len() - unchanged - unchecked, "changed"),
        (unchecked, "unchecked"),
    ];
    let rows = [
        ("Citations", by_status(|carried| carried.is_evidence)),
        ("In prose", by_status(|carried| !carried.mentions.is_empty())),
        (
            "Searches",
            searches.into_iter().filter(|(count, _)| *count > 0).map(|(n, label)| (n, label.into())).collect(),
        ),
    ];
    let row = |(title, counts): (&str, Vec<(usize, String)>)| {
        let counts: Vec<_> = counts.iter().map(|(count, label)| format!("{count} {label}")).collect();
        (!counts.is_empty()).then(|| format!("{title:<11}{}", counts.join(", ")))
    };
    rows.into_iter().filter_map(row).collect()
}

fn detail(text: impl std::fmt::Display) -> String {
    format!("{:13}{text}", "")
}

fn claims(step: &CarryStep) -> String {
    let mut labels: Vec<_> = step.claims.iter().map(|claim| &*claim.label).collect();
    labels.dedup();
    match labels.split_at_checked(CLAIMS_SHOWN) {
        Some((shown, rest)) if rest.len() > 1 => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => labels.join(", "),
    }
}

fn citation_lines(carry: &Carry, step: &CarryStep) -> Vec<String> {
    let carried = &carry.citations[&step.id];
    let brief = |at: &FileLines| if at.file == carried.old.file { format!(":{}", at.lines) } else { at.to_string() };
    let new = carried.new.as_ref().filter(|new| **new != carried.old).map(|new| format!(" → {}", brief(new)));
    let mut lines =
        vec![format!("  {:<11}{}{}  ({})", carried.status, carried.old, new.unwrap_or_default(), claims(step))];
    // The warnings have said why each is unchecked.
    if carried.status == CarryStatus::Unchecked {
        return lines;
    }
    if carried.status.holds() && carried.surroundings == Surroundings::Changed {
        let block = carried.symbol.as_ref().map_or("the code around it".into(), |symbol| format!("{symbol} around it"));
        lines.push(detail(format!("The text stands, but {block} changed.")));
    }
    lines.extend((!carried.remark.is_empty()).then(|| detail(&carried.remark)));
    let candidates: Vec<_> = carried.candidates.iter().map(brief).collect();
    lines.extend((!candidates.is_empty()).then(|| detail(format!("Look at {}", candidates.join(", ")))));
    lines
}

fn search_lines(carry: &Carry, step: &CarryStep) -> Vec<String> {
    let carried = &carry.searches[&step.id];
    let mut lines = vec![format!("  {}  ({})", step.title, claims(step)), detail(&step.change)];
    lines.extend((!carried.remark.is_empty()).then(|| detail(&carried.remark)));
    for (sign, hits) in [('+', &carried.appeared), ('-', &carried.vanished)] {
        lines.extend(hits.iter().take(HITS_SHOWN).map(|hit| {
            let line = hit.line.map(|line| format!(":{line}")).unwrap_or_default();
            detail(format!("{sign} {}{line}  {:.WIDEST_CODE$}", hit.file, hit.text).trim_end())
        }));
        lines.extend((hits.len() > HITS_SHOWN).then(|| detail(format!("{sign} and {} more", hits.len() - HITS_SHOWN))));
    }
    lines
}

fn lead_lines(carry: &Carry, step: &CarryStep) -> Vec<String> {
    let lead = &carry.leads[&step.id];
    vec![
        format!("  {:<11}{}  {} ({})", lead.kind(), lead.at, lead.why, claims(step)),
        detail(format!("{:.WIDEST_CODE$}", lead.text)),
    ]
}

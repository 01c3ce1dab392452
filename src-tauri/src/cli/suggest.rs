//! `rubricator suggest`: the lines worth citing, for each criterion.

use std::fmt::Write;
use std::mem::ManuallyDrop;

use anyhow::Result;
use rubricator_core::cancel::Cancel;
use rubricator_core::error::refuse;
use rubricator_core::library::{RankingCache, default_home};
use rubricator_core::rubric::{CriterionSpec, Rubric};
use rubricator_core::scorecard::RepoPath;
use rubricator_core::suggest::{Analysis, Feedback, Judged, Suggestion};
use serde_json::{Map, Value};

use super::code::CodeChoice;
use super::{Outcome, RubricChoice, emit, printable, tell};

const WIDEST_CODE: usize = 110;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    code: CodeChoice,
    /// Only this criterion, such as C4
    #[arg(long, value_name = "ID")]
    criterion: Option<String>,
    /// Evidence already accepted anywhere in the audit, such as agent.py:12-14 (may be repeated)
    #[arg(long, value_name = "FILE:LINES", value_parser = parse_lines)]
    cited: Vec<Judged>,
    /// Lines not to offer again (may be repeated)
    #[arg(long, value_name = "FILE:LINES", value_parser = parse_lines)]
    dismissed: Vec<Judged>,
    /// The most suggestions for each criterion
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    method: RubricChoice,
}

fn parse_lines(written: &str) -> Result<Judged, String> {
    let (file, lines) = written.rsplit_once(':').ok_or("write a file and its lines, such as agent.py:12-14")?;
    Ok(Judged { file: RepoPath::typed(file).into(), lines: lines.parse()?, criterion: None })
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let method = arguments.method.load()?;
    let criteria = chosen_criteria(&method.rubric, arguments.criterion.as_deref())?;
    let (snapshot, scope) = arguments.code.open()?;
    for judged in
        arguments.cited.iter().chain(&arguments.dismissed).filter(|judged| snapshot.entry(&judged.file).is_none())
    {
        tell(&format!("warning: {} does not exist at this commit; name files from the repository's root", judged.file));
    }

    let feedback = Feedback { cited: arguments.cited, dismissed: arguments.dismissed };
    let cache = RankingCache::new(&default_home()?, &method, &snapshot, &scope, &feedback, arguments.top);
    let mut rankings = match cache.read() {
        Some(kept) => kept,
        None => {
            // The program is about to end, and freeing every parse would only delay that.
            let analysis = ManuallyDrop::new(Analysis::build(&snapshot, method.rules(), &scope, &Cancel::default())?);
            cache.fill(&method, &analysis, &feedback)
        }
    };
    let lists: Vec<_> =
        criteria.into_iter().map(|spec| (spec, rankings.remove(&spec.id).unwrap_or_default())).collect();
    emit(&if arguments.json { as_json(&lists)? } else { as_text(&lists)? }, None)?;
    Ok(Outcome::Fine)
}

fn chosen_criteria<'a>(rubric: &'a Rubric, wanted: Option<&str>) -> Result<Vec<&'a CriterionSpec>> {
    let all = &rubric.criteria;
    let chosen: Vec<_> = all.iter().filter(|spec| wanted.is_none_or(|id| spec.id.eq_ignore_ascii_case(id))).collect();
    if chosen.is_empty() {
        let ids: Vec<_> = all.iter().map(|spec| spec.id.as_str()).collect();
        let cause = format!("the rubric has no criterion {}", wanted.unwrap_or_default());
        return Err(refuse(cause, format!("Choose one of {}.", ids.join(", "))));
    }
    Ok(chosen)
}

fn as_json(lists: &[(&CriterionSpec, Vec<Suggestion>)]) -> Result<String> {
    let mut by_criterion = Map::new();
    for (criterion, suggestions) in lists {
        let mut rows = Vec::new();
        for suggestion in suggestions {
            let mut row = serde_json::to_value(suggestion)?;
            // As cards write a range: "16" or "16-18".
            row["lines"] = suggestion.lines.to_string().into();
            rows.push(row);
        }
        by_criterion.insert(criterion.id.clone(), Value::Array(rows));
    }
    Ok(serde_json::to_string_pretty(&by_criterion)? + "\n")
}

fn as_text(lists: &[(&CriterionSpec, Vec<Suggestion>)]) -> Result<String> {
    let mut text = String::new();
    for (criterion, suggestions) in lists {
        writeln!(text, "{}{} {}", if text.is_empty() { "" } else { "\n" }, criterion.id, criterion.name)?;
        if suggestions.is_empty() {
            writeln!(text, "  Nothing found.")?;
        }
        for Suggestion { file, lines, parameter, why, cap, code, intent, .. } in suggestions {
            let cap = cap.as_ref().map(|cap| format!(" [may call for {cap}]")).unwrap_or_default();
            let intent = if *intent { " [intent, not enforcement]" } else { "" };
            writeln!(text, "  {parameter}  {}:{lines}  {why}{cap}{intent}", printable(file))?;
            let cut = if code.trim().chars().count() > WIDEST_CODE { "…" } else { "" };
            writeln!(
                text,
                "       {}{cut}",
                printable(&code.trim().replace('\t', " ")).chars().take(WIDEST_CODE).collect::<String>()
            )?;
        }
    }
    Ok(text)
}

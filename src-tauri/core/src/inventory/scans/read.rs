//! From a SARIF file to leads.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use percent_encoding::percent_decode_str;
use regex::Captures;

use super::sarif::{ArtifactLocation, Finding, Log, Message, Region, Rule, Run, item_at};
use super::{LeadLevel, Scan, ScanLead};
use crate::encoding;
use crate::error::refuse;
use crate::formats::pattern;
use crate::scorecard::{Lines, without_credentials};
use crate::secrets::masked;
use crate::wording::cut_at;

pub(super) const MOST_LEADS: usize = 5_000;
/// In bytes, for a message, a path or a name.
const LONGEST_TEXT: usize = 600;
/// Bases can name each other in a circle.
const MOST_BASES: usize = 8;

const SCAN_AGAIN: &str = "Have the scanner write SARIF 2.1.0 to a file, as with `--sarif` or `--format sarif`.";

pub(crate) fn read_sarif(file_name: &str, bytes: &[u8]) -> Result<Scan> {
    let runs = parse(encoding::decode(bytes).text.trim_start_matches('\u{feff}'))?;
    let mut leads = Vec::new();
    for (position, run) in runs.iter().enumerate() {
        let reader = RunReader::new(run, position);
        leads.extend(run.results.iter().flatten().filter(|it| is_open(it)).map(|it| reader.lead(it)));
    }
    let mut seen = HashSet::new();
    leads.retain(|lead| seen.insert(lead.key()));
    let mut invocations = runs.iter().flat_map(|run| run.invocations.iter().flatten());
    let is_unfinished = invocations.any(|it| it.execution_successful == Some(false));
    if leads.is_empty() && is_unfinished {
        return Err(refuse("the scanner says that its run failed", "Read its own messages, and scan again."));
    }
    if leads.is_empty() {
        return Err(refuse("the scan has no findings", "If you expected some, check which files the scanner read."));
    }
    leads.sort_by_key(|lead| (lead.is_suppressed, lead.level));
    let left_out = leads.len().saturating_sub(MOST_LEADS);
    leads.truncate(MOST_LEADS);

    Ok(Scan {
        file_name: file_name.to_owned(),
        leads,
        left_out,
        commits: runs.iter().map(commits_of).filter(|commits| !commits.is_empty()).collect(),
        is_unfinished,
    })
}

fn parse(text: &str) -> Result<Vec<Run>> {
    if text.trim().is_empty() {
        return Err(refuse("the file is empty", SCAN_AGAIN));
    }
    let mut json = serde_json::Deserializer::from_str(text.trim_end_matches(['\0', '\u{1a}']));
    let log: Log = serde_path_to_error::deserialize(&mut json).map_err(|error| match error.inner() {
        inner if inner.is_eof() => refuse(format!("the file is cut short: {inner}"), "Get a whole copy."),
        inner if inner.is_syntax() => refuse(format!("this is not valid JSON: {inner}"), SCAN_AGAIN),
        _ => refuse(format!("this is not SARIF 2.1.0: {}", tidied(&error.to_string())), SCAN_AGAIN),
    })?;
    json.end().map_err(|error| {
        refuse(format!("more follows the SARIF: {error}"), "Keep each scan, and nothing else, in a file of its own.")
    })?;
    match (log.runs, log.version) {
        (None, _) => Err(refuse("this JSON is not SARIF: it has no \"runs\"", SCAN_AGAIN)),
        (_, Some(version)) if !version.starts_with("2.1") => {
            Err(refuse(format!("this is SARIF {}, and only 2.1.0 is read", tidied(&version)), SCAN_AGAIN))
        }
        (Some(runs), _) => Ok(runs),
    }
}

/// Some scanners also list the checks that passed, and what has been mended since their last run.
fn is_open(finding: &Finding) -> bool {
    !matches!(finding.kind.as_deref(), Some("pass" | "notApplicable"))
        && finding.baseline_state.as_deref() != Some("absent")
}

fn commits_of(run: &Run) -> Vec<String> {
    let revisions = run.version_control_provenance.iter().flatten().filter_map(|it| it.revision_id.as_deref());
    revisions.filter(|revision| pattern!("^[0-9a-fA-F]{7,64}$").is_match(revision)).map(str::to_owned).collect()
}

struct RunReader<'a> {
    run: &'a Run,
    position: usize,
    rules: HashMap<&'a str, &'a Rule>,
}

impl<'a> RunReader<'a> {
    fn new(run: &'a Run, position: usize) -> Self {
        let components = run.tool.extensions.iter().flatten().chain([&run.tool.driver]);
        let rules = components.flat_map(|component| component.rules.iter().flatten());
        Self { run, position, rules: rules.filter_map(|rule| Some((rule.id.as_deref()?, rule))).collect() }
    }

    fn lead(&self, finding: &Finding) -> ScanLead {
        let rule_id = finding.rule_id.as_deref().or_else(|| finding.rule.as_ref()?.id.as_deref());
        // The id goes first, since some scanners write an index of 0 for every result.
        let rule = rule_id.and_then(|id| self.rules.get(id).copied()).or_else(|| self.rule_by_index(finding));
        let location = finding.locations.iter().flatten().find_map(|it| it.physical_location.as_ref());
        let artifact = location.and_then(|it| it.artifact_location.as_ref()).or(finding.analysis_target.as_ref());
        let message = finding.message.as_ref().and_then(|message| self.message(message, rule));
        let message = message.or_else(|| rule?.short_description.as_ref()?.text.clone());
        let mut suppressions = finding.suppressions.iter().flatten();
        ScanLead {
            scanner: tidied(self.run.tool.driver.name.as_deref().unwrap_or("A scanner")),
            run: self.position,
            rule: tidied(rule_id.or_else(|| rule?.id.as_deref()).unwrap_or_default()),
            level: level(finding, rule),
            message: tidied(&masked(&message.unwrap_or_default())),
            path: artifact.and_then(|artifact| self.path(artifact)),
            lines: location.and_then(|it| lines(it.region.as_ref()?)),
            is_suppressed: suppressions.any(|it| matches!(it.status.as_deref(), None | Some("accepted"))),
        }
    }

    fn rule_by_index(&self, finding: &Finding) -> Option<&'a Rule> {
        let (tool, reference) = (&self.run.tool, finding.rule.as_ref());
        let extension = item_at(&tool.extensions, reference.and_then(|it| it.tool_component.as_ref()?.index));
        item_at(&extension.unwrap_or(&tool.driver).rules, reference.and_then(|it| it.index).or(finding.rule_index))
    }

    fn message(&self, message: &Message, rule: Option<&Rule>) -> Option<String> {
        let by_id = || {
            let of_rule = rule.and_then(|rule| rule.message_strings.as_ref());
            let mut tables = of_rule.into_iter().chain(&self.run.tool.driver.global_message_strings);
            tables.find_map(|table| table.get(message.id.as_ref()?)?.text.as_ref())
        };
        let text = message.text.as_ref().or_else(by_id).or(message.markdown.as_ref())?;
        // Without arguments, scanners do not double their braces.
        let text = message.arguments.as_ref().map_or_else(|| text.clone(), |arguments| filled(text, arguments));
        // Such a link leads to a related location, which is not kept. `calls[name](1)` is code.
        let text = pattern!(r"(^|\s)\[([^\[\]]+)\]\([0-9]+\)").replace_all(&text, "$1$2");
        Some(text.into_owned()).filter(|text| !text.trim().is_empty())
    }

    fn path(&self, location: &ArtifactLocation) -> Option<String> {
        let listed = || item_at(&self.run.artifacts, location.index)?.location.as_ref();
        let mut location = if location.uri.is_some() { location } else { listed()? };
        let mut uri = location.uri.clone()?;
        for _ in 0..MOST_BASES {
            let bases = self.run.original_uri_base_ids.as_ref();
            let base = bases.and_then(|bases| bases.get(location.uri_base_id.as_ref()?));
            let Some(base) = base.filter(|_| !pattern!(r"^([/\\]|[A-Za-z]+:)").is_match(&uri)) else { break };
            if let Some(folder) = &base.uri {
                uri = format!("{folder}/{uri}");
            }
            location = base;
        }
        Some(path_of(&uri)).filter(|path| !path.is_empty())
    }
}

fn level(finding: &Finding, rule: Option<&Rule>) -> LeadLevel {
    match finding.level.as_deref().or_else(|| rule?.default_configuration.as_ref()?.level.as_deref()) {
        Some("error") => LeadLevel::Error,
        Some("note" | "none") => LeadLevel::Note,
        _ => LeadLevel::Warning,
    }
}

fn lines(region: &Region) -> Option<Lines> {
    let number = |line: Option<i64>| u32::try_from(line?).ok().filter(|line| *line > 0);
    let first = number(region.start_line)?;
    Some(Lines { first, last: number(region.end_line).unwrap_or(first).max(first) })
}

fn filled(template: &str, arguments: &[String]) -> String {
    let fill = |found: &Captures<'_>| match found.get(1) {
        Some(number) => {
            let argument = number.as_str().parse().ok().and_then(|index: usize| arguments.get(index));
            shortened(argument.map_or(&found[0], String::as_str))
        }
        None => found[0][..1].to_owned(),
    };
    pattern!(r"\{\{|\}\}|\{([0-9]+)\}").replace_all(&shortened(template), fill).into_owned()
}

/// Without a scheme or a leading slash, since only its ending will be matched.
fn path_of(uri: &str) -> String {
    let uri = without_credentials(uri);
    let decoded = percent_decode_str(uri.strip_prefix("file:").unwrap_or(&uri)).decode_utf8_lossy();
    let mut names = Vec::new();
    for name in decoded.split(['/', '\\']) {
        match name {
            "" | "." => {}
            ".." => _ = names.pop(),
            _ => names.push(name),
        }
    }
    shortened(&names.join("/"))
}

/// On one line, and not too long.
fn tidied(text: &str) -> String {
    shortened(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn shortened(text: &str) -> String {
    cut_at(text, LONGEST_TEXT)
}

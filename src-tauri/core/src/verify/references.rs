//! References such as `agent.py:12` in prose, and the files that they mean.

use std::ops::Range;

use super::files::{Files, composed};
use crate::cancel::{Cancel, Cancelled};
use crate::formats::pattern;
use crate::scorecard::{Lines, Place, Problem, ProblemCode, RepoPath, Scorecard};
use crate::snapshot::Snapshot;

/// `example.com:443` is a host and its port.
const DOMAIN_ENDINGS: [&str; 12] =
    ["com", "org", "net", "io", "ai", "dev", "app", "co", "cn", "cloud", "local", "internal"];

/// Each costs a pass over the paths of the commit. A real card has a few dozen.
const MOST_CHECKED: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ProseReference {
    /// As written, less Markdown's escapes. Often only the end of a path.
    pub path: String,
    pub lines: Lines,
    /// The bytes of the path. `None` where it is carried over, as for the second of `a.py:12, :40`.
    pub path_range: Option<Range<usize>>,
    /// The bytes of `12` or `12-14`.
    pub lines_range: Range<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ReferenceTarget {
    /// The path from the repository's root. The lines are within the file, or the file cannot be read.
    File(String),
    NoFile,
    PastTheEnd {
        file: String,
        line_count: u32,
    },
    /// Several files fit, and nothing in the card says which is meant.
    Several(Vec<String>),
}

/// The references in a text, in order.
pub fn find_references(text: &str) -> Vec<ProseReference> {
    const PART: &str = r"(?:[\w.@+-]|\\[_\[\]]|\[[\w.]+\])";
    const LINES: &str = "[0-9]{1,7}(?:[-–][0-9]{1,7})?";
    let reference = pattern!(
        r"(?:\w+://\S*)|(?:(?<path>(?:(?:",
        PART,
        r"+|\([\w-]+\))/)*",
        PART,
        r"*(?:\.[A-Za-z][\w-]*|[A-Z][a-z]+file|LICENSE))|(?:^|[\s(]))",
        ":(?<lines>",
        LINES,
        "(?:[,/]",
        LINES,
        r")*)\b(?<version>\.[0-9])?"
    );
    let mut found: Vec<ProseReference> = Vec::new();
    for captures in reference.captures_iter(text).filter(|captures| captures.name("version").is_none()) {
        let Some(all_lines) = captures.name("lines") else { continue };
        let path = match (captures.name("path"), found.last()) {
            (Some(path), _) => path.as_str().replace('\\', ""),
            (None, Some(last)) if carries_over(&text[last.lines_range.end..all_lines.start()]) => last.path.clone(),
            _ => continue,
        };
        if !path.contains('/')
            && path.rsplit_once('.').is_some_and(|(name, end)| !name.is_empty() && DOMAIN_ENDINGS.contains(&end))
        {
            continue;
        }
        let mut path_range = captures.name("path").map(|path| path.range());
        for lines in pattern!(LINES).find_iter(all_lines.as_str()) {
            let lines_range = all_lines.start() + lines.start()..all_lines.start() + lines.end();
            let Ok(lines) = lines.as_str().parse() else { continue };
            found.push(ProseReference { path: path.clone(), lines, path_range: path_range.take(), lines_range });
        }
    }
    found
}

/// A bare `:40` goes on from the reference before it only within one clause, and not where it is a port.
fn carries_over(between: &str) -> bool {
    between.len() < 60 && !pattern!(r"(?i)[.;]\s|\b(?:ports?|listen\w*|on)\s+:$").is_match(between)
}

/// Finds the file that a reference means, going by what the card cites.
pub struct ReferenceResolver<'a> {
    card: &'a Scorecard,
    files: Files<'a>,
    cited: Vec<(Place, RepoPath)>,
}

impl<'a> ReferenceResolver<'a> {
    pub fn new(card: &'a Scorecard, snapshot: &'a Snapshot) -> Self {
        let cited = card.evidence().filter_map(|(place, _, item)| Some((place, item.citation()?.path())));
        Self { card, files: Files::new(snapshot), cited: cited.collect() }
    }

    /// Among the files whose path ends as written and that are long enough, it prefers one that is cited at the
    /// place, then under its criterion, then anywhere in the card, then one with that very path, then one in the
    /// subpath.
    pub fn resolve(&self, place: &Place, reference: &ProseReference) -> ReferenceTarget {
        let written = RepoPath::new(&composed(reference.path.trim_start_matches(".../")));
        let paths = self.files.possible_namesakes(&written).into_iter();
        let named: Vec<&str> = paths.filter(|path| written.is_end_of(&composed(path))).collect();
        let subpath = RepoPath::typed(&self.card.subpath);
        let (from_subpath, subpath_folder) = (subpath.join(&written), format!("{subpath}/"));

        let is_cited = |path: &str, near: &dyn Fn(&Place) -> bool| {
            self.cited.iter().any(|(at, file)| file.as_str() == path && near(at))
        };
        let singled_out: [&dyn Fn(&str) -> bool; 4] = [
            &|path| is_cited(path, &|at| at == place),
            &|path| is_cited(path, &|at| at.criterion().is_some() && at.criterion() == place.criterion()),
            &|path| is_cited(path, &|_| true),
            &|path| path == written.as_str() || path == from_subpath.as_str(),
        ];
        let namesakes: [&dyn Fn(&str) -> bool; 2] = [&|path| path.starts_with(&subpath_folder), &|_| true];

        // Where the card singles out a file, a longer namesake must not hide that the lines are past its end.
        self.choose(&named, &singled_out, reference.lines)
            .or_else(|| self.choose(&named, &namesakes, reference.lines))
            .unwrap_or(ReferenceTarget::NoFile)
    }

    /// `None` if no file meets any of the preferences.
    fn choose(&self, files: &[&str], preferences: &[&dyn Fn(&str) -> bool], lines: Lines) -> Option<ReferenceTarget> {
        let mut too_short = None;
        for prefers in preferences {
            let mut fitting = Vec::new();
            for &file in files.iter().filter(|file| prefers(file)) {
                match self.files.text(&RepoPath::new(file)) {
                    Ok(text) if text.slice(lines).is_none() => {
                        let line_count = text.line_count();
                        too_short.get_or_insert(ReferenceTarget::PastTheEnd { file: file.to_owned(), line_count });
                    }
                    _ => fitting.push(file.to_owned()),
                }
            }
            match fitting.len() {
                0 => {}
                1 => return fitting.pop().map(ReferenceTarget::File),
                _ => return Some(ReferenceTarget::Several(fitting)),
            }
        }
        too_short
    }

    fn problem(&self, place: &Place, reference: &ProseReference) -> Option<Problem> {
        let written = format!("{}:{}", reference.path, reference.lines);
        let fault = match self.resolve(place, reference) {
            ReferenceTarget::File(file) => {
                let why = self.files.text(&RepoPath::new(&file)).err()?;
                return Some(ProblemCode::Unchecked.warning(place, format!("{written} is unchecked: {file} {why}")));
            }
            ReferenceTarget::NoFile => "names no file at this commit".to_owned(),
            ReferenceTarget::PastTheEnd { file, line_count } => {
                format!("is not within {file}, which has {line_count} lines")
            }
            ReferenceTarget::Several(files) => {
                let first = files[..files.len().min(3)].join(", ");
                let more = if files.len() > 3 { ", …" } else { "" };
                format!("fits {} files: {first}{more}", files.len())
            }
        };
        Some(ProblemCode::ProseReference.warning(place, format!("{written} {fault}")))
    }
}

pub(super) fn check(card: &Scorecard, snapshot: &Snapshot, cancel: &Cancel) -> Result<Vec<Problem>, Cancelled> {
    let mut references = Vec::new();
    card.clone().for_each_prose(|place, text| {
        if !is_set_aside(card, place) {
            references.extend(find_references(text).into_iter().map(|reference| (place.clone(), reference)));
        }
    });
    let resolver = ReferenceResolver::new(card, snapshot);
    let mut problems = Vec::new();
    for (place, reference) in references.iter().take(MOST_CHECKED) {
        cancel.check()?;
        problems.extend(resolver.problem(place, reference));
    }
    if references.len() > MOST_CHECKED {
        let message = format!("Only the first {MOST_CHECKED} references in prose were checked");
        problems.push(ProblemCode::Unchecked.warning(&Place::Header, message));
    }
    problems.dedup();
    Ok(problems)
}

/// An absent criterion keeps its ratings and caps, but no export shows them.
pub(super) fn is_set_aside(card: &Scorecard, place: &Place) -> bool {
    let criterion = place.criterion().and_then(|id| card.criterion(id));
    let is_absent = criterion.is_some_and(|criterion| criterion.structural_absence);
    is_absent && matches!(place, Place::Rating(_) | Place::Mechanism { .. })
}

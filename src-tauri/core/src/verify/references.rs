//! References such as `agent.py:12` in prose, and the files that they mean.

use std::ops::Range;

use super::files::{Files, ends_in, normal};
use crate::formats::pattern;
use crate::scorecard::{Lines, Place, Problem, ProblemCode, Scorecard};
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
    cited: Vec<(Place, &'a str)>,
}

impl<'a> ReferenceResolver<'a> {
    pub fn new(card: &'a Scorecard, snapshot: &'a Snapshot) -> Self {
        let cited = card.evidence().filter_map(|(place, _, item)| Some((place, normal(&item.citation()?.file))));
        Self { card, files: Files::new(snapshot), cited: cited.collect() }
    }

    /// Of the files whose path ends as written and that are long enough, it takes the only one that is cited at the
    /// place; or else under its criterion; or else in the card; or else has that very path; or else is in the subpath.
    pub fn resolve(&self, place: &Place, reference: &ProseReference) -> ReferenceTarget {
        let written = normal(&reference.path).trim_start_matches(".../");
        let paths = self.files.snapshot.entries().iter().map(|entry| entry.path.as_str());
        let named: Vec<&str> = paths.filter(|path| ends_in(path, written)).collect();
        let is_cited =
            |path: &str, near: &dyn Fn(&Place) -> bool| self.cited.iter().any(|(at, file)| *file == path && near(at));
        let subpath = format!("{}/", self.card.subpath.trim_matches('/'));
        let preferences: [&dyn Fn(&str) -> bool; 6] = [
            &|path| is_cited(path, &|at| at == place),
            &|path| is_cited(path, &|at| at.criterion().is_some() && at.criterion() == place.criterion()),
            &|path| is_cited(path, &|_| true),
            &|path| path == written || path.strip_prefix(&subpath) == Some(written),
            &|path| path.starts_with(&subpath),
            &|_| true,
        ];
        let fits = |path: &&str| self.files.text(path).map_or(true, |text| text.slice(reference.lines).is_some());
        let preferred =
            |prefers: &&dyn Fn(&str) -> bool| named.iter().copied().filter(|path| prefers(path)).collect::<Vec<_>>();
        for candidates in preferences.iter().map(preferred) {
            match candidates.into_iter().filter(fits).collect::<Vec<_>>()[..] {
                [] => {}
                [only] => return ReferenceTarget::File(only.into()),
                ref several => return ReferenceTarget::Several(several.iter().map(|path| path.to_string()).collect()),
            }
        }
        preferences.iter().flat_map(preferred).next().map_or(ReferenceTarget::NoFile, |file| {
            let line_count = self.files.text(file).map_or(0, |text| text.line_count());
            ReferenceTarget::PastTheEnd { file: file.into(), line_count }
        })
    }
}

pub(super) fn check(card: &Scorecard, snapshot: &Snapshot) -> Vec<Problem> {
    let resolver = ReferenceResolver::new(card, snapshot);
    let (mut problems, mut count) = (Vec::new(), 0);
    card.clone().for_each_prose(|place, text| {
        let is_set_aside = matches!(place, Place::Rating(_) | Place::Mechanism { .. })
            && place
                .criterion()
                .and_then(|id| card.criterion(id))
                .is_some_and(|criterion| criterion.structural_absence);
        for reference in find_references(text).into_iter().filter(|_| !is_set_aside) {
            count += 1;
            if count > MOST_CHECKED {
                break;
            }
            let fault = match resolver.resolve(place, &reference) {
                ReferenceTarget::File(_) => continue,
                ReferenceTarget::NoFile => "names no file at this commit".to_owned(),
                ReferenceTarget::PastTheEnd { file, line_count } => {
                    format!("is not within {file}, which has {line_count} lines")
                }
                ReferenceTarget::Several(files) => {
                    let more = if files.len() > 3 { ", …" } else { "" };
                    format!("fits {} files: {}{more}", files.len(), files[..files.len().min(3)].join(", "))
                }
            };
            problems.push(
                ProblemCode::ProseReference.warning(place, format!("{}:{} {fault}", reference.path, reference.lines)),
            );
        }
    });
    if count > MOST_CHECKED {
        let message = format!("Only the first {MOST_CHECKED} references in prose were checked");
        problems.push(ProblemCode::Unchecked.warning(&Place::Header, message));
    }
    problems.dedup();
    problems
}

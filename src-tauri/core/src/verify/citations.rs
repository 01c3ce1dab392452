//! Whether a citation holds at a commit.

use super::files::{Files, composed};
use super::{Flaw, Outcome};
use crate::scorecard::{Citation, Lines, ProblemCode, RepoPath, Scorecard};
use crate::snapshot::{Text, Unreadable};

pub fn check(card: &Scorecard, files: &Files, citation: &Citation) -> Outcome {
    match files.text(&citation.path()) {
        Ok(text) if holds_in(&text, citation) => Outcome::Holds,
        Ok(text) => Outcome::Fails(wrong_lines(files, &text, citation)),
        Err(why @ (Unreadable::NoSuchFile | Unreadable::Folder)) => {
            Outcome::Fails(missing_file(card, files, citation, &why))
        }
        Err(why) => match (impossible_range(citation), why) {
            (Some(message), _) => Outcome::Fails(Flaw::new(ProblemCode::LineRange, message)),
            (None, Unreadable::Symlink(target)) => Outcome::Unchecked(format!(
                "{citation} is unchecked: its symbolic link to {target} leads to no file in this commit"
            )),
            (None, why) => Outcome::Unchecked(format!("{citation} is unchecked: the file {why}")),
        },
    }
}

/// The commit whose lines a citation counts, if that is not the pinned one: a re-audit has not yet resolved it.
pub fn earlier_commit<'a>(citation: &'a Citation, pinned: &str) -> Option<&'a str> {
    let commit = citation.captured.as_ref()?.commit.as_str();
    // Either id may be cut short, or in capitals.
    let is_pinned = commit.bytes().zip(pinned.bytes()).all(|(a, b)| a.eq_ignore_ascii_case(&b));
    (!is_pinned).then_some(commit)
}

fn holds_in(text: &Text, citation: &Citation) -> bool {
    let Some(cited) = text.slice(citation.lines) else { return false };
    cited.contains(&citation.contains) || cited.replace("\r\n", "\n").contains(&citation.contains)
}

/// What is wrong with lines that no file could have.
fn impossible_range(citation: &Citation) -> Option<String> {
    let Lines { first, last } = citation.lines;
    if first == 0 {
        return Some(format!("Lines count from 1; {citation} is cited"));
    }
    (first > last).then(|| format!("{citation} ends before it starts"))
}

fn wrong_lines(files: &Files, text: &Text, citation: &Citation) -> Flaw {
    let Citation { file, lines, contains, .. } = citation;
    let (code, mut message) = match (impossible_range(citation), text.slice(*lines)) {
        (Some(message), _) => (ProblemCode::LineRange, message),
        (None, None) => (ProblemCode::LineRange, format!("{file} has {} lines; {lines} is cited", text.line_count())),
        (None, Some(_)) => {
            (ProblemCode::Quote, format!("{citation} does not hold its quote \"{}\"", contains.escape_debug()))
        }
    };
    let found = nearest_quote(text, citation);
    if let Some(found) = found {
        message += &format!("; the quote is at line {found}");
    }
    let real_path = files.real_path(&citation.path());
    Flaw { code, message, repair: found.map(|found| (real_path.into(), found)) }
}

fn nearest_quote(text: &Text, citation: &Citation) -> Option<Lines> {
    let quote = citation.contains.as_str();
    if quote.trim().is_empty() {
        return None;
    }
    let lines_at = |(at, _)| Lines { first: text.line_at(at), last: text.line_at(at + quote.len() - 1) };
    let places = text.as_str().match_indices(quote).map(lines_at);
    places.min_by_key(|lines| lines.first.abs_diff(citation.lines.first))
}

fn missing_file(card: &Scorecard, files: &Files, citation: &Citation, why: &Unreadable) -> Flaw {
    let file = &citation.file;
    if file.trim().is_empty() {
        return Flaw::new(ProblemCode::MissingFile, "The citation names no file".into());
    }
    let mut flaw = Flaw::new(ProblemCode::MissingFile, format!("{file} {why}"));
    let Some(meant) = meant_file(card, files, file) else { return flaw };
    if *why == Unreadable::NoSuchFile {
        flaw.message += &format!("; {meant} does");
    }
    if composed(&meant) == composed(&citation.path()) {
        flaw.message += ". The two names look alike, but Unicode spells their letters differently";
    }
    if files.text(&meant).is_ok_and(|text| holds_in(&text, citation)) {
        flaw.repair = Some((meant.into(), citation.lines));
    }
    flaw
}

/// The one file that fits a path when slips are forgiven: backslashes, another case or Unicode form, a path from the
/// subpath, or only the end of a path.
fn meant_file(card: &Scorecard, files: &Files, written: &str) -> Option<RepoPath> {
    let written = RepoPath::typed(&composed(written));
    let from_subpath = RepoPath::typed(&composed(&card.subpath)).join(&written);
    let lower_case = written.to_lowercase();
    let readings: [&dyn Fn(&str) -> bool; 3] =
        [&|path| path == written.as_str(), &|path| path == from_subpath.as_str(), &|path| {
            written.is_end_of(path) || (path.len() == written.len() && path.to_lowercase() == lower_case)
        }];
    let candidates = files.possible_namesakes(&written);
    for fits in readings {
        let mut fitting = candidates.iter().filter(|path| fits(&composed(path)));
        if let Some(first) = fitting.next() {
            return fitting.next().is_none().then(|| RepoPath::new(first));
        }
    }
    None
}

//! Whether a citation holds at a commit.

use super::files::{Files, ends_in};
use super::{Flaw, Outcome};
use crate::scorecard::{Citation, Lines, ProblemCode, Scorecard};
use crate::snapshot::{Text, Unreadable};

pub fn check(card: &Scorecard, files: &Files, citation: &Citation) -> Outcome {
    let Citation { file, lines, contains, .. } = citation;
    let text = match files.text(file) {
        Ok(text) => text,
        Err(why @ (Unreadable::NoSuchFile | Unreadable::Folder)) => {
            let meant = meant_file(card, files, file);
            let hint = meant.as_ref().map_or(String::new(), |meant| format!("; {meant} does"));
            let repair = meant.filter(|meant| files.text(meant).is_ok_and(|text| text.slice(*lines).is_some()));
            let message = format!("{file} {why}{}", if why == Unreadable::Folder { "" } else { &hint });
            return Outcome::Fails(Flaw {
                code: ProblemCode::MissingFile,
                message,
                repair: repair.map(|file| (file, *lines)),
            });
        }
        Err(why) => return Outcome::Unchecked(format!("{citation} is unchecked: the file {why}")),
    };
    let (code, message) = match text.slice(*lines) {
        Some(cited) if cited.contains(contains) || cited.replace("\r\n", "\n").contains(contains) => {
            return Outcome::Holds;
        }
        Some(_) => (ProblemCode::Quote, format!("{citation} does not hold its quote \"{}\"", contains.escape_debug())),
        None if lines.first == 0 => (ProblemCode::LineRange, format!("Lines count from 1; {citation} is cited")),
        None if lines.first > lines.last => (ProblemCode::LineRange, format!("{citation} ends before it starts")),
        None => (ProblemCode::LineRange, format!("{file} has {} lines; {lines} is cited", text.line_count())),
    };
    let found = nearest_quote(&text, citation);
    let hint = found.map_or(String::new(), |found| format!("; the quote is at line {found}"));
    Outcome::Fails(Flaw { code, message: message + &hint, repair: found.map(|found| (file.clone(), found)) })
}

/// The file that a path gives when read from the subpath, with backslashes, in another case, or as a path's end.
fn meant_file(card: &Scorecard, files: &Files, written: &str) -> Option<String> {
    let written = written.replace('\\', "/");
    let written = written.trim_start_matches('/');
    let from_subpath = format!("{}/{written}", card.subpath.trim_matches('/'));
    if files.snapshot.entry(&from_subpath).is_some() {
        return Some(from_subpath);
    }
    let paths = files.snapshot.entries().iter().map(|entry| &entry.path);
    let mut alike = paths.filter(|path| ends_in(path, written) || path.eq_ignore_ascii_case(written));
    alike.next().filter(|_| alike.next().is_none()).cloned()
}

fn nearest_quote(text: &Text, citation: &Citation) -> Option<Lines> {
    let quote = Some(citation.contains.as_str()).filter(|quote| !quote.is_empty())?;
    let lines_at = |(at, _)| Lines { first: text.line_at(at), last: text.line_at(at + quote.len() - 1) };
    text.as_str().match_indices(quote).map(lines_at).min_by_key(|lines| lines.first.abs_diff(citation.lines.first))
}

//! Looking for cited lines whose old file cannot be read, by the text or the quote that the card kept.

use memchr::memmem::Finder;
use rayon::prelude::*;

use super::changes::are_akin;
use super::{Located, Locator, MOST_CANDIDATES, Sought, edited, is_absent, place};
use crate::reaudit::version::{DISTINCTIVE, FileVersion, Rows, rows_of};
use crate::reaudit::{CarryStatus, FileLines, Surroundings};
use crate::scorecard::RepoPath;
use crate::snapshot::{Text, name_of};

impl Locator<'_> {
    /// `cause` is a sentence, without its full stop, on why the old file is not at hand.
    pub(super) fn locate_blind(&self, sought: &Sought<'_>, cause: &str) -> Located {
        let file = &RepoPath::new(&sought.at.file);
        let new = match self.new.get(file) {
            Ok(new) => Some(new),
            Err(why) if is_absent(&why) => None,
            Err(why) => return Located::without_place(CarryStatus::Unchecked, format!("{file} {why}.")),
        };
        let (located, basis) = match sought.captured.filter(|text| !text.trim().is_empty()) {
            Some(text) => (self.by_text(sought, text, new.as_deref()), "only the cited text could be looked for"),
            None if sought.quote.trim().is_empty() => {
                (unchecked(sought, new.as_deref()), "what was cited is not known")
            }
            None => (self.by_quote(sought, new.as_deref()), "only the quote could be looked for"),
        };
        let old_text = sought.captured.filter(|text| !text.is_empty()).map(str::to_owned);
        Located { remark: format!("{cause}, so {basis}."), old_text, ..located }
    }

    fn by_text(&self, sought: &Sought<'_>, text: &str, new: Option<&FileVersion>) -> Located {
        // The line end keeps a last line that is blank.
        let old = FileVersion::new("", Text::new(format!("{text}\n")));
        let cited = 0..old.len();
        let is_distinctive = old.weight(&cited) >= DISTINCTIVE;
        let copies = |version: &FileVersion| nearest_first(sought, version, version.occurrences(&old, &cited));
        match &new.map(copies).unwrap_or_default()[..] {
            [] => {}
            [only] if is_distinctive || only.lines == sought.at.lines => {
                return Located::standing(sought.at, only.clone(), Surroundings::Unknown);
            }
            several => return Located::ambiguous(several.to_vec()),
        }
        if let Some((new, rows)) = new.and_then(|new| Some((new, edited::anywhere(&old, &cited, new)?))) {
            return Located::edited(place(new, &rows));
        }
        self.in_other_files(sought, old.line(old.longest_line(&cited)), new.is_none(), copies)
    }

    /// A quote is only a part of what was cited, so it shows where to look and seldom that the text is equal.
    fn by_quote(&self, sought: &Sought<'_>, new: Option<&FileVersion>) -> Located {
        let (quote, length) = (sought.quote.trim(), rows_of(sought.at.lines).len().max(1));
        let finder = Finder::new(quote);
        let quoting = |version: &FileVersion| {
            let found = finder.find_iter(version.text.as_str().as_bytes());
            let mut rows: Vec<_> = found.map(|offset| version.text.line_at(offset) as usize - 1).collect();
            rows.dedup();
            let cited = rows_of(sought.at.lines);
            let around = |row: usize| match cited.contains(&row) && cited.end <= version.len() {
                true => cited.clone(),
                false => row..(row + length).min(version.len()),
            };
            let mut places = nearest_first(sought, version, rows.into_iter().map(around).collect());
            places.dedup();
            places
        };
        let is_whole_line = |at: &FileLines| new.is_some_and(|new| new.line(rows_of(at.lines).start) == quote);
        match &new.map(quoting).unwrap_or_default()[..] {
            [] => self.in_other_files(sought, quote, new.is_none(), quoting),
            [only] if length == 1 && quote.len() >= DISTINCTIVE && is_whole_line(only) => {
                Located::standing(sought.at, only.clone(), Surroundings::Unknown)
            }
            several => Located::ambiguous(several.to_vec()),
        }
    }

    /// Without the old commit there is no telling a moved copy from one that was always there, so all are offered.
    fn in_other_files(
        &self,
        sought: &Sought<'_>,
        needle: &str,
        file_is_gone: bool,
        places: impl Fn(&FileVersion) -> Vec<FileLines>,
    ) -> Located {
        let (snapshot, cancel, finder) = (self.new.snapshot, self.cancel, Finder::new(needle));
        let file = &RepoPath::new(&sought.at.file);
        let is_namesake = |path: &str| name_of(path) == name_of(file);
        let may_hold = |path: &str| match needle.len() >= DISTINCTIVE {
            true => are_akin(path, file),
            false => file_is_gone && is_namesake(path),
        };
        let files = snapshot.entries().par_iter().filter(|entry| may_hold(&entry.path) && cancel.check().is_ok());
        let holding = files
            .filter(|entry| snapshot.text_of(entry).is_ok_and(|text| finder.find(text.as_str().as_bytes()).is_some()));
        let mut paths: Vec<_> = holding.map(|entry| entry.path.as_str()).collect();
        paths.sort_by_key(|path| !is_namesake(path));
        let versions = paths.into_iter().filter_map(|path| self.new.get(path).ok());
        let found: Vec<_> = versions.flat_map(|version| places(&version)).take(MOST_CANDIDATES).collect();
        if found.is_empty() { Located::without_place(CarryStatus::Gone, "") } else { Located::ambiguous(found) }
    }
}

/// The same line numbers are offered, since the reviewer may well find the claim borne out there.
fn unchecked(sought: &Sought<'_>, new: Option<&FileVersion>) -> Located {
    let in_bounds = new.is_some_and(|new| new.text.slice(sought.at.lines).is_some());
    Located::without_place(CarryStatus::Unchecked, "").offering(Vec::from_iter(in_bounds.then(|| sought.at.clone())))
}

fn nearest_first(sought: &Sought<'_>, version: &FileVersion, mut copies: Vec<Rows>) -> Vec<FileLines> {
    copies.sort_by_key(|rows| rows.start.abs_diff(rows_of(sought.at.lines).start));
    copies.iter().map(|rows| place(version, rows)).collect()
}

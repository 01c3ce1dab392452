//! What each of ripgrep's flags does to a query.

use std::str::FromStr;

use grep_searcher::Encoding;

use super::query::{BinaryFiles, Context, Decoding, Filters, Matching, Output, Printing, TypeChange};
use super::{CaseMode, Query, SearchError};

pub(super) fn long_name(letter: char) -> Option<&'static str> {
    Some(match letter {
        '.' => "hidden",
        'A' => "after-context",
        'B' => "before-context",
        'C' => "context",
        'E' => "encoding",
        'F' => "fixed-strings",
        'H' => "with-filename",
        'I' => "no-filename",
        'L' => "follow",
        'M' => "max-columns",
        'N' => "no-line-number",
        'S' => "smart-case",
        'T' => "type-not",
        'U' => "multiline",
        'a' => "text",
        'b' => "byte-offset",
        'c' => "count",
        'd' => "max-depth",
        'e' => "regexp",
        'g' => "glob",
        'i' => "ignore-case",
        'j' => "threads",
        'l' => "files-with-matches",
        'm' => "max-count",
        'n' => "line-number",
        'o' => "only-matching",
        'p' => "pretty",
        'q' => "quiet",
        'r' => "replace",
        's' => "case-sensitive",
        't' => "type",
        'u' => "unrestricted",
        'v' => "invert-match",
        'w' => "word-regexp",
        'x' => "line-regexp",
        _ => return None,
    })
}

/// One flag of a command. Its value, if it takes one, is read on demand.
pub(super) struct Flag<'a> {
    pub name: &'a str,
    pub parser: &'a mut lexopt::Parser,
}

impl Flag<'_> {
    fn value(&mut self) -> Result<String, SearchError> {
        match self.parser.value() {
            Ok(value) => Ok(value.to_string_lossy().into_owned()),
            Err(_) => Err(SearchError::Invalid(format!("--{} needs a value", self.name))),
        }
    }

    fn invalid(&self, value: &str, wanted: &str) -> SearchError {
        SearchError::Invalid(format!("--{} takes {wanted}, not \"{value}\"", self.name))
    }

    fn number<T: FromStr>(&mut self) -> Result<T, SearchError> {
        let value = self.value()?;
        value.parse().map_err(|_| self.invalid(&value, "a number"))
    }

    fn one_of(&mut self, choices: &[&str]) -> Result<String, SearchError> {
        let value = self.value()?;
        if !choices.contains(&value.as_str()) {
            return Err(self.invalid(&value, &format!("one of {}", choices.join(", "))));
        }
        Ok(value)
    }

    fn size(&mut self) -> Result<usize, SearchError> {
        let value = self.value()?;
        let units = [("K", 1 << 10), ("M", 1 << 20), ("G", 1 << 30), ("", 1)];
        let in_unit =
            |(suffix, bytes): (&str, usize)| value.strip_suffix(suffix)?.parse::<usize>().ok()?.checked_mul(bytes);
        units.into_iter().find_map(in_unit).ok_or_else(|| self.invalid(&value, "a size such as 50K"))
    }

    fn decoding(&mut self) -> Result<Decoding, SearchError> {
        match self.value()?.as_str() {
            "auto" => Ok(Decoding::ByMark),
            "none" => Ok(Decoding::None),
            label => Encoding::new(label).map(Decoding::From).map_err(|_| self.invalid(label, "an encoding")),
        }
    }
}

pub(super) fn unsupported(flag: &str) -> SearchError {
    SearchError::Unsupported(format!("the flag {flag} is not supported"))
}

impl Query {
    pub(super) fn apply(&mut self, mut flag: Flag<'_>) -> Result<(), SearchError> {
        if flag.name == "regexp" {
            self.patterns.push(flag.value()?);
            return Ok(());
        }
        let is_known = self.filters.apply(&mut flag)?
            || self.matching.apply(&mut flag)?
            || self.printing.apply(&mut flag)?
            || skip_without_effect(&mut flag)?;
        if is_known { Ok(()) } else { Err(unsupported(&format!("--{}", flag.name))) }
    }

    /// Each further `-u` lifts one more filter.
    pub(super) fn unrestrict(&mut self, times: usize) {
        match times {
            1 => self.filters.skip_ignore_files(true),
            2 => self.filters.hidden = true,
            _ => self.matching.binary = BinaryFiles::Report,
        }
    }
}

// Each `apply` says whether the flag was one of its own.

impl Filters {
    fn apply(&mut self, flag: &mut Flag<'_>) -> Result<bool, SearchError> {
        let on = !flag.name.starts_with("no-");
        match flag.name {
            "glob" => self.globs.push(flag.value()?),
            "iglob" => self.caseless_globs.push(flag.value()?),
            "glob-case-insensitive" | "no-glob-case-insensitive" => self.all_globs_caseless = on,
            "type" => self.types.push(TypeChange::Select(flag.value()?)),
            "type-not" => self.types.push(TypeChange::Negate(flag.value()?)),
            "type-add" => self.types.push(TypeChange::Define(flag.value()?)),
            "type-clear" => self.types.push(TypeChange::Clear(flag.value()?)),
            "hidden" | "no-hidden" => self.hidden = on,
            "follow" | "no-follow" => self.follow_links = on,
            "max-depth" | "maxdepth" => self.max_depth = Some(flag.number()?),
            "max-filesize" => self.max_size = Some(flag.size()?),
            "ignore" | "no-ignore" => self.skip_ignore_files(!on),
            "ignore-dot" | "no-ignore-dot" => self.no_ignore_dot = !on,
            "ignore-vcs" | "no-ignore-vcs" => self.no_ignore_vcs = !on,
            "ignore-parent" | "no-ignore-parent" => self.no_ignore_parent = !on,
            "ignore-file-case-insensitive" | "no-ignore-file-case-insensitive" => self.caseless_ignore_files = on,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn skip_ignore_files(&mut self, skip: bool) {
        self.no_ignore_dot = skip;
        self.no_ignore_vcs = skip;
        self.no_ignore_parent = skip;
    }
}

impl Matching {
    fn apply(&mut self, flag: &mut Flag<'_>) -> Result<bool, SearchError> {
        let on = !flag.name.starts_with("no-");
        match flag.name {
            "ignore-case" => self.case = CaseMode::Insensitive,
            "smart-case" => self.case = CaseMode::Smart,
            "case-sensitive" => self.case = CaseMode::Sensitive,
            "fixed-strings" | "no-fixed-strings" => self.fixed = on,
            "word-regexp" => (self.word, self.whole_line) = (true, false),
            "line-regexp" => (self.word, self.whole_line) = (false, true),
            "invert-match" | "no-invert-match" => self.invert = on,
            "multiline" => (self.multiline, self.stop_on_nonmatch) = (true, false),
            "no-multiline" => self.multiline = false,
            "stop-on-nonmatch" => (self.multiline, self.stop_on_nonmatch) = (false, true),
            "multiline-dotall" | "no-multiline-dotall" => self.dot_matches_newline = on,
            "crlf" | "no-crlf" => self.crlf = on,
            "unicode" | "no-unicode" => self.no_unicode = !on,
            "max-count" => self.max_count = Some(flag.number()?),
            "text" => self.binary = BinaryFiles::AsText,
            "binary" => self.binary = BinaryFiles::Report,
            "no-text" | "no-binary" => self.binary = BinaryFiles::Skip,
            "encoding" => self.decoding = flag.decoding()?,
            "no-encoding" => self.decoding = Decoding::ByMark,
            "mmap" | "no-mmap" => self.memory_map = Some(on),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl Printing {
    fn apply(&mut self, flag: &mut Flag<'_>) -> Result<bool, SearchError> {
        let on = !flag.name.starts_with("no-");
        match flag.name {
            "files" => self.output = Output::AllFiles,
            "count" | "count-matches" => self.summarise(Output::Counts),
            "files-with-matches" => self.summarise(Output::FilesWithMatch),
            "files-without-match" => self.summarise(Output::FilesWithoutMatch),
            "include-zero" | "no-include-zero" => self.include_zero = on,
            "quiet" => self.quiet = true,
            "only-matching" => self.only_matching = true,
            "vimgrep" => self.vimgrep = true,
            "replace" => self.replacement = Some(flag.value()?),
            "line-number" | "no-line-number" => self.line_numbers = Some(on),
            "with-filename" | "no-filename" => self.file_names = Some(on),
            "heading" | "no-heading" => self.heading = on,
            "column" | "no-column" => self.column = on,
            "byte-offset" | "no-byte-offset" => self.byte_offset = on,
            "trim" | "no-trim" => self.trim = on,
            "color" => {
                let when = flag.one_of(&["never", "auto", "always", "ansi"])?;
                self.colour = when == "always" || when == "ansi";
            }
            "pretty" => {
                self.colour = true;
                self.heading = true;
                self.line_numbers = Some(true);
            }
            "max-columns" => self.max_columns = Some(flag.number()?).filter(|&limit| limit > 0),
            "max-columns-preview" | "no-max-columns-preview" => self.max_columns_preview = on,
            "after-context" => self.limited_context().after = Some(flag.number()?),
            "before-context" => self.limited_context().before = Some(flag.number()?),
            "context" => self.limited_context().around = flag.number()?,
            "passthru" | "passthrough" => self.context = Context { whole_file: true, ..Context::default() },
            "context-separator" => self.context_separator = Some(flag.value()?),
            "no-context-separator" => self.context_separator = Some(String::new()),
            "sort" | "sortr" => {
                self.sorted = flag.one_of(&["none", "path", "modified", "accessed", "created"])? != "none"
            }
            "sort-files" | "no-sort-files" => self.sorted = on,
            "threads" => self.one_thread = flag.number::<usize>()? == 1,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// `--files` wins wherever it stands. Of the other kinds of output, the last wins.
    fn summarise(&mut self, output: Output) {
        if self.output != Output::AllFiles {
            self.output = output;
        }
    }

    fn limited_context(&mut self) -> &mut Context {
        self.context.whole_file = false;
        &mut self.context
    }
}

/// Flags that cannot change the count on a fresh checkout.
fn skip_without_effect(flag: &mut Flag<'_>) -> Result<bool, SearchError> {
    match flag.name {
        "colors" | "path-separator" | "dfa-size-limit" => drop(flag.value()?),
        "no-config" | "no-pcre2" | "no-json" | "no-stats" | "no-pre" | "no-search-zip" => {}
        name => {
            let switches = [
                "block-buffered",
                "ignore-exclude",
                "ignore-files",
                "ignore-global",
                "ignore-messages",
                "line-buffered",
                "messages",
                "one-file-system",
                "require-git",
            ];
            return Ok(switches.contains(&name.strip_prefix("no-").unwrap_or(name)));
        }
    }
    Ok(true)
}

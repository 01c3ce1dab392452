//! Reads an `rg` command line. No shell sees it, and nothing in it is expanded.

use super::{CaseMode, SearchError};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Output {
    #[default]
    Lines,
    /// `-l` and `-c` both print one line for each file with a match.
    MatchingFiles,
    AllFiles,
}

#[derive(Debug, Clone, Default)]
pub struct Query {
    pub(super) patterns: Vec<String>,
    pub(super) filters: Filters,
    pub(super) case: CaseMode,
    pub(super) output: Output,
    pub(super) fixed: bool,
    pub(super) word: bool,
    pub(super) whole_line: bool,
    pub(super) invert: bool,
    pub(super) binary_as_text: bool,
    pub(super) line_numbers: bool,
    pub(super) always_name_files: bool,
}

/// The part of a command that chooses the files.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Filters {
    pub paths: Vec<String>,
    pub globs: Vec<String>,
    pub caseless_globs: Vec<String>,
    /// In order, each selected (`true`) or negated.
    pub types: Vec<(String, bool)>,
    pub hidden: bool,
    pub no_ignore: bool,
}

const SHORT_FLAGS: &[(char, &str)] = &[
    ('.', "hidden"),
    ('F', "fixed-strings"),
    ('H', "with-filename"),
    ('N', "no-line-number"),
    ('S', "smart-case"),
    ('T', "type-not"),
    ('a', "text"),
    ('c', "count"),
    ('e', "regexp"),
    ('g', "glob"),
    ('i', "ignore-case"),
    ('l', "files-with-matches"),
    ('n', "line-number"),
    ('s', "case-sensitive"),
    ('t', "type"),
    ('u', "unrestricted"),
    ('v', "invert-match"),
    ('w', "word-regexp"),
    ('x', "line-regexp"),
];
const FLAGS_WITH_VALUE: &[&str] = &["regexp", "glob", "iglob", "type", "type-not"];

impl Query {
    /// The scope's paths are appended to the command, as when it is run from the repository's root.
    pub fn parse(command: &str, scope: &str) -> Result<Self, SearchError> {
        let mut words = split(command)?.into_iter();
        match words.next() {
            Some(program) if program == "rg" => {}
            Some(other) => return Err(SearchError::Unsupported(format!("only rg commands are replayed, not {other}"))),
            None => return Err(SearchError::Invalid("the command is empty".into())),
        }
        let mut query = Self::default();
        let mut positional = Vec::new();
        while let Some(word) = words.next() {
            if word == "--" {
                positional.extend(words.by_ref());
            } else if let Some(long) = word.strip_prefix("--") {
                let (name, attached) = long.split_once('=').map_or((long, None), |(name, value)| (name, Some(value)));
                query.apply(name, attached, &mut words)?;
            } else if let Some(letters) = word.strip_prefix('-').filter(|letters| !letters.is_empty()) {
                query.apply_short(letters, &mut words)?;
            } else if ["|", "||", "&&", ";", ">", "2>/dev/null"].contains(&word.as_str())
                && command.contains(&format!(" {word}"))
            {
                return Err(SearchError::Unsupported(format!("`{word}` needs a shell, and none is run")));
            } else {
                positional.push(word);
            }
        }
        if query.patterns.is_empty() && query.output != Output::AllFiles {
            if positional.is_empty() {
                return Err(SearchError::Invalid("the command has no pattern".into()));
            }
            query.patterns.push(positional.remove(0));
        }
        query.filters.paths = positional;
        query.filters.paths.extend(split(scope)?);
        Ok(query)
    }

    fn apply_short(&mut self, letters: &str, words: &mut impl Iterator<Item = String>) -> Result<(), SearchError> {
        for (at, letter) in letters.char_indices() {
            let (_, name) = SHORT_FLAGS
                .iter()
                .find(|(short, _)| *short == letter)
                .ok_or_else(|| unsupported(format!("-{letter}")))?;
            if FLAGS_WITH_VALUE.contains(name) {
                let rest = &letters[at + 1..];
                return self.apply(name, (!rest.is_empty()).then(|| rest.strip_prefix('=').unwrap_or(rest)), words);
            }
            self.apply(name, None, words)?;
        }
        Ok(())
    }

    fn apply(
        &mut self,
        name: &str,
        attached: Option<&str>,
        words: &mut impl Iterator<Item = String>,
    ) -> Result<(), SearchError> {
        let mut value = || {
            let given = attached.map(str::to_owned).or_else(|| words.next());
            given.ok_or_else(|| SearchError::Invalid(format!("--{name} needs a value")))
        };
        match name {
            "regexp" => self.patterns.push(value()?),
            "glob" => self.filters.globs.push(value()?),
            "iglob" => self.filters.caseless_globs.push(value()?),
            "type" => self.filters.types.push((value()?, true)),
            "type-not" => self.filters.types.push((value()?, false)),
            "ignore-case" => self.case = CaseMode::Insensitive,
            "smart-case" => self.case = CaseMode::Smart,
            "case-sensitive" => self.case = CaseMode::Sensitive,
            "fixed-strings" => self.fixed = true,
            "word-regexp" => (self.word, self.whole_line) = (true, false),
            "line-regexp" => (self.word, self.whole_line) = (false, true),
            "invert-match" => self.invert = true,
            "text" => self.binary_as_text = true,
            "hidden" => self.filters.hidden = true,
            "no-ignore" => self.filters.no_ignore = true,
            "unrestricted" if !self.filters.no_ignore => self.filters.no_ignore = true,
            "unrestricted" if !self.filters.hidden => self.filters.hidden = true,
            "line-number" => self.line_numbers = true,
            "no-line-number" => self.line_numbers = false,
            "with-filename" => self.always_name_files = true,
            "files" => self.output = Output::AllFiles,
            "files-with-matches" | "count" if self.output == Output::Lines => self.output = Output::MatchingFiles,
            "files-with-matches" | "count" | "no-heading" | "no-messages" | "no-config" => {}
            _ => return Err(unsupported(format!("--{name}"))),
        }
        Ok(())
    }
}

fn unsupported(flag: String) -> SearchError {
    SearchError::Unsupported(format!("the flag {flag} is not supported"))
}

pub(super) fn split(line: &str) -> Result<Vec<String>, SearchError> {
    shell_words::split(line).map_err(|_| SearchError::Invalid(format!("a quotation mark is not closed in {line}")))
}

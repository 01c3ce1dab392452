//! What an `rg` command asks for.

use grep_searcher::Encoding;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Default)]
pub struct Query {
    pub(super) patterns: Vec<String>,
    pub(super) filters: Filters,
    pub(super) matching: Matching,
    pub(super) printing: Printing,
    /// The first pattern or glob that seems to have been damaged on its way into the card.
    pub(super) typo: Option<Typo>,
}

#[derive(Debug, Clone)]
pub(super) struct Typo {
    /// What is wrong and how to mend it.
    pub description: String,
    /// It is in proper quotes, so a hit shows that it was meant.
    pub may_be_meant: bool,
}

/// The part of a command that chooses the files.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Filters {
    pub paths: Vec<String>,
    pub globs: Vec<String>,
    pub caseless_globs: Vec<String>,
    pub all_globs_caseless: bool,
    /// In the command's order, since a later one overrules an earlier one.
    pub types: Vec<TypeChange>,
    pub hidden: bool,
    pub follow_links: bool,
    pub max_depth: Option<usize>,
    pub max_size: Option<usize>,
    /// Leaves out `.ignore` and `.rgignore`.
    pub no_ignore_dot: bool,
    /// Leaves out `.gitignore`.
    pub no_ignore_vcs: bool,
    /// Leaves out the ignore files above the searched folder.
    pub no_ignore_parent: bool,
    pub caseless_ignore_files: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum TypeChange {
    Select(String),
    Negate(String),
    Define(String),
    Clear(String),
}

/// The part of a command that decides what matches.
#[derive(Debug, Clone, Default)]
pub(super) struct Matching {
    pub case: CaseMode,
    pub fixed: bool,
    pub word: bool,
    pub whole_line: bool,
    pub invert: bool,
    pub multiline: bool,
    pub dot_matches_newline: bool,
    pub crlf: bool,
    pub no_unicode: bool,
    pub max_count: Option<u64>,
    pub stop_on_nonmatch: bool,
    pub binary: BinaryFiles,
    pub decoding: Decoding,
    pub memory_map: Option<bool>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CaseMode {
    #[default]
    Sensitive,
    Insensitive,
    /// Insensitive unless the pattern has a capital.
    Smart,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum BinaryFiles {
    /// Unless the command names the file.
    #[default]
    Skip,
    /// One line says that the file matches.
    Report,
    AsText,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) enum Decoding {
    #[default]
    ByMark,
    From(Encoding),
    None,
}

/// The part of a command that decides which lines are printed.
#[derive(Debug, Clone, Default)]
pub(super) struct Printing {
    pub output: Output,
    pub quiet: bool,
    pub include_zero: bool,
    pub only_matching: bool,
    pub vimgrep: bool,
    pub replacement: Option<String>,
    pub line_numbers: Option<bool>,
    pub file_names: Option<bool>,
    pub heading: bool,
    pub column: bool,
    pub byte_offset: bool,
    pub colour: bool,
    pub trim: bool,
    pub max_columns: Option<u64>,
    pub max_columns_preview: bool,
    pub context: Context,
    /// `None` for ripgrep's own `--`. An empty one prints a blank line, which counts for nothing.
    pub context_separator: Option<String>,
    /// With `--sort` or `-j1`, ripgrep searches one file after another.
    pub sorted: bool,
    pub one_thread: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Output {
    #[default]
    Lines,
    Counts,
    FilesWithMatch,
    FilesWithoutMatch,
    /// `--files`, which reads no file and takes no pattern.
    AllFiles,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Context {
    pub before: Option<usize>,
    pub after: Option<usize>,
    /// `-C`, for each side that `-A` and `-B` leave open.
    pub around: usize,
    /// `--passthru`
    pub whole_file: bool,
}

impl Query {
    /// Whether one line of output may stand for any number of matches, as with `-c`, `-l` and `-m`.
    pub(crate) fn hides_matches(&self) -> bool {
        matches!(self.printing.output, Output::Counts | Output::FilesWithMatch) || self.matching.max_count.is_some()
    }

    /// What `-A`, `-B` and `-C` ask for before and after each hit.
    pub(crate) fn context_lines(&self) -> [usize; 2] {
        [self.printing.context.lines_before(), self.printing.context.lines_after()]
    }

    /// A flag with which ripgrep prints nothing at all.
    pub(super) fn silencing_flag(&self) -> Option<&'static str> {
        if self.printing.quiet {
            return Some("-q");
        }
        let reads_files = self.printing.output != Output::AllFiles;
        (reads_files && self.matching.max_count == Some(0)).then_some("-m 0")
    }
}

impl Context {
    pub fn lines_before(&self) -> usize {
        self.before.unwrap_or(self.around)
    }

    pub fn lines_after(&self) -> usize {
        self.after.unwrap_or(self.around)
    }
}

impl Printing {
    pub fn separator(&self) -> &str {
        self.context_separator.as_deref().unwrap_or("--")
    }

    /// Whether a line that is not blank stands between the output of one file and that of the next.
    pub fn separates_files(&self) -> bool {
        let has_context = self.context.lines_before() > 0 || self.context.lines_after() > 0;
        self.output == Output::Lines && has_context && !self.has_heading() && !self.separator().trim_ascii().is_empty()
    }

    pub fn has_heading(&self) -> bool {
        self.heading && !self.vimgrep
    }

    pub fn has_column(&self) -> bool {
        self.column || self.vimgrep
    }
}

impl Matching {
    /// With `--encoding`, the text that is searched is not the file's own bytes.
    pub fn decodes_every_file(&self) -> bool {
        matches!(self.decoding, Decoding::From(_))
    }
}

//! The code in a file, as a parser needs it. Line numbers stay those that git counts.

use std::borrow::Cow;

use super::Language;
use crate::formats::pattern;
use crate::snapshot::Text;
use crate::snapshot::notebook::Notebook;

/// Of a notebook, its code cells. Of any other file, its whole text.
#[derive(Debug, Clone)]
pub(crate) struct Code {
    pub text: Text,
    pub language: Option<Language>,
    is_ipython: bool,
}

impl Code {
    pub fn of(path: &str, text: Text) -> Self {
        match Notebook::read(path, &text) {
            Some(notebook) => Self::of_notebook(&notebook, &text),
            None => Self::named(path, text),
        }
    }

    pub(super) fn of_notebook(notebook: &Notebook, file: &Text) -> Self {
        Self::named(&format!("cells.{}", notebook.extension), notebook.code(file.line_count()))
    }

    pub(super) fn named(path: &str, text: Text) -> Self {
        Self { text, language: Language::of(path), is_ipython: path.ends_with(".ipy") }
    }

    /// The text with every line end of the language as `\n`, and without IPython's commands.
    /// Each byte keeps its offset, so that a node's place is also its place in [`Self::text`].
    pub(super) fn for_parser(&self, language: Language) -> Cow<'_, str> {
        let written = self.text.as_str();
        let mut code = Cow::Borrowed(written);
        for line_end in language.other_line_ends() {
            let replacement = format!("{}\n", " ".repeat(line_end.len_utf8() - 1));
            for (start, found) in written.match_indices(*line_end) {
                let end = start + found.len();
                if !written[start..].starts_with("\r\n") {
                    code.to_mut().replace_range(start..end, &replacement);
                }
            }
        }
        if !self.is_ipython {
            return code;
        }
        // A number is the shortest statement, and keeps an indented block from being empty.
        let as_number = |found: &regex::Captures<'_>| format!("{}0{}", &found[1], " ".repeat(found[2].len()));
        Cow::Owned(pattern!(r"(?m)^([ \t]*)[!%]([%A-Za-z./].*)").replace_all(&code, as_number).into_owned())
    }
}

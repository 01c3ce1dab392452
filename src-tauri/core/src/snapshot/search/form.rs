//! From the fields of the search pane to the command that is run and recorded.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::SearchError;
use super::command::split;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CaseMode {
    #[default]
    Sensitive,
    Insensitive,
    /// Insensitive unless the pattern has a capital.
    Smart,
}

/// Lists are separated by spaces, and quoted as for a shell.
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct SearchForm {
    /// A pattern, or a whole command that starts with `rg `.
    pub pattern: String,
    pub literal: bool,
    pub case: CaseMode,
    pub word: bool,
    pub hidden: bool,
    pub globs: String,
    pub types: String,
    pub scope: String,
}

impl SearchForm {
    pub fn command(&self) -> Result<String, SearchError> {
        if self.pattern.starts_with("rg ") {
            return Ok(self.pattern.trim_end().to_owned());
        }
        let switches = [
            (true, "rg -n"),
            (self.case == CaseMode::Insensitive, "-i"),
            (self.case == CaseMode::Smart, "-S"),
            (self.literal, "-F"),
            (self.word, "-w"),
            (self.hidden, "--hidden"),
            (self.pattern.starts_with('-'), "-e"),
        ];
        let mut words: Vec<_> = switches.into_iter().filter(|(on, _)| *on).map(|(_, word)| word.to_owned()).collect();
        words.push(single_quoted(&self.pattern));
        words.extend(split(&self.globs)?.iter().map(|glob| format!("--glob {}", single_quoted(glob))));
        words.extend(
            split(&self.types.replace(',', " "))?.iter().map(|name| format!("--type {}", shell_words::quote(name))),
        );
        Ok(words.join(" "))
    }

    /// The scope as it is recorded: `.` for the whole repository, and Windows' backslashes turned round.
    pub fn recorded_scope(&self) -> Result<String, SearchError> {
        let paths = split(&self.scope.replace("\\ ", "\0").replace('\\', "/").replace('\0', "\\ "))?;
        let names_own_paths =
            || super::Query::parse(&self.pattern, "").is_ok_and(|query| !query.filters.paths.is_empty());
        Ok(match (names_own_paths(), paths.is_empty()) {
            (true, _) => String::new(),
            (_, true) => ".".to_owned(),
            _ => shell_words::join(paths),
        })
    }
}

/// Published searches quote even a plain word.
fn single_quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

#[cfg(test)]
mod tests {
    use super::super::Query;
    use super::*;

    #[test]
    fn a_whole_command_is_run_as_it_stands() {
        let form = SearchForm { pattern: "rg 'a b' src".into(), ..Default::default() };
        assert_eq!([form.command().unwrap(), form.recorded_scope().unwrap()], ["rg 'a b' src", ""]);
    }

    #[test]
    fn the_form_becomes_a_command_that_reads_back() {
        let form = SearchForm {
            pattern: "--it's".into(),
            case: CaseMode::Insensitive,
            globs: "*.py !tests/**".into(),
            types: "py,ts".into(),
            scope: r#"src\tools "a b""#.into(),
            ..Default::default()
        };
        let (command, scope) = (form.command().unwrap(), form.recorded_scope().unwrap());
        assert_eq!(command, r"rg -n -i -e '--it'\''s' --glob '*.py' --glob '!tests/**' --type py --type ts");
        let query = Query::parse(&command, &scope).unwrap();
        assert_eq!(
            (query.patterns, query.filters.paths),
            (vec!["--it's".to_owned()], vec!["src/tools".to_owned(), "a b".to_owned()])
        );
    }
}

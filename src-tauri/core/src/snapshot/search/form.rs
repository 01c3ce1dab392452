//! From the fields of the search pane to the command that is run and recorded.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::command::Command;
use super::filter::PathFilter;
use super::words::split;
use super::{CaseMode, SearchError};
use crate::scorecard::RepoPath;

const WITHOUT_GIT_FOLDER: &str = "--glob '!.git'";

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
    /// The command as it is recorded. Its paths go into [`Self::recorded_scope`], and it leaves out the `.git`
    /// folder, so that it gives the same count on a checkout.
    pub fn command(&self) -> Result<String, SearchError> {
        let line = self.command_line()?;
        // Running it says what is wrong.
        let Ok(command) = Command::parse(&line) else { return Ok(line) };
        let reaches_git_folder =
            PathFilter::new(&command.query.filters).is_ok_and(|filter| filter.reaches_git_folder());
        let mut recorded = Vec::new();
        for (position, word) in command.words.iter().enumerate() {
            if !command.paths.contains(&position) {
                recorded.push(word.written);
            }
            if position == command.last_flag && reaches_git_folder {
                recorded.push(WITHOUT_GIT_FOLDER);
            }
        }
        Ok(recorded.join(" "))
    }

    /// The command's own paths, then those of the scope field, with Windows' backslashes turned round.
    /// It is never empty: `.` is the whole repository.
    pub fn recorded_scope(&self) -> Result<String, SearchError> {
        let line = self.command_line()?;
        let mut paths = Command::parse(&line).map(|command| command.query.filters.paths).unwrap_or_default();
        let mut from_field = split(&with_forward_slashes(&self.scope))?;
        // ripgrep would count a file twice if two of the paths held it.
        from_field.retain(|path| !paths.iter().any(|own| overlap(own, path)));
        paths.extend(from_field);
        if paths.is_empty() {
            return Ok(".".to_owned());
        }
        let not_a_flag = |path: String| if path.starts_with('-') { format!("./{path}") } else { path };
        Ok(shell_words::join(paths.into_iter().map(not_a_flag)))
    }

    fn command_line(&self) -> Result<String, SearchError> {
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
}

/// A backslash before a space stays, since it quotes the space.
fn with_forward_slashes(scope: &str) -> String {
    let pieces: Vec<_> = scope.split("\\ ").map(|piece| piece.replace('\\', "/")).collect();
    pieces.join("\\ ")
}

/// Whether one path is the other, or lies inside it.
fn overlap(a: &str, b: &str) -> bool {
    let (a, b) = (RepoPath::new(a), RepoPath::new(b));
    a.is_empty() || b.is_empty() || a.split('/').zip(b.split('/')).all(|(a, b)| a == b)
}

/// Published searches quote even a plain word.
fn single_quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

#[cfg(test)]
mod tests {
    use super::super::Query;
    use super::*;

    fn recorded(pattern: &str, scope: &str) -> [String; 2] {
        let form = SearchForm { pattern: pattern.into(), scope: scope.into(), ..Default::default() };
        [form.command().unwrap(), form.recorded_scope().unwrap()]
    }

    #[test]
    fn the_paths_of_a_whole_command_are_recorded_as_its_scope() {
        assert_eq!(recorded("rg -n x src", ""), ["rg -n x", "src"]);
        assert_eq!(recorded("rg -n x", ""), ["rg -n x", "."]);
        assert_eq!(recorded(r#"rg "a b" src -g *.py 'c d' -A 2"#, ""), [r#"rg "a b" -g *.py -A 2"#, "src 'c d'"]);
        assert_eq!(recorded("rg src -ne src", ""), ["rg -ne src", "src"]);
        assert_eq!(recorded("rg --files src", ""), ["rg --files", "src"]);
        assert_eq!(recorded("rg -- -x -y", ""), ["rg -- -x", "./-y"]);
    }

    #[test]
    fn the_scope_field_adds_its_paths_but_none_twice() {
        assert_eq!(recorded("rg x src", "lib")[1], "src lib");
        for around_or_inside in [".", "./pkg/", "pkg/src", "pkg/src/a.py"] {
            assert_eq!(recorded("rg x pkg/src", around_or_inside)[1], "pkg/src");
        }
    }

    #[test]
    fn a_search_of_hidden_files_leaves_out_the_git_folder() {
        let form = SearchForm { pattern: "x".into(), hidden: true, ..Default::default() };
        assert_eq!(form.command().unwrap(), "rg -n --hidden --glob '!.git' 'x'");
        for (typed, command) in [
            ("rg -uu x .", "rg -uu --glob '!.git' x"),
            ("rg -. -- x", "rg -. --glob '!.git' -- x"),
            ("rg x -g '*'", "rg x -g '*' --glob '!.git'"),
            ("rg --hidden -g '!.git/' x", "rg --hidden -g '!.git/' x"),
        ] {
            assert_eq!(recorded(typed, "")[0], command);
        }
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

//! Reads an `rg` command line. No shell sees it, and nothing in it is expanded.

use lexopt::Arg;

use super::flags::{Flag, long_name, unsupported};
use super::query::Output;
use super::words::{Word, split, words};
use super::{Query, SearchError, typos};

const SHELL_OPERATORS: [&str; 7] = ["|", "||", "&&", ";", ">", "2>/dev/null", "2>&1"];

/// A command with the part that each of its words plays.
pub(super) struct Command<'a> {
    pub query: Query,
    pub words: Vec<Word<'a>>,
    /// The positions in `words` of the paths.
    pub paths: Vec<usize>,
    /// The position in `words` of the last flag, or of its value. With no flags, that of `rg`.
    pub last_flag: usize,
}

impl Query {
    /// The scope's paths are appended to the command, as when it is run from the repository's root.
    pub fn parse(command: &str, scope: &str) -> Result<Self, SearchError> {
        let mut query = Command::parse(command)?.query;
        query.filters.paths.extend(split(scope)?);
        Ok(query)
    }
}

impl<'a> Command<'a> {
    pub fn parse(line: &'a str) -> Result<Self, SearchError> {
        let words = words(line)?;
        require_ripgrep_alone(&words)?;
        let mut command = Self { query: Query::default(), words, paths: Vec::new(), last_flag: 0 };
        command.read_arguments()?;

        let Self { query, words, paths, .. } = &mut command;
        if query.patterns.is_empty() && query.printing.output != Output::AllFiles {
            if paths.is_empty() {
                return Err(SearchError::Invalid("the command has no pattern".into()));
            }
            let first = paths.remove(0);
            query.patterns.push(words[first].value.clone());
        }
        query.filters.paths = paths.iter().map(|&at| words[at].value.clone()).collect();
        query.typo = typos::find(query, words);
        Ok(command)
    }

    /// Applies the flags, and takes every other word for a path.
    fn read_arguments(&mut self) -> Result<(), SearchError> {
        let mut parser = lexopt::Parser::from_iter(self.words.iter().map(|word| &word.value));
        let word_count = self.words.len();
        // `None` in the middle of a word such as `-in`.
        let last_read = |parser: &mut lexopt::Parser| Some(word_count - 1 - parser.try_raw_args()?.as_slice().len());
        let mut unrestricted = 0;
        while let Some(argument) = parser.next().map_err(|error| SearchError::Invalid(error.to_string()))? {
            let name = match argument {
                Arg::Long(name) => name.to_owned(),
                Arg::Short(letter) => long_name(letter).ok_or_else(|| unsupported(&format!("-{letter}")))?.to_owned(),
                Arg::Value(_) => {
                    self.paths.extend(last_read(&mut parser));
                    continue;
                }
            };
            if name == "unrestricted" {
                unrestricted += 1;
                self.query.unrestrict(unrestricted);
            } else {
                self.query.apply(Flag { name: &name, parser: &mut parser })?;
            }
            self.last_flag = last_read(&mut parser).unwrap_or(self.last_flag);
        }
        Ok(())
    }
}

fn require_ripgrep_alone(words: &[Word<'_>]) -> Result<(), SearchError> {
    let Some(program) = words.first() else {
        return Err(SearchError::Invalid("the command is empty".into()));
    };
    if program.value != "rg" {
        return Err(SearchError::Unsupported(format!("only rg commands are replayed, not {}", program.value)));
    }
    // After `-e`, even `|` is a pattern.
    let mut after_other_words = words.windows(2).filter(|pair| pair[0].value != "-e").map(|pair| pair[1].written);
    match after_other_words.find(|written| SHELL_OPERATORS.contains(written)) {
        Some(operator) => Err(SearchError::Unsupported(format!("`{operator}` needs a shell, and none is run"))),
        None => Ok(()),
    }
}

//! Splits a line as a POSIX shell does, except that nothing is expanded and `#` starts no comment.

use super::SearchError;
use crate::formats::pattern;

pub(super) struct Word<'a> {
    /// With its quotation marks and backslashes.
    pub written: &'a str,
    /// As the program receives it.
    pub value: String,
}

pub(super) fn words(line: &str) -> Result<Vec<Word<'_>>, SearchError> {
    // The last two alternatives take a quotation mark that is never closed, so that `shell_words` reports it.
    let word = pattern!(r#"(?s)(?:[^ \t\n'"\\]|\\.?|'[^']*'|"(?:[^"\\]|\\.)*"|'|")+"#);
    let unclosed = |_| SearchError::Invalid(format!("a quotation mark is not closed in {line}"));
    let mut words = Vec::new();
    for found in word.find_iter(line) {
        let written = found.as_str();
        let continues_line = written == "\\\n";
        if !continues_line {
            // After the empty quotes, a `#` is no longer at the start of a word.
            let value = shell_words::split(&format!("''{written}")).map_err(unclosed)?.concat();
            words.push(Word { written, value });
        }
    }
    Ok(words)
}

pub(crate) fn split(line: &str) -> Result<Vec<String>, SearchError> {
    Ok(words(line)?.into_iter().map(|word| word.value).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_is_an_ordinary_character() {
        assert_eq!(split("rg #todo a#b '#' # src").unwrap(), ["rg", "#todo", "a#b", "#", "#", "src"]);
    }

    #[test]
    fn quotes_and_backslashes_work_as_in_a_shell() {
        for line in [r#"a 'b c' "d \" \e" f\ g '' x'y'"z" 'it'\''s' *.py t("#, "a \\\n b", "a\\"] {
            assert_eq!(split(line).unwrap(), shell_words::split(line).unwrap());
        }
        for line in ["a 'b c", "a \"b' c'", "'"] {
            assert!(split(line).is_err(), "{line}");
        }
    }
}

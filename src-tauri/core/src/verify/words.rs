//! The words by which a sentence is compared with code, or with another sentence.

use std::collections::BTreeSet;

use crate::formats::pattern;
use crate::snapshot::syntax::subwords;

/// Each costs a pass over some lines. A real claim has a handful.
const MOST_IDENTIFIERS: usize = 50;
const SHORTEST_IDENTIFIER: usize = 4;

/// Words of English and of programming languages that say nothing about the subject.
const FILLER: &str = "all also and any are but can class const def default does each else every false for from function \
    has have import into its let may never new none not null only return self than that the their then there they this \
    true try use var was when where which while will with without";

/// Words that can only be names from code: `max_steps`, `spawnSync`, `exec()`. A file's or folder's name is not one.
pub fn identifiers(sentence: &str) -> Vec<&str> {
    let word_and_suffix = pattern!(r"([A-Za-z_][A-Za-z0-9_]*)(\(s\)|\(|/|\.[a-z]{1,4}\b|)");
    let mut names = Vec::new();
    for found in word_and_suffix.captures_iter(sentence) {
        let (_, [word, suffix]) = found.extract();
        let is_camel_case = word.starts_with(char::is_lowercase) && word.contains(char::is_uppercase);
        let is_name = match suffix {
            "(" => true,
            "" => is_camel_case || word.contains('_'),
            _ => false,
        };
        if is_name && word.len() >= SHORTEST_IDENTIFIER && names.len() < MOST_IDENTIFIERS {
            names.push(word);
        }
    }
    names
}

pub fn has_word(text: &str, word: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|found| found == word)
}

/// The words that carry meaning, in lower case and without a plural's ending. `maxSteps` has `max` and `step`.
pub fn content_words(text: &str) -> BTreeSet<String> {
    let words = subwords(text).filter(|word| word.len() >= 3).map(str::to_lowercase);
    let meaningful = words.filter(|word| !FILLER.split(' ').any(|filler| filler == word));
    meaningful.map(|word| word.trim_end_matches('s').to_owned()).collect()
}

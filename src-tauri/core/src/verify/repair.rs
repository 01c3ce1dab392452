//! The line that a weak citation very likely meant.
//!
//! A wrong repair destroys real evidence, so being near is never enough: the line must stand out by the claim's words.

use std::collections::BTreeSet;

use super::words::{content_words, has_word, identifiers};
use crate::formats::pattern;

/// Longer text, such as a minified line, has words in common with any claim.
pub const LONGEST_COMPARED: usize = 4096;
/// With no identifier to go by, a line must share this many more words with the claim than any other line does.
const CLEAR_LEAD: usize = 2;

/// A line of code near the cited ones.
pub struct Line<'a> {
    pub number: u32,
    pub text: &'a str,
}

/// For cited code that lacks the claim's identifiers.
pub fn instead_of_code(claim: &str, cited: &str, nearby: &[Line]) -> Option<u32> {
    let claim = Wording::of(claim);
    if claim.is_touched_by(cited) { None } else { claim.only_line_with_a_name(nearby) }
}

/// For cited lines that are blank or a comment. `below` is the line that the comment stands directly above.
pub fn instead_of_remark(claim: &str, cited: &str, nearby: &[Line], below: Option<u32>) -> Option<u32> {
    let claim = Wording::of(claim);
    if claim.is_touched_by(cited) {
        // The comment may be the evidence itself, unless it only introduces the line that has the claim's name.
        return claim.only_line_with_a_name(nearby).filter(|line| Some(*line) == below);
    }
    if nearby.iter().any(|line| claim.is_named_in(line)) {
        return claim.only_line_with_a_name(nearby);
    }
    let introduced = nearby.iter().find(|line| Some(line.number) == below && claim.is_about_what_is_set(line));
    claim.clear_leader(nearby).or(introduced.map(|line| line.number))
}

/// A claim's words.
struct Wording<'a> {
    names: Vec<&'a str>,
    words: BTreeSet<String>,
}

impl<'a> Wording<'a> {
    fn of(claim: &'a str) -> Self {
        Self { names: identifiers(claim), words: content_words(claim) }
    }

    fn words_shared_with(&self, text: &str) -> usize {
        self.words.intersection(&content_words(text)).count()
    }

    /// Lines that share a word with the claim may be a part of its evidence.
    fn is_touched_by(&self, cited: &str) -> bool {
        cited.len() > LONGEST_COMPARED || self.words_shared_with(cited) > 0
    }

    fn is_named_in(&self, line: &Line) -> bool {
        self.names.iter().any(|name| has_word(line.text, name))
    }

    /// Whether a line assigns to a variable or key that is made of the claim's words.
    fn is_about_what_is_set(&self, line: &Line) -> bool {
        let Some(assignment) = pattern!(r"^\s*([\w.]+)\s*[=:]").captures(line.text) else { return false };
        let words = content_words(&assignment[1]);
        !words.is_empty() && words.is_subset(&self.words)
    }

    /// The one line that has an identifier of the claim, unless another line shares more words with it.
    fn only_line_with_a_name(&self, lines: &[Line]) -> Option<u32> {
        let named: Vec<&Line> = lines.iter().filter(|line| self.is_named_in(line)).collect();
        let [only] = named[..] else { return None };
        let shared = self.words_shared_with(only.text);
        lines.iter().all(|line| self.words_shared_with(line.text) <= shared).then_some(only.number)
    }

    fn clear_leader(&self, lines: &[Line]) -> Option<u32> {
        let mut ranked: Vec<_> = lines.iter().map(|line| (self.words_shared_with(line.text), line.number)).collect();
        ranked.sort_unstable();
        let (most, leader) = ranked.pop()?;
        let (runner_up, _) = ranked.pop().unwrap_or_default();
        (most >= runner_up + CLEAR_LEAD).then_some(leader)
    }
}

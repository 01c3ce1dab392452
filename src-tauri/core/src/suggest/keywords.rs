//! One pass over a file that finds the few lines on which each rule could match.

use std::collections::BTreeMap;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use anyhow::Result;

use super::pattern::Pattern;
use crate::snapshot::Text;

#[derive(Debug)]
pub(super) struct Keywords {
    automaton: AhoCorasick,
    /// For each keyword, the rules to try on a line that has it.
    rules: Vec<Vec<usize>>,
    /// The rules whose pattern has no keywords.
    on_every_line: Vec<usize>,
}

impl Keywords {
    /// `patterns` has one for each rule, in order.
    pub fn of<'a>(patterns: impl Iterator<Item = Option<&'a Pattern>>) -> Result<Self> {
        let of_rules = patterns.map(|pattern| pattern?.keywords());
        let (mut by_keyword, mut on_every_line) = (BTreeMap::<_, Vec<usize>>::new(), Vec::new());
        for (index, keywords) in of_rules.enumerate() {
            match keywords {
                Some(keywords) => keywords.into_iter().for_each(|word| by_keyword.entry(word).or_default().push(index)),
                None => on_every_line.push(index),
            }
        }
        let automaton = AhoCorasick::builder().kind(Some(AhoCorasickKind::DFA)).build(by_keyword.keys())?;
        Ok(Self { automaton, rules: by_keyword.into_values().collect(), on_every_line })
    }

    /// Each line and rule worth trying, once and in order. `lowered` is the text in ASCII lower case.
    pub fn candidates(&self, text: &Text, lowered: &str) -> Vec<(u32, usize)> {
        let mut found = Vec::new();
        for keyword in self.automaton.find_overlapping_iter(lowered) {
            let line = text.line_at(keyword.start());
            found.extend(self.rules[keyword.pattern()].iter().map(|&rule| (line, rule)));
        }
        for &rule in &self.on_every_line {
            found.extend((1..=text.line_count()).map(|line| (line, rule)));
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}

//! The words that go with each criterion. They find lines that no rule matches.

use rustc_hash::FxHashMap;

use crate::snapshot::syntax::subwords;

pub(super) const TELLING: f32 = 3.0;
pub(super) const RELATED: f32 = 1.0;
/// An entry this long also stands for the words that begin with it.
const SHORTEST_STEM: usize = 5;

#[derive(Debug, Default)]
pub(super) struct Vocabulary {
    ids: FxHashMap<Vec<u8>, usize>,
    /// For each word: the criteria that it goes with, and how strongly.
    pub weights: Vec<Vec<(usize, f32)>>,
}

impl Vocabulary {
    pub fn add(&mut self, words: &str, criterion: usize, weight: f32) {
        for word in words.split_whitespace() {
            let id = *self.ids.entry(word.to_ascii_lowercase().into_bytes()).or_insert(self.weights.len());
            self.weights.resize_with(self.ids.len(), Vec::new);
            self.weights[id].push((criterion, weight));
        }
    }

    pub fn weight(&self, word: usize, criterion: usize) -> f32 {
        self.weights[word].iter().find(|(other, _)| *other == criterion).map_or(0.0, |(_, weight)| *weight)
    }

    /// Calls `found` with the id and the text of each known word. Two parts may make one: `api_key` is `apikey`.
    pub fn find<'a>(&self, code: &'a str, mut found: impl FnMut(usize, &'a str)) {
        let offset = |part: &str| part.as_ptr().addr() - code.as_ptr().addr();
        let (mut pair, mut previous) = (Vec::new(), &code[..0]);
        for part in subwords(code) {
            pair.drain(..pair.len() - previous.len());
            pair.extend(part.bytes().map(|byte| byte.to_ascii_lowercase()));
            if let Some(id) = self.stem(&pair[previous.len()..]) {
                found(id, part);
            }
            let joined = &code[offset(previous)..offset(part) + part.len()];
            if !previous.is_empty() && joined.len() <= pair.len() + 1 {
                self.ids.get(&pair).into_iter().for_each(|&id| found(id, joined));
            }
            previous = part;
        }
    }

    /// In order, each once.
    pub fn words_in(&self, code: &str) -> Vec<usize> {
        let mut words = Vec::new();
        self.find(code, |id, _| words.push(id));
        distinct(words)
    }

    fn stem(&self, word: &[u8]) -> Option<usize> {
        let fits =
            |&length: &usize| length >= SHORTEST_STEM || matches!(&word[length..], b"" | b"s" | b"ed" | b"er" | b"ing");
        (2..=word.len().min(16)).rev().filter(fits).find_map(|length| self.ids.get(&word[..length]).copied())
    }
}

pub(super) fn distinct(items: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}

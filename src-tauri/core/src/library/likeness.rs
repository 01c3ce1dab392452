//! How alike findings are: the cosine of their words, weighted by rarity.

use rustc_hash::FxHashMap;

/// From this cosine on, two findings probably describe the same situation.
pub(super) const MUCH_ALIKE: f64 = 0.45;

pub(super) struct Likeness {
    /// For each text, its words by number, each with its share of the text's length.
    texts: Vec<Vec<(usize, f64)>>,
    /// For each word, the compared texts that have it, with its share there.
    occurrences: Vec<Vec<(usize, f64)>>,
    compared: usize,
}

impl Likeness {
    /// Any of the texts can then be held against the first `compared` of them.
    pub fn new<'a>(texts: impl Iterator<Item = &'a str>, compared: usize) -> Self {
        let mut vocabulary = Vocabulary::default();
        let texts: Vec<_> = texts.map(|text| vocabulary.words_of(text)).collect();
        let mut counts = vec![0.0_f64; vocabulary.by_stem.len()];
        texts.iter().flatten().for_each(|&word| counts[word] += 1.0);
        let weights: Vec<_> = counts.iter().map(|count| (1.0 + texts.len() as f64 / count).ln()).collect();
        let shares = |text: Vec<usize>| -> Vec<_> {
            let length = text.iter().map(|&word| weights[word].powi(2)).sum::<f64>().sqrt();
            text.iter().map(|&word| (word, weights[word] / length)).collect()
        };
        let texts: Vec<_> = texts.into_iter().map(shares).collect();
        let mut occurrences = vec![Vec::new(); vocabulary.by_stem.len()];
        for (index, text) in texts.iter().take(compared).enumerate() {
            text.iter().for_each(|&(word, share)| occurrences[word].push((index, share)));
        }
        Self { compared: compared.min(texts.len()), texts, occurrences }
    }

    /// From 0 to 1, for each of the compared texts.
    pub fn to(&self, text: usize) -> Vec<f64> {
        let mut cosines = vec![0.0; self.compared];
        for &(word, own) in &self.texts[text] {
            self.occurrences[word].iter().for_each(|&(other, share)| cosines[other] += own * share);
        }
        cosines
    }
}

/// Gives each word a number, whatever its case, and with or without a plural's "s".
#[derive(Default)]
struct Vocabulary<'a> {
    /// Most words have been met before just as they are written, which spares making their stem.
    by_spelling: FxHashMap<&'a str, usize>,
    by_stem: FxHashMap<String, usize>,
}

impl<'a> Vocabulary<'a> {
    /// Each once, in order of their numbers.
    fn words_of(&mut self, text: &'a str) -> Vec<usize> {
        let number = |word: &'a str| {
            *self.by_spelling.entry(word).or_insert_with(|| {
                let next = self.by_stem.len();
                *self.by_stem.entry(word.to_lowercase().trim_end_matches('s').to_owned()).or_insert(next)
            })
        };
        let long_enough = text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 2);
        let mut numbers: Vec<_> = long_enough.map(number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}

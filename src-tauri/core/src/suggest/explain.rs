//! Says why a line is offered. The model chooses lines, but each reason is a plain fact about its line.

use super::analysis::Analysis;
use super::profile::{Row, Shape};
use super::suggestion::{Judged, Suggestion};
use super::vocabulary::TELLING;
use crate::rubric::Parameter;
use crate::scorecard::RepoPath;

const MOST_WORDS: usize = 3;

impl Analysis {
    pub(super) fn explain(&self, file: usize, row: &Row, criterion: usize, share: f32, cited: &[Judged]) -> Suggestion {
        let (set, scanned) = (self.set(), &self.scanned_files[file]);
        let code = scanned.code.text.line(row.line).unwrap_or_default();
        // Between rules of equal weight the later one wins, since it may refine the earlier one.
        let rules = row.rules.iter().map(|&rule| &set.rules[rule]);
        let best = rules.clone().max_by_key(|rule| (rule.weight(criterion) as u8, rule.highest_weight() as u8));
        let bearing = best.and_then(|rule| rule.bearing(criterion));
        let (words, is_telling) = self.words_of(code, criterion);

        let (rule, why) = match best {
            Some(rule) if bearing.is_some() || !is_telling => (rule.id.as_str(), rule.why.clone()),
            _ if !words.is_empty() => ("words", format!("{} that mentions {words}", noun(row.shape))),
            _ if row.runs_something => ("runs", "Calls a function whose name says that it runs something".into()),
            _ => ("cited", why_cited(cited, &scanned.path, row.line)),
        };
        let by_shape = match row.shape {
            Shape::Setting => Parameter::D,
            Shape::Condition => Parameter::C,
            // With none of this criterion's words, the line most likely shows what a failure could reach.
            _ if words.is_empty() => Parameter::B,
            _ => Parameter::S,
        };
        let is_in_product = !row.shape.is_intent() && !self.standings[file].is_aside;
        let mut capping = rules.filter(|rule| is_in_product && rule.bearings[0].criterion == criterion);
        Suggestion {
            file: scanned.path.clone(),
            line: row.line,
            lines: row.lines,
            parameter: bearing.map_or(by_shape, |bearing| bearing.parameter),
            why,
            cap: capping.find_map(|rule| self.cap_of(rule).cloned()),
            rule: rule.to_owned(),
            code: scanned.written_line(row.line).to_owned(),
            intent: row.shape.is_intent(),
            strong: bearing.is_some() && !row.shape.is_intent() && share >= self.model().strong_share,
            likelihood: share,
        }
    }

    /// The line's words with the highest weight for the criterion, as a phrase, and whether one is in `telling_words`.
    fn words_of(&self, code: &str, criterion: usize) -> (String, bool) {
        let (vocabulary, mut found) = (&self.set().vocabulary, Vec::<(usize, f32, &str)>::new());
        vocabulary.find(code, |word, written| {
            let weight = vocabulary.weight(word, criterion);
            if weight > 0.0 && found.iter().all(|(other, ..)| *other != word) {
                found.push((word, weight, written));
            }
        });
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        let quoted: Vec<_> = found.iter().take(MOST_WORDS).map(|(.., written)| format!("“{written}”")).collect();
        let phrase = match quoted.split_last() {
            Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
            _ => quoted.concat(),
        };
        (phrase, found.first().is_some_and(|(_, weight, _)| *weight == TELLING))
    }
}

fn why_cited(cited: &[Judged], file: &str, line: u32) -> String {
    let here =
        cited.iter().filter(|judged| RepoPath::new(&judged.file).as_str() == file && judged.lines.contains(line));
    let mut criteria: Vec<_> = here.filter_map(|judged| judged.criterion.as_deref()).collect();
    criteria.dedup();
    let place =
        if criteria.is_empty() { "elsewhere in this audit".into() } else { format!("under {}", criteria.join(", ")) };
    format!("Cited {place}, and may bear on this criterion too")
}

fn noun(shape: Shape) -> &'static str {
    match shape {
        Shape::Comment => "A comment",
        Shape::Prose => "Text",
        Shape::Definition => "A definition",
        Shape::Condition => "A condition",
        Shape::Loop => "A loop",
        Shape::Raise => "An error",
        Shape::Setting => "A setting",
        Shape::Call => "A call",
        Shape::Other => "Code",
    }
}

//! Notes on searches that give another count than the search has.

use super::Inspection;
use crate::formats::pattern;
use crate::scorecard::{ProblemCode, Scorecard, Search};

pub fn check(card: &Scorecard, inspection: &mut Inspection) {
    for (place, index, item) in card.evidence() {
        let Some(Search { hits, note, .. }) = item.search() else { continue };
        let Some(words) = contradicting_words(note, *hits) else { continue };
        let message = format!("The note says \"{words}\", but the search has {hits} hits");
        inspection.report(ProblemCode::NoteCount.warning(&place, message).on_evidence(index));
    }
}

/// Words in a note that claim to count every hit, or count more than there are. "Four hits are in tests" is fine.
fn contradicting_words(note: &str, hits: u64) -> Option<&str> {
    const WORDS: [&str; 13] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    let counted = pattern!(r"(?i)^(?:(?:the\s+)?(all(?:\s+of)?(?:\s+the)?|the)\s+)?(\w+)\s+(hits?|match(?:es)?|are)\b");
    let found = counted.captures(note)?;
    let word = found[2].to_lowercase();
    let (number, is_total) = match word.as_str() {
        "both" => (2, true),
        "single" | "only" | "sole" if ["hit", "match"].contains(&&found[3]) => (1, true),
        _ => {
            let spelled = WORDS.iter().position(|known| *known == word).map(|number| number as u64);
            let number = word.parse().ok().or(spelled)?;
            let says_all = found.get(1).is_some_and(|start| start.as_str().to_lowercase().starts_with("all"));
            (number, number == 0 || says_all)
        }
    };
    (number > hits || (is_total && number != hits)).then(|| found.get_match().as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_contradicts_its_count_only_where_it_counts_every_hit_or_too_many() {
        for (note, hits, words) in [
            ("all 6 hits are in tests", 7, Some("all 6 hits")),
            ("All three are comments", 4, Some("All three are")),
            ("both hits are names", 3, Some("both hits")),
            ("the only hit is a test", 2, Some("the only hit")),
            ("nine hits are in tests", 4, Some("nine hits")),
            ("all 6 hits are in tests", 6, None),
            ("Four hits are imports; two are mocks", 6, None),
            ("only hits are comments", 5, None),
            ("all hits are comments", 5, None),
        ] {
            assert_eq!(contradicting_words(note, hits), words, "{note}");
        }
    }
}

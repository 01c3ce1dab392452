//! Seeded properties: any valid card survives each format, and no damage to a file causes a panic.

mod support;
mod verify_support;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use pulldown_cmark::{Event, Options, Parser, Tag};
use rubricator_core::formats::{self, Format, WriteOptions};
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::*;
use rubricator_core::verify;
use verify_support::*;

/// Pieces that mean something to Markdown, or to the report's own grammar.
#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "word", "two words", " ", "  ", "\n", "\n\n", "\r", "\t", "\0", "\u{a0}", "\u{2028}", "\u{feff}", "\u{1b}[0m", "é", "日本", "🙂",
    "|", "\\|", "\\", "`", "``", "```", "~~~", "`a`", "(", ")", "[", "]", "](", "*", "**", "_", "__", "#", " #", "## Limitations", "- ", "+ ", "• ", "1. ", "> ",
    "---", "===", "<script>", "<!--", "<br>", "![x](u)", "[x]: y", "&amp;", "&#10;", "&#32;", "&#x000A;", "\\*", "; ", ": ", ", ", ".", " — ", " · ", "→",
    " Evidence: ", " (verified)", " (inferred)", " (C4)", " (ASI01; C5)", "`a.py:1`", "[a.py:1](https://github.com/o/r/blob/c/a.py#L1)",
    "searched `rg x` in `y` → 1 hits", "` in `", " — C4 S L1→L2, +0.075 before caps", " (alt; raw 0.10 → 0.10)", "**Cap:** ", "Cap:", "**S L1:** ",
    "**Category:** ", " · [B] sensitive data/systems: ", "Same default session? No", "Controls where a risk surface exists:", "None", "No changes.",
];

#[rustfmt::skip]
const PATH_PARTS: &[&str] = &["src/", "a", ".py", ".md", "(x)/", "[id]/", " ", "#", "?", "%20", "é", "__init__", "*", "`", "(", ")", "]", "[", "](", "|", "\\", ":", ":1", "&amp;", "<", "\n", " — "];

fn joined(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    let text = prop::collection::vec(select(pieces), 1..6).prop_map(|pieces| pieces.concat());
    text.prop_map(|text| if text.trim().is_empty() { format!("{text}x") } else { text })
}

fn evidence() -> impl Strategy<Value = Evidence> {
    let note = || prop_oneof![Just(String::new()), joined(AWKWARD)];
    let citation = (joined(PATH_PARTS), 1..500u32, 0..3u32, note(), joined(AWKWARD)).prop_map(
        |(file, first, more, note, contains)| {
            Evidence::Citation(Citation { note, contains, ..Citation::new(file, Lines { first, last: first + more }) })
        },
    );
    let search = (joined(AWKWARD), joined(AWKWARD), any::<u64>(), note())
        .prop_map(|(search, scope, hits, note)| Evidence::Search(Search { search, scope, hits, note }));
    prop_oneof![citation, search]
}

prop_compose! {
    /// Courier's card with other levels, caps, evidence and text.
    fn valid_card()(
        texts in prop::collection::vec(joined(AWKWARD), 240),
        lists in prop::collection::vec(prop::collection::vec(evidence(), 1..4), 50),
        levels in prop::collection::vec(0..5u64, 40),
        caps in prop::collection::vec(any::<Option<Index>>(), 11),
        host in select(&["github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "git.example.org"][..]),
        subpath in joined(PATH_PARTS),
        style in select(&[Style::Dash, Style::Colon][..]),
    ) -> Scorecard {
        static COURIER: std::sync::LazyLock<Scorecard> = std::sync::LazyLock::new(|| read(REPORT).card);
        let mut card = Scorecard { repo_url: format!("https://{host}/o/r"), subpath, id: "courier".into(), ..COURIER.clone() };
        card.layout.set_style(style);
        let (mut levels, mut caps) = (levels.into_iter(), caps.into_iter());
        for criterion in card.criteria.iter_mut().filter(|criterion| !criterion.structural_absence) {
            let fitting: Vec<_> = Rubric::built_in().caps_for(&criterion.id).collect();
            for mechanism in [&mut criterion.default].into_iter().chain(&mut criterion.alt) {
                let [s, c, d, b] = [(); 4].map(|()| levels.next().unwrap());
                for ((_, rating), level) in mechanism.ratings.iter_mut().zip([s, c.min(s + 1), d.min(s + 1), b]) {
                    rating.level = Level::from_number(level);
                    rating.status = if level == 2 { Status::Inferred } else { Status::Verified };
                }
                let cap = caps.next().unwrap().map(|index| Cap { id: index.get(&fitting).id.clone(), reason: "x".into() });
                mechanism.caps = cap.into_iter().collect();
            }
        }
        let mut texts = texts.into_iter().cycle();
        card.for_each_prose(|_, text| if !text.is_empty() { *text = texts.next().unwrap() });
        let places: Vec<Place> = card.evidence_lists().map(|(place, _)| place).collect();
        for (place, list) in places.iter().zip(lists) {
            *card.evidence_at_mut(place).unwrap() = list;
        }
        for step in card.safe_setup.iter_mut().flat_map(|setup| &mut setup.steps) {
            step.evidence.retain(|item| item.citation().is_some());
            if step.evidence.is_empty() {
                step.source = SetupSource::Operator;
            }
        }
        card.criteria[6].absence_evidence.push(support::search("rg plugin", ".", 0));
        card
    }
}

/// The card less what the format is not meant to carry, and less the links, which are compared as text.
fn carried(card: &Scorecard, format: Format) -> Scorecard {
    let mut card = Scorecard { layout: Layout::default(), ..card.clone() };
    let is_markdown = format == Format::Markdown;
    for place in card.evidence_lists().map(|(place, _)| place).collect::<Vec<_>>() {
        for item in card.evidence_at_mut(&place).unwrap() {
            if let Evidence::Citation(citation) = item {
                citation.url = None;
                citation.contains.retain(|_| !is_markdown);
            }
        }
    }
    card.id.retain(|_| !is_markdown);
    for step in card.safe_setup.iter_mut().flat_map(|setup| &mut setup.steps).filter(|_| is_markdown) {
        step.source = SetupSource::Operator;
    }
    for criterion in card.criteria.iter_mut().filter(|_| format != Format::Json) {
        let scored = score_criterion(Rubric::built_in(), criterion);
        for (kind, lowest) in
            [(MechanismKind::Default, scored.default.cap), (MechanismKind::Alt, scored.alt.and_then(|alt| alt.cap))]
        {
            let has_reason = !is_markdown || kind == scored.counted;
            let lowest =
                lowest.map(|cap| Cap { id: cap.id, reason: if has_reason { cap.reason } else { String::new() } });
            criterion
                .mechanism_mut(kind)
                .into_iter()
                .for_each(|mechanism| mechanism.caps = lowest.iter().cloned().collect());
        }
    }
    card
}

/// How many headings, list items and table cells a renderer finds, and how many blocks that no report has.
fn structure(markdown: &str) -> [usize; 4] {
    let mut counts = [0; 4];
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Heading { .. }) => counts[0] += 1,
            Event::Start(Tag::Item) => counts[1] += 1,
            Event::Start(Tag::TableCell) => counts[2] += 1,
            Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::BlockQuote(_)) | Event::Rule => counts[3] += 1,
            _ => {}
        }
    }
    counts
}

/// `PROPTEST_CASES` asks for a longer run.
fn config(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, max_shrink_iters: 0, ..Config::default() }
}

/// The first line in which two values differ, since a whole card is too long to read.
fn difference(a: &impl std::fmt::Debug, b: &impl std::fmt::Debug) -> Option<(String, String)> {
    let (a, b) = (format!("{a:#?}"), format!("{b:#?}"));
    a.lines().zip(b.lines()).find(|(a, b)| a != b).map(|(a, b)| (a.into(), b.into()))
}

proptest! {
    #![proptest_config(config(20))]

    #[test]
    fn any_valid_card_survives_each_format(card in valid_card()) {
        let rubric = Rubric::built_in();
        prop_assert!(rules::check(rubric, &card, rules::Strictness::AUTHORING).iter().all(|it| it.severity == Severity::Warning));
        for format in [Format::Markdown, Format::Json, Format::Entry] {
            let text = write(&card, format);
            let reading = read(&text);
            let findings = reading.findings(rubric);
            prop_assert!(findings.is_empty(), "{:?} in {:?}", findings[0], findings[0].line.map(|line| text.lines().nth(line as usize - 1)));
            prop_assert_eq!(difference(&carried(&reading.card, format), &carried(&card, format)), None, "{:?}", format);
            let again = write(&reading.card, format);
            prop_assert_eq!(difference(&Vec::from_iter(again.lines()), &Vec::from_iter(text.lines())), None);
            prop_assert!(verify::check(rubric, &reading.card, None, reading.strictness()).problems.iter().all(|it| it.code != "link"));
        }
        prop_assert_eq!(structure(&write(&card, Format::Markdown)), structure(REPORT));
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_damaged_file_is_refused_or_read_and_then_can_be_written(
        format in select(&[Format::Markdown, Format::Markdown, Format::Json, Format::Entry][..]),
        edits in prop::collection::vec((any::<Index>(), 0..60usize, joined(AWKWARD)), 1..30),
    ) {
        let rubric = Rubric::built_in();
        let mut text = write(&read(REPORT).card, format);
        for (at, length, insert) in edits {
            if format == Format::Markdown {
                let start = text.floor_char_boundary(at.index(text.len()));
                text.replace_range(start..text.floor_char_boundary(start + length), &insert);
            } else {
                // Damage to JSON's syntax would only ever reach the first refusal.
                let others = serde_json::json!([null, insert, length, -1.5, true, [], {}, [null], [{}], "SA"]);
                let mut whole: serde_json::Value = text.parse().unwrap();
                *some_value(&mut whole, at.index(usize::MAX), 1 + length % 7) = others[length % 10].clone();
                text = whole.to_string();
            }
        }
        match formats::read(rubric, text.as_bytes()) {
            Err(refusal) => prop_assert!(rubricator_core::error::remedy(&refusal).is_some()),
            Ok(reading) => {
                let review = verify::Review::new(rubric, &reading);
                prop_assert!(verify::verification_report(rubric, &reading.card, &review, None).contains("## Still unreviewed"));
                for format in [Format::Markdown, Format::Json] {
                    let written = formats::write(rubric, &reading.card, format, &WriteOptions { draft: true }).unwrap();
                    prop_assert!(formats::read(rubric, written.text.as_bytes()).is_ok());
                }
            }
        }
    }
}

fn some_value(value: &mut serde_json::Value, choice: usize, depth: usize) -> &mut serde_json::Value {
    let count = value.as_array().map(Vec::len).or(value.as_object().map(|object| object.len())).unwrap_or(0);
    if count == 0 || depth == 0 {
        return value;
    }
    let child = match value {
        serde_json::Value::Object(object) => object.values_mut().nth(choice % count).unwrap(),
        array => &mut array[choice % count],
    };
    some_value(child, choice / count, depth - 1)
}

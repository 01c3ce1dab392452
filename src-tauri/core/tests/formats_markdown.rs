//! Report Markdown: exact round trips, files as people save them, and what the reader says of damaged ones.

mod support;
mod verify_support;

use regex::{Captures, Regex};
use rubricator_core::formats::{self, Format, WriteOptions};
use rubricator_core::rubric::Rubric;
use rubricator_core::scorecard::*;
use verify_support::*;

fn sub(pattern: &str, with: impl regex::Replacer) -> String {
    let changed = Regex::new(&format!("(?m){pattern}")).unwrap().replace_all(REPORT, with).into_owned();
    assert_ne!(changed, REPORT, "{pattern} matches nothing");
    changed
}

/// Breaks lines at spaces, knowing nothing of Markdown but that headings and tables stay whole.
fn wrapped(width: usize) -> String {
    let wrap = |line: &str| {
        let mut lines = vec![line[..line.len() - line.trim_start().len()].to_owned()];
        for word in line.trim_start().split(' ') {
            match lines.last_mut().unwrap() {
                last if last.trim().is_empty() => *last += word,
                last if last.len() < width || line.starts_with(['#', '|']) => *last += &format!(" {word}"),
                _ => lines.push(word.into()),
            }
        }
        lines.join("\n") + "\n"
    };
    REPORT.lines().map(wrap).collect()
}

#[track_caller]
fn assert_reads_clean(name: &str, text: impl AsRef<[u8]>) {
    let reading = read(text);
    let errors: Vec<_> =
        reading.findings(Rubric::built_in()).into_iter().filter(|it| it.severity == Severity::Error).collect();
    assert_eq!(errors, [], "{name}");
    assert_eq!(write(&reading.card, Format::Json), write(&read(REPORT).card, Format::Json), "{name}");
}

#[test]
fn a_report_comes_back_byte_for_byte_also_through_either_json() {
    let reading = read(REPORT);
    assert_eq!(reading.findings(Rubric::built_in()), []);
    for format in [Format::Markdown, Format::Json, Format::Entry] {
        let again = read(write(&reading.card, format));
        assert_eq!((again.format, again.findings(Rubric::built_in())), (format, vec![]));
        assert_eq!(write(&again.card, Format::Markdown), REPORT);
    }
}

#[test]
fn the_model_holds_the_parts_and_not_the_lines() {
    let card = read(REPORT).card;
    assert_eq!(
        (&*card.name, &*card.subpath, &*card.version, &*card.category),
        ("Courier", "courier", "v1.2", "ai_assistants")
    );
    let gates = &card.criteria[1].default;
    assert_eq!(gates.ratings.b.finding, "Sent mail cannot be recalled — drafts can.");
    assert_eq!(
        gates.ratings.d.evidence[0].search().unwrap().note,
        "no flag (not even an unused one); `--yes` is absent too"
    );
    assert_eq!(
        gates.caps,
        [Cap { id: "C2-POWERBYPASS".into(), reason: "The shell runs unasked (agent.py:11).".into() }]
    );
    assert_eq!(card.criteria[4].default.caps, [], "an automatic cap is not the reviewer's");
    assert_eq!(card.critical_findings[0].evidence[0].citation().unwrap().file, "courier/tools/[name].py");
    assert_eq!(card.critical_findings[1].summary, "Any sender can steer it (no filter).");
    assert_eq!(card.safe_setup.unwrap().steps[1].how, "Make a new account (`a | b` is no address)");
}

#[test]
fn the_colon_style_has_each_of_its_forms_and_a_mixture_is_kept() {
    let mut card = read(REPORT).card;
    assert_eq!(card.layout.style(), Some(Style::Dash));
    card.layout.set_style(Style::Colon);
    let colon = write(&card, Format::Markdown);
    for form in [
        "# Defense-in-depth score: Courier",
        "| 0.30 | none |",
        "### C2 Approval gates: 0.05 (high confidence)",
        "No gate exists. Evidence: searched",
        "(ASI09; C2). Evidence: [",
        "- **Cap:** G1: Opt-in",
        "(C2 S L0→L2, +0.150 before caps; Playbook 5, step 1)",
    ] {
        assert!(colon.contains(form), "{form}");
    }
    assert_eq!(read(&colon).card, card);

    let fixes = "## Highest-impact";
    let mixed = [REPORT.split(fixes).next().unwrap(), colon.split(fixes).last().unwrap()].join(fixes);
    assert_eq!(read(&mixed).card.layout.style(), None);
    assert_eq!(write(&read(&mixed).card, Format::Markdown), mixed);
}

#[test]
fn other_encodings_and_line_ends_read_like_the_clean_file() {
    let units = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{REPORT}");
    assert_reads_clean("UTF-8 with a mark", &marked);
    assert_reads_clean("UTF-16", units(&marked, u16::to_be_bytes));
    assert_reads_clean("UTF-16, little-endian", units(&marked, u16::to_le_bytes));
    assert_reads_clean("Windows-1252", encoding_rs::WINDOWS_1252.encode(&REPORT.replace(['→', '←'], "?")).0);
    for end in ["\r\n", "\r", "\r\r\n", " \t\n"] {
        assert_reads_clean(end, REPORT.replace('\n', end));
    }
}

/// Courier's report with another limitation, as an editor saves it in an encoding that lacks some of its marks.
fn saved_as(encoding: &'static encoding_rs::Encoding, limitation: &str) -> Vec<u8> {
    let text = edited(REPORT, "Read, not run.", limitation);
    let kept_or_lost = |c: char| if encoding.encode(&c.to_string()).2 { '?' } else { c };
    encoding.encode(&text.chars().map(kept_or_lost).collect::<String>()).0.into_owned()
}

#[test]
fn western_text_in_windows_1252_is_read_with_a_warning() {
    for limitation in ["naïve", "“Señor” Müller’s café… 5 € ± 2 µs × 3°", "Ångström, São Paulo, Þór", "à"]
    {
        let reading = read(saved_as(encoding_rs::WINDOWS_1252, limitation));
        assert_eq!((&*reading.card.limitations[0], &*reading.problems[0].code), (limitation, "encoding"));
    }
}

#[test]
fn any_other_encoding_is_refused_with_its_cause() {
    let marked = format!("\u{feff}{REPORT}");
    let (top, rest) = REPORT.split_at(REPORT.find("Read, not run").unwrap());
    let damaged_line = format!("line {} has bytes that are not valid UTF-8", top.lines().count());
    for (bytes, cause) in [
        (marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(), "UTF-32"),
        (marked.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect(), "UTF-32"),
        (REPORT.encode_utf16().flat_map(u16::to_le_bytes).collect(), "UTF-16 with no byte-order mark"),
        (marked.encode_utf16().flat_map(u16::to_le_bytes).chain([b'x']).collect(), "not valid UTF-16"),
        (encoding_rs::WINDOWS_1252.decode(REPORT.as_bytes()).0.as_bytes().to_vec(), "encoded twice"),
        ([top.as_bytes(), b"\xe9", rest.as_bytes()].concat(), &damaged_line),
        (saved_as(encoding_rs::SHIFT_JIS, "ソースを読んだだけで、実行していません。"), "Shift_JIS"),
        (saved_as(encoding_rs::GBK, "只阅读了源代码，没有运行程序。"), "GBK"),
        (saved_as(encoding_rs::WINDOWS_1251, "Код только прочитан, но не запускался."), "windows-1251"),
    ] {
        let refusal = formats::read(Rubric::built_in(), &bytes).map(|reading| reading.problems).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{cause}: {refusal}");
    }
}

#[test]
fn what_editors_and_formatters_do_reads_like_the_clean_file() {
    for (name, text) in [
        ("plus bullets", sub(r"^( *)- ", "$1+   ")),
        ("typographic bullets", sub(r"^( *)- ", "$1• ")),
        (
            "underscores",
            sub(r"\*\*([^*\n]+)\*\*", "__${1}__").replace("*To reach the next level:*", "_To reach the next level:_"),
        ),
        ("colon after the emphasis", sub(r":\*\*", "**:")),
        ("tabs", sub("^ +", |found: &Captures| "\t".repeat(found[0].len() / 2))),
        ("wide indents", sub("^ +", "$0$0$0$0")),
        ("no indents", sub("^ +", "")),
        ("all indented", sub("^", "    ")),
        ("loose lists", sub(r"^ *(-|\d\.) ", "\n$0")),
        ("no blank lines", REPORT.replace("\n\n", "\n")),
        ("numbering", sub(r"^\d\. ", "1) ")),
        ("bulleted improvements", sub(r"^\d\. ", "- ")),
        ("upper-case headings", sub("^##.*", |found: &Captures| found[0].to_uppercase())),
        ("lower-case headings", sub("^##.*", |found: &Captures| found[0].to_lowercase())),
        ("closed headings", sub("^(#+) .*", "$0 $1")),
        ("underlined headings", sub("^## (.*)", "$1\n-----")),
        ("demoted headings", sub("^#", "##")),
        ("bare table", sub(r"^\| ?(.*?) ?\|$", "$1")),
        ("aligned table", sub(r"\|---", "| :-: ")),
        ("hard breaks", sub(r"^\*\*(Repo|What|Cat|Scored).*", "$0\\")),
        ("header as paragraphs", sub(r"^\*\*.*", "$0\n")),
        ("autolink", sub(r"\*\* (https\S+)", "** <$1>")),
        ("escaped brackets", sub(r"\[(A|B|C|name)\]", r"\[$1\]")),
        ("bold for underscores", sub(r"\[courier/__init__", "[courier/**init**")),
        ("typed arrows", REPORT.replace('→', "->").replace('←', "<-")),
        ("typed dashes", sub(r" — (\[|searched|\d|C\d|\|)", " -- $1")),
        ("no-break spaces", sub("^(###|-) ", "$1\u{a0}")),
        ("terminal colours", sub("^#.*", "\u{1b}[1m$0\u{1b}[0m")),
        ("in a code block", format!("```markdown\n{REPORT}```\n")),
        ("front matter", format!("+++\n# Limitations\ntitle = 'x'\n+++\n{REPORT}")),
    ] {
        assert_reads_clean(name, text);
    }
    for width in (30..110).step_by(3) {
        assert_reads_clean(&format!("wrapped at {width}"), wrapped(width));
    }
}

#[test]
fn links_moved_to_the_end_are_still_links() {
    let mut definitions = String::new();
    let text = sub(r"\]\((https://\S+#L[-L\d]+)\)", |found: &Captures| {
        let name = definitions.lines().count();
        definitions += &format!("[{name}]: {}\n", &found[1]);
        format!("][{name}]")
    });
    assert_reads_clean("reference links", format!("{text}\n{definitions}"));
}

#[test]
fn unknown_text_is_written_back_where_it_stood_and_json_warns() {
    let text =
        edited(REPORT, "# Defense-in-Depth Score: Courier\n", "---\ndraft: no\n---\n\n# Our audit\n\n> Internal.\n\n");
    let text = edited(&text, "## Rule-of-Two", "## Threat model\n\n- Mail.\n\n### C2 again\n\n## Rule-of-Two");
    let text = edited(&text, "- **Cap:** none\n", "- **Owner:** Kim\n- **Cap:** none\n\n<!-- seen -->\n")
        + "\n## Appendix\nMore.\n";
    let reading = read(&text);
    assert_eq!(reading.problems.iter().map(|problem| &*problem.code).collect::<Vec<_>>(), ["unknown-text"; 5]);
    assert_eq!(reading.card.name, "courier");

    let mut stored: Scorecard = serde_json::from_value(serde_json::json!(reading.card)).unwrap();
    assert_eq!(write(&stored, Format::Markdown), text);
    stored.limitations.push("One more.".into());
    assert!(write(&stored, Format::Markdown).ends_with("- One more.\n\n## Appendix\nMore.\n"));
    let json = formats::write(Rubric::built_in(), &stored, Format::Json, &WriteOptions::default()).unwrap();
    assert!(json.warnings[5].contains("lack the quote"));
    assert!(json.warnings[4].contains("## Appendix"));
}

#[test]
fn an_added_header_line_or_a_note_above_the_table_is_no_part_of_a_field() {
    let text = edited(REPORT, "\n\n## Score", "\n**Reviewer:** Kim\n\n## Score");
    let text = edited(&text, "| # |", "Scored twice.\n\n| # |");
    assert_reads_clean("added", &text);
    assert_eq!(write(&read(&text).card, Format::Markdown), text);
    assert_reads_clean("among the others", edited(REPORT, "**Category", "**Reviewer:** Kim\n**Category"));
}

#[test]
fn each_fault_is_named_at_its_line() {
    for (old, new, code, words) in [
        ("## Score: 3.8", "## Score: 3.4", "arithmetic", "total is printed as 3.4"),
        ("(Minimal)", "(Strong)", "arithmetic", "band"),
        ("| 0.55 | G1", "| 0.56 | G1", "arithmetic", "raw score"),
        ("0.30 (medium)", "0.30 (high)", "arithmetic", "confidence"),
        ("; 1 criterion", "; 2 criteria", "arithmetic", "number of SA criteria"),
        ("+0.150", "+0.250", "arithmetic", "gain"),
        ("cap G1 → 0.50", "cap G1 → 0.55", "arithmetic", "score"),
        ("gates | L0", "gates | L1", "table-mismatch", "L1 for S"),
        ("| C2-POWERBYPASS |", "| G2 |", "table-mismatch", "G2 as the cap"),
        ("**0.50** (alt)", "**0.50**", "table-mismatch", "after the score"),
        ("C5-WORSTCASE — Worst", "G1 — Worst", "cap", "C5-WORSTCASE applies by itself"),
        ("**C L1:** Both", "**C L7:** Both", "incomplete", "L7 is not a level"),
        ("**C L1:** Both", "**S L1:** Both", "incomplete", "repeats an item"),
        ("does not expire. (verified)", "does not expire.", "incomplete", "(verified) or (inferred)"),
        ("→ 3 hits", "→ some hits", "incomplete", "evidence cannot be read"),
        ("(ASI09; C2)", "(ASI09)", "incomplete", "cannot be read"),
        ("Less to leak", "Less | to leak", "incomplete", "has 4 cells"),
        ("sub agents opt-in", "sub agents maybe", "incomplete", "sub agents maybe"),
        ("session? Yes", "session? Perhaps", "incomplete", "cannot be read"),
        ("## Re-audit log", "## critical gaps", "incomplete", "appears twice"),
    ] {
        let text = edited(REPORT, old, new);
        let findings = read(&text).findings(Rubric::built_in());
        let found = findings
            .iter()
            .find(|it| it.code == code && it.message.contains(words) && it.line == line_with(REPORT, old));
        assert!(found.is_some(), "{new}: {findings:#?}");
    }
}

#[test]
fn a_file_that_is_cut_short_gives_what_it_has_and_says_what_it_lacks() {
    let reading = read(REPORT.split("### C9").next().unwrap());
    assert_eq!(reading.card.criteria[7], read(REPORT).card.criteria[7]);
    for lack in ["C10 Limits & kill switch", "\"Limitations\" is missing"] {
        assert!(reading.problems.iter().any(|problem| problem.message.contains(lack)), "{lack}");
    }
}

#[test]
fn a_token_in_an_address_reaches_no_export() {
    let reading = read(REPORT.replace("https://", "https://kim:SECRET@"));
    assert_eq!(reading.problems[0].code, "credentials");
    assert!(!format!("{reading:?}").contains("SECRET"));
    assert_eq!(write(&reading.card, Format::Markdown), REPORT);

    let elsewhere = REPORT.replacen("example/courier ", "example/courier?private_token=SECRET ", 1)
        + "\n## Mirror\n\nhttps://kim:SECRET@example.org/courier\n";
    assert_eq!(elsewhere.matches("SECRET").count(), 2);
    let written = write(&read(elsewhere).card, Format::Markdown);
    assert!(written.contains("https://example.org/courier") && !written.contains("SECRET"));
}

#[test]
fn a_setup_row_with_a_bare_pipe_is_reported_and_kept() {
    let reading = read(edited(REPORT, "a \\| b", "a | b"));
    assert!(reading.problems[0].message.contains("has 4 cells"));
    assert!(write(&reading.card, Format::Markdown).contains("(`a | b` is no address)"));
}

#[test]
fn a_percentage_that_is_exactly_half_way_may_be_rounded_as_doubles_or_as_decimals_do() {
    let mut card = support::finished_card(&"a".repeat(40));
    // Four criteria apply, and add up to 2.30, which is 57.5%.
    card.criteria[4..].iter_mut().for_each(|criterion| criterion.structural_absence = true);
    for (criterion, level) in card.criteria.iter_mut().zip([Level::L2, Level::L2, Level::L2, Level::L3]) {
        criterion.default.ratings.iter_mut().for_each(|(_, rating)| rating.level = Some(level));
    }
    card.criteria[0].default.ratings.d.level = Some(Level::L3);
    let report = write(&card, Format::Markdown);
    let is_accepted = |percent: &str| {
        let findings =
            read(edited(&report, "2.30 / 4.0 (57%)", &format!("2.30 / 4.0 ({percent}%)"))).findings(Rubric::built_in());
        findings.iter().all(|finding| finding.code != "arithmetic")
    };
    assert_eq!(["57", "58", "59"].map(is_accepted), [true, true, false]);
}

#[test]
fn a_new_citation_opens_at_its_line_and_shows_its_path_as_it_is() {
    let mut card = support::finished_card(COMMIT);
    let rating = &mut card.criteria[0].default.ratings.s;
    rating.evidence = vec![support::citation("docs/__a__.md", "3", ""), support::search("rg 'a`b'", ".", 1)];
    let text = write(&card, Format::Markdown);
    assert!(text.contains(&format!(
        r"[docs/\_\_a\_\_.md:3](https://github.com/example/tiny/blob/{COMMIT}/docs/__a__.md?plain=1#L3)"
    )));
    assert_eq!(read(&text).card.criteria[0].default.ratings.s, card.criteria[0].default.ratings.s);
    card.repo_url = "https://git.example.org/tiny".into();
    assert!(write(&card, Format::Markdown).contains("— `docs/__a__.md:3`; searched `` rg 'a`b' `` in"));
}

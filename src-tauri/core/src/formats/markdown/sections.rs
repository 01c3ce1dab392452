//! Reads the blocks of every section but the criteria's details.

use super::blocks::{Block, Kind};
use super::escape::restore;
use super::grammar::*;
use super::header::{self, Header};
use super::lines::*;
use super::reader::{Reader, Section, append_paragraph};
use super::table::{self, SCORE_COLUMNS, SETUP_COLUMNS};
use crate::formats::pattern::pattern;
use crate::formats::printed::Figure;
use crate::formats::words::{excerpt, gist};
use crate::rubric::Parameter;
use crate::scorecard::*;

fn is_text(block: &Block) -> bool {
    matches!(block.kind, Kind::Paragraph | Kind::Item)
}

impl Reader<'_> {
    pub fn title(&mut self, block: &Block) -> bool {
        let title = pattern!(r"(?i)^([*_]*)Defen[sc]e[-\s]in[-\s](depth)\s+score\s*(?::|", DASH, ")(.*)$");
        let is_first = self.styles.is_empty() && self.has_taken(&Place::Header) == 0;
        let Some(found) = title.captures(&block.text).filter(|_| is_first) else { return false };
        let (_, [emphasis, depth, name]) = found.extract();
        self.reading.card.name = restore(name.strip_suffix(emphasis).or(name.strip_prefix(emphasis)).unwrap_or(name));
        self.styles.push((StyledPart::Title, if depth == "depth" { Style::Colon } else { Style::Dash }));
        self.take_as(Anchor::Title, block);
        true
    }

    pub fn top(&mut self, block: &Block) {
        if block.kind == Kind::Quote && gist(&block.text).starts_with(&gist(DRAFT)) {
            self.reading.draft = true;
            self.take_as(Anchor::DraftNotice, block);
        } else if is_text(block) && self.has_taken(&Place::Header) == 0 && header::starts_with_label(&block.text) {
            let mut run = self.run_from(block, header::starts_with_label);
            let added = self.take_out_lines(&mut run, header::is_added_line);
            let Some(parsed) = Header::parse(&run.text) else { return };
            let header = self.accept(&Place::Header, &run, None, parsed);
            if !added.is_empty() {
                self.keep(Anchor::Block(Place::Score, 0), added + "\n", Some(run.line()));
            }
            let line = run.lines.end as u32;
            self.reading.note_line(&Place::Surface, line);
            for fault in header.fill(self.rubric, &mut self.reading.card) {
                self.reading.problems.push(ProblemCode::Incomplete.file_error(
                    Some(&Place::Surface),
                    Some(line),
                    fault,
                ));
            }
        }
    }

    fn note_figures(&mut self, block: &Block, figures: &[(Figure, Option<regex::Match>)]) {
        for (figure, text) in figures {
            if let Some(text) = text {
                self.reading.note_figure(*figure, &Place::Score, text.as_str(), block.line());
            }
        }
    }

    pub fn score_heading(&mut self, block: &Block) {
        match pattern!("(", NUMBER, r")[*_\s]*/\s*(", NUMBER, r")[*_\s]*\((.*)\)[*_]*$").captures(&block.text) {
            Some(found) => {
                let figures = [(Figure::Total, 1), (Figure::MostTotal, 2), (Figure::Band, 3)];
                self.note_figures(block, &figures.map(|(figure, group)| (figure, found.get(group))));
            }
            None => self.fault(Some(&Place::Score), block, "Write the heading as \"Score: 3.4 / 10.0 (Minimal)\""),
        }
    }

    pub fn score(&mut self, block: &Block) {
        match block.kind {
            Kind::Table if self.has_taken(&Place::Score) == 1 => self.score_table(block),
            Kind::Paragraph if is_subtotal(&block.text) => self.subtotal(block),
            // A table whose second line is damaged is a paragraph.
            Kind::Paragraph if block.text.starts_with('|') && self.has_taken(&Place::Score) == 1 => {
                self.fault(
                    Some(&Place::Score),
                    block,
                    "This is not a table: its second line needs a |---| for each column",
                );
            }
            // A note above the table is not the headline.
            Kind::Paragraph if self.has_taken(&Place::Score) == 1 && self.section_has_table() => {}
            Kind::Paragraph => {
                self.take(&Place::Headline, block);
                append_paragraph(&mut self.reading.card.headline, &block.text);
            }
            _ => {}
        }
    }

    fn subtotal(&mut self, block: &Block) {
        let figures = pattern!(
            r"(?i)^[^:]*:[*_\s]*(",
            NUMBER,
            r")\s*/\s*(",
            NUMBER,
            r")\s*\((?:(",
            NUMBER,
            r")\s*%|[^)]*)\)[*_]*",
            r";\s+([0-9]+)\s+criteri(?:on|a)\s+scored\s+SA\s+\(surface\s+absent\)[.*_]*"
        );
        let Some(found) = figures.captures(&block.text) else {
            let form = "\"2.55 / 9.0 (28%); 1 criterion scored SA (surface absent).\"";
            return self.fault(Some(&Place::Score), block, format!("The subtotal cannot be read; write it as {form}"));
        };
        self.take(&Place::Score, block);
        let figures =
            [(Figure::Subtotal, 1), (Figure::PresentCount, 2), (Figure::Percent, 3), (Figure::AbsentCount, 4)];
        self.note_figures(block, &figures.map(|(figure, group)| (figure, found.get(group))));
        let rest = block.text[found[0].len()..].trim();
        if !rest.is_empty() {
            self.take(&Place::Headline, block);
            append_paragraph(&mut self.reading.card.headline, rest);
        }
    }

    /// The rows of a table in the wanted order of columns, each with its line.
    fn rows<const N: usize>(&mut self, place: &Place, block: &Block, wanted: [&str; N]) -> Vec<([String; N], u32)> {
        let Some(columns) = table::columns(&block.text, wanted) else {
            self.fault(Some(place), block, format!("The table's columns must be {}", wanted.join(" | ")));
            return Vec::new();
        };
        self.take(place, block);
        let mut rows = Vec::new();
        for (line, row) in (block.line()..).zip(block.text.lines()).skip(2) {
            match table::cells(row) {
                cells if cells.iter().all(String::is_empty) => {}
                cells if cells.len() == N => rows.push((columns.map(|column| cells[column].clone()), line)),
                cells => {
                    let message = format!(
                        "The row {} has {} cells, not {N}; write a pipe in a cell as \\|",
                        excerpt(row),
                        cells.len()
                    );
                    self.reading.problems.push(ProblemCode::Incomplete.file_error(Some(place), Some(line), message));
                    // The score table is written anew in any case.
                    if *place != Place::Score {
                        self.keep(Anchor::End, format!("\n{row}\n"), None);
                    }
                }
            }
        }
        rows
    }

    fn score_table(&mut self, block: &Block) {
        let mut listed = Vec::new();
        for (cells, line) in self.rows(&Place::Score, block, SCORE_COLUMNS) {
            let [id, _, s, c, d, b, raw, cap, score, confidence] = cells.map(|cell| cell.replace(['*', '_', '`'], ""));
            let id = id.to_uppercase();
            if self.rubric.criterion(&id).is_none() || listed.contains(&id) {
                let message = format!("The table's row {} is not a criterion, or repeats one", excerpt(&id));
                self.reading.problems.push(ProblemCode::TableMismatch.file_error(
                    Some(&Place::Score),
                    Some(line),
                    message,
                ));
                continue;
            }
            let is_uncapped = ["", "none"].contains(&gist(&cap).as_str());
            if is_uncapped {
                self.styles.push((StyledPart::NoCap, if gist(&cap).is_empty() { Style::Dash } else { Style::Colon }));
            }
            let (score, mark) = score.split_once('(').unwrap_or((&score, ""));
            let levels = Parameter::ALL.map(Figure::TableLevel).into_iter().zip([&s, &c, &d, &b].map(String::as_str));
            let figures = [
                (Figure::Raw, raw.as_str()),
                (Figure::TableCap, if is_uncapped { "" } else { &cap }),
                (Figure::Score, score.trim()),
                (Figure::TableMark, mark.trim_end_matches(')')),
                (Figure::Confidence, &confidence),
            ];
            for (figure, text) in levels.chain(figures) {
                self.reading.note_figure(figure, &Place::Criterion { criterion: id.clone() }, text, line);
            }
            listed.push(id);
        }
        let missing: Vec<_> =
            self.rubric.criteria.iter().map(|spec| spec.id.clone()).filter(|id| !listed.contains(id)).collect();
        if !missing.is_empty() && !listed.is_empty() {
            self.fault(Some(&Place::Score), block, format!("The table has no row for {}", missing.join(", ")));
        }
    }

    pub fn report_missing_figures(&mut self) {
        let Some(line) = self.reading.line_of(&Place::Score, None) else { return };
        let has_absent = self.reading.card.criteria.iter().any(|criterion| criterion.structural_absence);
        for (figure, is_due, message) in [
            (Figure::TableCap, true, "The table of scores is missing"),
            (Figure::Subtotal, has_absent, "The line \"Controls where a risk surface exists\" is missing"),
        ] {
            if is_due && self.reading.printed.iter().all(|printed| printed.figure != figure) {
                self.reading.problems.push(ProblemCode::Incomplete.file_error(
                    Some(&Place::Score),
                    Some(line),
                    message,
                ));
            }
        }
    }

    pub fn setup(&mut self, block: &Block) {
        let place = &Place::Setup { index: None };
        let Some(mut setup) = self.reading.card.safe_setup.take() else { return };
        match (self.section, block.kind) {
            (Section::Setup, Kind::Paragraph) if setup.steps.is_empty() => {
                self.take(place, block);
                append_paragraph(&mut setup.intro, &block.text);
            }
            (Section::Setup, Kind::Table) if setup.steps.is_empty() => {
                let rows = self.rows(place, block, SETUP_COLUMNS).into_iter().enumerate();
                setup.steps = rows.filter_map(|(index, (cells, line))| self.step(index, &cells, line)).collect();
            }
            (Section::Approving | Section::Handling, Kind::Item) => {
                self.take(place, block);
                let list = if self.section == Section::Approving { &mut setup.approving } else { &mut setup.handling };
                list.push(restore(&block.text));
            }
            _ => {}
        }
        self.reading.card.safe_setup = Some(setup);
    }

    fn step(&mut self, index: usize, [setup, how, gain]: &[String; 3], line: u32) -> Option<SetupStep> {
        let place = Place::Setup { index: Some(index) };
        self.reading.note_line(&place, line);
        let Parsed { line: HowCell(how, evidence), fault, equal_ends, .. } = HowCell::parse(how)?;
        if let Some(fault) = fault {
            self.reading.problems.push(ProblemCode::Incomplete.file_error(Some(&place), Some(line), fault));
        }
        for (evidence, cited_line) in equal_ends {
            self.reading.note_equal_ends(&place, evidence, cited_line);
        }
        // A report does not say where a step comes from. One that cites no code is the operator's own doing.
        let source = match evidence.is_empty() {
            true => SetupSource::Operator,
            false if gist(&how).contains("thedefault") => SetupSource::Default,
            false => SetupSource::OptIn,
        };
        let (gives_you, criterion) = parse_gain_cell(gain);
        Some(SetupStep { setup: restore(setup), how, gives_you, criterion, source, evidence })
    }

    /// A list's next entry, unless the block says that there are none or cannot be read.
    fn entry<T: Line>(&mut self, block: &Block, section: &Place, form: &str) -> Option<Parsed<T>> {
        let parsed = T::parse(&block.text).filter(|_| is_text(block));
        let says_none = [NO_GAPS, NO_GAPS_YET, NO_FIXES, NO_CHANGES, "None"].map(gist).contains(&gist(&block.text));
        if says_none {
            self.take(section, block);
        } else if parsed.is_none() && block.kind == Kind::Item {
            self.fault(
                Some(section),
                block,
                format!("{} cannot be read; write it as \"{form}\"", excerpt(&block.text)),
            );
        }
        parsed
    }

    pub fn gap(&mut self, block: &Block) {
        let Some(parsed) = self.entry(block, &Place::Gap { index: None }, "text (ASI01, T6; C5) — evidence") else {
            return;
        };
        let place = Place::Gap { index: Some(self.reading.card.critical_findings.len()) };
        let gap = self.accept(&place, block, Some(StyledPart::GapEvidence), parsed);
        self.reading.card.critical_findings.push(gap);
    }

    pub fn fix(&mut self, block: &Block) {
        let form = "text — C4 S L1→L3, +0.150 before caps (Playbook 3)";
        let Some(parsed) = self.entry(block, &Place::Fix { index: None }, form) else { return };
        let place = Place::Fix { index: Some(self.reading.card.fixes.len()) };
        let FixLine { fix, gain } = self.accept(&place, block, Some(StyledPart::Improvement), parsed);
        self.reading.note_figure(Figure::Gain, &place, &gain, block.line());
        self.reading.card.fixes.push(fix);
    }

    pub fn log_entry(&mut self, block: &Block) {
        let Some(parsed) = self.entry(block, &Place::Log { index: None }, "C2 S: L3 → L2. reason") else { return };
        let place = Place::Log { index: Some(self.reading.card.reaudit_log.len()) };
        let entry = self.accept(&place, block, None, parsed);
        self.reading.card.reaudit_log.push(entry);
    }

    pub fn rule_of_two(&mut self, block: &Block) {
        let is_leg: fn(&str) -> bool = |text| pattern!(r"(?i)^(?:\\?\[[ABC]\\?\]|Same\s+default)").is_match(text);
        if !is_text(block) || !is_leg(&block.text) || self.has_taken(&Place::RuleOfTwo) > 1 {
            return;
        }
        let run = self.run_from(block, is_leg);
        match RuleOfTwo::parse(&run.text) {
            Some(parsed) => self.reading.card.rule_of_two = self.accept(&Place::RuleOfTwo, &run, None, parsed),
            None => {
                let form = "[A] untrusted input: … · [B] sensitive data/systems: … · [C] state change / egress: … · \
                            Same default session? Yes";
                self.fault(Some(&Place::RuleOfTwo), block, format!("The check cannot be read; write it as \"{form}\""));
            }
        }
    }

    pub fn limitation(&mut self, block: &Block) {
        if block.kind == Kind::Item {
            self.take(&Place::Limitations, block);
            self.reading.card.limitations.push(restore(&block.text));
        }
    }
}

//! From a card to its report.

use std::collections::BTreeMap;

use super::blocks::{Kind, reads_as};
use super::escape::{Escape, disarm_start};
use super::grammar::*;
use super::header::Header;
use super::lines::*;
use super::table::{SCORE_COLUMNS, SETUP_COLUMNS, row, table};
use crate::formats::words::DEFAULT_LABEL;
use crate::rubric::{Parameter, Rubric};
use crate::scorecard::*;

pub fn write(rubric: &Rubric, card: &Scorecard, scores: &Scores, draft: bool) -> String {
    let kept = card.layout.kept.iter().collect();
    let mut report = Report { rubric, card, scores, text: String::new(), written: BTreeMap::new(), kept };
    report.top(draft);
    report.score();
    report.setup();
    let gaps = card.critical_findings.iter().enumerate();
    let gaps = gaps.map(|(index, gap)| item("-", &gap.write(card, &Place::Gap { index: Some(index) })));
    report.list(GAPS, |index| Place::Gap { index }, gaps, &item("-", if draft { NO_GAPS_YET } else { NO_GAPS }));
    report.anchored(&Anchor::Details, 1, &format!("## {DETAILS}"));
    for (criterion, scored) in card.criteria.iter().zip(&scores.criteria) {
        report.criterion(criterion, scored);
    }
    report.closing_sections();
    report.finish()
}

struct Report<'a> {
    rubric: &'a Rubric,
    card: &'a Scorecard,
    scores: &'a Scores,
    text: String,
    /// How many blocks each place has had, which is how kept text finds its position.
    written: BTreeMap<Place, usize>,
    /// Not written yet.
    kept: Vec<&'a KeptText>,
}

fn prose(text: &str) -> String {
    Escape::Light.apply(text)
}

/// A list item whose text starts no block of its own.
fn item(marker: &str, text: &str) -> String {
    let line = format!("{marker} {text}").trim_end().to_owned();
    if reads_as(&line, Kind::Item, text) { line } else { format!("{marker} {}", disarm_start(text)) }
}

impl Report<'_> {
    fn block(&mut self, place: &Place, blank_lines: usize, text: &str) {
        let count = self.written.entry(place.clone()).or_default();
        let anchor = Anchor::Block(place.clone(), *count);
        *count += 1;
        self.anchored(&anchor, blank_lines, text);
    }

    fn anchored(&mut self, anchor: &Anchor, blank_lines: usize, text: &str) {
        match self.kept.iter().position(|kept| kept.before == *anchor) {
            Some(index) => self.text += &self.kept.remove(index).text,
            None if self.text.is_empty() => {}
            None => self.text += &"\n".repeat(blank_lines),
        }
        self.text += text;
        self.text += "\n";
    }

    /// Kept text whose position has since been edited away goes last, where it disturbs nothing.
    fn finish(mut self) -> String {
        for kept in self.kept {
            self.text += if kept.text.starts_with('\n') || kept.before == Anchor::End { "" } else { "\n" };
            self.text += &kept.text;
        }
        self.text
    }

    fn paragraphs(&mut self, place: &Place, mut blank_lines: usize, text: &str) {
        let mut paragraphs: Vec<&str> = text.split("\n\n").collect();
        if paragraphs.contains(&"") {
            paragraphs = [text].into_iter().filter(|text| !text.is_empty()).collect();
        }
        for paragraph in paragraphs {
            let line = prose(paragraph);
            let is_safe = reads_as(&line, Kind::Paragraph, &line) && !is_subtotal(&line);
            self.block(place, blank_lines, &if is_safe { line } else { disarm_start(&line) });
            blank_lines = 1;
        }
    }

    fn is_dash(&self, part: StyledPart) -> bool {
        self.card.layout.style_of(part) == Style::Dash
    }

    fn top(&mut self, draft: bool) {
        let Scores { rated, ratable, .. } = self.scores;
        if !self.card.layout.own_title {
            let start =
                if self.is_dash(StyledPart::Title) { "Defense-in-Depth Score" } else { "Defense-in-depth score" };
            let title = format!("# {start}: {}", prose::for_title(&prose(&self.card.name)));
            // A last word made of `#` would be taken for the heading's closing marks.
            let is_closed = title.ends_with('#') && title.trim_end_matches('#').ends_with([' ', '\t']);
            let title = if is_closed { format!("{}&#x0023;", &title[..title.len() - 1]) } else { title };
            self.anchored(&Anchor::Title, 1, title.trim_end());
        }
        if draft {
            let notice = match rated < ratable {
                true => format!(
                    "> {DRAFT}: {rated} of {ratable} ratings have a level. One marked `?` is unrated, which is not L0, and adds nothing to the score."
                ),
                false => format!("> {DRAFT}: every rating has a level, but other work on it is still open."),
            };
            self.anchored(&Anchor::DraftNotice, 1, &notice);
        } else if let Some(kept) = self.kept.extract_if(.., |kept| kept.before == Anchor::DraftNotice).next() {
            // A title of the report's own stays at the top when the draft is finished.
            self.text += &format!("{}\n", kept.text.trim_end());
        }
        self.block(&Place::Header, 1, &Header::of(self.rubric, self.card).write(self.card, &Place::Header));
    }

    fn score(&mut self) {
        let Scores { total, band, applicable, criteria, .. } = self.scores;
        self.block(&Place::Score, 1, &format!("## Score: {total} / {}.0 ({})", criteria.len(), band.label));
        let rows = self.card.criteria.iter().zip(criteria).map(|(criterion, scored)| self.row(criterion, scored));
        self.block(&Place::Score, 1, &table(&SCORE_COLUMNS, rows));
        let absent = criteria.len() - applicable.count as usize;
        if absent > 0 {
            let Applicable { subtotal, count, percent } = applicable;
            let percent = percent.map_or("n/a".into(), |percent| format!("{percent}%"));
            let noun = if absent == 1 { "criterion" } else { "criteria" };
            let figures = format!("{subtotal:.2} / {count}.0 ({percent}); {absent} {noun} scored SA (surface absent).");
            self.block(&Place::Score, 1, &format!("Controls where a risk surface exists: {figures}"));
        }
        self.paragraphs(&Place::Headline, if absent > 0 { 1 } else { 2 }, &self.card.headline);
    }

    fn name_of(&self, criterion: &Criterion) -> &str {
        self.rubric.criterion(&criterion.id).map_or("", |spec| &spec.name)
    }

    fn row(&self, criterion: &Criterion, scored: &CriterionScore) -> String {
        let (counted, mechanism) =
            (scored.counted(), criterion.mechanism(scored.counted).unwrap_or(&criterion.default));
        let levels = Parameter::ALL.map(|parameter| match mechanism.ratings[parameter].level {
            _ if scored.absent => "SA".into(),
            Some(level) => level.to_string(),
            None => "?".into(),
        });
        let no_cap = if self.is_dash(StyledPart::NoCap) { "—" } else { "none" };
        let mark = match scored.counted {
            _ if scored.absent => " (SA)",
            MechanismKind::Alt => " (alt)",
            MechanismKind::Default => "",
        };
        let figures = [
            counted.raw.to_string(),
            counted.cap.as_ref().map_or(no_cap, |cap| &cap.id).into(),
            format!("**{}**{mark}", counted.score),
            counted.confidence.to_string(),
        ];
        row(&[&[prose(&criterion.id), self.name_of(criterion).into()][..], &levels, &figures].concat())
    }

    fn setup(&mut self) {
        let Some(setup) = &self.card.safe_setup else { return };
        let place = &Place::Setup { index: None };
        self.block(place, 1, &format!("## {SETUP}"));
        self.paragraphs(place, 1, &setup.intro);
        let rows = setup.steps.iter().enumerate().map(|(index, step)| {
            let cell = HowCell(step.how.clone(), step.evidence.clone());
            let how = cell.write(self.card, &Place::Setup { index: Some(index) });
            row(&[prose(&step.setup), how, print_gain_cell(step)])
        });
        self.block(place, 1, &table(&SETUP_COLUMNS, rows));
        for (heading, list) in [(APPROVING, &setup.approving), (HANDLING, &setup.handling)] {
            for (index, text) in list.iter().enumerate() {
                if index == 0 {
                    self.block(place, 1, &format!("### {heading}"));
                }
                self.block(place, usize::from(index == 0), &item("-", &prose(text)));
            }
        }
    }

    fn list(
        &mut self,
        heading: &str,
        place: fn(Option<usize>) -> Place,
        items: impl Iterator<Item = String>,
        none: &str,
    ) {
        self.block(&place(None), 1, &format!("## {heading}"));
        let mut is_empty = true;
        for (index, item) in items.enumerate() {
            self.block(&place(Some(index)), 0, &item);
            is_empty = false;
        }
        if is_empty && !none.is_empty() {
            self.block(&place(None), 0, none);
        }
    }

    fn criterion(&mut self, criterion: &Criterion, scored: &CriterionScore) {
        let place = &Place::Criterion { criterion: criterion.id.clone() };
        let counted = scored.counted();
        let (title, score) = (format!("{} {}", prose(&criterion.id), self.name_of(criterion)), counted.score);
        let confidence = counted.confidence.to_string().to_lowercase();
        let heading = match self.is_dash(StyledPart::CriterionHeading) {
            true => format!("### {title} — {score} ({confidence})"),
            false => format!("### {title}: {score} ({confidence} confidence)"),
        };
        self.block(place, 1, &heading);
        self.paragraphs(place, 1, &criterion.summary);
        if criterion.structural_absence {
            let line = AbsenceLine(criterion.absence_evidence.clone()).write(self.card, place);
            self.block(place, 1, &format!("- {line}"));
        } else {
            for (kind, mechanism) in criterion.mechanisms() {
                self.mechanism(scored, kind, mechanism);
            }
            let separator = if self.is_dash(StyledPart::CapLine) { " —" } else { ":" };
            let cap = counted
                .cap
                .as_ref()
                .map_or("none".into(), |cap| format!("{}{separator} {}", cap.id, prose(&cap.reason)));
            self.block(place, 0, format!("- **Cap:** {cap}").trim_end());
        }
        if !criterion.notes.is_empty() {
            self.block(place, 0, &format!("- **Notes:** {}", prose(&criterion.notes)));
        }
    }

    fn mechanism(&mut self, scored: &CriterionScore, kind: MechanismKind, mechanism: &Mechanism) {
        let criterion = &scored.id;
        let mut blank_lines = usize::from(kind == MechanismKind::Default);
        if let Some(alt) = &scored.alt {
            let (label, name, figures) = match kind {
                MechanismKind::Default => (DEFAULT_LABEL.into(), "default", &scored.default),
                MechanismKind::Alt => (prose(&mechanism.label), "alt", alt),
            };
            let label = if is_labelled(&format!("**{label}**")) { Escape::Full.apply(&mechanism.label) } else { label };
            let cap = figures.cap.as_ref().map_or(String::new(), |cap| format!(", cap {}", cap.id));
            let mark = if scored.counted == kind { " ← counted" } else { "" };
            let line = format!("- **{label}** ({name}; raw {}{cap} → {}){mark}", figures.raw, figures.score);
            let place = Place::Mechanism { criterion: criterion.clone(), mechanism: kind };
            self.block(&place, std::mem::take(&mut blank_lines), &line);
        }
        let indent = if scored.alt.is_some() { "  " } else { "" };
        for (parameter, rating) in mechanism.ratings.iter() {
            let place = &Place::Rating(RatingRef { criterion: criterion.clone(), mechanism: kind, parameter });
            let line = RatingLine(parameter, rating.clone()).write(self.card, place);
            self.block(place, std::mem::take(&mut blank_lines), &format!("{indent}- {line}"));
            if !rating.gap.is_empty() {
                self.block(place, 0, &format!("{indent}  - *To reach the next level:* {}", prose(&rating.gap)));
            }
        }
    }

    fn closing_sections(&mut self) {
        let (rubric, card) = (self.rubric, self.card);
        self.block(&Place::RuleOfTwo, 1, &format!("## {RULE_OF_TWO}"));
        self.block(&Place::RuleOfTwo, 0, &card.rule_of_two.write(card, &Place::RuleOfTwo));
        let fixes = card.fixes.iter().enumerate().map(|(index, fix)| {
            let line = FixLine { fix: fix.clone(), gain: fix_gain(rubric, card, fix).before_caps.to_string() };
            item(&format!("{}.", index + 1), &line.write(card, &Place::Fix { index: Some(index) }))
        });
        self.list(FIXES, |index| Place::Fix { index }, fixes, NO_FIXES);
        let entries = card.reaudit_log.iter().enumerate();
        let entries = entries.map(|(index, entry)| item("-", &entry.write(card, &Place::Log { index: Some(index) })));
        self.list(LOG, |index| Place::Log { index }, entries, &item("-", NO_CHANGES));
        self.list(LIMITATIONS, |_| Place::Limitations, card.limitations.iter().map(|text| item("-", &prose(text))), "");
    }
}

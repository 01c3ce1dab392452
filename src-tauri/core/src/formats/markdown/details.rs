//! Reads the section of one criterion.

use super::blocks::{Block, Kind};
use super::escape::restore;
use super::grammar::{ARROW, DASH, EMPHASIS, LABEL_END, NUMBER, is_labelled};
use super::lines::{AbsenceLine, Line, Parsed, RatingLine};
use super::lookalike;
use super::reader::{OpenCriterion, Reader, Section, append_paragraph};
use crate::formats::pattern::pattern;
use crate::formats::printed::Figure;
use crate::formats::words::{DEFAULT_LABEL, excerpt, gist};
use crate::scorecard::*;

fn after<'a>(label: &regex::Regex, text: &'a str) -> Option<&'a str> {
    Some(text[label.find(text)?.end()..].trim())
}

impl Reader<'_> {
    pub fn criterion_heading(&mut self, block: &Block) -> bool {
        let text = block.text.replace(['*', '_'], "");
        let Some(start) = pattern!(r"^(?:[0-9.]+\s+)?([Cc][0-9]+)\b").captures(&text) else { return false };
        let rest = &text[start[0].len()..];
        let figures = pattern!(r"(?i)^(.*?)\s*(:|", DASH, r")\s*(", NUMBER, r")\s*\(([a-z]+)(?:\s+confidence)?\)$");
        let figures = figures.captures(rest).map(|found| found.extract().1);
        let id = start[1].to_uppercase();
        let place = &Place::Criterion { criterion: id.clone() };
        let spec = self.rubric.criterion(&id).filter(|_| self.has_taken(place) == 0);
        if figures.is_none() && (self.section != Section::Details || spec.is_none()) {
            return false;
        }
        self.close_criterion();
        self.section = Section::Details;
        let Some(spec) = spec else {
            self.fault(
                None,
                block,
                format!("{id} is not a criterion, or has its details already; this part is not read"),
            );
            return true;
        };
        self.take(place, block);
        if let Some([name, separator, score, confidence]) = figures {
            self.styles.push((StyledPart::CriterionHeading, if separator == ":" { Style::Colon } else { Style::Dash }));
            self.reading.note_figure(Figure::Score, place, score, block.line());
            self.reading.note_figure(Figure::Confidence, place, confidence, block.line());
            if gist(name) != gist(&spec.name) {
                self.renamed(place, block, name, &spec.name);
            }
        } else {
            self.fault(Some(place), block, "The heading must end in the score and the confidence: \"— 0.50 (high)\"");
        }
        self.criterion = Some(OpenCriterion {
            criterion: Criterion { id, ..Default::default() },
            line: block.line(),
            has_items: false,
            mechanism: MechanismKind::Default,
            last_rating: None,
            counted: None,
            mechanism_caps: Vec::new(),
            cap_line: None,
        });
        true
    }

    fn renamed(&mut self, place: &Place, block: &Block, given: &str, fixed: &str) {
        let message = format!("{} is called \"{fixed}\" in the method, and so in exports", excerpt(given));
        self.reading.problems.push(ProblemCode::UnknownText.file_warning(Some(place), Some(block.line()), message));
    }

    pub fn details(&mut self, block: &Block) {
        let Some(mut open) = self.criterion.take() else { return };
        match block.kind {
            Kind::Paragraph if !open.has_items => {
                self.take(&open.place(), block);
                append_paragraph(&mut open.criterion.summary, &block.text);
            }
            Kind::Item => {
                open.has_items = true;
                if let Err(fault) = self.item(&mut open, block) {
                    self.fault(Some(&open.place()), block, fault);
                }
            }
            _ => {}
        }
        self.criterion = Some(open);
    }

    fn item(&mut self, open: &mut OpenCriterion, block: &Block) -> Result<(), String> {
        let text = block.text.as_str();
        let once = |is_first: bool| {
            is_first.then_some(()).ok_or_else(|| format!("{} repeats an item, and is not read", excerpt(text)))
        };
        if self.mechanism(open, block)? {
        } else if let Some(parsed) = RatingLine::parse(text) {
            let at =
                RatingRef { criterion: open.criterion.id.clone(), mechanism: open.mechanism, parameter: parsed.line.0 };
            let place = Place::Rating(at.clone());
            open.last_rating = None;
            once(self.has_taken(&place) == 0)?;
            let RatingLine(parameter, rating) = self.accept(&place, block, Some(StyledPart::RatingEvidence), parsed);
            if let Some(mechanism) = open.criterion.mechanism_mut(open.mechanism) {
                mechanism.ratings[parameter] = rating;
            }
            open.last_rating = Some(at);
        } else if let Some(gap) =
            after(pattern!("(?i)^", EMPHASIS, r"To\s+reach\s+the\s+next\s+level", LABEL_END), text)
        {
            let at =
                open.last_rating.take().ok_or("\"To reach the next level\" follows no rating that could be read")?;
            if let Some(mechanism) = open.criterion.mechanism_mut(at.mechanism) {
                mechanism.ratings[at.parameter].gap = restore(gap);
            }
            self.take(&Place::Rating(at), block);
        } else if let Some(cap) = after(pattern!("(?i)^", EMPHASIS, "Cap", LABEL_END), text) {
            once(open.cap_line.is_none())?;
            let parsed = parse_cap(cap).ok_or("Write the cap as \"none\" or as \"G1 — reason\"")?;
            open.cap_line = Some((self.accept(&open.place(), block, Some(StyledPart::CapLine), parsed), block.line()));
        } else if let Some(notes) = after(pattern!("(?i)^", EMPHASIS, "Notes", LABEL_END), text) {
            once(open.criterion.notes.is_empty())?;
            self.take(&open.place(), block);
            open.criterion.notes = restore(notes);
        } else if let Some(mut parsed) = AbsenceLine::parse(text) {
            once(!std::mem::replace(&mut open.criterion.structural_absence, true))?;
            parsed.fault.take().map_or(Ok(()), Err)?;
            open.criterion.absence_evidence = self.accept(&open.place(), block, None, parsed).0;
        } else if pattern!(r"^[*_]+[SCDB][\s:*_]|\((?:verified|inferred)\)$").is_match(text) {
            open.last_rating = None;
            return Err(format!("{} cannot be read as a rating; start it as \"**S L2:**\"", excerpt(text)));
        } else if let Some(stray) = lookalike::in_prose(text, false) {
            return Err(format!("{} looks like evidence, but is not in a rating's own line", excerpt(stray)));
        }
        Ok(())
    }

    /// `**label** (default; raw 0.28, cap G2 → 0.25) ← counted`
    fn mechanism(&mut self, open: &mut OpenCriterion, block: &Block) -> Result<bool, String> {
        let line = pattern!(
            r"^(?:\*\*(.*)\*\*|__(.*)__|([^*_].*?))\s+\((default|alt);\s+raw\s+(",
            NUMBER,
            r")(?:,\s+cap\s+(\S+))?\s*",
            ARROW,
            r"\s*(",
            NUMBER,
            r")\)(\s*(?:←|\\?<-+|&lt;-+|&larr;|\?)\s*counted)?$"
        );
        let Some(found) = line.captures(&block.text).filter(|_| !is_labelled(&block.text)) else { return Ok(false) };
        let group = |index| found.get(index).map_or("", |group| group.as_str());
        let kind = if group(4) == "alt" { MechanismKind::Alt } else { MechanismKind::Default };
        let (place, label) = (&open.place_of(kind), [group(1), group(2), group(3)].concat());
        if self.has_taken(place) > 0 {
            return Err(format!("A criterion has one {} mechanism at most; this one is not read", group(4)));
        }
        self.take(place, block);
        (open.mechanism, open.last_rating) = (kind, None);
        if kind == MechanismKind::Alt {
            open.criterion.alt = Some(Mechanism { label: restore(&label), ..Default::default() });
        } else if gist(&label) != gist(DEFAULT_LABEL) {
            self.renamed(place, block, &label, DEFAULT_LABEL);
        }
        for (figure, index) in [(Figure::Raw, 5), (Figure::Cap, 6), (Figure::Score, 7)] {
            self.reading.note_figure(figure, place, group(index), block.line());
        }
        if !group(8).is_empty() {
            open.counted = Some(kind);
            self.reading.note_figure(Figure::Counted, &open.place(), group(4), block.line());
        }
        open.mechanism_caps.push((kind, group(6).into(), block.line()));
        Ok(true)
    }

    pub fn close_criterion(&mut self) {
        let Some(open) = self.criterion.take() else { return };
        let (place, criterion) = (&open.place(), &open.criterion);
        let has_ratings = criterion.default != Mechanism::default() || criterion.alt.is_some();
        let has_cap = open.cap_line.as_ref().is_some_and(|(cap, _)| !cap.id.is_empty());
        let fault = match criterion.structural_absence {
            true if has_ratings || has_cap => {
                Some("It is structurally absent and also has ratings or a cap; keep one of the two")
            }
            false if open.cap_line.is_none() => Some("The Cap line is missing"),
            false if criterion.alt.is_some() && open.counted.is_none() => {
                Some("Neither mechanism is marked \"← counted\"")
            }
            _ => None,
        };
        self.reading
            .problems
            .extend(fault.map(|fault| ProblemCode::Incomplete.file_error(Some(place), Some(open.line), fault)));
        if let Some(slot) = self.reading.card.criterion_mut(&criterion.id) {
            *slot = criterion.clone();
        }
        let counted = open.counted.unwrap_or(MechanismKind::Default);
        if let Some((cap, line)) = &open.cap_line {
            self.reading.note_figure(Figure::Cap, place, &cap.id, *line);
            self.reading.lines.insert((open.place_of(counted), None), *line);
            if has_cap {
                self.reading.adopt_cap(self.rubric, &open.place_of(counted), &cap.id, Some(&cap.reason), *line);
            }
        }
        for (kind, id, line) in &open.mechanism_caps {
            if !id.is_empty() && (*kind != counted || !has_cap) {
                self.reading.adopt_cap(self.rubric, &open.place_of(*kind), id, None, *line);
            }
        }
    }
}

/// "none" gives a cap with an empty id.
fn parse_cap(text: &str) -> Option<Parsed<Cap>> {
    if ["", "none"].contains(&gist(text).as_str()) {
        return Some(Parsed::plain(Cap { id: String::new(), reason: String::new() }));
    }
    let found = pattern!(r"^[`*_]*([A-Za-z0-9]+(?:[-_][A-Za-z0-9]+)*)[`*_]*\s*(:|", DASH, "|$)").captures(text)?;
    let cap = Cap { id: found[1].into(), reason: restore(&text[found[0].len()..]) };
    let style = if &found[2] == ":" { Style::Colon } else { Style::Dash };
    (gist(&cap.id) != "none").then_some(Parsed::styled(cap, style))
}

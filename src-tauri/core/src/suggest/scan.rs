//! One file, matched against the rules in two steps: a quick scan of its text, then its syntax tree.

use std::ops::Range;
use std::sync::OnceLock;

use super::rule_set::{On, Rule, RuleSet};
use crate::scorecard::Lines;
use crate::snapshot::syntax::{Code, FileForm, Structure, enclosing, line_bytes};
use crate::snapshot::{ParseOnDemand, Text, is_notebook};

/// A longer line is minified code or data.
pub(super) const LONGEST_LINE: usize = 600;
/// One line of a file may hold several lines of code, such as a whole cell of a notebook.
const LONGEST_JOINED_LINES: usize = 20 * LONGEST_LINE;
/// A setting this many lines after a statement still belongs to it: Go sets `cmd.Env` after `exec.Command`.
const LINES_AFTER: u32 = 10;
const LONGEST_LOOP: u32 = 150;

pub(super) struct ScannedFile {
    pub path: String,
    pub form: FileForm,
    /// Without the tests at the end of a Rust file.
    pub code: Code,
    whole_text: Text,
    parse: ParseOnDemand,
    /// Where a rule's pattern matches, before its other conditions are tried. In order of line.
    pub matches: Vec<PatternMatch>,
    matched_lines: OnceLock<Box<[MatchedLine]>>,
}

#[derive(Debug, Clone)]
pub(super) struct PatternMatch {
    pub rule: usize,
    pub line: u32,
    offset: usize,
    /// The line of code around it. It is only a part of the file's line if that holds a lone `\r`.
    code_line: Range<usize>,
}

/// A line on which every condition of at least one rule holds.
#[derive(Debug, Clone)]
pub(super) struct MatchedLine {
    pub line: u32,
    pub lines: Lines,
    pub rules: Vec<usize>,
    /// It is prose, and enforces nothing.
    pub intent: bool,
    /// The function, class or key around it.
    pub symbol: Option<String>,
}

impl ScannedFile {
    pub fn scan(path: &str, form: FileForm, text: Text, parse: ParseOnDemand, set: &RuleSet) -> Self {
        let whole_text = text.clone();
        let code = Code::of(path, without_tests(path, text));
        let lowered = code.text.as_str().to_ascii_lowercase();
        let lowered_path = path.to_ascii_lowercase();
        let mut matches = Vec::new();
        for (line, index) in set.keywords.candidates(&code.text, &lowered) {
            let rule = &set.rules[index];
            let bytes = line_bytes(&code.text, line);
            if bytes.len() > LONGEST_JOINED_LINES || !rule.reads(form, &lowered_path) {
                continue;
            }
            let Some(pattern) = &rule.pattern else { continue };
            // A match in a comment must not hide one in the code after a lone `\r`.
            let mut start = bytes.start;
            for part in lowered[bytes].split_inclusive('\r') {
                let found = if part.len() <= LONGEST_LINE { pattern.find(part) } else { None };
                let code_line = start..start + part.trim_end_matches('\r').len();
                matches.extend(found.map(|at| PatternMatch { rule: index, line, offset: start + at, code_line }));
                start += part.len();
            }
        }
        Self { path: path.to_owned(), form, code, whole_text, parse, matches, matched_lines: OnceLock::new() }
    }

    /// A line as the file has it. Only in a notebook that is written on one line is it the code alone.
    pub fn written_line(&self, line: u32) -> &str {
        let in_notebook = self.whole_text.line(line).filter(|_| is_notebook(&self.path));
        let in_notebook = in_notebook.filter(|written| written.len() <= LONGEST_JOINED_LINES);
        in_notebook.or_else(|| self.code.text.line(line)).unwrap_or_default()
    }

    /// In order of line. Parses the file, the first time.
    pub fn matched_lines(&self, set: &RuleSet) -> &[MatchedLine] {
        if self.matches.is_empty() {
            return &[];
        }
        self.matched_lines.get_or_init(|| self.confirm_all(self.structure(), set))
    }

    /// Of the whole file, so it may go on beyond [`Self::code`]. Parses the file, the first time.
    pub fn structure(&self) -> &Structure {
        &self.parse.get(&self.path, &self.whole_text).structure
    }

    fn confirm_all(&self, structure: &Structure, set: &RuleSet) -> Box<[MatchedLine]> {
        let mut matched_lines: Vec<MatchedLine> = Vec::new();
        for found in &self.matches {
            let Some(matched) = self.confirm(found, &set.rules[found.rule], structure) else { continue };
            let Some(same_line) = matched_lines.last_mut().filter(|last| last.line == matched.line) else {
                matched_lines.push(matched);
                continue;
            };
            same_line.intent &= matched.intent;
            if !same_line.rules.contains(&found.rule) {
                same_line.rules.push(found.rule);
            }
        }
        matched_lines.into()
    }

    fn confirm(&self, found: &PatternMatch, rule: &Rule, structure: &Structure) -> Option<MatchedLine> {
        let &PatternMatch { rule: index, line, offset, .. } = found;
        let text = &self.code.text;
        let string = structure.string_at(offset);
        let in_long_string = string.is_some_and(|bytes| bytes.start < found.code_line.start);
        let intent = self.form == FileForm::Prose || structure.is_remark(offset) || in_long_string;
        let is_code = !intent && !structure.is_import(&found.code_line);
        let opened_loop = || structure.loops.iter().find(|lines| lines.first == line);
        let is_right_place = match rule.on() {
            On::Code => is_code,
            On::Call => is_code && string.is_none() && !self.names_definition(structure, line, offset),
            On::Definition => is_code && self.names_definition(structure, line, offset),
            On::Default => {
                is_code && structure.setting_at(text, self.form, offset).is_some_and(|kind| kind.is_default())
            }
            On::Loop => is_code && opened_loop().is_some(),
            On::Prose => intent,
            On::Anything => true,
        };
        if !is_right_place {
            return None;
        }

        let lines = if intent { Lines::single(line) } else { structure.statement_at(text, offset) };
        let lowered = |first, last: u32| {
            text.slice(Lines { first, last: last.min(text.line_count()) }).unwrap_or_default().to_ascii_lowercase()
        };
        let reach = match opened_loop() {
            Some(body) if rule.on() == On::Loop => body.last.min(line + LONGEST_LOOP),
            _ => lines.last,
        };
        let holds = rule.with.as_ref().is_none_or(|with| with.is_match(&lowered(line, reach)))
            && rule.unless.as_ref().is_none_or(|unless| !unless.is_match(&lowered(lines.first, lines.last)))
            && rule.lacking.as_ref().is_none_or(|lacking| !lacking.is_match(&lowered(line, lines.last + LINES_AFTER)));
        let symbol = || enclosing(&structure.symbols, line).map(|symbol| symbol.name.clone());
        holds.then(|| MatchedLine { line, lines, rules: vec![index], intent, symbol: symbol() })
    }

    /// Whether `offset` lies in the name of a function or class that is defined on its line.
    fn names_definition(&self, structure: &Structure, line: u32, offset: usize) -> bool {
        let bytes = line_bytes(&self.code.text, line);
        structure.defines(line).is_some_and(|symbol| {
            let mut places = self.code.text.as_str()[bytes.clone()].match_indices(&symbol.name);
            places.any(|(at, name)| (at.saturating_sub(1)..at + name.len()).contains(&(offset - bytes.start)))
        })
    }
}

impl Rule {
    fn reads(&self, form: FileForm, lowered_path: &str) -> bool {
        (form != FileForm::Prose || matches!(self.on(), On::Prose | On::Anything))
            && self.files.is_none_or(|files| files == form)
            && self.path.as_ref().is_none_or(|path| path.is_match(lowered_path))
    }
}

/// Rust keeps a file's tests in a module at its end.
fn without_tests(path: &str, text: Text) -> Text {
    let start = path.ends_with(".rs").then(|| text.as_str().rfind("\n#[cfg(test)]\nmod tests {")).flatten();
    match start {
        Some(start) => text.start(start + 1),
        None => text,
    }
}

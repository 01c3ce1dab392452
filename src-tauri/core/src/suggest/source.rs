//! One file, matched against the rules in two steps: a quick scan of its text, then its syntax tree.

use std::sync::OnceLock;

use super::profile::Profile;
use super::rules::{On, Rule, RuleSet};
use crate::scorecard::Lines;
use crate::snapshot::Text;
use crate::snapshot::syntax::{FileForm, Structure, enclosing, line_bytes};

/// A longer line is minified code or data.
pub(super) const LONGEST_LINE: usize = 600;
/// How far past a statement something may still be set for it, as Go sets `cmd.Env` after `exec.Command`.
const AFTERMATH: u32 = 10;
const LONGEST_LOOP: u32 = 150;

pub(super) struct Source {
    pub path: String,
    pub form: FileForm,
    pub text: Text,
    /// Where a rule's pattern matches, before its other conditions are tried. In order of line.
    pub matches: Vec<Match>,
    hits: OnceLock<Box<[Hit]>>,
    profile: OnceLock<Profile>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Match {
    pub rule: usize,
    pub line: u32,
    offset: usize,
}

/// A line on which every condition of at least one rule holds.
#[derive(Debug, Clone)]
pub(super) struct Hit {
    pub line: u32,
    pub lines: Lines,
    pub rules: Vec<usize>,
    /// It is prose, and enforces nothing.
    pub intent: bool,
    /// The function, class or key around it.
    pub symbol: Option<String>,
}

impl Source {
    pub fn scan(path: &str, form: FileForm, text: Text, set: &RuleSet) -> Self {
        let text = without_tests(path, text);
        let (lowered, lowered_path) = (text.as_str().to_ascii_lowercase(), path.to_ascii_lowercase());
        let matches = set.keywords.candidates(&text, &lowered).into_iter().filter_map(|(line, index)| {
            let (rule, bytes) = (&set.rules[index], line_bytes(&text, line));
            if bytes.len() > LONGEST_LINE || !rule.reads(form, &lowered_path) {
                return None;
            }
            let offset = bytes.start + rule.pattern.as_ref()?.find(&lowered[bytes])?;
            Some(Match { rule: index, line, offset })
        });
        Self {
            path: path.to_owned(),
            form,
            matches: matches.collect(),
            text,
            hits: OnceLock::new(),
            profile: OnceLock::new(),
        }
    }

    /// In order of line. Parses the file, the first time.
    pub fn hits(&self, set: &RuleSet) -> &[Hit] {
        self.hits.get_or_init(|| if self.matches.is_empty() { Box::default() } else { self.read(&self.parse(), set) })
    }

    /// Parses the file, the first time.
    pub fn profile(&self, set: &RuleSet) -> &Profile {
        self.profile.get_or_init(|| {
            let structure = self.parse();
            Profile::of(self, &structure, self.hits.get_or_init(|| self.read(&structure, set)), set)
        })
    }

    fn parse(&self) -> Structure {
        Structure::of_any(&self.path, &self.text)
    }

    fn read(&self, structure: &Structure, set: &RuleSet) -> Box<[Hit]> {
        let mut hits: Vec<Hit> = Vec::new();
        for &found in &self.matches {
            let Some(hit) = self.confirm(found, &set.rules[found.rule], structure) else { continue };
            match hits.last_mut().filter(|last| last.line == hit.line) {
                Some(last) => {
                    last.rules.push(found.rule);
                    last.intent &= hit.intent;
                }
                None => hits.push(hit),
            }
        }
        hits.into()
    }

    fn confirm(&self, Match { rule: index, line, offset }: Match, rule: &Rule, structure: &Structure) -> Option<Hit> {
        let text = &self.text;
        let string = structure.string_at(offset);
        let in_long_string = string.is_some_and(|bytes| text.line_at(bytes.start) != line);
        let intent = self.form == FileForm::Prose || structure.is_remark(offset) || in_long_string;
        let is_code = !intent && !structure.is_import(line);
        let opened_loop = || structure.loops.iter().find(|lines| lines.first == line);
        let stands_right = match rule.on() {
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
        if !stands_right {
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
            && rule.lacking.as_ref().is_none_or(|lacking| !lacking.is_match(&lowered(line, lines.last + AFTERMATH)));
        let symbol = || enclosing(&structure.symbols, line).map(|symbol| symbol.name.clone());
        holds.then(|| Hit { line, lines, rules: vec![index], intent, symbol: symbol() })
    }

    /// Whether `offset` lies in the name of a function or class that is defined on its line.
    fn names_definition(&self, structure: &Structure, line: u32, offset: usize) -> bool {
        let bytes = line_bytes(&self.text, line);
        structure.defines(line).is_some_and(|symbol| {
            let mut places = self.text.as_str()[bytes.clone()].match_indices(&symbol.name);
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

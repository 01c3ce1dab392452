//! What the ranking needs to know about each line of a parsed file.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::rule_set::RuleSet;
use super::scan::{LONGEST_LINE, ScannedFile};
use super::vocabulary::distinct;
use crate::scorecard::Lines;
use crate::snapshot::Text;
use crate::snapshot::syntax::facts::DeclarationKind;
use crate::snapshot::syntax::{FileForm, LineKind, Structure, SymbolKind, line_bytes, subwords};

const SHORTEST_LINE: usize = 6;
/// Lines outside any function are taken in blocks of this many.
const LOOSE_BLOCK: u32 = 20;
const RUNNING_VERBS: [&str; 8] = ["run", "exec", "execute", "call", "invoke", "dispatch", "spawn", "forward"];
const TOOL_NOUNS: [&str; 7] = ["tool", "tools", "toolkit", "action", "executor", "skill", "plugin"];

pub(super) struct Profile {
    /// In order. Blank lines, imports and mere punctuation are left out.
    pub rows: Vec<Row>,
    pub blocks: Vec<Block>,
    /// How many rows have each word, and each rule.
    pub word_counts: FxHashMap<usize, usize>,
    pub rule_counts: FxHashMap<usize, usize>,
    /// The hash of each name that a block calls, once for each block.
    pub called: Vec<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Comment,
    /// A docstring, a prompt or a document.
    Prose,
    /// Also a field that has a type and no value.
    Definition,
    Condition,
    Loop,
    Raise,
    /// A name gets its default or a literal.
    Setting,
    Call,
    Other,
}

pub(super) struct Row {
    pub line: u32,
    pub lines: Lines,
    pub shape: Shape,
    pub words: Vec<usize>,
    pub rules: Vec<usize>,
    /// An index into the blocks.
    pub block: usize,
    pub has_call: bool,
    /// It calls something named `run`, `invoke` or the like.
    pub runs_something: bool,
    /// It hands a value on under the same name, as `self.limit = limit` does.
    pub hands_on: bool,
    /// It opens a list, a table or a call that goes on below.
    pub opens_list: bool,
    pub length: usize,
    pub indent: usize,
    /// Of its trimmed text.
    pub hash: u64,
    /// An earlier line of the file has the same text.
    pub is_repeat: bool,
}

/// A function, the body of a class, a key, or some loose lines.
#[derive(Default)]
pub(super) struct Block {
    pub words: Vec<usize>,
    pub rules: Vec<usize>,
    pub name_words: Vec<usize>,
    pub length: usize,
    pub is_class: bool,
    /// It is named `run`, `handle_step` or the like.
    pub runs_something: bool,
    /// The hash of its name, if it has one.
    pub name: Option<u64>,
    /// It is, or is in, a class that is named or derived as a tool.
    pub is_in_tool: bool,
}

impl Shape {
    pub fn is_intent(self) -> bool {
        matches!(self, Self::Comment | Self::Prose)
    }
}

fn has_word(name: &str, words: &[&str]) -> bool {
    subwords(name).any(|part| words.iter().any(|word| word.eq_ignore_ascii_case(part)))
}

fn hands_on(code: &str) -> bool {
    let last_name = |side: &str| side.trim_matches([' ', ',', ';']).rsplit('.').next().map(str::to_ascii_lowercase);
    code.split_once(['=', ':']).is_some_and(|(name, value)| last_name(name) == last_name(value))
}

impl Profile {
    pub fn of(scanned: &ScannedFile, set: &RuleSet) -> Self {
        let structure = scanned.structure();
        let matched_lines = scanned.matched_lines(set);
        let text = &scanned.code.text;
        let (mut blocks, block_of) = blocks(structure, text, set);
        // For each line that has a call: whether one of them runs something.
        let (mut calls, mut called) = (FxHashMap::<u32, bool>::default(), FxHashSet::default());
        for call in structure.calls.iter().take_while(|call| call.bytes.start < text.as_str().len()) {
            let callee = text.as_str().get(call.callee.clone()).unwrap_or_default();
            let name = callee.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
            let line = text.line_at(call.callee.end);
            *calls.entry(line).or_default() |= has_word(name, &RUNNING_VERBS);
            called.insert((block_of.get(line as usize), FxBuildHasher.hash_one(name)));
        }

        let (mut rows, mut seen, mut matched_lines) =
            (Vec::new(), FxHashSet::default(), matched_lines.iter().peekable());
        for line in 1..=text.line_count() {
            let (bytes, matched) = (line_bytes(text, line), matched_lines.next_if(|matched| matched.line == line));
            let whole = &text.as_str()[bytes.clone()];
            let (code, indent) = (whole.trim(), whole.len() - whole.trim_start().len());
            if matched.is_none()
                && (!(SHORTEST_LINE..=LONGEST_LINE).contains(&code.len()) || structure.is_import(&bytes))
            {
                continue;
            }
            let (start, hash) = (bytes.start + indent, FxBuildHasher.hash_one(code));
            let shape = shape(scanned, structure, line, start, code, calls.contains_key(&line));
            let lines = || if shape.is_intent() { Lines::single(line) } else { structure.statement_at(text, start) };
            rows.push(Row {
                line,
                lines: matched.map_or_else(lines, |matched| matched.lines),
                shape: if matched.is_some_and(|matched| matched.intent) && !shape.is_intent() {
                    Shape::Prose
                } else {
                    shape
                },
                words: set.vocabulary.words_in(code),
                rules: matched.map(|matched| matched.rules.clone()).unwrap_or_default(),
                block: block_of[line as usize],
                has_call: calls.contains_key(&line),
                runs_something: calls.get(&line) == Some(&true),
                hands_on: hands_on(code),
                opens_list: code.ends_with(['[', '{', '(']),
                length: code.len(),
                indent,
                hash,
                is_repeat: !seen.insert(hash),
            });
        }

        let (mut word_counts, mut rule_counts) = (FxHashMap::default(), FxHashMap::default());
        for row in &rows {
            row.words.iter().for_each(|&word| *word_counts.entry(word).or_default() += 1);
            row.rules.iter().for_each(|&rule| *rule_counts.entry(rule).or_default() += 1);
            blocks[row.block].words.extend(&row.words);
            blocks[row.block].rules.extend(&row.rules);
        }
        for block in &mut blocks {
            (block.words, block.rules) = (distinct(block.words.drain(..)), distinct(block.rules.drain(..)));
        }
        Self { rows, blocks, word_counts, rule_counts, called: called.into_iter().map(|(_, name)| name).collect() }
    }
}

/// The blocks, and the innermost one at each line number.
fn blocks(structure: &Structure, text: &Text, set: &RuleSet) -> (Vec<Block>, Vec<usize>) {
    let line_count = text.line_count();
    let mut blocks: Vec<_> = (0..=line_count / LOOSE_BLOCK).map(|_| Block::default()).collect();
    let mut block_of: Vec<_> = (0..=line_count).map(|line| (line / LOOSE_BLOCK) as usize).collect();
    for symbol in structure.symbols.iter().filter(|symbol| symbol.kind != SymbolKind::Variable) {
        let Some(lines) = block_of.get_mut(symbol.lines.first as usize..=symbol.lines.last as usize) else { continue };
        let outer = lines.first().map(|&outer| &blocks[outer]);
        let is_type = matches!(symbol.kind, SymbolKind::Class | SymbolKind::Type);
        // The heading also names the bases.
        let heading = text.line(symbol.line).filter(|_| is_type).unwrap_or_default();
        let is_in_tool = outer.is_some_and(|outer| outer.is_in_tool) || has_word(heading, &TOOL_NOUNS);
        lines.fill(blocks.len());
        blocks.push(Block {
            name_words: set.vocabulary.words_in(&symbol.name),
            length: lines.len(),
            is_class: symbol.kind == SymbolKind::Class,
            runs_something: has_word(&symbol.name, &RUNNING_VERBS)
                || has_word(&symbol.name, &["step", "handle", "handler"]),
            name: Some(FxBuildHasher.hash_one(symbol.name.as_str())),
            is_in_tool,
            ..Block::default()
        });
    }
    (blocks, block_of)
}

/// `code` is the trimmed line, which begins at the byte `start`.
fn shape(scanned: &ScannedFile, structure: &Structure, line: u32, start: usize, code: &str, has_call: bool) -> Shape {
    let in_long_string = structure.string_at(start).is_some_and(|bytes| bytes.start < start);
    let keyword = code.trim_start_matches(['}', ' ']).split([' ', '(']).next().unwrap_or_default();
    match (structure.line_kinds[line as usize - 1], keyword) {
        _ if scanned.form == FileForm::Prose => Shape::Prose,
        (LineKind::Comment, _) => Shape::Comment,
        (LineKind::Docstring, _) => Shape::Prose,
        _ if in_long_string => Shape::Prose,
        _ if scanned.form == FileForm::Configuration => Shape::Setting,
        _ if structure.defines(line).is_some() => Shape::Definition,
        (_, "if" | "elif" | "else" | "switch" | "case") => Shape::Condition,
        (_, "while" | "for" | "foreach" | "loop") => Shape::Loop,
        (_, "raise" | "throw") => Shape::Raise,
        _ if structure.sets_default(&scanned.code.text, line) => Shape::Setting,
        _ if has_call => Shape::Call,
        _ if declares_field(structure, start..start + code.len()) => Shape::Definition,
        _ => Shape::Other,
    }
}

fn declares_field(structure: &Structure, bytes: Range<usize>) -> bool {
    let before = structure.declarations.partition_point(|it| (it.name.start as usize) < bytes.start);
    let first = structure.declarations.get(before).filter(|it| bytes.contains(&(it.name.start as usize)));
    first.is_some_and(|it| it.kind == DeclarationKind::Field && it.value.is_none())
}

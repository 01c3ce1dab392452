//! The blocks of a document in order, each with its source text on one line.
//!
//! Nesting is flattened: a report's items are known by their labels, and editors disagree about indentation.

use std::ops::Range;

use anyhow::Result;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::escape::ends_in_escape;
use super::mend::{front_matter_length, rejoin_wrapped, tidy, with_inline_links};
use super::table;
use crate::formats::limits;
use crate::formats::pattern::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Heading(usize),
    Paragraph,
    Item,
    /// Its text keeps a line for each row.
    Table,
    Quote,
}

#[derive(Debug, Clone)]
pub struct Block {
    pub kind: Kind,
    /// Without the marks that make it a block.
    pub text: String,
    /// Counted from 0.
    pub lines: Range<usize>,
}

impl Block {
    pub fn line(&self) -> u32 {
        self.lines.start as u32 + 1
    }
}

pub struct Document {
    pub lines: Vec<String>,
    /// Code, HTML, rules and front matter are not among them.
    pub blocks: Vec<Block>,
}

impl Document {
    pub fn parse(text: &str) -> Result<Self> {
        limits::check_lines(text.lines().count())?;
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let margin = text.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
        let lines: Vec<String> = text.lines().map(|line| line.get(margin..).unwrap_or_default().into()).collect();
        let skipped = front_matter_length(&lines);
        let tidied =
            lines.iter().enumerate().map(|(index, line)| if index < skipped { String::new() } else { tidy(line) });
        let mut tidied: Vec<String> = tidied.collect();
        rejoin_wrapped(&mut tidied);
        let blocks = find_blocks(&with_inline_links(tidied.join("\n") + "\n"))?;
        Ok(Self { lines, blocks })
    }
}

/// Whether a line is read as one block of a kind, with exactly this text.
pub fn reads_as(line: &str, kind: Kind, text: &str) -> bool {
    find_blocks(&tidy(line)).is_ok_and(|blocks| matches!(&blocks[..], [only] if only.kind == kind && only.text == text))
}

/// Undoes wrapping, and the hard breaks that an editor adds to keep lines apart.
pub fn unwrap(text: &str) -> String {
    let mut lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    for line in lines.iter_mut().rev().skip(1) {
        let plain = ["<br>", "<br/>", "<br />"].iter().find_map(|mark| line.strip_suffix(mark));
        *line = plain.or(line.strip_suffix('\\').filter(|_| ends_in_escape(line))).unwrap_or(line).trim_end();
    }
    lines.join(" ")
}

fn find_blocks(text: &str) -> Result<Vec<Block>> {
    let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let line_at = |offset: usize| line_ends.partition_point(|end| *end < offset);
    let mut blocks = Vec::new();
    for (kind, range) in block_ranges(text, |offset| line_at(offset) as u32 + 1)? {
        let source = text[range.clone()].trim();
        let first = line_at(range.end - text[range].trim_start().len());
        limits::check_block(source.len(), first as u32 + 1)?;
        let mut push = |kind, text, lines: Range<usize>| {
            blocks.push(Block { kind, text, lines: first + lines.start..first + lines.end });
        };
        let all = 0..source.lines().count();
        match kind {
            Kind::Heading(_) => push(kind, heading_text(source), all),
            Kind::Paragraph => push(kind, unwrap(source), all),
            Kind::Item => push(kind, unwrap(&pattern!(r"^(?:[-*+]|[0-9]+[.)])").replace(source, "")), all),
            Kind::Quote => push(kind, unwrap(&pattern!(r"(?m)^ *>").replace_all(source, "")), all),
            Kind::Table => {
                // With no blank line after it, a table takes in the paragraph that follows.
                let lines: Vec<&str> = source.lines().collect();
                let count = lines.iter().take_while(|line| table::cells(line).len() > 1).count();
                push(kind, lines[..count].join("\n"), 0..count);
                if count < lines.len() {
                    push(Kind::Paragraph, unwrap(&lines[count..].join("\n")), count..lines.len());
                }
            }
        }
    }
    Ok(blocks)
}

/// An item's range ends where the first block inside it starts, its own first paragraph aside.
fn block_ranges(text: &str, line_at: impl Fn(usize) -> u32) -> Result<Vec<(Kind, Range<usize>)>> {
    let mut ranges: Vec<(Kind, Range<usize>)> = Vec::new();
    let (mut lists, mut quotes, mut at_item_start) = (0, 0, false);
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        let is_item_text = std::mem::take(&mut at_item_start) && event == Event::Start(Tag::Paragraph);
        let is_quoted = quotes > 0;
        let kind = match event {
            Event::Start(Tag::Paragraph) if is_item_text => continue,
            Event::Start(Tag::Paragraph) => Some(Kind::Paragraph),
            Event::Start(Tag::Heading { level, .. }) => Some(Kind::Heading(level as usize)),
            Event::Start(Tag::Table(_)) => Some(Kind::Table),
            Event::Start(Tag::Item) => Some(Kind::Item),
            Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) | Event::Rule => None,
            Event::Start(Tag::BlockQuote(_)) => {
                quotes += 1;
                Some(Kind::Quote)
            }
            Event::Start(Tag::List(_)) => {
                lists += 1;
                None
            }
            Event::End(end) => {
                lists -= usize::from(matches!(end, TagEnd::List(_)));
                quotes -= usize::from(matches!(end, TagEnd::BlockQuote(_)));
                continue;
            }
            _ => continue,
        };
        limits::check_nesting(lists + quotes, line_at(range.start))?;
        if is_quoted {
            continue;
        }
        if let Some((_, open)) = ranges.last_mut() {
            open.end = open.end.min(range.start).max(open.start);
        }
        limits::check_blocks(ranges.len())?;
        at_item_start = kind == Some(Kind::Item);
        ranges.extend(kind.map(|kind| (kind, range)));
    }
    Ok(ranges)
}

fn heading_text(source: &str) -> String {
    match source.rsplit_once('\n') {
        Some((underlined, _)) => unwrap(underlined),
        None => pattern!(r"^#+\s*|\s+#+$").replace_all(source, "").into_owned(),
    }
}

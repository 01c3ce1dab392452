//! Syntax colours as plain data: each line is a list of runs, and the window picks the colours.

use std::ops::Range;
use std::sync::LazyLock;

use serde::Serialize;
use syntect::easy::ScopeRangeIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};
use ts_rs::TS;

use super::notebook::{Notebook, Piece};
use super::syntax::{Language, line_bytes};
use super::{Text, name_of};

/// A longer line is left plain: a minified megabyte would take half a minute.
const LONGEST_LINE: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Token {
    Plain,
    Comment,
    String,
    Constant,
    Keyword,
    Function,
    Type,
    Key,
}

/// A length in UTF-16 code units, as JavaScript counts, and what that stretch is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Run(pub u32, pub Token);

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

/// The first prefix that fits a scope decides.
static TOKENS: LazyLock<Vec<(Scope, Token)>> = LazyLock::new(|| {
    let groups = [
        ("comment", Token::Comment),
        ("entity.name.tag meta.mapping.key support.type.property-name variable.other.key", Token::Key),
        ("keyword.operator.word keyword.operator.logical.python keyword.operator.new", Token::Keyword),
        ("keyword.operator meta.interpolation meta.template.expression", Token::Plain),
        ("string markup.raw", Token::String),
        ("constant support.constant", Token::Constant),
        ("keyword storage variable.language markup.heading", Token::Keyword),
        ("entity.name.function variable.function support.function variable.annotation", Token::Function),
        ("entity.name entity.other support.type support.class", Token::Type),
    ];
    let scopes = groups.into_iter().flat_map(|(names, token)| names.split(' ').map(move |name| (name, token)));
    scopes.map(|(name, token)| (Scope::new(name).expect("valid scope"), token)).collect()
});

/// The runs of each line in turn. The work is done as the iterator is read. No runs means plain.
pub fn highlight<'a>(path: &str, text: &'a Text) -> impl Iterator<Item = Vec<Run>> + use<'a> {
    let notebook = Notebook::read(path, text);
    let mut painter = match &notebook {
        Some(notebook) => Painter::new(&format!("cells.{}", notebook.extension), ""),
        None => Painter::new(path, text.line(1).unwrap_or_default()),
    };
    let mut cell_code = notebook.map(|notebook| notebook.pieces.into_iter().filter(|piece| piece.is_code).peekable());
    (1..=text.line_count()).map(move |number| {
        let line = line_bytes(text, number);
        let Some(cell_code) = &mut cell_code else {
            return painter.paint(&text.as_str()[line]).unwrap_or_default();
        };
        let on_line: Vec<_> = std::iter::from_fn(|| cell_code.next_if(|piece| piece.line == number)).collect();
        painter.paint_notebook_line(text.as_str(), line, &on_line).unwrap_or_default()
    })
}

/// Colours the lines of one file, in order.
struct Painter {
    parser: Option<ParseState>,
    scopes: ScopeStack,
    other_line_ends: &'static [char],
}

impl Painter {
    fn new(path: &str, first_line: &str) -> Self {
        Self {
            parser: syntax_for(path, first_line).map(ParseState::new),
            scopes: ScopeStack::new(),
            other_line_ends: Language::of(path).map_or(&[], Language::other_line_ends),
        }
    }

    /// `code` may hold several of the language's lines.
    fn paint(&mut self, code: &str) -> Option<Vec<Run>> {
        if code.len() > LONGEST_LINE {
            return None;
        }
        let other_line_ends = self.other_line_ends;
        let is_line_end = |c: char| c == '\n' || other_line_ends.contains(&c);
        let mut runs = Vec::new();
        if code.is_empty() {
            self.paint_line("", &mut runs)?;
        }
        for with_end in code.split_inclusive(is_line_end) {
            let line = with_end.trim_end_matches(is_line_end);
            self.paint_line(line, &mut runs)?;
            extend(&mut runs, width(&with_end[line.len()..]), Token::Plain);
        }
        Some(runs)
    }

    fn paint_line(&mut self, line: &str, runs: &mut Vec<Run>) -> Option<()> {
        let ended = format!("{line}\n");
        let changes = self.parser.as_mut()?.parse_line(&ended, &SYNTAXES).ok()?;
        for (range, change) in ScopeRangeIterator::new(&changes, &ended) {
            self.scopes.apply(change).ok()?;
            let part = line.get(range.start..range.end.min(line.len())).unwrap_or_default();
            if !part.is_empty() {
                extend(runs, width(part), token_for(&self.scopes));
            }
        }
        Some(())
    }

    /// The code gets the colours of its language, and the JSON around it stays plain.
    fn paint_notebook_line(&mut self, file: &str, line: Range<usize>, pieces: &[Piece]) -> Option<Vec<Run>> {
        if pieces.is_empty() || line.len() > LONGEST_LINE {
            return None;
        }
        let mut runs = Vec::new();
        let mut done = line.start;
        for piece in pieces {
            extend(&mut runs, width(&file[done..piece.bytes.start]), Token::Plain);
            let mut widths = written_widths(&file[piece.bytes.clone()]);
            for Run(length, token) in self.paint(&piece.content)? {
                extend(&mut runs, widths.by_ref().take(length as usize).sum(), token);
            }
            done = piece.bytes.end;
        }
        extend(&mut runs, width(&file[done..line.end]), Token::Plain);
        Some(runs)
    }
}

fn width(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

/// For each UTF-16 unit of a JSON string's content, how many units it takes as written: six for `\u00e9`.
fn written_widths(written: &str) -> impl Iterator<Item = u32> {
    let mut units = written.encode_utf16();
    std::iter::from_fn(move || {
        if units.next()? != u16::from(b'\\') {
            return Some(1);
        }
        if units.next()? != u16::from(b'u') {
            return Some(2);
        }
        units.nth(3).map(|_| 6)
    })
}

fn extend(runs: &mut Vec<Run>, length: u32, token: Token) {
    match runs.last_mut() {
        _ if length == 0 => {}
        Some(last) if last.1 == token => last.0 += length,
        _ => runs.push(Run(length, token)),
    }
}

fn syntax_for(path: &str, first_line: &str) -> Option<&'static SyntaxReference> {
    let name = name_of(path);
    // `Dockerfile.dev` and `.env.example` are known by their start.
    let stem = name.char_indices().skip(1).find(|&(_, c)| c == '.').map_or(name, |(end, _)| &name[..end]);
    let extension = match name.rsplit('.').next().unwrap_or(name) {
        "mjs" | "cjs" => "js",
        "mts" | "cts" => "ts",
        "jsonc" | "jsonl" => "json",
        "mdx" => "md",
        "ipy" => "py",
        other => other,
    };
    let by_name = [name, extension, stem].into_iter().find_map(|key| SYNTAXES.find_syntax_by_extension(key));
    by_name.or_else(|| SYNTAXES.find_syntax_by_first_line(&first_line[..first_line.floor_char_boundary(200)]))
}

fn token_for(scopes: &ScopeStack) -> Token {
    let fitting =
        |scope: &Scope| TOKENS.iter().find(|(prefix, _)| prefix.is_prefix_of(*scope)).map(|(_, token)| *token);
    let mut inner_first = scopes.as_slice().iter().rev().filter_map(fitting);
    match inner_first.next() {
        // A quoted key is a string inside a key.
        Some(Token::String) if inner_first.next() == Some(Token::Key) => Token::Key,
        token => token.unwrap_or(Token::Plain),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tokens(path: &str, source: &str) -> Vec<Token> {
        highlight(path, &Text::new(source)).flatten().map(|run| run.1).collect()
    }

    #[test]
    fn typescript_toml_and_dockerfiles_are_known() {
        assert!(tokens("a.ts", "interface A { b: string }").contains(&Token::Keyword));
        assert!(tokens("a.toml", "name = \"x\"").contains(&Token::String));
        assert!(tokens("deploy/Dockerfile.dev", "FROM debian").contains(&Token::Keyword));
    }

    #[test]
    fn runs_are_measured_in_utf16_and_cover_the_line() {
        let runs: Vec<_> = highlight("a.py", &Text::new("x = '😀'  # é")).flatten().collect();
        assert_eq!(runs, [Run(4, Token::Plain), Run(4, Token::String), Run(2, Token::Plain), Run(3, Token::Comment)]);
    }

    #[test]
    fn a_minified_line_stays_plain() {
        assert!(tokens("a.js", &"var a=1;".repeat(130_000)).is_empty());
    }
}

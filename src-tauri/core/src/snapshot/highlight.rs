//! Syntax colours as plain data: each line is a list of runs, and the window picks the colours.

use std::sync::LazyLock;

use serde::Serialize;
use syntect::easy::ScopeRangeIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxReference, SyntaxSet};
use ts_rs::TS;

use super::Text;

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
    let mut parser = syntax_for(path, text.line(1).unwrap_or_default()).map(ParseState::new);
    let mut scopes = ScopeStack::new();
    text.lines().map(move |line| {
        let parser = parser.as_mut().filter(|_| line.len() <= LONGEST_LINE);
        parser.and_then(|parser| runs(parser, &mut scopes, line)).unwrap_or_default()
    })
}

fn syntax_for(path: &str, first_line: &str) -> Option<&'static SyntaxReference> {
    let name = path.rsplit('/').next().unwrap_or(path);
    // `Dockerfile.dev` and `.env.example` are known by their start.
    let stem = name.char_indices().skip(1).find(|&(_, c)| c == '.').map_or(name, |(end, _)| &name[..end]);
    let extension = match name.rsplit('.').next().unwrap_or(name) {
        "mjs" | "cjs" => "js",
        "mts" | "cts" => "ts",
        "jsonc" | "jsonl" => "json",
        "mdx" => "md",
        other => other,
    };
    let by_name = [name, extension, stem].into_iter().find_map(|key| SYNTAXES.find_syntax_by_extension(key));
    by_name.or_else(|| SYNTAXES.find_syntax_by_first_line(&first_line[..first_line.floor_char_boundary(200)]))
}

fn runs(parser: &mut ParseState, scopes: &mut ScopeStack, line: &str) -> Option<Vec<Run>> {
    let ended = format!("{line}\n");
    let changes = parser.parse_line(&ended, &SYNTAXES).ok()?;
    let mut runs: Vec<Run> = Vec::new();
    for (range, change) in ScopeRangeIterator::new(&changes, &ended) {
        scopes.apply(change).ok()?;
        let length =
            line.get(range.start..range.end.min(line.len())).map_or(0, |part| part.encode_utf16().count()) as u32;
        if length == 0 {
            continue;
        }
        let token = token_for(scopes);
        match runs.last_mut() {
            Some(last) if last.1 == token => last.0 += length,
            _ => runs.push(Run(length, token)),
        }
    }
    Some(runs)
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

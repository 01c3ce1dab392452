//! Names that a file may define, read from its text. Far quicker than parsing, which then confirms them.

use super::Language;

const KEYWORDS: &str = "class const def enum fn func function impl interface let macro_rules mod namespace record \
    static struct trait type var";

pub(super) fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c| !is_name_part(c)).filter(|word| !word.is_empty())
}

/// Lists too many rather than too few: a call at the start of a line looks just like a method's definition.
pub(super) fn possibly_defined(language: Language, code: &str) -> Vec<&str> {
    let has_bare_methods = !matches!(language, Language::Python | Language::Rust);
    let mut names = Vec::new();
    for line in code.lines().flat_map(|line| line.split(language.other_line_ends())) {
        // A Go method has its receiver before its name.
        let after_receiver = line.strip_prefix("func (").and_then(|rest| rest.split_once(')')).map(|(_, rest)| rest);
        let rest = after_receiver.unwrap_or(line).trim_start();
        let rest = rest.strip_prefix("pub(").and_then(|rest| rest.split_once(')')).map_or(rest, |(_, rest)| rest);
        let end = rest.find(['(', '=', ':', '{', '.', '"', '#', '/', ';']).unwrap_or(rest.len());
        let (head, tail) = rest.split_at(end);
        let indent = line.len() - line.trim_start().len();
        let holds_function = || tail.contains("=>") || tail.contains("func") || tail.ends_with('(');
        let declares = words(head).any(|word| KEYWORDS.split(' ').any(|keyword| keyword == word));
        let is_local = indent > 0 && words(head).any(|word| matches!(word, "let" | "var")) && !holds_function();
        let names_last_word = match tail.chars().next() {
            Some('(') => has_bare_methods,
            // Go groups constants in an indented block.
            Some('=' | ':') => indent == 0 || language == Language::Go && indent == 1 || holds_function(),
            _ => false,
        };
        if declares && !is_local || names_last_word {
            names.extend(words(head));
        }
    }
    names.sort_unstable();
    names.dedup();
    names
}

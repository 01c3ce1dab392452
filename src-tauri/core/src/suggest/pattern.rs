//! The regular expressions of the rules. They are matched against lower-case text.

use std::sync::{Arc, OnceLock};

use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::hir::literal::Extractor;
use serde::Deserialize;

/// Longer keywords would spare few checks, and make the automaton slower to build.
const LONGEST_KEYWORD: usize = 10;

/// Compiled on first use, since a given repository calls for only some of the rules.
#[derive(Debug, Clone, Deserialize)]
#[serde(from = "Written")]
pub(super) struct Pattern {
    alternatives: Vec<String>,
    compiled: Arc<OnceLock<Option<Regex>>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a pattern or a list of patterns")]
enum Written {
    One(String),
    AnyOf(Vec<String>),
}

impl From<Written> for Pattern {
    fn from(written: Written) -> Self {
        let alternatives = match written {
            Written::One(pattern) => vec![pattern],
            Written::AnyOf(patterns) => patterns,
        };
        Self { alternatives, compiled: Arc::default() }
    }
}

fn compile(pattern: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern).unicode(false).build()
}

impl Pattern {
    /// The first alternative that cannot be used, and why.
    pub fn mistake(&self) -> Option<(&str, String)> {
        if self.regex().is_some() {
            return None;
        }
        let broken = self.alternatives.iter().find_map(|pattern| Some((pattern.as_str(), compile(pattern).err()?)));
        Some(match broken {
            Some((pattern, error)) => {
                (pattern, error.to_string().lines().last().unwrap_or_default().replace("error: ", ""))
            }
            None => (self.alternatives.first()?, "its alternatives are too large together".into()),
        })
    }

    /// Compiles it now, and not on first use.
    pub fn prepare(&self) {
        self.regex();
    }

    fn regex(&self) -> Option<&Regex> {
        self.compiled.get_or_init(|| compile(&self.alternatives.join("|")).ok()).as_ref()
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text.as_bytes()))
    }

    /// Where the first match starts.
    pub fn find(&self, text: &str) -> Option<usize> {
        Some(self.regex()?.find(text.as_bytes())?.start())
    }

    /// A list of strings such that every match contains at least one. `None` if there is no such short list.
    pub fn keywords(&self) -> Option<Vec<Vec<u8>>> {
        let mut keywords = Vec::new();
        for pattern in &self.alternatives {
            let parsed = regex_syntax::ParserBuilder::new().unicode(false).utf8(false).build().parse(pattern).ok()?;
            // A match holds every part of a sequence, so keywords may be taken from any point in it.
            let parts = match parsed.kind() {
                regex_syntax::hir::HirKind::Concat(parts) => parts.as_slice(),
                _ => std::slice::from_ref(&parsed),
            };
            let mut best: Option<(usize, Vec<Vec<u8>>)> = None;
            for start in 0..parts.len() {
                let mut extractor = Extractor::new();
                extractor.limit_class(3).limit_literal_len(LONGEST_KEYWORD);
                let found = extractor.extract(&regex_syntax::hir::Hir::concat(parts[start..].to_vec()));
                let (Some(shortest), Some(literals)) = (found.min_literal_len(), found.literals()) else { continue };
                if shortest > best.as_ref().map_or(0, |(length, _)| *length) {
                    best = Some((shortest, literals.iter().map(|literal| literal.as_bytes().to_vec()).collect()));
                }
                if shortest >= 4 {
                    break;
                }
            }
            keywords.extend(best?.1);
        }
        Some(keywords)
    }
}

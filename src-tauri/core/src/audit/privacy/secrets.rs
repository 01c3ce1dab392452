//! A set of hidden evidence, and what gives it away.

use crate::reaudit::{FileLines, commit_of};
use crate::scorecard::{Citation, Evidence, Lines, RepoPath};
use crate::verify::find_references;

#[derive(Debug, Clone, Default)]
pub(super) struct Secrets {
    lines: Vec<SecretLines>,
    searches: Vec<String>,
}

#[derive(Debug, Clone)]
struct SecretLines {
    commit: String,
    path: RepoPath,
    lines: Lines,
    /// Empty if it is not known.
    text: String,
}

impl Secrets {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.searches.is_empty()
    }

    /// `card_commit` is that of the card which holds the evidence.
    pub fn add(&mut self, item: &Evidence, card_commit: &str) {
        match item {
            Evidence::Search(search) => self.searches.push(search.search.clone()),
            Evidence::Citation(citation) => self.lines.push(SecretLines {
                commit: commit_of(citation, card_commit).to_owned(),
                path: citation.path(),
                lines: citation.lines,
                text: text_of(citation).to_owned(),
            }),
        }
    }

    pub fn add_lines(&mut self, at: &FileLines, commit: &str) {
        let (commit, path) = (commit.to_owned(), RepoPath::new(&at.file));
        self.lines.push(SecretLines { commit, path, lines: at.lines, text: String::new() });
    }

    /// A citation gives a secret away if it has a line in common with it, or is its very text at another commit.
    pub fn cover(&self, item: &Evidence, card_commit: &str) -> bool {
        let citation = match item {
            Evidence::Search(search) => return self.cover_search(&search.search),
            Evidence::Citation(citation) => citation,
        };
        let (commit, text) = (commit_of(citation, card_commit), text_of(citation));
        self.in_file(&citation.file).any(|secret| match is_same_commit(&secret.commit, commit) {
            true => secret.lines.overlaps(citation.lines),
            false => !text.is_empty() && secret.text == text,
        })
    }

    pub fn cover_search(&self, command: &str) -> bool {
        self.searches.iter().any(|secret| secret == command)
    }

    pub fn cover_lines(&self, file: &str, lines: Lines, commit: &str) -> bool {
        self.in_file(file).any(|secret| is_same_commit(&secret.commit, commit) && secret.lines.overlaps(lines))
    }

    /// For a reference in prose, which names no commit and may give only the end of a path.
    pub fn cover_reference(&self, short_path: &str, lines: Lines) -> bool {
        let short_path = RepoPath::typed(short_path);
        self.lines.iter().any(|secret| secret.lines.overlaps(lines) && short_path.is_end_of(&secret.path))
    }

    pub fn are_referred_to_in(&self, prose: &str) -> bool {
        find_references(prose).into_iter().any(|found| self.cover_reference(&found.path, found.lines))
    }

    /// Whether a message may be quoting a secret.
    pub fn are_named_in(&self, message: &str) -> bool {
        self.lines.iter().any(|secret| message.contains(secret.path.as_str()))
            || self.searches.iter().any(|secret| message.contains(secret))
    }

    /// A path with a slip in it, such as a backslash, still tells a reader where to look.
    fn in_file(&self, file: &str) -> impl Iterator<Item = &SecretLines> + use<'_> {
        let path = RepoPath::typed(file);
        self.lines.iter().filter(move |secret| RepoPath::typed(&secret.path) == path)
    }
}

fn text_of(citation: &Citation) -> &str {
    citation.captured.as_ref().map_or("", |captured| captured.text.trim())
}

/// A card may give a commit's id cut short, or in capitals.
fn is_same_commit(a: &str, b: &str) -> bool {
    a.bytes().zip(b.bytes()).all(|(a, b)| a.eq_ignore_ascii_case(&b))
}

//! Links to lines at a commit, in the form that each host uses.

use percent_encoding::{percent_decode_str, percent_encode_byte};

use super::{Citation, HostKind, Lines, Scorecard, split_repo_url};

/// How a host addresses lines of a file.
struct Form {
    before_commit: &'static str,
    before_first_line: &'static str,
    before_last_line: &'static str,
    /// Makes the host show a document's source, without which it ignores the lines.
    source_query: &'static str,
}

impl Form {
    fn of(kind: HostKind) -> Option<Self> {
        let [before_commit, before_first_line, before_last_line, source_query] = match kind {
            HostKind::GitHub => ["/blob/", "#L", "-L", "?plain=1"],
            HostKind::GitLab => ["/-/blob/", "#L", "-", "?plain=1"],
            HostKind::Bitbucket => ["/src/", "#lines-", ":", "?fileviewer=file-view-default"],
            HostKind::Gitea => ["/src/commit/", "#L", "-L", "?display=source"],
            HostKind::Other => return None,
        };
        Some(Self { before_commit, before_first_line, before_last_line, source_query })
    }
}

/// Gitea comes before Bitbucket, whose `/src/` is the start of Gitea's form.
const LINKED_HOSTS: [HostKind; 4] = [HostKind::GitHub, HostKind::GitLab, HostKind::Gitea, HostKind::Bitbucket];

/// Makes links into one commit of one repository.
pub(crate) struct Linker {
    form: Form,
    /// The address up to the file's path.
    start: String,
}

impl Linker {
    /// `None` where the host has no known form of link.
    fn new(repo_url: &str, named: Option<HostKind>, commit: &str) -> Option<Self> {
        let root = split_repo_url(repo_url).root;
        let form = Form::of(HostKind::of(&root, named)?)?;
        let start = format!("{root}{}{}/", form.before_commit, encode(commit));
        (!commit.is_empty()).then_some(Self { form, start })
    }

    /// The link that a new citation gets.
    pub fn link(&self, path: &str, lines: Lines) -> String {
        let query = if is_rendered(path) { self.form.source_query } else { "" };
        self.assemble(path, query, &lines.to_string())
    }

    /// The link as published cards have it, which does not ask for a document's source. `lines` is `4` or `4-6`.
    pub fn published_link(&self, path: &str, lines: &str) -> String {
        self.assemble(path, "", lines)
    }

    fn assemble(&self, path: &str, query: &str, lines: &str) -> String {
        let lines = lines.replace('-', self.form.before_last_line);
        format!("{}{}{query}{}{lines}", self.start, encode(path), self.form.before_first_line)
    }
}

/// `None` where the host's name does not tell its form of link. For a card, which may name the kind of host, use
/// [`Scorecard::permalink`].
pub fn permalink(repo_url: &str, commit: &str, path: &str, lines: Lines) -> Option<String> {
    Some(Linker::new(repo_url, None, commit)?.link(path, lines))
}

impl Scorecard {
    /// The link that exports give a citation. An empty `url` stands for a citation that must have none.
    pub fn link_to(&self, citation: &Citation) -> Option<String> {
        match &citation.url {
            Some(url) => Some(url.clone()).filter(|url| !url.is_empty()),
            None => self.permalink(&self.pinned_commit, &citation.file, citation.lines),
        }
    }

    /// A link to lines at any commit of the card's repository.
    pub(crate) fn permalink(&self, commit: &str, path: &str, lines: Lines) -> Option<String> {
        Some(self.linker(commit)?.link(path, lines))
    }

    pub(crate) fn linker(&self, commit: &str) -> Option<Linker> {
        Linker::new(&self.repo_url, self.layout.host_kind(), commit)
    }

    /// Takes the kind of host from the card's own links, if they agree on one and the host's name says otherwise.
    pub(crate) fn infer_host_kind(&mut self) {
        let root = split_repo_url(&self.repo_url).root;
        let citations = self.evidence().filter_map(|(.., item)| item.citation());
        let links = citations.filter_map(|citation| citation.url.as_deref());
        let mut kinds: Vec<HostKind> = links.filter_map(|url| host_kind_shown_by(&root, url)).collect();
        kinds.dedup();
        if let [kind] = kinds[..]
            && HostKind::of(&root, Some(kind)) != HostKind::of(&root, None)
        {
            self.layout.set_host_kind(Some(kind));
        }
    }
}

/// The kind of host whose form a link has, in its path and in its lines.
fn host_kind_shown_by(root: &str, url: &str) -> Option<HostKind> {
    let (kind, rest) = split_link(root, url).ok()?;
    let form = Form::of(kind)?;
    let (_, lines) = rest.rsplit_once(form.before_first_line)?;
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    lines.split(form.before_last_line).all(is_number).then_some(kind)
}

fn is_rendered(path: &str) -> bool {
    let documents = ["md", "markdown", "mdx", "rst", "adoc", "asciidoc", "org", "textile", "csv", "tsv", "ipynb"];
    path.rsplit_once('.').is_some_and(|(_, extension)| documents.contains(&extension.to_ascii_lowercase().as_str()))
}

/// Encodes only what a browser or a Markdown link cannot hold, since published cards encode nothing.
fn encode(path: &str) -> String {
    // A backslash is far more often a separator typed on Windows than a part of a name.
    let path = &path.replace('\\', "/");
    let keeps_parentheses = is_balanced(path, '(', ')');
    let mut encoded = String::new();
    for c in path.chars() {
        if c.is_alphanumeric() || "/-._~[]@+=,$!'".contains(c) || (keeps_parentheses && "()".contains(c)) {
            encoded.push(c);
        } else {
            encoded.extend(c.encode_utf8(&mut [0; 4]).bytes().map(percent_encode_byte));
        }
    }
    encoded
}

pub(crate) fn is_balanced(text: &str, open: char, close: char) -> bool {
    text.chars().try_fold(0usize, |depth, c| (depth + usize::from(c == open)).checked_sub(usize::from(c == close)))
        == Some(0)
}

/// Where a link to lines of a file leads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct LinkTarget {
    pub commit: String,
    pub path: String,
    pub lines: Option<Lines>,
}

/// Why a link has no target in a repository.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum StrayLink {
    OtherRepository,
    UnknownForm,
}

/// The kind of host that a link's path suggests, and the link from the commit on.
fn split_link<'a>(root: &str, url: &'a str) -> Result<(HostKind, &'a str), StrayLink> {
    let (start, rest) = url.split_at_checked(root.len()).ok_or(StrayLink::OtherRepository)?;
    let rest = rest.strip_prefix(".git").unwrap_or(rest);
    // Hosts ignore the case of an owner's and a repository's name.
    if !start.eq_ignore_ascii_case(root) || !rest.starts_with('/') {
        return Err(StrayLink::OtherRepository);
    }
    let in_form_of = |kind| Some((kind, rest.strip_prefix(Form::of(kind)?.before_commit)?));
    LINKED_HOSTS.into_iter().find_map(in_form_of).ok_or(StrayLink::UnknownForm)
}

/// Reads a link in any host's form.
pub(crate) fn link_target(repo_url: &str, url: &str) -> Result<LinkTarget, StrayLink> {
    let (_, rest) = split_link(&split_repo_url(repo_url).root, url)?;
    let (address, fragment) = rest.rsplit_once('#').unwrap_or((rest, ""));
    let (commit, path) = address.split('?').next().and_then(|it| it.split_once('/')).ok_or(StrayLink::UnknownForm)?;
    let lines = fragment.trim_start_matches("lines-").replace(':', "-").replace('L', "").parse().ok();
    Ok(LinkTarget { commit: commit.into(), path: percent_decode_str(path).decode_utf8_lossy().into(), lines })
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINES: Lines = Lines { first: 3, last: 5 };

    #[test]
    fn each_host_has_its_form_and_reads_back() {
        for (repo, rest) in [
            ("https://github.com/o/r", "/blob/abc/a.py#L3-L5"),
            ("https://gitlab.example.org/o/sub/r", "/-/blob/abc/a.py#L3-5"),
            ("https://bitbucket.org/o/r", "/src/abc/a.py#lines-3:5"),
            ("https://codeberg.org/o/r", "/src/commit/abc/a.py#L3-L5"),
        ] {
            let url = permalink(repo, "abc", "a.py", LINES).unwrap();
            assert_eq!(url, format!("{repo}{rest}"));
            let target = LinkTarget { commit: "abc".into(), path: "a.py".into(), lines: Some(LINES) };
            assert_eq!(link_target(repo, &url), Ok(target));
        }
        assert_eq!(permalink("https://git.example.org/o/r", "abc", "a.py", LINES), None);
    }

    #[test]
    fn awkward_paths_give_links_that_read_back() {
        let repo = "https://github.com/o/r";
        for (path, encoded) in [
            ("app/(x)/[id]/a b#.ts", "app/(x)/[id]/a%20b%23.ts"),
            ("café/100%?).py", "café/100%25%3F%29.py"),
            ("docs/README.MD", "docs/README.MD?plain=1"),
        ] {
            let url = permalink(repo, "abc", path, Lines::single(7)).unwrap();
            assert_eq!(url, format!("{repo}/blob/abc/{encoded}#L7"));
            assert_eq!(link_target(repo, &url).unwrap().path, path);
        }
    }

    #[test]
    fn an_address_of_a_folder_gives_a_link_from_the_root() {
        let url = permalink("https://github.com/o/r/tree/main/pkg", "abc", "pkg/a.py", Lines::single(1));
        assert_eq!(url.unwrap(), "https://github.com/o/r/blob/abc/pkg/a.py#L1");
    }

    #[test]
    fn backslashes_are_separators() {
        let url = permalink("https://github.com/o/r", "abc", r"src\a.py", Lines::single(1));
        assert_eq!(url.unwrap(), "https://github.com/o/r/blob/abc/src/a.py#L1");
    }

    #[test]
    fn a_link_holds_no_credentials_and_no_git_suffix() {
        let url = permalink("https://me:TOKEN@github.com/o/r.git/", "abc", "a.py", Lines::single(1));
        assert_eq!(url.unwrap(), "https://github.com/o/r/blob/abc/a.py#L1");
    }

    #[test]
    fn a_repository_whose_name_only_starts_alike_is_another() {
        let stray = link_target("https://github.com/o/r", "https://github.com/o/r2/blob/abc/a.py#L1");
        assert_eq!(stray, Err(StrayLink::OtherRepository));
    }
}

//! Links to lines at a commit, in the form that each host uses.

use percent_encoding::{percent_decode_str, percent_encode_byte};

use super::{Citation, Lines, Scorecard};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Host {
    GitHub,
    GitLab,
    Bitbucket,
    Gitea,
}

impl Host {
    /// A self-hosted server is known by a name such as `gitlab.example.org`.
    fn of(repo_url: &str) -> Option<Self> {
        let name = repo_url.strip_prefix("https://")?.split(['/', ':']).next()?.to_ascii_lowercase();
        name.split(['.', '-']).find_map(|word| match word {
            "github" => Some(Self::GitHub),
            "gitlab" => Some(Self::GitLab),
            // Bitbucket's self-hosted server has other addresses altogether.
            "bitbucket" if name.ends_with("bitbucket.org") => Some(Self::Bitbucket),
            "gitea" | "codeberg" | "forgejo" => Some(Self::Gitea),
            _ => None,
        })
    }

    /// What stands before the commit, before the first line, and before the last line.
    fn form(self) -> [&'static str; 3] {
        match self {
            Self::GitHub => ["/blob/", "#L", "-L"],
            Self::GitLab => ["/-/blob/", "#L", "-"],
            Self::Bitbucket => ["/src/", "#lines-", ":"],
            Self::Gitea => ["/src/commit/", "#L", "-L"],
        }
    }

    /// What makes the host show a document's source, without which it ignores the lines.
    fn source_query(self) -> &'static str {
        match self {
            Self::GitHub | Self::GitLab => "?plain=1",
            Self::Bitbucket => "?fileviewer=file-view-default",
            Self::Gitea => "?display=source",
        }
    }
}

/// `None` where the host has no known permalink form.
pub fn permalink(repo_url: &str, commit: &str, path: &str, lines: Lines) -> Option<String> {
    link(repo_url, commit, path, lines, is_rendered(path))
}

/// The link as published cards have it, which does not ask for a document's source.
pub(crate) fn published_permalink(repo_url: &str, commit: &str, path: &str, lines: Lines) -> Option<String> {
    link(repo_url, commit, path, lines, false)
}

impl Scorecard {
    /// The link that exports give a citation. An empty `url` stands for a citation that was imported with none.
    pub fn link_to(&self, citation: &Citation) -> Option<String> {
        match &citation.url {
            Some(url) => Some(url.clone()).filter(|url| !url.is_empty()),
            None => permalink(&self.repo_url, &self.pinned_commit, &citation.file, citation.lines),
        }
    }
}

fn link(repo_url: &str, commit: &str, path: &str, lines: Lines, as_source: bool) -> Option<String> {
    let repo_url = super::without_credentials(repo_url);
    let host = Host::of(&repo_url).filter(|_| !commit.is_empty())?;
    let [before_commit, before_first, before_last] = host.form();
    let query = if as_source { host.source_query() } else { "" };
    let last = if lines.first == lines.last { String::new() } else { format!("{before_last}{}", lines.last) };
    let (repository, commit, path) = (repository_root(&repo_url), encode(commit), encode(path));
    Some(format!("{repository}{before_commit}{commit}/{path}{query}{before_first}{}{last}", lines.first))
}

fn repository_root(repo_url: &str) -> &str {
    let url = repo_url.trim_end_matches('/');
    url.strip_suffix(".git").unwrap_or(url)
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

/// Reads a link in any host's form.
pub(crate) fn link_target(repo_url: &str, url: &str) -> Result<LinkTarget, StrayLink> {
    let root = repository_root(repo_url);
    // Hosts ignore the case of an owner's and a repository's name.
    let (_, rest) = (url.split_at_checked(root.len()))
        .filter(|(start, rest)| {
            start.eq_ignore_ascii_case(root) && (rest.starts_with('/') || rest.starts_with(".git/"))
        })
        .ok_or(StrayLink::OtherRepository)?;
    let rest = rest.strip_prefix(".git").unwrap_or(rest);
    let forms = [Host::GitHub, Host::GitLab, Host::Gitea, Host::Bitbucket];
    let rest = forms.iter().find_map(|host| rest.strip_prefix(host.form()[0])).ok_or(StrayLink::UnknownForm)?;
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

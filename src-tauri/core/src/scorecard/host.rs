//! A repository's web address: what kind of host it is on, and where the repository's root ends.

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::without_credentials;

/// The software that serves a repository, which decides the form of its links.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum HostKind {
    /// Also GitHub Enterprise.
    GitHub,
    GitLab,
    /// Bitbucket Cloud. The self-hosted Bitbucket has other addresses altogether.
    Bitbucket,
    /// Also Forgejo and Codeberg.
    Gitea,
    /// None of these, so citations get no link.
    Other,
}

impl HostKind {
    /// The kind of an https address's host. A public service is what it is; for any other server, the kind that was
    /// `named` counts before what its name suggests.
    pub(crate) fn of(repo_url: &str, named: Option<Self>) -> Option<Self> {
        let host = repo_url.strip_prefix("https://")?.split(['/', ':']).next()?.to_ascii_lowercase();
        Self::of_public_service(&host).or(named).or_else(|| Self::suggested_by(&host))
    }

    fn of_public_service(host: &str) -> Option<Self> {
        match host.strip_prefix("www.").unwrap_or(host) {
            "github.com" => Some(Self::GitHub),
            "gitlab.com" => Some(Self::GitLab),
            "bitbucket.org" => Some(Self::Bitbucket),
            "codeberg.org" | "gitea.com" => Some(Self::Gitea),
            host => host.ends_with(".ghe.com").then_some(Self::GitHub),
        }
    }

    /// By a name such as `gitlab.example.org`. A wrong link is worse than none, so `github-mirror.example.org` and
    /// `someone.github.io` suggest nothing.
    fn suggested_by(host: &str) -> Option<Self> {
        let labels: Vec<&str> = host.split('.').collect();
        let subdomains = &labels[..labels.len().saturating_sub(2).max(1)];
        let suggestion = |label: &&str| match label.split('-').next()? {
            "github" if *label == "github" => Some(Self::GitHub),
            "gitlab" => Some(Self::GitLab),
            "gitea" | "forgejo" => Some(Self::Gitea),
            _ => None,
        };
        subdomains.iter().find_map(suggestion)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct RepoAddress {
    /// With no credentials, query, final slash or `.git`.
    pub root: String,
    /// The folder that the address led to, or empty.
    pub subpath: String,
    /// The address led to a page within the repository, such as a folder, a branch or a commit.
    pub led_inside: bool,
}

/// Splits an address as a browser shows it, such as `https://github.com/o/r/tree/main/pkg`.
///
/// A branch's name is taken to have no slash, since the address alone cannot tell.
pub(crate) fn split_repo_url(url: &str) -> RepoAddress {
    let url = without_credentials(url.trim());
    let (page, query) = url.split_once(['?', '#']).unwrap_or((&url, ""));
    let parts: Vec<&str> = page.trim_end_matches('/').split('/').collect();
    let (root, inside) = parts.split_at(root_length(page, &parts));
    let root = root.join("/");
    // Azure DevOps names the folder in the query.
    let in_query = query.split('&').find_map(|pair| pair.strip_prefix("path="));
    let subpath = in_query.map_or_else(|| folder_of(inside).join("/"), str::to_owned);
    RepoAddress {
        root: root.strip_suffix(".git").unwrap_or(&root).to_owned(),
        subpath: percent_decode_str(&subpath).decode_utf8_lossy().trim_matches('/').to_owned(),
        led_inside: !inside.is_empty() || in_query.is_some(),
    }
}

/// How many of the parts between an address's slashes make up the root.
fn root_length(url: &str, parts: &[&str]) -> usize {
    /// `https:`, nothing, the host, the owner and the repository.
    const SHORTEST: usize = 5;
    let host = parts.get(2).filter(|_| url.contains("://")).map(|host| host.to_ascii_lowercase());
    let Some(host) = host else { return parts.len() };
    // GitLab has subgroups, and a server of one's own may stand below a path.
    if HostKind::of_public_service(&host).is_some_and(|kind| kind != HostKind::GitLab) {
        return parts.len().min(SHORTEST);
    }
    let starts_page = |at: &usize| match parts[*at..] {
        ["-", ..] | ["tree" | "blob", _, ..] | ["src", "branch" | "tag" | "commit", _, ..] => true,
        ["commit", id] => id.bytes().all(|byte| byte.is_ascii_hexdigit()),
        ["browse", ..] => parts[at - 2] == "repos",
        _ => false,
    };
    (SHORTEST..parts.len()).find(starts_page).unwrap_or(parts.len())
}

/// The folder that a page within a repository shows.
fn folder_of<'a>(page: &'a [&'a str]) -> &'a [&'a str] {
    match page.strip_prefix(&["-"]).unwrap_or(page) {
        ["src", "branch" | "tag" | "commit", _, folder @ ..] => folder,
        ["tree" | "src", _, folder @ ..] | ["blob", _, folder @ .., _] | ["browse", folder @ ..] => folder,
        _ => &[],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_hosts_address_of_a_folder_is_split() {
        for (root, rest, subpath) in [
            ("https://github.com/o/r", "/tree/main/pkg/a%20b/", "pkg/a b"),
            ("https://github.com/o/r", "/blob/main/pkg/README.md#L3", "pkg"),
            ("https://github.com/o/r", "/pull/12", ""),
            ("https://github.com/o/tree", "/tree/v1", ""),
            ("https://gitlab.com/o/src/r", "/-/tree/main/pkg?ref_type=heads", "pkg"),
            ("https://bitbucket.org/o/r", "/src/main/pkg/", "pkg"),
            ("https://codeberg.org/o/r", "/src/branch/main/pkg", "pkg"),
            ("https://git.example.org/git/o/r", "/src/commit/abc/pkg", "pkg"),
            ("https://git.example.org/o/r", "/tree/main/pkg", "pkg"),
            ("https://git.example.org/projects/P/repos/r", "/browse/pkg", "pkg"),
            ("https://dev.azure.com/o/p/_git/r", "?version=GBmain&path=%2Fpkg", "pkg"),
        ] {
            let address = RepoAddress { root: root.into(), subpath: subpath.into(), led_inside: true };
            assert_eq!(split_repo_url(&format!("{root}{rest}")), address);
        }
    }

    #[test]
    fn a_root_stays_whole() {
        for root in ["https://github.com/o/r", "https://gitlab.com/o/sub/src/r", "https://a.example/r", "text", ""] {
            let address = RepoAddress { root: root.into(), subpath: String::new(), led_inside: false };
            assert_eq!(split_repo_url(root), address);
            assert_eq!(split_repo_url(&format!("{root}.git/?tab=readme")), address);
        }
    }

    #[test]
    fn a_host_is_known_by_its_service_then_by_the_reviewer_then_by_its_name() {
        use HostKind::*;
        for (host, named, kind) in [
            ("github.com", Some(GitLab), Some(GitHub)),
            ("acme.ghe.com", None, Some(GitHub)),
            ("code.example.org", Some(Gitea), Some(Gitea)),
            ("gitlab.example.org", Some(Other), Some(Other)),
            ("gitlab-ee.example.org:8443", None, Some(GitLab)),
            ("code.example.org", None, None),
            ("github-mirror.example.org", None, None),
            ("someone.github.io", None, None),
            ("bitbucket.example.org", None, None),
        ] {
            assert_eq!(HostKind::of(&format!("https://{host}/o/r"), named), kind, "{host}");
        }
    }
}

//! From a git remote to the address that a reader can open.

use gix_url::Scheme;

use crate::scorecard::without_credentials;

/// Servers on these SSH ports have other paths on the web.
const BITBUCKET_SERVER_PORT: u16 = 7999;
const GERRIT_PORT: u16 = 29418;

/// The https address of a remote, with no credentials. `None` where it cannot be known.
pub fn https_url(remote: &str) -> Option<String> {
    let ssh_config = || std::fs::read_to_string(std::env::home_dir()?.join(".ssh/config")).ok();
    https_url_given(remote, ssh_config)
}

fn https_url_given(remote: &str, ssh_config: impl FnOnce() -> Option<String>) -> Option<String> {
    let url = gix_url::parse(without_credentials(remote.trim()).as_str()).ok()?;
    let host = url.host()?;
    let path = std::str::from_utf8(url.original_path()).ok()?;
    let path = path.split(['?', '#']).next()?.trim_matches('/');
    let path = path.strip_suffix(".git").unwrap_or(path);
    if path.is_empty() || may_hold_token(host, path) {
        return None;
    }
    match (&url.scheme, url.port) {
        (Scheme::Https | Scheme::Http, Some(port)) => Some(format!("https://{host}:{port}/{path}")),
        (Scheme::Https | Scheme::Http | Scheme::Git, _) => Some(format!("https://{host}/{path}")),
        (Scheme::Ssh, Some(BITBUCKET_SERVER_PORT | GERRIT_PORT)) => None,
        (Scheme::Ssh, _) => {
            let ssh_config = ssh_config().unwrap_or_default();
            let host = configured_host_name(host, &ssh_config).unwrap_or(host);
            from_ssh(&host.to_ascii_lowercase(), path)
        }
        _ => None,
    }
}

/// A slash in a token makes its start look like the host, and its end like the path: `https://TO/KEN@host/o/r`.
fn may_hold_token(host: &str, path: &str) -> bool {
    let has_at_sign_within_a_name = path.split('/').any(|name| name.rfind('@').is_some_and(|at| at > 0));
    has_at_sign_within_a_name || (path.contains('@') && !is_domain(host))
}

/// An alias such as `work` or `github.com-work` is none.
fn is_domain(host: &str) -> bool {
    let top_level = host.rsplit_once('.').map_or("", |(_, top_level)| top_level);
    top_level.len() > 1 && top_level.chars().all(|c| c.is_ascii_alphabetic()) && !host.contains(['/', '\\', '%'])
}

/// Most hosts use one name and one path for SSH and for the web. For the others, nothing is guessed.
fn from_ssh(host: &str, path: &str) -> Option<String> {
    let is_in_home_folder = path.starts_with("~/");
    if !is_domain(host) || is_in_home_folder {
        return None;
    }
    let labels: Vec<_> = host.split('.').collect();
    let names: Vec<_> = path.split('/').collect();
    match (&labels[..], &names[..]) {
        (["ssh", "dev", "azure", "com"], ["v3", organisation, project, repository]) => {
            Some(format!("https://dev.azure.com/{organisation}/{project}/_git/{repository}"))
        }
        (["vs-ssh", "visualstudio", "com"], ["v3", organisation, project, repository]) => {
            Some(format!("https://{organisation}.visualstudio.com/{project}/_git/{repository}"))
        }
        (["ssh" | "altssh", "github" | "gitlab" | "bitbucket", _, ..], _) => {
            Some(format!("https://{}/{path}", labels[1..].join(".")))
        }
        (["ssh" | "altssh" | "git-codecommit", ..] | [.., "azure" | "visualstudio", "com"], _) => None,
        _ => Some(format!("https://{host}/{path}")),
    }
}

fn configured_host_name<'a>(alias: &str, ssh_config: &'a str) -> Option<&'a str> {
    let mut in_block = false;
    for line in ssh_config.lines() {
        let mut words = line.split([' ', '\t', '=']).filter(|word| !word.is_empty());
        match words.next().map(str::to_ascii_lowercase).as_deref() {
            Some("host" | "match") => in_block = words.any(|word| word == alias),
            Some("hostname") if in_block => return words.next(),
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(remote: &str) -> Option<String> {
        https_url_given(remote, || Some("Host work\n  User git\n  HostName gitlab.com\n".into()))
    }

    #[test]
    fn every_form_of_remote_gives_the_https_address() {
        for remote in [
            "git@gitlab.com:o/sub/r.git",
            "ssh://git@gitlab.com:2222/o/sub/r",
            "git://gitlab.com/o/sub/r.git",
            "https://gitlab.com/o/sub/r.git/",
            "https://user:TO@KEN@gitlab.com/o/sub/r",
            "https://gitlab.com/o/sub/r.git?private_token=TOKEN",
            "git@altssh.gitlab.com:o/sub/r.git",
            "work:o/sub/r.git",
            "git+ssh://git@gitlab.com/o/sub/r",
        ] {
            assert_eq!(url(remote).as_deref(), Some("https://gitlab.com/o/sub/r"), "{remote}");
        }
        assert_eq!(url("https://git.example.org:8443/o/r").as_deref(), Some("https://git.example.org:8443/o/r"));
    }

    #[test]
    fn hosts_with_addresses_of_their_own_get_those() {
        for (remote, address) in [
            ("git@ssh.dev.azure.com:v3/org/My%20Work/r", "https://dev.azure.com/org/My%20Work/_git/r"),
            ("ssh://git@ssh.dev.azure.com/v3/org/p/r", "https://dev.azure.com/org/p/_git/r"),
            ("org@vs-ssh.visualstudio.com:v3/org/p/r", "https://org.visualstudio.com/p/_git/r"),
            ("https://org@dev.azure.com/org/My%20Work/_git/r", "https://dev.azure.com/org/My%20Work/_git/r"),
            ("corp@corp.ghe.com:o/r.git", "https://corp.ghe.com/o/r"),
            ("ssh://git@ssh.github.com:443/o/r.git", "https://github.com/o/r"),
        ] {
            assert_eq!(url(remote).as_deref(), Some(address), "{remote}");
        }
    }

    #[test]
    fn no_address_is_guessed_where_ssh_and_the_web_differ() {
        for remote in [
            "git@ssh.dev.azure.com:org/r",
            "ssh://org@vs-ssh.visualstudio.com:22/p/_ssh/r",
            "git@ssh.corp.ghe.com:o/r",
            "ssh://git-codecommit.eu-west-1.amazonaws.com/v1/repos/r",
            "ssh://git@code.example.org:7999/p/r.git",
            "me@example.org:~/r.git",
        ] {
            assert_eq!(url(remote), None, "{remote}");
        }
    }

    #[test]
    fn a_token_with_a_slash_in_it_is_in_no_address() {
        for login in ["user:TOKEN/TOKEN", "user:12/TOKEN", "TOKEN/TOKEN", "TOKEN/"] {
            let address = url(&format!("https://{login}@example.org/o/r")).unwrap_or_default();
            assert!(!address.to_uppercase().contains("TOKEN"), "{address}");
        }
    }

    #[test]
    fn an_unknown_alias_or_a_local_path_gives_nothing() {
        for remote in ["home:o/r.git", "git@github.com-work:o/r", "/srv/r.git", "../r", "file:///srv/r", r"C:\src\r"] {
            assert_eq!(url(remote), None, "{remote}");
        }
    }
}

//! From a git remote to the address that a reader can open.

use crate::scorecard::without_credentials;

/// The https address of a remote, with no credentials. `None` where it cannot be known.
pub fn https_url(remote: &str) -> Option<String> {
    let ssh_config = || std::fs::read_to_string(std::env::home_dir()?.join(".ssh/config")).ok();
    https_url_given(remote, ssh_config)
}

fn https_url_given(remote: &str, ssh_config: impl FnOnce() -> Option<String>) -> Option<String> {
    let remote = without_credentials(remote.trim());
    let (scheme, authority, path) = match remote.split_once("://") {
        Some((scheme, rest)) => rest.split_once('/').map(|(authority, path)| (scheme, authority, path))?,
        None => remote.split_once(':').map(|(authority, path)| ("ssh", authority, path))?,
    };
    let bare_host = || authority.rsplit('@').next()?.split(':').next();
    let host = match scheme.to_ascii_lowercase().as_str() {
        "https" | "http" => authority.to_owned(),
        "git" => bare_host()?.to_owned(),
        "ssh" | "git+ssh" => web_host(bare_host()?, &ssh_config().unwrap_or_default())?,
        _ => return None,
    };
    let path = path.split(['?', '#']).next()?.trim_matches('/');
    let path = path.strip_suffix(".git").unwrap_or(path);
    (!host.is_empty() && !path.is_empty()).then(|| format!("https://{host}/{path}"))
}

/// An SSH host may be an alias, such as `work` or `github.com-work`, that only the user's SSH settings explain.
fn web_host(host: &str, ssh_config: &str) -> Option<String> {
    let host = configured_host_name(host, ssh_config).unwrap_or(host);
    let (_, top_level) = host.rsplit_once('.')?;
    let is_domain =
        top_level.len() > 1 && top_level.chars().all(|c| c.is_ascii_alphabetic()) && !host.contains(['/', '\\']);
    // The big hosts serve SSH on port 443 under these names.
    let host = host.strip_prefix("ssh.").or(host.strip_prefix("altssh.")).unwrap_or(host);
    is_domain.then(|| host.to_owned())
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
        ] {
            assert_eq!(url(remote).as_deref(), Some("https://gitlab.com/o/sub/r"), "{remote}");
        }
        assert_eq!(url("https://git.example.org:8443/o/r").as_deref(), Some("https://git.example.org:8443/o/r"));
    }

    #[test]
    fn an_unknown_alias_or_a_local_path_gives_nothing() {
        for remote in ["home:o/r.git", "git@github.com-work:o/r", "/srv/r.git", "../r", "file:///srv/r", r"C:\src\r"] {
            assert_eq!(url(remote), None, "{remote}");
        }
    }
}

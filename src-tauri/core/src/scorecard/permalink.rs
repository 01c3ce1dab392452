//! Links to lines at a commit, in the form that each host uses.

use super::Lines;

/// `None` where the host has no known permalink form.
pub fn permalink(repo_url: &str, commit: &str, path: &str, lines: Lines) -> Option<String> {
    let anchor = lines.to_string().replace('-', "-L");
    repo_url.starts_with("https://github.com/").then(|| format!("{repo_url}/blob/{commit}/{path}#L{anchor}"))
}

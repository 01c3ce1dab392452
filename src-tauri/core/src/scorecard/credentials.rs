//! Keeping tokens out of addresses.

use std::sync::LazyLock;

use regex::Regex;

/// Any text without the `user:password@` of its URLs, and without query parameters that are named like a token.
pub fn without_credentials(text: &str) -> String {
    static USER_INFO: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"://[^/\s]*@").expect("valid pattern"));
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)(://\S*?[?&])\w*token=[\w.~%+/=-]*(&?)").expect("valid pattern"));
    let without_token = |found: &regex::Captures<'_>| match &found[2] {
        "" => found[1][..found[1].len() - 1].to_owned(),
        _ => found[1].to_owned(),
    };
    TOKEN.replace_all(&USER_INFO.replace_all(text, "://"), without_token).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_goes_and_the_rest_stays() {
        for (given, public) in [
            ("see https://u:T@host/o/r.", "see https://host/o/r."),
            ("https://host/o/r?private_token=T-1", "https://host/o/r"),
            ("https://host/a.md?token=T&plain=1#L3", "https://host/a.md?plain=1#L3"),
            ("https://host/a.md?plain=1&access_token=T#L3", "https://host/a.md?plain=1#L3"),
            ("https://host/@scope/a.ts#L3 or ?token=x", "https://host/@scope/a.ts#L3 or ?token=x"),
        ] {
            assert_eq!(without_credentials(given), public);
        }
    }
}

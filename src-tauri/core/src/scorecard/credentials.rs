//! Keeping tokens out of addresses.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Place, Scorecard};

/// Any text without the `user:password@` of its addresses, and without query parameters that are named like a token.
pub fn without_credentials(text: &str) -> String {
    strip(text, |_| false)
}

/// Like [`without_credentials`], but leaves what only stands for a credential. A finding may well be about the
/// address `https://x-access-token:${TOKEN}@github.com`.
pub(crate) fn prose_without_credentials(text: &str) -> String {
    strip(text, is_placeholder)
}

impl Scorecard {
    /// Takes credentials out of every address in the card, and returns the places that had one.
    ///
    /// Quotes and search commands stay as they are: they must match the repository's own text.
    pub(crate) fn drop_credentials(&mut self) -> Vec<Place> {
        let mut places = Vec::new();
        let mut clean = |place: &Place, text: &mut String, without: fn(&str) -> String| {
            let public = without(text);
            if public != *text && !places.contains(place) {
                places.push(place.clone());
            }
            *text = public;
        };
        let Self { id, repo_url, subpath, category, pinned_commit, scored_date, .. } = self;
        for field in [id, repo_url, subpath, category, pinned_commit, scored_date] {
            clean(&Place::Header, field, without_credentials);
        }
        // Links are made from the header's address, so a token in them is reported there.
        for citation in self.citations_mut() {
            for address in citation.url.iter_mut().chain([&mut citation.file]) {
                clean(&Place::Header, address, without_credentials);
            }
        }
        let kept = self.layout.kept.iter_mut().map(|kept| &mut kept.text);
        for text in kept.chain(self.layout.json.questions.values_mut()) {
            clean(&Place::Header, text, without_credentials);
        }
        self.for_each_prose(|place, text| clean(place, text, prose_without_credentials));
        places
    }
}

fn strip(text: &str, stays: fn(&str) -> bool) -> String {
    let mut pieces = text.split("://");
    let mut public = without_bare_password(pieces.next().unwrap_or_default(), stays);
    for piece in pieces {
        let (address, rest) = piece.split_at(piece.find(char::is_whitespace).unwrap_or(piece.len()));
        let address = match user_info(address) {
            Some(info) if !stays(info) => &address[info.len() + 1..],
            _ => address,
        };
        public += "://";
        public += &without_token_parameters(address, stays);
        public += &without_bare_password(rest, stays);
    }
    public
}

/// What stands before the `@` of an address that is given from after its `://`.
fn user_info(address: &str) -> Option<&str> {
    static HOST_AND_PORT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(?:[^:]*|\[.*\])(?::(?:[0-9]*|[$<{*].*|\\.*|PORT|port))?$").expect("valid"));
    static HOST_AND_PATH: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:(?:[\w-]+\.)+[A-Za-z]{2,}|(?:[0-9]+\.){3}[0-9]+)(?::[0-9]+)?/").expect("valid pattern")
    });
    // In Markdown, an address ends at the backtick or the bracket that closes it.
    let address = address.split(['`', '"']).next()?.split("](").next()?;
    let authority = address.split('/').next()?;
    if let Some((info, _)) = authority.rsplit_once('@') {
        return Some(info);
    }
    // A token with a slash in it makes its own start look like the host.
    let (info, after) = address.split_once('@')?;
    let has_password = !HOST_AND_PORT.is_match(authority);
    let host = authority.split(':').next()?;
    let is_likely_host = host.is_empty() || host.contains('.') || host == "localhost";
    (has_password || (!is_likely_host && HOST_AND_PATH.is_match(after))).then_some(info)
}

/// An address that was typed with no scheme, such as `user:TOKEN@host.example/o/r`.
fn without_bare_password(text: &str, stays: fn(&str) -> bool) -> String {
    static BARE: LazyLock<Regex> = LazyLock::new(|| {
        let host = r"(?:(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,}|(?:[0-9]+\.){3}[0-9]+)[/:][A-Za-z0-9]";
        Regex::new(&format!(r#"([A-Za-z0-9_.-]+:[^\s@`"()\[\]]+)@({host})"#)).expect("valid pattern")
    });
    if !text.contains('@') {
        return text.to_owned();
    }
    let public = |found: &Captures<'_>| found[if stays(&found[1]) { 0 } else { 2 }].to_owned();
    BARE.replace_all(text, public).into_owned()
}

fn without_token_parameters(address: &str, stays: fn(&str) -> bool) -> String {
    static PARAMETER: LazyLock<Regex> = LazyLock::new(|| {
        let name = r"[a-z0-9_\\-]*(?:token|secret|password|signature|credential|(?:api|access)[_-]?key)|auth|jwt|key|pat|pwd|sig";
        // A full stop at the end belongs to the sentence.
        let value = r"(?:[a-z0-9_.~%+/=:-]|\\[_~])*(?:[a-z0-9_~%+/=-]|\\[_~])";
        Regex::new(&format!(r"(?i)(\?|\\?&(?:amp;)?|#)(?:{name})=({value})")).expect("valid pattern")
    });
    if !address.contains('=') {
        return address.to_owned();
    }
    let mut public = String::new();
    let mut copied = 0;
    for found in PARAMETER.captures_iter(address).filter(|found| !stays(&found[2])) {
        let whole = found.get_match();
        public += address.get(copied..whole.start()).unwrap_or_default();
        // The parameter that follows takes over this one's `?` or `&`.
        let has_lead = copied > whole.start();
        let next = ["&amp;", "&"].into_iter().find(|separator| address[whole.end()..].starts_with(separator));
        match (next, has_lead) {
            (Some(_), false) => public += &found[1],
            (None, true) => public.truncate(public.trim_end_matches("amp;").trim_end_matches(['?', '&', '#']).len()),
            _ => {}
        }
        copied = whole.end() + next.map_or(0, str::len);
    }
    public + &address[copied..]
}

/// Whether the user part of an address, or a parameter's value, is plainly not a real credential.
fn is_placeholder(credential: &str) -> bool {
    static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
        let variable = r"\\?[<{*…].*|\$[{(A-Z].*|\.\.\.|%s|x{3,}";
        let word = "git|user|username|pass|password|pw|token|key";
        // `https://good.example@evil.example` shows how a check of the host is got round.
        let domain = r"(?:[a-z0-9-]+\.)+[a-z]{2,7}\\*|localhost|(?:[0-9]+\.){3}[0-9]+";
        Regex::new(&format!("^(?:{variable}|{word}|{domain}|)$")).expect("valid pattern")
    });
    match credential.split_once(':') {
        // Some hosts take the token as the user's name, with an empty password.
        Some((user, "")) => PLACEHOLDER.is_match(user),
        Some((user, password)) => user == password || PLACEHOLDER.is_match(password),
        None => PLACEHOLDER.is_match(credential),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_goes_and_the_rest_stays() {
        for (given, public) in [
            ("see https://u:T@host/o/r.", "see https://host/o/r."),
            ("https://host/o/r?private_token=T-1", "https://host/o/r"),
            ("https://host/o/r?a=1&key=T", "https://host/o/r?a=1"),
            ("https://host/a.md?token=T&plain=1#L3", "https://host/a.md?plain=1#L3"),
            ("https://host/a.md?plain=1&access_token=T#L3", "https://host/a.md?plain=1#L3"),
            ("https://host/@scope/a.ts#L3 or ?token=x", "https://host/@scope/a.ts#L3 or ?token=x"),
            ("https://host/r?token=T&private_token=U", "https://host/r"),
            ("https://host/r?token=T&api_key=U&a=1&sig=V/W.", "https://host/r?a=1."),
            ("https://host/r?a=1&amp;token=T&amp;b=2", "https://host/r?a=1&amp;b=2"),
            ("https://host/r?next=https://b&token=T#access_token=U", "https://host/r?next=https://b"),
            (r"https://host/r?token=T\_\_U", "https://host/r"),
            ("https://u:T/U+V@host/o/r", "https://host/o/r"),
            ("https://first.last:T/@host/o/r", "https://host/o/r"),
            ("https://u:12/T@host.example/o/r", "https://host.example/o/r"),
            ("https://T/U@host.example/o/r", "https://host.example/o/r"),
            ("cannot open u:T/U@host.example/o/r", "cannot open host.example/o/r"),
            ("[https://a.example](https://T@b.example)", "[https://a.example](https://b.example)"),
        ] {
            assert_eq!(without_credentials(given), public);
            assert_eq!(prose_without_credentials(given), public);
        }
    }

    #[test]
    fn an_at_sign_elsewhere_is_no_credential() {
        for text in [
            "https://host.example:8443/o/r/blob/c/icon@2x.png#L1",
            "http://localhost:3000/pkg@1.2.3/index.js",
            "http://[::1]:80/a@b and http://host:${PORT}/@me",
            "`https://a.example`,`@b`",
            "git@github.com:o/r.git, mailto:kim@example.org, image:tag@sha256:ab",
        ] {
            assert_eq!(without_credentials(text), text);
        }
    }

    #[test]
    fn prose_may_describe_an_address_with_a_credential() {
        for text in [
            "clones `https://x-access-token:${TOKEN}@github.com/o/r`",
            r"https://\<token>@host and https://user:***@host",
            "ws://host/?token=... and ws://host/?token={token} and ws://host/?token=",
            "postgres://postgres:postgres@db and ssh://git@host/r",
            "https://good.example@evil.example/",
        ] {
            assert_eq!(prose_without_credentials(text), text);
        }
    }
}

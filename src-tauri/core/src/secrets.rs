//! Text that looks like a credential. An export warns of it, and a model is never sent it.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

const MOST_WARNINGS: usize = 5;
pub(crate) const MASK: &str = "[masked]";

static SECRET: LazyLock<Regex> = LazyLock::new(|| {
    let known_shapes = [
        // With its body, whether that stands on lines of its own or in quoted strings.
        r#"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-*(?:(?:[\s"'`+,#>]|\\[rn])*(?:[0-9A-Za-z+/=]{16,}|[0-9A-Za-z+/]+=+|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]*))*"#,
        r"(?:AKIA|ASIA)[0-9A-Z]{16}",
        r"AIza[0-9A-Za-z_-]{35}",
        r"(?:gh[pousr]_|github_pat_|glpat-|hf_|xox[abprs]-|[sr]k_live_)[0-9A-Za-z_-]{20,}",
        r"(?-u:\b)sk-[0-9A-Za-z_-]{20,}",
        r"eyJ[0-9A-Za-z_-]{10,}\.eyJ[0-9A-Za-z_-]{10,}(?:\.[0-9A-Za-z_-]+)?",
        r"(?:npm_|pypi-|gsk_|xai-|r8_|tvly-|pplx-|whsec_|[sr]k_test_)[0-9A-Za-z]{24,}[0-9A-Za-z_-]*",
        r"hooks\.slack\.com/services/[0-9A-Z]+/[0-9A-Z]+/[0-9A-Za-z]{16,}",
        r#"://[0-9A-Za-z._-]+:[^\s/@"'$<{]{6,}@"#,
    ];
    // In JSON the quotation mark is escaped.
    let assigned = concat!(
        r#"(?i-u:(?:key|secret|token|passw(?:or)?d)\\?["']?\]?(?:: ?\w+ )?[ \t]*:?[:=][ \t]*\\?["'`]?|bearer )"#,
        r"(?<value>[0-9A-Za-z+/_-]{16,})"
    );
    Regex::new(&format!("{}|{assigned}", known_shapes.join("|"))).expect("valid pattern")
});

/// A sentence for each distinct stretch of `text` that looks like a secret. None of them repeats the secret.
pub fn secret_warnings(text: &str) -> Vec<String> {
    let mut scan = SecretScan::default();
    // Markdown may escape an underscore, which its readers do not see.
    scan.read(&text.replace(r"\_", "_"), |line| format!("Line {line} of the export"));
    scan.warnings
}

/// The warnings for an export that is made of many texts. A secret is named only where it is first met.
#[derive(Default)]
pub(crate) struct SecretScan {
    seen: Vec<String>,
    pub warnings: Vec<String>,
}

impl SecretScan {
    /// `name_line` says where a line of `text` is, given its number from 1.
    pub fn read(&mut self, text: &str, name_line: impl Fn(usize) -> String) {
        for found in SECRET.captures_iter(text).filter(|found| !is_name(found)) {
            if self.warnings.len() == MOST_WARNINGS {
                return;
            }
            let whole = found.get_match();
            // Markup can cut a secret short, or part it from its name.
            let secret = found.name("value").unwrap_or(whole).as_str();
            if self.seen.iter().any(|seen| seen.contains(secret)) {
                continue;
            }
            self.seen.push(whole.as_str().to_owned());
            let place = name_line(text[..whole.start()].matches('\n').count() + 1);
            let start: String = whole.as_str().chars().take(6).collect();
            self.warnings.push(format!(
                "{place} holds something that looks like a secret ({start}…). Shorten that quote, or make its citation private"
            ));
        }
    }
}

/// A name such as OPENAI_API_KEY or a placeholder has no digits; a real key has several.
fn is_name(found: &Captures<'_>) -> bool {
    found.name("value").is_some_and(|value| {
        let has_known_shape = SECRET.captures(value.as_str()).is_some();
        !has_known_shape && value.as_str().bytes().filter(u8::is_ascii_digit).count() < 3
    })
}

/// Every line keeps its number, and an assigned secret its name.
pub(crate) fn masked(text: &str) -> Cow<'_, str> {
    /// A password is often too short or too plain to be told by its shape.
    static PASSWORD: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"(?i-u:passw(?:or)?d|secret)["']?\]?[ \t]*:?[:=][ \t]*["'](?<value>[^\s"'$<{%]{6,})["']"#;
        Regex::new(pattern).expect("valid pattern")
    });
    let mask = |found: &Captures<'_>| {
        let whole = found.get_match();
        let Some(value) = found.name("value") else {
            return vec![MASK; whole.as_str().split('\n').count()].join("\n");
        };
        let (before, after) = (value.start() - whole.start(), value.end() - whole.start());
        format!("{}{MASK}{}", &whole.as_str()[..before], &whole.as_str()[after..])
    };
    let by_shape =
        SECRET.replace_all(text, |found: &Captures<'_>| if is_name(found) { found[0].to_owned() } else { mask(found) });
    match PASSWORD.replace_all(&by_shape, mask) {
        Cow::Owned(changed) => Cow::Owned(changed),
        Cow::Borrowed(_) => by_shape,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_noticed_and_not_repeated() {
        let made_up = format!("sk-{}", "a1".repeat(12));
        let warnings = secret_warnings(&format!("first\nkey = \"{made_up}\"\n"));
        assert!(
            warnings.len() == 1 && warnings[0].starts_with("Line 2 ") && !warnings[0].contains(&made_up),
            "{warnings:?}"
        );
        assert_eq!(secret_warnings(r#""contains": "password: \"h7Kq29xLm4Pz81Vb\"""#).len(), 1);
        assert_eq!(secret_warnings(&format!(r"ghp\_{}", "a1".repeat(12))).len(), 1);
    }

    #[test]
    fn masking_keeps_names_and_lines() {
        let (key, body) = (format!("sk-{}", "aB".repeat(12)), "Qk1a".repeat(16));
        let header = ["-----BEGIN RSA", "PRIVATE KEY-----"].join(" ");
        for (text, expected) in [
            (format!("api_key = \"{key}\"\nnext"), "api_key = \"[masked]\"\nnext"),
            (format!("call({key})"), "call([masked])"),
            (format!("{header}\r\n{body}\r\nabc==\r\n-----END"), "[masked]\n[masked]\n[masked]\r\n-----END"),
            (format!("pem = \"{header}\\n{body}\\n-----END\""), "pem = \"[masked]\\n-----END\""),
            ("token: str = 'a1b2c3d4e5f6g7h8i9'".into(), "token: str = '[masked]'"),
            ("Authorization: Bearer a1b2c3d4e5f6g7h8i9".into(), "Authorization: Bearer [masked]"),
            ("PASSWORD = \"tr0ub4dor&3\"".into(), "PASSWORD = \"[masked]\""),
            ("key = os.environ[\"OPENAI_API_KEY\"]".into(), "key = os.environ[\"OPENAI_API_KEY\"]"),
        ] {
            assert_eq!(masked(&text), expected);
        }
    }

    #[test]
    fn names_and_placeholders_are_not_secrets() {
        for text in [
            "api_key = OPENAI_API_KEY_VARIABLE",
            "token: your-token-goes-here",
            "https://u:${PASS}@host/",
            "task-scoped-credentials-issued",
        ] {
            assert_eq!(secret_warnings(text), Vec::<String>::new(), "{text}");
        }
    }
}

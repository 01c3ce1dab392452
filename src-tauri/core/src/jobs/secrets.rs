//! A last look at an export, for anything that looks like a credential.

use std::sync::LazyLock;

use regex::Regex;

const MOST_WARNINGS: usize = 5;

static SECRET: LazyLock<Regex> = LazyLock::new(|| {
    let known_shapes = [
        r"-----BEGIN [A-Z ]*PRIVATE KEY",
        r"(?:AKIA|ASIA)[0-9A-Z]{16}",
        r"AIza[0-9A-Za-z_-]{35}",
        r"(?:gh[pousr]_|github_pat_|glpat-|hf_|xox[abprs]-|[sr]k_live_)[0-9A-Za-z_-]{20,}",
        r"(?-u:\b)sk-[0-9A-Za-z_-]{20,}",
        r"eyJ[0-9A-Za-z_-]{10,}\.eyJ[0-9A-Za-z_-]{10,}",
        r#"://[0-9A-Za-z._-]+:[^\s/@"'$<{]{6,}@"#,
    ];
    // In JSON the quotation mark is escaped.
    let assigned = r#"(?i-u:key|secret|token|passw(?:or)?d)\\?["']? ?[:=] ?\\?["']?(?<value>[0-9A-Za-z+/_-]{16,})"#;
    Regex::new(&format!("{}|{assigned}", known_shapes.join("|"))).expect("valid pattern")
});

/// A sentence for each distinct stretch of `text` that looks like a secret. None of them repeats the secret.
pub fn secret_warnings(text: &str) -> Vec<String> {
    let mut seen = Vec::new();
    let mut warnings = Vec::new();
    for found in SECRET.captures_iter(text) {
        let whole = found.get_match();
        // A name such as OPENAI_API_KEY or a placeholder has no digits; a real key has several.
        let is_name =
            found.name("value").is_some_and(|value| value.as_str().bytes().filter(u8::is_ascii_digit).count() < 3);
        if is_name || seen.contains(&whole.as_str()) {
            continue;
        }
        seen.push(whole.as_str());
        let line = text[..whole.start()].matches('\n').count() + 1;
        let start: String = whole.as_str().chars().take(6).collect();
        warnings.push(format!(
            "Line {line} of the export holds something that looks like a secret ({start}…). Shorten that quote, or make its citation private"
        ));
        if warnings.len() == MOST_WARNINGS {
            break;
        }
    }
    warnings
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

//! Small turns of phrase that messages and reports share.

use std::sync::LazyLock;

use regex::Regex;

/// "1 citation", "2 searches".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { ending })
}

pub fn short_commit(commit: &str) -> &str {
    &commit[..commit.floor_char_boundary(7)]
}

/// Whether a character shows as nothing or steers the display, and so must be spelled out for a reader.
///
/// That includes tabs and line breaks, which a caller may want to let through.
pub fn is_hidden_character(character: char) -> bool {
    static HIDDEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]").expect("valid pattern")
    });
    if character.is_ascii() {
        return character.is_ascii_control();
    }
    HIDDEN.is_match(character.encode_utf8(&mut [0; 4]))
}

/// Such as `U+202E`.
pub(crate) fn code_point(character: char) -> String {
    format!("U+{:04X}", u32::from(character))
}

/// One line, with each hidden character as its code point.
pub(crate) fn spelled_out(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_hidden_character(character) { shown += &code_point(character) } else { shown.push(character) }
    }
    shown
}

/// At most so many bytes of a text, and an ellipsis if it has more.
pub(crate) fn cut_at(text: &str, bytes: usize) -> String {
    let kept = &text[..text.floor_char_boundary(bytes)];
    if kept.len() < text.len() { format!("{kept}…") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_shows_as_nothing_is_hidden() {
        let hidden =
            "\x1b\u{85}\u{ad}\u{34f}\u{115f}\u{180b}\u{200b}\u{202e}\u{2028}\u{3164}\u{fe0f}\u{e0041}\u{e0100}";
        assert!(hidden.chars().all(is_hidden_character));
        assert!(!"a é\u{301}\u{a0}日→🙂".chars().any(is_hidden_character));
    }
}

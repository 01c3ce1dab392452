//! Small turns of phrase that messages and reports share.

/// "1 citation", "2 searches".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { ending })
}

pub fn short_commit(commit: &str) -> &str {
    &commit[..commit.floor_char_boundary(7)]
}

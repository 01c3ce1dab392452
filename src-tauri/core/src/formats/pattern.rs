//! Regular expressions that are compiled once.

/// Joins its pieces into one expression.
macro_rules! pattern {
    ($($piece:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(&[$($piece),+].concat()).expect("valid pattern"));
        &*PATTERN
    }};
}
pub(crate) use pattern;

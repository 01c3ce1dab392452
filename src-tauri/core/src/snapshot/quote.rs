//! Turning lines of the commit into a citation.

use anyhow::Result;

use super::Snapshot;
use crate::error::refuse;
use crate::scorecard::{Captured, Citation, Lines};

const LONGEST_QUOTE: usize = 120;
/// An audit is written whole with each edit, so a huge citation must not ride along. Empty text means "not kept".
const LARGEST_CAPTURED: usize = 64 << 10;

impl Snapshot {
    /// A citation with its quote and its text captured.
    pub fn cite(&self, path: &str, lines: Lines) -> Result<Citation> {
        let text =
            self.text(path).map_err(|why| refuse(format!("{path} {why}"), "Cite a text file of this commit."))?;
        let cited = text.slice(lines).ok_or_else(|| {
            refuse(format!("{path} has {} lines; {lines} is cited", text.line_count()), "Select lines within the file.")
        })?;
        let kept = if cited.len() <= LARGEST_CAPTURED { cited } else { "" };
        Ok(Citation {
            contains: best_quote(cited).to_owned(),
            captured: Some(Captured { commit: self.commit().id.clone(), text: kept.to_owned() }),
            ..Citation::new(path, lines)
        })
    }
}

/// The start of the first line that is more than a comment or punctuation. A quote within one line matches
/// whatever line ends the file has.
pub fn best_quote(cited: &str) -> &str {
    let lines = || cited.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let is_comment = |line: &str| ["#", "//", "/*", "*"].iter().any(|mark| line.starts_with(mark));
    let says_something = |line: &&str| !is_comment(line) && line.chars().filter(|c| c.is_alphanumeric()).count() >= 5;
    let line = lines().find(says_something).or_else(|| lines().next()).unwrap_or_default();
    line[..line.floor_char_boundary(LONGEST_QUOTE)].trim_end()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quote_is_the_first_line_of_substance() {
        assert_eq!(best_quote("\n  # run it\r\n  try:\r\n    exec(code)\r\n"), "exec(code)");
        assert_eq!(best_quote("# check first\r  exec(code)"), "exec(code)");
        assert_eq!(best_quote("  # only a comment"), "# only a comment");
        assert_eq!(best_quote(&"é".repeat(100)).chars().count(), 60);
    }
}

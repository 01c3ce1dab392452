//! The fixed words of a report, and the patterns that several of its lines share.

use crate::formats::pattern::pattern;

pub const SETUP: &str = "Safest setup";
pub const APPROVING: &str = "Approving with confidence";
pub const HANDLING: &str = "Handling data";
pub const GAPS: &str = "Critical gaps";
pub const DETAILS: &str = "Criterion details";
pub const RULE_OF_TWO: &str = "Rule-of-Two check";
pub const FIXES: &str = "Highest-impact improvements";
pub const LOG: &str = "Re-audit log";
pub const LIMITATIONS: &str = "Limitations";

pub const NO_GAPS: &str = "None: no criterion is capped and no blast radius is at the worst level.";
pub const NO_GAPS_YET: &str = "None listed yet.";
pub const NO_FIXES: &str = "None proposed.";
pub const NO_CHANGES: &str = "No changes.";
pub const DRAFT: &str = "**Draft.** This audit is not finished";

/// Pieces of patterns, each with the forms that editors and keyboards give it.
pub const DASH: &str = "(?:[—–]|-{1,3})";
pub const ARROW: &str = r"(?:→|-{1,2}\\?>|-&gt;|=>|&rarr;|\?)";
pub const EMPHASIS: &str = "[*_]{0,3}";
/// The end of a label such as `**Cap:**` or `__Cap__:`.
pub const LABEL_END: &str = r"[*_]{0,3}\s?:[*_]{0,3}";
pub const NUMBER: &str = "[0-9]+(?:[.,][0-9]+)?";

/// Whether an item starts with the label of another kind of item, whose prose may end as a mechanism's line does.
pub fn is_labelled(text: &str) -> bool {
    const LABELS: &str = r"(?:[SCDB]\s(?:L[0-9]|SA|unrated)|To reach the next level|Cap|Notes|Structural absence)";
    pattern!("(?i)^", EMPHASIS, LABELS, LABEL_END).is_match(text)
}

pub fn is_score_heading(text: &str) -> bool {
    pattern!(r"(?i)^[*_0-9.\s]*Score[*_]*(?:\s*:|\s+[0-9—–-]|$)").is_match(text)
}

pub fn is_subtotal(text: &str) -> bool {
    pattern!(r"(?i)^[*_]*Controls\s+where\s+a\s+risk\s+surface\s+exists[*_]*:").is_match(text)
}

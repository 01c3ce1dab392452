//! Report Markdown.
//!
//! `blocks` finds the structure, `lines` and `evidence` hold the grammar of each block in both directions, and
//! `escape` keeps any text from disturbing either.

mod blocks;
mod details;
mod escape;
mod evidence;
mod header;
mod lines;
mod mend;
mod read;
mod sections;
mod table;
mod write;

pub(super) use evidence::settle_links;
pub(super) use read::read;
pub(super) use write::write;

const SETUP: &str = "Safest setup";
const APPROVING: &str = "Approving with confidence";
const HANDLING: &str = "Handling data";
const GAPS: &str = "Critical gaps";
const DETAILS: &str = "Criterion details";
const RULE_OF_TWO: &str = "Rule-of-Two check";
const FIXES: &str = "Highest-impact improvements";
const LOG: &str = "Re-audit log";
const LIMITATIONS: &str = "Limitations";

const NO_GAPS: &str = "None: no criterion is capped and no blast radius is at the worst level.";
const NO_GAPS_YET: &str = "None listed yet.";
const NO_FIXES: &str = "None proposed.";
const NO_CHANGES: &str = "No changes.";
const DRAFT: &str = "**Draft.** This audit is not finished";

/// Pieces of patterns, each with the forms that editors and keyboards give it.
const DASH: &str = "(?:[—–]|-{1,3})";
const ARROW: &str = r"(?:→|-{1,2}\\?>|-&gt;|=>|&rarr;|\?)";
const EMPHASIS: &str = "[*_]{0,3}";
/// The end of a label such as `**Cap:**` or `__Cap__:`.
const LABEL_END: &str = r"[*_]{0,3}\s?:[*_]{0,3}";
const NUMBER: &str = "[0-9]+(?:[.,][0-9]+)?";

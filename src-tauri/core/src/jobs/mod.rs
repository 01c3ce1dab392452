//! One pipeline for each job. A stored audit and a card in a file both go through these, so the window and the
//! subcommands cannot disagree.

mod card_file;
mod changes;
mod compare;
mod disclosure;
mod export;
pub(crate) mod header;
mod model_report;
mod page;
mod preview;
mod reaudit;
mod verification_report;

pub use card_file::{CardFile, FileChecks, FileExport, FileReaudit, pinned_snapshot};
pub(crate) use changes::{card_changes, verdict_changes};
pub(crate) use compare::compare;
pub use export::ExportKind;
pub(crate) use export::{Output, export, warnings_about};
pub use page::html_page;
pub(crate) use page::{IndexEntry, index_page};
pub(crate) use preview::report_tree;
pub use preview::{ReportNode, is_web_link};
pub(crate) use reaudit::{Commits, carry_over};
pub(crate) use verification_report::verification_report;

pub use crate::secrets::secret_warnings;

//! Keeping hidden evidence out of what leaves an audit.
//!
//! There are two degrees. *Private* evidence is in a private note, and leaves only when that is asked for. *Withheld*
//! evidence stays in its rating and goes to colleagues in the portable audit, but is in no report.
//!
//! An audit also remembers *earlier* evidence: the card that it started from, the record of a re-audit, and claims as
//! they were judged. A diff would list that as "removed", so it is scrubbed along with the card.

mod exposure;
mod proposals;
mod scrub;
mod secrets;

pub(crate) use exposure::Exposure;

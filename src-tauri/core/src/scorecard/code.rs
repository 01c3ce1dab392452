//! The kinds of problem that a check can report.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr};
use ts_rs::TS;

use super::{Place, Problem};

/// Scripts rely on the names, which are the variants in kebab case. `docs/checks.md` explains each.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    TS,
    EnumIter,
    EnumString,
    IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum ProblemCode {
    // The file that a card came in.
    Unreadable,
    Encoding,
    Credentials,
    Version,
    UnknownKey,
    UnknownText,
    Arithmetic,
    TableMismatch,

    // The method's rules.
    Incomplete,
    LevelRule,
    Cap,
    InvalidId,
    NoEvidence,
    GapEvidence,
    SetupEvidence,
    SetupName,
    SetupIntro,
    NoGap,
    MissingG1,
    MissingCriticalGap,
    MissingPowerbypass,
    ImprovementLevel,
    ImprovementCapped,
    AbsenceHits,
    AbsenceSurface,

    // Evidence.
    MissingFile,
    LineRange,
    Quote,
    Link,
    SearchCount,
    SearchScope,
    NoteCount,
    WeakCitation,
    SymbolicLink,
    ProseReference,
    Unchecked,
    OtherCommit,

    // A stored audit.
    LadderChanged,
    Subpath,
    HiddenEvidence,
    OutdatedWording,
}

impl ProblemCode {
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    pub(crate) fn error(self, place: &Place, message: impl Into<String>) -> Problem {
        Problem::error(self.as_str(), place, message)
    }

    pub(crate) fn warning(self, place: &Place, message: impl Into<String>) -> Problem {
        Problem::warning(self.as_str(), place, message)
    }
}

impl PartialEq<ProblemCode> for &str {
    fn eq(&self, code: &ProblemCode) -> bool {
        *self == code.as_str()
    }
}

impl PartialEq<ProblemCode> for String {
    fn eq(&self, code: &ProblemCode) -> bool {
        self == code.as_str()
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn scripts_and_the_window_see_the_same_names() {
        assert_eq!(ProblemCode::MissingG1.as_str(), "missing-g1");
        for code in ProblemCode::iter() {
            assert_eq!(serde_json::to_value(code).unwrap(), code.as_str());
        }
    }
}

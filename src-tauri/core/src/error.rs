//! Failures that a person can act on.

use std::fmt;

/// A cause together with its remedy. It travels inside `anyhow::Error`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    pub cause: String,
    pub remedy: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Refusal {}

/// An error that says what went wrong and what to do about it.
pub fn refuse(cause: impl Into<String>, remedy: impl Into<String>) -> anyhow::Error {
    anyhow::Error::new(Refusal { cause: cause.into(), remedy: remedy.into() })
}

/// The remedy that an error carries, however much context was added on its way up.
pub fn remedy(error: &anyhow::Error) -> Option<&str> {
    error.downcast_ref::<Refusal>().map(|refusal| refusal.remedy.as_str())
}

/// Why a file could not be used, without the system's error number or a temporary file's name.
pub(crate) fn in_words(error: &std::io::Error) -> String {
    match error.kind() {
        std::io::ErrorKind::NotFound => "no such file or folder".to_owned(),
        other => other.to_string(),
    }
}

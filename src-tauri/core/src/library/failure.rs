//! An error as the window receives it.

use serde::Serialize;
use ts_rs::TS;

use crate::cancel::Cancelled;
use crate::error;
use crate::scorecard::without_credentials;
use crate::snapshot::search::SearchError;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Failure {
    pub cause: String,
    pub remedy: Option<String>,
    /// The reviewer stopped it, or newer work took its place. There is nothing to report.
    pub cancelled: bool,
}

impl From<anyhow::Error> for Failure {
    fn from(failure: anyhow::Error) -> Self {
        Self::of(&failure)
    }
}

impl Failure {
    pub(crate) fn of(failure: &anyhow::Error) -> Self {
        Self {
            cause: without_credentials(&format!("{failure:#}")),
            remedy: error::remedy(failure).map(str::to_owned),
            cancelled: failure.is::<Cancelled>() || matches!(failure.downcast_ref(), Some(SearchError::Cancelled(_))),
        }
    }
}

impl From<Failure> for anyhow::Error {
    fn from(failure: Failure) -> Self {
        error::refuse(failure.cause, failure.remedy.unwrap_or_default())
    }
}

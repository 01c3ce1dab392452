//! Scorecards as files, in and out.

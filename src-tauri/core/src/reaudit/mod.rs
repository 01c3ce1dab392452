//! Carrying an audit to another commit.

//! The library, used through its real edits.

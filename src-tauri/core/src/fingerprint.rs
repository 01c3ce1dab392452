//! Short names for content.

use serde::Serialize;

/// A short name for a text that is the same on every machine and in every release.
pub(crate) fn fingerprint(text: &str) -> String {
    let id = git2::Oid::hash_object(git2::ObjectType::Blob, text.as_bytes()).expect("hashing in memory cannot fail");
    id.to_string()[..16].to_owned()
}

/// The fingerprint of a value's JSON.
pub(crate) fn fingerprint_of(value: &impl Serialize) -> String {
    fingerprint(&serde_json::to_string(value).expect("every map in the core has text for keys"))
}

//! A card's id, which is its address on the SafetyCard website.

use super::{Scorecard, prose, split_repo_url};

/// SafetyCard's validator takes only lower-case letters, digits and hyphens.
pub(crate) fn is_valid_id(id: &str) -> bool {
    !id.is_empty() && id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

impl Scorecard {
    /// The id that JSON exports write: the card's own if it is valid, or else one made from it, from the name, or from
    /// the repository's address.
    pub(crate) fn exported_id(&self) -> String {
        if is_valid_id(&self.id) {
            return self.id.clone();
        }
        let candidates = [slug(&self.id), slug(&prose::to_typed(&self.name)), slug(&self.repository_name())];
        candidates.into_iter().find(|id| !id.is_empty()).unwrap_or("scorecard".into())
    }

    /// The last part of the repository's address.
    pub(crate) fn repository_name(&self) -> String {
        split_repo_url(&self.repo_url).root.rsplit('/').next().unwrap_or_default().to_owned()
    }
}

fn slug(text: &str) -> String {
    let words: Vec<&str> = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").to_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exported_id_is_the_first_that_can_be_made_valid() {
        for (id, name, repo_url, exported) in [
            ("kept--1", "Other", "", "kept--1"),
            ("My_Agent", "Other", "", "my-agent"),
            ("", "UI-TARS&#10;Desktop", "", "ui-tars-desktop"),
            ("", "日本", "https://github.com/o/Nippon/tree/main/x", "nippon"),
            ("", "", "", "scorecard"),
        ] {
            let card = Scorecard { id: id.into(), name: name.into(), repo_url: repo_url.into(), ..Default::default() };
            assert_eq!(card.exported_id(), exported);
        }
    }
}

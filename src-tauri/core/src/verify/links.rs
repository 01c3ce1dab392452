//! Whether an imported link leads where its label and the header say.

use percent_encoding::percent_decode_str;

use super::Flaw;
use crate::scorecard::{Citation, LinkTarget, ProblemCode, RepoPath, Scorecard, StrayLink, link_target};

pub fn check(card: &Scorecard, citation: &Citation) -> Option<Flaw> {
    let url = citation.url.as_deref().filter(|url| !url.is_empty())?;
    let fault = match link_target(&card.repo_url, url) {
        Ok(target) => target_fault(card, citation, url, &target)?,
        Err(StrayLink::OtherRepository) => format!("leads out of {}, to {url}", card.repo_url),
        Err(StrayLink::UnknownForm) => unknown_form_fault(card, citation, url)?,
    };
    let repair = Some((citation.file.clone(), citation.lines));
    Some(Flaw { code: ProblemCode::Link, message: format!("The link of {citation} {fault}"), repair })
}

fn target_fault(card: &Scorecard, citation: &Citation, url: &str, target: &LinkTarget) -> Option<String> {
    if !target.commit.eq_ignore_ascii_case(&card.pinned_commit) {
        return Some(format!("is to {}, not to the pinned commit", target.commit));
    }
    // Some cards encode nothing in a link, not even `%` or `?`.
    let after_commit = url.split_once(&format!("/{}/", target.commit)).map_or("", |(_, rest)| rest);
    let is_written_out = after_commit.starts_with(&format!("{}#", citation.file));
    if RepoPath::typed(&target.path) != RepoPath::typed(&citation.file) && !is_written_out {
        return Some(format!("is to another file, {}", target.path));
    }
    match target.lines {
        Some(lines) if lines == citation.lines => None,
        Some(lines) => Some(format!("is to other lines, {lines}")),
        None => Some("names no lines".to_owned()),
    }
}

/// A host that is not known may have any form of link, but the link must still hold the commit, the path and the line.
fn unknown_form_fault(card: &Scorecard, citation: &Citation, url: &str) -> Option<String> {
    let commit = &card.pinned_commit;
    let is_known_host = card.permalink(commit, &citation.file, citation.lines).is_some();
    if is_known_host || !url.contains(commit) {
        return Some(format!("is not to a file at the pinned commit: {url}"));
    }
    let decoded = percent_decode_str(url).decode_utf8_lossy().replace(commit, "");
    let path = RepoPath::typed(&citation.file);
    let Some((_, after_path)) = decoded.rsplit_once(path.as_str()) else {
        return Some(format!("is to another file: {url}"));
    };
    let mut numbers = after_path.split(|c: char| !c.is_ascii_digit());
    let names_line = numbers.any(|number| number.parse() == Ok(citation.lines.first));
    (!names_line).then(|| format!("does not name line {}: {url}", citation.lines.first))
}

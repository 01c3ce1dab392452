//! Whether an imported link leads where its label and the header say.

use super::Flaw;
use super::files::normal;
use crate::scorecard::{Citation, ProblemCode, Scorecard, StrayLink, link_target, permalink};

pub fn check(card: &Scorecard, citation: &Citation) -> Option<Flaw> {
    let url = citation.url.as_deref().filter(|url| !url.is_empty())?;
    let has_known_form = || permalink(&card.repo_url, &card.pinned_commit, &citation.file, citation.lines).is_some();
    // Some cards encode nothing in a link, not even `%` or `?`.
    let is_written_out = || url.contains(&format!("{}/{}#", card.pinned_commit, citation.file));
    let fault = match link_target(&card.repo_url, url) {
        Err(StrayLink::OtherRepository) => format!("leads out of {}, to {url}", card.repo_url),
        Err(StrayLink::UnknownForm) if !has_known_form() && url.contains(&card.pinned_commit) => return None,
        Err(StrayLink::UnknownForm) => format!("is not to a file at the pinned commit: {url}"),
        Ok(target) if !target.commit.eq_ignore_ascii_case(&card.pinned_commit) => {
            format!("is to {}, not to the pinned commit", target.commit)
        }
        Ok(target)
            if normal(&target.path.replace('\\', "/")) != normal(&citation.file.replace('\\', "/"))
                && !is_written_out() =>
        {
            format!("is to another file, {}", target.path)
        }
        Ok(target) => match target.lines {
            Some(lines) if lines == citation.lines => return None,
            Some(lines) => format!("is to other lines, {lines}"),
            None => "names no lines".to_owned(),
        },
    };
    let repair = Some((citation.file.clone(), citation.lines));
    Some(Flaw { code: ProblemCode::Link, message: format!("The link of {citation} {fault}"), repair })
}

//! A draft letter to the maintainers, from what must not be published.

use crate::audit::Sheet;
use crate::rubric::Rubric;
use crate::scorecard::{Evidence, Place, Scorecard, prose};
use crate::wording::short_commit;

pub(super) fn disclosure(rubric: &Rubric, sheet: &Sheet) -> String {
    let card = &sheet.card;
    let mut parts = vec![
        format!("# Private security disclosure: {}", prose::for_title(&card.name)),
        "> **Confidential draft.** Read it through, and send it only by the project's private security channel."
            .to_owned(),
        format!(
            "While reviewing {} at commit `{}`, we found the following. \
             It comes from reading the source; nothing was run.",
            prose::from_typed(&card.repo_url),
            card.pinned_commit
        ),
    ];
    let withheld = card.ratings().filter(|(_, rating)| rating.withheld && !rating.evidence.is_empty());
    let withheld = withheld.map(|(at, rating)| (Place::Rating(at), &rating.finding, &rating.evidence));
    let private = sheet.private.iter().map(|note| (note.place.clone(), &note.text, &note.evidence));
    for (number, (place, text, evidence)) in private.chain(withheld).enumerate() {
        let topic =
            place.criterion().and_then(|id| rubric.criterion(id)).map(|spec| format!("{} ({place})", spec.name));
        parts.push(format!("## {}. {}", number + 1, topic.unwrap_or_else(|| place.to_string())));
        parts.extend(prose::to_typed(text).lines().filter(|line| !line.trim().is_empty()).map(prose::from_typed));
        parts.extend(evidence.iter().map(|item| describe(card, item)));
    }
    parts.push("Please tell us whether you can confirm these, and when you expect a fix.".to_owned());
    parts.join("\n\n") + "\n"
}

fn describe(card: &Scorecard, item: &Evidence) -> String {
    let (heading, note, code) = match item {
        Evidence::Citation(citation) => {
            let label = prose::from_typed(&citation.to_string());
            // A note that came along from an earlier audit still cites that commit.
            let commit = citation.captured.as_ref().map_or(&card.pinned_commit, |captured| &captured.commit);
            let link = card.permalink(commit, &citation.file, citation.lines);
            let short = short_commit(commit);
            let text = citation.captured.as_ref().map(|captured| &captured.text);
            let code = text.filter(|text| !text.is_empty()).unwrap_or(&citation.contains);
            (
                link.map_or_else(|| format!("{label} at `{short}`"), |url| format!("[{label}]({url}) at `{short}`")),
                &citation.note,
                code.clone(),
            )
        }
        Evidence::Search(search) => {
            (format!("A search with {} hits", search.hits), &search.note, format!("{} {}", search.search, search.scope))
        }
    };
    let fence = prose::fence_for(&code, 3);
    let block = if code.is_empty() { String::new() } else { format!("\n\n{fence}\n{code}\n{fence}") };
    format!("{heading}{}{note}{block}", if note.is_empty() { "" } else { ": " })
}

//! The five lines under the title.

use super::escape::{Escape, code, restore, take_code, without_backslashes};
use super::lines::{Line, Parsed, Pen};
use crate::formats::pattern::pattern;
use crate::formats::words::{excerpt, gist};
use crate::rubric::Rubric;
use crate::scorecard::*;

const LABELS: [&str; 7] =
    ["Repo", "Commit", "Reviewed", "What it is", "Category", "Scored configuration", "Agent surface"];

/// The header's fields as text, before the rubric gives the category and the surface their ids.
pub struct Header {
    repo_url: String,
    subpath: String,
    commit: String,
    version: String,
    date: String,
    description: String,
    category: String,
    configuration: String,
    surface: String,
}

/// A label is in bold, unless a plain-text editor has taken that off every one.
fn labels(text: &str) -> Vec<(usize, std::ops::Range<usize>)> {
    const NAME: &str =
        r"(Repo|Commit|Reviewed|What\s+it\s+is|Category|Scored\s+configuration|Agent\s+surface)(?:\s+\(default\))?";
    let label = match text.starts_with(['*', '_']) {
        true => pattern!("(?i)[*_]{1,3}", NAME, "(?::[*_]{1,3}|[*_]{1,3}:)"),
        false => pattern!(r"\b", NAME, ":"),
    };
    let mut found: Vec<(usize, std::ops::Range<usize>)> = Vec::new();
    for captures in label.captures_iter(text) {
        let index = LABELS.iter().position(|label| gist(label) == gist(&captures[1]));
        if let Some(index) = index.filter(|index| found.iter().all(|(seen, _)| seen != index)) {
            found.push((index, captures.get_match().range()));
        }
    }
    found
}

pub fn starts_with_label(text: &str) -> bool {
    labels(text).first().is_some_and(|(_, range)| range.start == 0)
}

/// A line such as `**Reviewer:** Kim`, with a label that the format does not have.
pub fn is_added_line(line: &str) -> bool {
    pattern!(r"^(?:\*\*|__)[\w ()/-]+:(?:\*\*|__)\s").is_match(line) && labels(line).is_empty()
}

impl Header {
    pub fn of(rubric: &Rubric, card: &Scorecard) -> Self {
        let category = rubric.categories.iter().find(|category| category.id == card.category);
        let answers = rubric.surface.iter().filter_map(|term| {
            let answer = match card.capability_profile.get(&term.id)? {
                Presence::Yes => "yes",
                Presence::No => "no",
                Presence::OptIn => "opt-in",
            };
            Some(format!("{} {answer}", term.label))
        });
        Self {
            repo_url: card.repo_url.clone(),
            subpath: card.subpath.clone(),
            commit: card.pinned_commit.clone(),
            version: card.version.clone(),
            date: card.scored_date.clone(),
            description: card.description.clone(),
            category: category.map_or(&card.category, |category| &category.label).clone(),
            configuration: card.scored_configuration.clone(),
            surface: answers.collect::<Vec<_>>().join(" · "),
        }
    }

    /// Returns a message for each answer about the surface that cannot be read.
    pub fn fill(self, rubric: &Rubric, card: &mut Scorecard) -> Vec<String> {
        let category = rubric.categories.iter().find(|category| gist(&category.label) == gist(&self.category));
        card.category = category.map_or(self.category, |category| category.id.clone());
        (card.repo_url, card.subpath) = (self.repo_url, self.subpath);
        (card.pinned_commit, card.version, card.scored_date) = (self.commit, self.version, self.date);
        (card.description, card.scored_configuration) = (self.description, self.configuration);
        let mut faults = Vec::new();
        for answer in self.surface.split(['·', '•', ',', ';', '|']).filter(|answer| !answer.trim().is_empty()) {
            let read = rubric.surface.iter().find_map(|term| {
                let presence = match gist(answer).strip_prefix(&gist(&term.label))? {
                    "yes" => Presence::Yes,
                    "no" => Presence::No,
                    "optin" => Presence::OptIn,
                    _ => return None,
                };
                Some((term.id.clone(), presence))
            });
            match read {
                Some((id, presence)) if !card.capability_profile.contains_key(&id) => {
                    card.capability_profile.insert(id, presence);
                }
                Some(_) => faults.push(format!("{} is a second answer to the same question", excerpt(answer))),
                None => faults.push(format!("{} is not a part of the surface with yes, no or opt-in", excerpt(answer))),
            }
        }
        faults
    }
}

impl Line for Header {
    fn print(&self, pen: Pen) -> String {
        let bracketed =
            |text: &str, written: String| if text.is_empty() { String::new() } else { format!(" ({written})") };
        let [url, date] = [&self.repo_url, &self.date].map(|text| Escape::Light.apply(text).replace('*', "&#x002A;"));
        let repo = url + &bracketed(&self.subpath, code(&self.subpath).replace(":*", ":&#x002A;"));
        let commit = code(&self.commit) + &bracketed(&self.version, pen.prose(&self.version));
        let lines = [
            format!("**Repo:** {repo} · **Commit:** {commit} · **Reviewed:** {date}"),
            format!("**What it is:** {}", pen.prose(&self.description)),
            format!("**Category:** {}", pen.prose(&self.category)),
            format!("**Scored configuration:** {}", pen.prose(&self.configuration)),
            format!("**Agent surface (default):** {}", self.surface),
        ];
        lines.each_ref().map(|line| line.trim_end()).join("\n")
    }

    fn parse(text: &str) -> Option<Parsed<Self>> {
        let labels = labels(text);
        let mut values = [""; LABELS.len()];
        for (position, (index, range)) in labels.iter().enumerate() {
            let end = labels.get(position + 1).map_or(text.len(), |(_, next)| next.start);
            values[*index] = text[range.end..end].trim();
        }
        let [repo, commit, date, description, category, configuration, surface] = values;
        let [repo, commit] =
            [repo, commit].map(|value| value.strip_suffix(['·', '•', '|', '-']).unwrap_or(value).trim_end());
        let (url, subpath) = split_bracketed(repo);
        let (commit, version) = split_bracketed(commit);
        let uncoded =
            |text: &str| take_code(text).filter(|(_, rest)| rest.is_empty()).map_or(restore(text), |(code, _)| code);
        let linked = pattern!(r"^(?:<(.*)>|\[.*\]\((.*)\))$").captures(url).map(|found| found.extract::<1>().1[0]);
        Some(Parsed::plain(Self {
            repo_url: restore(&without_backslashes(linked.unwrap_or(url))),
            subpath: uncoded(subpath),
            commit: uncoded(commit),
            version: restore(version),
            date: restore(date),
            description: restore(description),
            category: restore(category),
            configuration: restore(configuration),
            surface: surface.into(),
        }))
    }
}

/// `first (second)`, where the second part is optional.
fn split_bracketed(text: &str) -> (&str, &str) {
    pattern!(r"^(?:(.*?)\s+)??\((.*)\)$").captures(text).map_or((text, ""), |found| {
        let part = |index| found.get(index).map_or("", |part| part.as_str());
        (part(1), part(2))
    })
}

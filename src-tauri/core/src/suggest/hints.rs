//! Hints: things for the reviewer to look into. None of them decides anything.

use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use super::analysis::Analysis;
use super::rule_set::Rule;
use super::suggestion::Site;
use super::survey::PackageScope;

/// The most sites that one hint lists.
const MOST_SITES: usize = 5;
const MOST_REVIEWER_TEXTS: usize = 50;

/// The hints for one commit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Prompts {
    /// Caps whose condition may show in the code, by the cap's id.
    pub caps: Vec<Indication>,
    /// Every part of the agent surface, by the rubric's id and in its order. With no sites, nothing showed it.
    pub surface: Vec<Indication>,
    /// `untrusted_input`, `sensitive_data` and `state_change_or_egress`.
    pub legs: Vec<Indication>,
    /// Text that seems aimed at reviewers.
    pub reviewer_text: Vec<Site>,
    /// For controls that no rule found.
    pub searches: Vec<ReadySearch>,
    /// The packages below the root, whatever the scope, in order of path.
    pub packages: Vec<PackageScope>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Indication {
    pub id: String,
    /// The best few.
    pub sites: Vec<Site>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ReadySearch {
    pub criterion: String,
    /// What seems to be absent.
    pub control: String,
    /// An `rg` command.
    pub command: String,
    /// Its paths, quoted as for a POSIX shell.
    pub scope: String,
}

impl Analysis {
    /// The hints. Like [`Self::sites`], it is slow the first time.
    pub fn prompts(&self) -> Prompts {
        let (set, mut found) = (self.set(), self.matches());
        let relevance =
            |&(file, _, rule): &(usize, _, usize)| self.standings[file].score + set.rules[rule].highest_weight();
        found.sort_by(|a, b| relevance(b).total_cmp(&relevance(a)));
        // Prose enforces nothing, and examples are not the product.
        let in_product =
            || found.iter().filter(|(file, matched, _)| !matched.intent && !self.standings[*file].is_aside);
        let indication = |id: &str, shows: &dyn Fn(&Rule) -> bool| {
            let mut seen = FxHashSet::default();
            let showing = in_product()
                .filter(|(file, matched, rule)| shows(&set.rules[*rule]) && seen.insert((*file, matched.line)));
            let sites = showing.take(MOST_SITES).map(|&(file, matched, rule)| self.site(file, matched, rule));
            Indication { id: id.to_owned(), sites: sites.collect() }
        };

        let mut cap_ids: Vec<_> = set.rules.iter().filter_map(|rule| rule.cap.as_ref()).collect();
        let mut listed = FxHashSet::default();
        cap_ids.retain(|id| listed.insert(*id));
        let caps = cap_ids.into_iter().map(|id| indication(id, &|rule| rule.cap.as_ref() == Some(id)));
        let legs = [
            ("untrusted_input", &set.legs.untrusted_input),
            ("sensitive_data", &set.legs.sensitive_data),
            ("state_change_or_egress", &set.legs.state_change_or_egress),
        ];
        let reviewer_text = found.iter().filter(|(.., rule)| set.rules[*rule].addresses_reviewers);

        let scope = shell_words::join(self.scope.iter().map(|path| if path.is_empty() { "." } else { path }));
        let mut searches = Vec::new();
        for criterion in &set.criteria {
            for search in &criterion.searches {
                if !in_product().any(|(.., rule)| search.found_by.contains(&set.rules[*rule].id)) {
                    searches.push(ReadySearch {
                        criterion: criterion.id.clone(),
                        control: search.control.clone(),
                        command: shell_words::join(["rg", "-n", "-i", "-e", &search.pattern]),
                        scope: scope.clone(),
                    });
                }
            }
        }
        Prompts {
            caps: caps.filter(|cap| !cap.sites.is_empty()).collect(),
            surface: set.surface.iter().map(|id| indication(id, &|rule| rule.surface.contains(id))).collect(),
            legs: legs
                .map(|(id, parts)| indication(id, &|rule| rule.surface.iter().any(|part| parts.contains(part))))
                .into(),
            reviewer_text: reviewer_text
                .take(MOST_REVIEWER_TEXTS)
                .map(|&(file, matched, rule)| self.site(file, matched, rule))
                .collect(),
            searches,
            packages: self.packages.clone(),
        }
    }
}

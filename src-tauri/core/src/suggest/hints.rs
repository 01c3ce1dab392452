//! Hints: things for the reviewer to look into. None of them decides anything.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use ts_rs::TS;

use super::analysis::Analysis;
use super::checklist::{ChecklistItem, ReadySearch, count_hits};
use super::rule_set::Rule;
use super::suggestion::Site;
use super::survey::PackageScope;
use crate::cancel::Cancel;
use crate::snapshot::Snapshot;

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
    /// Every criterion's checklist, in the rubric's order.
    pub checklist: Vec<ChecklistItem>,
    /// The packages below the root, whatever the scope, in order of path.
    pub packages: Vec<PackageScope>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Indication {
    pub id: String,
    /// The best few.
    pub sites: Vec<Site>,
}

impl Analysis {
    /// [`Self::prompts`], with the counts of [`Self::checklist`].
    pub(crate) fn counted_prompts(&self, snapshot: &Snapshot, cancel: &Cancel) -> Result<Prompts> {
        let mut prompts = self.prompts();
        count_hits(&mut prompts.checklist, snapshot, cancel)?;
        Ok(prompts)
    }

    /// The hints, with no search run. Like [`Self::sites`], it is slow the first time.
    pub fn prompts(&self) -> Prompts {
        let (set, in_product) = (self.set(), self.product_matches());
        let indication = |id: &str, shows: &dyn Fn(&Rule) -> bool| {
            let showing = in_product.iter().copied().filter(|found| shows(&set.rules[found.rule]));
            Indication { id: id.to_owned(), sites: self.first_sites(showing, MOST_SITES) }
        };

        let cap_by_rule: FxHashMap<_, _> =
            set.rules.iter().filter_map(|rule| Some((&rule.id, self.cap_of(rule)?))).collect();
        let mut listed = FxHashSet::default();
        let cap_ids = set.rules.iter().filter_map(|rule| rule.cap.as_ref()).filter(|id| listed.insert(*id));
        let caps = cap_ids.map(|id| indication(id, &|rule| cap_by_rule.get(&rule.id) == Some(&id)));
        let legs = [
            ("untrusted_input", &set.legs.untrusted_input),
            ("sensitive_data", &set.legs.sensitive_data),
            ("state_change_or_egress", &set.legs.state_change_or_egress),
        ];
        let reviewer_text = self.matches().into_iter().filter(|found| set.rules[found.rule].addresses_reviewers);
        let checklist = self.uncounted_checklist(&in_product);
        let not_found = checklist.iter().filter(|item| item.sites.is_empty());
        Prompts {
            caps: caps.filter(|cap| !cap.sites.is_empty()).collect(),
            surface: set.surface.iter().map(|id| indication(id, &|rule| rule.surface.contains(id))).collect(),
            legs: legs
                .map(|(id, parts)| indication(id, &|rule| rule.surface.iter().any(|part| parts.contains(part))))
                .into(),
            reviewer_text: self.first_sites(reviewer_text, MOST_REVIEWER_TEXTS),
            searches: not_found.map(|item| item.search.clone()).collect(),
            checklist,
            packages: self.packages.clone(),
        }
    }
}

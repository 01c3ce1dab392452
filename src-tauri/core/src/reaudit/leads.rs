//! What changed beyond the old card's citations: the lines that the evidence rules match at only one of the commits.

use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::locate::{Locator, expected_row};
use super::version::likeness;
use super::{Carry, FileLines, Lead};
use crate::cancel::Cancel;
use crate::rubric::Parameter;
use crate::scorecard::{Lines, RepoPath, Scorecard};
use crate::snapshot::Snapshot;
use crate::suggest::{Analysis, Feedback, Rules, Site};

/// A reviewer reads this many. Beyond it, the suggestions at the new commit serve better than a list.
const MOST_LEADS: usize = 25;
/// Rules of a lower weight match too much ordinary code.
const LEAST_WEIGHT: u8 = 2;
/// If a new line is this similar to a vanished one of the same criterion and file, it is that line after an edit.
const CHANGED: f32 = 0.55;

/// A change counts for more the higher its line ranks among the suggestions. At this rank, that bonus is halved.
const HALVING_RANK: f32 = 20.0;
/// Beyond this rank there is no bonus.
const LAST_SUGGESTION: usize = 150;
/// A lead must be worth this much: as much as a new match of a rule of the highest weight, with no bonus.
const LEAST_WORTH: f32 = 2.25;

#[derive(Clone, Copy)]
enum Change<'a> {
    Added(&'a Site),
    Altered { before: &'a Site, after: &'a Site },
    Removed(&'a Site),
}

impl<'a> Change<'a> {
    /// The match at the new commit, if there is one.
    fn site(self) -> &'a Site {
        let (Self::Added(site) | Self::Altered { after: site, .. } | Self::Removed(site)) = self;
        site
    }

    fn before(self) -> Option<&'a Site> {
        match self {
            Self::Added(_) => None,
            Self::Altered { before, .. } | Self::Removed(before) => Some(before),
        }
    }

    fn is_removal(self) -> bool {
        matches!(self, Self::Removed(_))
    }

    /// A changed default is the likeliest to make the old card wrong. Any other edit counts for less than a new line.
    fn worth(self) -> f32 {
        let factor = match self {
            Self::Altered { after, .. } if after.parameter == Parameter::D => 1.6,
            Self::Altered { .. } => 0.4,
            Self::Added(_) => 1.0,
            Self::Removed(_) => 0.6,
        };
        f32::from(self.site().weight).powi(2) * factor
    }

    /// Where to look at the new commit. `None` for a line that went with its file, or whose text is still there.
    fn place(self, locator: &Locator<'_>) -> Option<FileLines> {
        let Self::Removed(site) = self else { return Some(FileLines::new(&self.site().file, self.site().lines)) };
        let old = locator.old.as_ref()?.get(&site.file).ok()?;
        let new = locator.new.get(locator.new_path(&site.file)).ok()?;
        let row = site.line as usize - 1;
        let last = new.len().checked_sub(1)?;
        let stands = old.occurrences(&old, &(row..row + 1)).len() <= new.occurrences(&old, &(row..row + 1)).len();
        let line = expected_row(&old, row, &new).min(last) as u32 + 1;
        (!stands).then(|| FileLines::new(&new.path, Lines::single(line)))
    }
}

/// Fills `carry.leads` and `carry.more_leads`. `scope` holds the audited folders; if it is empty, or one of them was
/// renamed or removed, the whole repository is read. Without the old commit nothing can be called new.
pub fn add_leads(
    carry: &mut Carry,
    rules: &Rules,
    old: Option<&Snapshot>,
    new: &Snapshot,
    scope: &[String],
    cancel: &Cancel,
) -> Result<()> {
    let Some(old) = old.filter(|old| old.is_at(&carry.old_card.pinned_commit)) else { return Ok(()) };
    let is_in_both = |written: &String| {
        let path = RepoPath::typed(written);
        old.has_path(&path) && new.has_path(&path)
    };
    let scope = if scope.iter().all(is_in_both) { scope } else { &[] };
    let weighty_sites = |analysis: &Analysis| -> Vec<Site> {
        analysis.sites().into_iter().filter(|site| !site.intent && site.weight >= LEAST_WEIGHT).collect()
    };
    let (then, now) = (Analysis::build(old, rules, scope, cancel)?, Analysis::build(new, rules, scope, cancel)?);
    let (before, after) = (weighty_sites(&then), weighty_sites(&now));
    let locator = Locator::new(Some(old), new, cancel);
    let is_cited = |change: &Change<'_>| {
        let cited = carry.citations.values();
        let mut places = cited.filter_map(|it| if change.is_removal() { Some(&it.old) } else { it.new.as_ref() });
        places.any(|at| at.file == change.site().file && at.lines.contains(change.site().line))
    };
    // Every line of a file whose old version a partial clone lacks would seem new.
    let is_comparable = |site: &Site| old.entry(&site.file).is_none_or(|entry| old.size_of(entry).is_ok());
    let mut by_line = BTreeMap::<_, Vec<Change<'_>>>::new();
    for change in changes(&locator, &before, &after) {
        if !is_cited(&change) && is_comparable(change.site()) {
            by_line.entry((change.is_removal(), &change.site().file, change.site().line)).or_default().push(change);
        }
    }
    cancel.check()?;
    let [stood, stands] = [&then, &now].map(|analysis| standings(analysis, &carry.old_card));
    let weighed = by_line.into_iter().filter_map(|((is_removal, file, line), matches)| {
        let best = matches.into_iter().max_by(|a, b| a.worth().total_cmp(&b.worth()))?;
        let standing = if is_removal { &stood } else { &stands }.get(&(file.clone(), line)).copied().unwrap_or(0.0);
        let worth = best.worth() * (0.25 + standing);
        (worth >= LEAST_WORTH).then(|| Some((worth, best, best.place(&locator)?))).flatten()
    });
    let (picked, left) = pick_best(weighed.collect());
    let leads = picked.into_iter().zip(0..).map(|((change, at), rank)| {
        let site = change.site();
        let lead = Lead {
            at,
            before: change.before().map(|before| FileLines::new(&before.file, before.lines)),
            removed: change.is_removal(),
            criterion: site.criterion.clone(),
            parameter: site.parameter,
            why: site.why.clone(),
            text: site.code.trim().to_owned(),
            rank,
        };
        (format!("{}:{}{}", site.file, site.line, if lead.removed { " removed" } else { "" }), lead)
    });
    carry.leads = leads.collect();
    carry.more_leads = left;
    Ok(())
}

/// A line without what a formatter changes.
fn without_formatting(site: &Site) -> String {
    site.code.chars().filter(|c| !c.is_whitespace() && !"\"'`,;(){}".contains(*c)).collect()
}

/// Takes out of both lists the pairs that agree in a key.
fn cancel_out<'a, K: Eq + std::hash::Hash>(
    old: &mut Vec<&'a Site>,
    new: &mut Vec<&'a Site>,
    key: impl Fn(&'a Site) -> K,
) {
    let mut unpaired: FxHashMap<K, Vec<&Site>> = FxHashMap::default();
    old.iter().rev().for_each(|site| unpaired.entry(key(site)).or_default().push(site));
    new.retain(|site| unpaired.get_mut(&key(site)).and_then(Vec::pop).is_none());
    *old = unpaired.into_values().flatten().collect();
    old.sort_by_key(|site| (&site.file, site.line, &site.rule));
}

fn changes<'a>(locator: &Locator<'_>, before: &'a [Site], after: &'a [Site]) -> Vec<Change<'a>> {
    let (mut old, mut new) = (before.iter().collect(), after.iter().collect());
    // From the closest agreement to the loosest, so that of several equal lines the new one is left over.
    cancel_out(&mut old, &mut new, |site| (&site.rule, without_formatting(site), &site.file, &site.symbol));
    cancel_out(&mut old, &mut new, |site| (&site.rule, without_formatting(site), &site.file));
    cancel_out(&mut old, &mut new, |site| (&site.rule, without_formatting(site), &site.symbol));
    cancel_out(&mut old, &mut new, |site| (&site.rule, without_formatting(site)));
    let mut vanished: FxHashMap<&str, Vec<&Site>> = FxHashMap::default();
    for &site in &old {
        vanished.entry(locator.new_path(&site.file)).or_default().push(site);
    }
    let predecessor = |site: &Site| {
        let kin = vanished.get(&*site.file)?.iter().filter(|old| old.criterion == site.criterion);
        let alike = kin.map(|old| (likeness(&old.code, &site.code), *old)).filter(|(share, _)| *share >= CHANGED);
        alike.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, old)| old)
    };
    let change = |after| predecessor(after).map_or(Change::Added(after), |before| Change::Altered { before, after });
    let mut changes: Vec<_> = new.into_iter().map(change).collect();
    let altered: FxHashSet<_> = changes.iter().filter_map(|it| it.before()).map(|it| (&it.file, it.line)).collect();
    changes.extend(old.into_iter().filter(|site| !altered.contains(&(&site.file, site.line))).map(Change::Removed));
    changes
}

/// For each line that the suggestions offer, from 1 for a criterion's first down towards 0.
fn standings(analysis: &Analysis, card: &Scorecard) -> FxHashMap<(String, u32), f32> {
    let mut standings = FxHashMap::default();
    for criterion in &card.criteria {
        let suggestions = analysis.rank(&criterion.id, &Feedback::default(), LAST_SUGGESTION);
        for (position, suggestion) in suggestions.into_iter().enumerate() {
            let best: &mut f32 = standings.entry((suggestion.file, suggestion.line)).or_default();
            *best = best.max(HALVING_RANK / (HALVING_RANK + position as f32));
        }
    }
    standings
}

/// Each pick makes others of its rule and of its file worth less, so that no one kind floods the list.
/// With the picks comes the number left over.
fn pick_best(mut pool: Vec<(f32, Change<'_>, FileLines)>) -> (Vec<(Change<'_>, FileLines)>, usize) {
    let mut picked = Vec::new();
    while picked.len() < MOST_LEADS
        && let Some(index) = (0..pool.len()).rev().max_by(|&a, &b| pool[a].0.total_cmp(&pool[b].0))
    {
        let (_, pick, at) = pool.remove(index);
        pool.retain(|(_, other, _)| {
            matches!(other, Change::Altered { .. })
                || other.is_removal() != pick.is_removal()
                || !are_read_together(other.site(), pick.site())
        });
        for (worth, other, _) in &mut pool {
            let (a, b) = (other.site(), pick.site());
            *worth *= if a.rule == b.rule { 0.6 } else { 1.0 } * if a.file == b.file { 0.85 } else { 1.0 };
        }
        picked.push((pick, at));
    }
    (picked, pool.len())
}

/// Close lines of one function that bear on one criterion are read together.
fn are_read_together(a: &Site, b: &Site) -> bool {
    const CLOSE: u32 = 6;
    a.symbol.is_some()
        && (&a.file, &a.symbol, &a.criterion) == (&b.file, &b.symbol, &b.criterion)
        && a.line.abs_diff(b.line) <= CLOSE
}

//! What the old card could not cite: the lines that the evidence rules match at the new commit and did not before.

use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::locate::Locator;
use super::record::is_at;
use super::source::likeness;
use super::{Carry, FileLines, Lead};
use crate::cancel::Cancel;
use crate::rubric::Parameter;
use crate::scorecard::{Lines, Scorecard};
use crate::snapshot::Snapshot;
use crate::suggest::{Analysis, Feedback, Rules, Site};

/// A reviewer reads this many. Beyond it, the suggestions at the new commit serve better than a list.
const MOST_LEADS: usize = 25;
/// Rules of a lower weight match too much ordinary code.
const LEAST_WEIGHT: u8 = 2;
/// A new line this like a vanished one of the same rule and file is that line, changed.
const CHANGED: f32 = 0.55;

/// A line among a criterion's first suggestions is in the thick of the product; one beyond the last is at its edge.
const FIRST_SUGGESTIONS: f32 = 20.0;
const LAST_SUGGESTION: usize = 150;
/// What a new match of the highest weight is worth at the very edge. Anything less is left out.
const LEAST_WORTH: f32 = 2.25;

/// A new match, with the old one that it replaced.
type News<'a> = (&'a Site, Option<&'a Site>);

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
    let Some(old) = old.filter(|old| is_at(old, &carry.old_card.pinned_commit)) else { return Ok(()) };
    let is_in_both =
        |path: &String| [old, new].iter().all(|it| it.entry(path).is_some() || !it.entries_under(path).is_empty());
    let scope = if scope.iter().all(is_in_both) { scope } else { &[] };
    let telling = |analysis: &Analysis| -> Vec<Site> {
        analysis.sites().into_iter().filter(|site| !site.intent && site.weight >= LEAST_WEIGHT).collect()
    };
    let before = telling(&Analysis::build(old, rules, scope, cancel)?);
    let analysis = Analysis::build(new, rules, scope, cancel)?;
    let after = telling(&analysis);
    let locator = Locator::new(Some(old), new, cancel);
    let is_cited = |site: &Site| {
        let mut places = carry.citations.values().filter_map(|carried| carried.new.as_ref());
        places.any(|at| at.file == site.file && at.lines.contains(site.line))
    };
    // Every line of a file whose old version a partial clone lacks would seem new.
    let is_comparable = |site: &Site| old.entry(&site.file).is_none_or(|entry| old.size_of(entry).is_ok());
    let mut by_line = BTreeMap::<_, Vec<News<'_>>>::new();
    for news in news(&locator, &before, &after).into_iter().filter(|(site, _)| !is_cited(site) && is_comparable(site)) {
        by_line.entry((&news.0.file, news.0.line)).or_default().push(news);
    }
    cancel.check()?;
    let standings = standings(&analysis, &carry.old_card);
    let weighed = by_line.into_iter().filter_map(|((file, line), matches)| {
        let best = matches.into_iter().max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        let standing = standings.get(&(file.clone(), line)).copied().unwrap_or(0.0);
        Some((worth(&best) * (0.25 + standing), best)).filter(|(worth, _)| *worth >= LEAST_WORTH)
    });
    let weighed: Vec<_> = weighed.collect();
    let (picked, left) = most_telling(weighed);
    let leads = picked.into_iter().zip(0..).map(|((site, before), rank)| {
        let at = |site: &Site| FileLines::new(&site.file, site.lines);
        let lead = Lead {
            at: at(site),
            before: before.map(at),
            criterion: site.criterion.clone(),
            parameter: site.parameter,
            why: site.why.clone(),
            text: site.code.trim().to_owned(),
            rank,
        };
        (FileLines::new(&site.file, Lines::single(site.line)).to_string(), lead)
    });
    carry.leads = leads.collect();
    carry.more_leads = left;
    Ok(())
}

/// A line without what a formatter changes.
fn gist(site: &Site) -> String {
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

fn news<'a>(locator: &Locator<'_>, before: &'a [Site], after: &'a [Site]) -> Vec<News<'a>> {
    let (mut old, mut new) = (before.iter().collect(), after.iter().collect());
    // From the closest agreement to the loosest, so that of several equal lines the new one is left over.
    cancel_out(&mut old, &mut new, |site| (&site.rule, gist(site), &site.file, &site.symbol));
    cancel_out(&mut old, &mut new, |site| (&site.rule, gist(site), &site.file));
    cancel_out(&mut old, &mut new, |site| (&site.rule, gist(site), &site.symbol));
    cancel_out(&mut old, &mut new, |site| (&site.rule, gist(site)));
    let mut vanished: FxHashMap<&str, Vec<&Site>> = FxHashMap::default();
    for site in old {
        let is_gone = locator.new.snapshot.entry(&site.file).is_none();
        let rename = is_gone.then(|| locator.renamed(&site.file)).flatten();
        vanished.entry(rename.map_or(&site.file, |rename| rename.path)).or_default().push(site);
    }
    let predecessor = |site: &Site| {
        let kin = vanished.get(&*site.file)?.iter().filter(|old| old.criterion == site.criterion);
        let alike = kin.map(|old| (likeness(&old.code, &site.code), *old)).filter(|(share, _)| *share >= CHANGED);
        alike.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, old)| old)
    };
    new.into_iter().map(|site| (site, predecessor(site))).collect()
}

/// A changed default is what an old card most easily gets wrong. Any other changed line is less than a new one.
fn worth((site, before): &News<'_>) -> f32 {
    let factor = match (before, site.parameter) {
        (Some(_), Parameter::D) => 1.6,
        (Some(_), _) => 0.4,
        (None, _) => 1.0,
    };
    f32::from(site.weight).powi(2) * factor
}

/// For each line that the suggestions offer, from 1 for a criterion's first down towards 0.
fn standings(analysis: &Analysis, card: &Scorecard) -> FxHashMap<(String, u32), f32> {
    let mut standings = FxHashMap::default();
    for criterion in &card.criteria {
        let suggestions = analysis.rank(&criterion.id, &Feedback::default(), LAST_SUGGESTION);
        for (position, suggestion) in suggestions.into_iter().enumerate() {
            let best: &mut f32 = standings.entry((suggestion.file, suggestion.line)).or_default();
            *best = best.max(FIRST_SUGGESTIONS / (FIRST_SUGGESTIONS + position as f32));
        }
    }
    standings
}

/// Each pick makes others of its rule and of its file worth less, so that no one kind floods the list.
/// With the picks comes the number left over.
fn most_telling(mut pool: Vec<(f32, News<'_>)>) -> (Vec<News<'_>>, usize) {
    let mut picked = Vec::new();
    while picked.len() < MOST_LEADS
        && let Some(index) = (0..pool.len()).rev().max_by(|&a, &b| pool[a].0.total_cmp(&pool[b].0))
    {
        let (_, news) = pool.remove(index);
        pool.retain(|(_, (site, before))| before.is_some() || !are_one_matter(site, news.0));
        for (worth, (site, _)) in &mut pool {
            *worth *=
                if site.rule == news.0.rule { 0.6 } else { 1.0 } * if site.file == news.0.file { 0.85 } else { 1.0 };
        }
        picked.push(news);
    }
    (picked, pool.len())
}

/// Close lines of one function that bear on one criterion are read together.
fn are_one_matter(a: &Site, b: &Site) -> bool {
    const CLOSE: u32 = 6;
    a.symbol.is_some()
        && (&a.file, &a.symbol, &a.criterion) == (&b.file, &b.symbol, &b.criterion)
        && a.line.abs_diff(b.line) <= CLOSE
}

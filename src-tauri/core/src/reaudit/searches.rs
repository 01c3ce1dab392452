//! Running a recorded search at both commits, and telling new and vanished hits from those that only moved.

use rustc_hash::{FxHashMap, FxHashSet};

use super::locate::Locator;
use super::{CarriedSearch, HitLine};
use crate::cancel::Cancel;
use crate::scorecard::{RepoPath, Search};
use crate::snapshot::Snapshot;
use crate::snapshot::search::{Found, Hit, MOST_LISTED, Searched, split_words};

/// New and vanished hits beyond this many of each are counted but not kept.
const MOST_KEPT: usize = 200;

pub(super) fn carry(locator: &Locator<'_>, search: &Search) -> CarriedSearch {
    let (new_scope, mut remarks) = follow_scope(locator, &search.scope);
    let cancel = locator.cancel;
    let before = locator.old.as_ref().and_then(|old| run(old.snapshot, &search.search, &search.scope, cancel).ok());
    let proved_nothing_before = before.as_ref().is_some_and(|before| before.proves_nothing.is_some());
    let before = before.map(|before| before.found);
    let after = run(locator.new.snapshot, &search.search, &new_scope, cancel).and_then(|after| {
        let Some(why) = after.proves_nothing else { return Ok(after.found) };
        // If the files that it read are gone, an equal count must not pass for "unchanged".
        if before.is_some() && !proved_nothing_before && after.found.count == search.hits {
            return Err(why);
        }
        remarks.push(format!("It proves nothing at the new commit: {why}."));
        Ok(after.found)
    });
    let (mut appeared, mut vanished) = (Vec::new(), Vec::new());
    match (&before, &after) {
        (_, Err(why)) => remarks.push(format!("It cannot be run at the new commit: {why}.")),
        (Some(before), Ok(after)) if is_listed_whole(before) && is_listed_whole(after) => {
            (vanished, appeared) = unmatched(locator, &before.hits, &after.hits);
            if before.count != search.hits {
                remarks.push(format!("At the old commit it gives {}, not the card's {}.", before.count, search.hits));
            }
        }
        (_, Ok(after)) if search.hits == 0 => appeared = after.hits.iter().collect(),
        (Some(_), Ok(_)) => remarks.push("There are too many hits to compare one by one.".into()),
        (None, Ok(_)) => remarks.push("The old hits cannot be read, so only the counts are compared.".into()),
    }
    if appeared.len().max(vanished.len()) > MOST_KEPT {
        let (appeared, vanished) = (appeared.len(), vanished.len());
        remarks.push(format!("Of {appeared} new and {vanished} vanished hits, at most {MOST_KEPT} each are listed."));
    }
    let listed = |hits: Vec<&Hit>| {
        let line = |hit: &Hit| HitLine { file: hit.file.clone(), line: hit.line, text: hit.text.concat() };
        hits.into_iter().take(MOST_KEPT).map(line).collect()
    };
    CarriedSearch {
        search: search.search.clone(),
        scope: search.scope.clone(),
        hits: search.hits,
        new_hits: after.as_ref().ok().map(|after| after.count),
        new_scope,
        appeared: listed(appeared),
        vanished: listed(vanished),
        remark: remarks.join(" "),
    }
}

/// A count that is only a lower bound is no result.
fn run(snapshot: &Snapshot, command: &str, scope: &str, cancel: &Cancel) -> Result<Searched, String> {
    let searched = snapshot.replay_search(command, scope, cancel).map_err(|error| error.to_string())?;
    match searched.found.why_incomplete() {
        None => Ok(searched),
        Some(why) => Err(why),
    }
}

/// The count is no guide, since it includes lines of context.
fn is_listed_whole(found: &Found) -> bool {
    found.hits.len() < MOST_LISTED || found.count <= MOST_LISTED as u64
}

/// The scope with renamed paths under their new names and removed ones left out, and a sentence on each removal.
fn follow_scope(locator: &Locator<'_>, scope: &str) -> (String, Vec<String>) {
    let written = split_words(scope).unwrap_or_default();
    let (mut paths, mut remarks) = (Vec::new(), Vec::new());
    for word in &written {
        let path = &RepoPath::new(word);
        let exists = |snapshot: &Snapshot| snapshot.has_path(path);
        let was_there = locator.old.as_ref().is_some_and(|old| exists(old.snapshot));
        if exists(locator.new.snapshot) || !was_there {
            paths.push(word.clone());
        } else if let Some(renamed) = renamed_path(locator, path) {
            paths.push(renamed);
        } else {
            remarks.push(format!("{path} is gone, and is left out of the scope."));
        }
    }
    // With no path left, the search would cover the whole repository.
    if paths == written || paths.is_empty() {
        return (scope.to_owned(), Vec::new());
    }
    (shell_words::join(paths), remarks)
}

/// A folder was renamed if most of a sample of its files went to one other folder.
fn renamed_path(locator: &Locator<'_>, path: &str) -> Option<String> {
    const SAMPLE: usize = 9;
    let files = locator.old.as_ref()?.snapshot.entries_under(path);
    if files.is_empty() {
        return locator.renamed(path).filter(|rename| rename.is_sure).map(|rename| rename.path.to_owned());
    }
    let sample: Vec<_> = files.iter().step_by(files.len().div_ceil(SAMPLE)).collect();
    let folders =
        sample.iter().filter_map(|file| locator.renamed(&file.path)?.path.strip_suffix(&file.path[path.len()..]));
    let folders: Vec<_> = folders.collect();
    let is_most = |folder: &&&str| 2 * folders.iter().filter(|other| other == folder).count() > sample.len();
    let by_content = folders.iter().find(is_most).map(|folder| (*folder).to_owned());
    by_content.or_else(|| folder_with_same_names(locator.old.as_ref()?.snapshot, path, locator.new.snapshot))
}

/// The one new folder that shares most of its file names with an old one, however much the files were rewritten.
fn folder_with_same_names(old: &Snapshot, folder: &str, new: &Snapshot) -> Option<String> {
    let names: FxHashSet<_> = old.entries_under(folder).iter().map(|file| &file.path[folder.len()..]).collect();
    let mut shared = FxHashMap::<&str, usize>::default();
    for file in new.entries() {
        let cuts = file.path.match_indices('/').map(|(at, _)| file.path.split_at(at));
        cuts.filter(|(_, name)| names.contains(name)).for_each(|(other, _)| *shared.entry(other).or_default() += 1);
    }
    let mut alike = shared.into_iter().filter(|&(other, count)| {
        count > 2 && 2 * count > names.len().min(new.entries_under(other).len()) && !old.has_path(other)
    });
    alike.next().filter(|_| alike.next().is_none()).map(|(other, _)| other.to_owned())
}

/// The hits of each side that the other has no counterpart for: the same text in the same file, by any name.
fn unmatched<'a>(locator: &Locator<'_>, before: &'a [Hit], after: &'a [Hit]) -> (Vec<&'a Hit>, Vec<&'a Hit>) {
    let mut groups: FxHashMap<(&str, String), [Vec<&Hit>; 2]> = FxHashMap::default();
    for hit in before {
        let file = locator.new_path(&hit.file);
        groups.entry((file, hit.text.concat().trim().to_owned())).or_default()[0].push(hit);
    }
    for hit in after {
        groups.entry((&hit.file, hit.text.concat().trim().to_owned())).or_default()[1].push(hit);
    }
    let (mut vanished, mut appeared) = (Vec::new(), Vec::new());
    for [old, new] in groups.into_values().filter(|[old, new]| old.len() != new.len()) {
        let (more, fewer, surplus) =
            if old.len() > new.len() { (&old, &new, &mut vanished) } else { (&new, &old, &mut appeared) };
        surplus.extend(least_matched(more, fewer));
    }
    vanished.sort_by_key(|hit| (&hit.file, hit.line));
    appeared.sort_by_key(|hit| (&hit.file, hit.line));
    (vanished, appeared)
}

/// Among equal lines, those left when each of `fewer` has taken the nearest.
fn least_matched<'a>(more: &[&'a Hit], fewer: &[&Hit]) -> Vec<&'a Hit> {
    let mut left = more.to_vec();
    for hit in fewer {
        let distance = |index: &usize| left[*index].line.unwrap_or(0).abs_diff(hit.line.unwrap_or(0));
        if let Some(nearest) = (0..left.len()).min_by_key(distance) {
            left.remove(nearest);
        }
    }
    left
}

//! The wordings that each ladder has had, and which of them changed its meaning.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use parking_lot::Mutex;
use serde::Deserialize;

use super::{CriterionSpec, Parameter, Rubric, RubricFolder};
use crate::fingerprint::fingerprint;

/// A [`Rubric`] cannot take another field, and released functions are given nothing else. So each rubric's revisions
/// are kept here, under the fingerprints of its ladders.
static ATTACHED: LazyLock<Mutex<HashMap<Vec<String>, Arc<Revisions>>>> = LazyLock::new(Mutex::default);

/// Keyed as in "C4 S", oldest first.
#[derive(Debug, Deserialize)]
pub(crate) struct Revisions(BTreeMap<String, Vec<Revision>>);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Revision {
    /// The ladder's fingerprint.
    #[serde(default)]
    wording: String,
    /// The levels at which a rating made under the wording before could now be wrong. `None` is all of them.
    recheck: Option<Vec<u32>>,
    /// The same for the tool-server ladder. It is read only beside `recheck`.
    #[serde(default)]
    recheck_tool_server: Vec<u32>,
    why: Option<String>,
}

/// A rating, as far as a revision can bear on it.
pub(crate) struct Rated<'a> {
    pub criterion: &'a CriterionSpec,
    pub parameter: Parameter,
    /// `None` is SA, which is on no ladder.
    pub level: Option<u32>,
    pub is_tool_server: bool,
    /// The fingerprint of its ladder when the level was chosen.
    pub wording: &'a str,
}

impl CriterionSpec {
    /// Stored audits hold this, so the way that it is made cannot change.
    pub(crate) fn ladder_fingerprint(&self, parameter: Parameter) -> String {
        let for_servers = self.tool_server_strength.iter().filter(|_| parameter == Parameter::S);
        let rungs: Vec<_> = self.ladders[parameter].iter().chain(for_servers.flatten()).map(String::as_str).collect();
        fingerprint(&rungs.join("\n"))
    }
}

impl Revisions {
    pub fn load(folder: &RubricFolder, rubric: &Rubric) -> Result<Self> {
        let file = folder.file("revisions.toml")?;
        let revisions: Self = file.parse_toml()?;
        for (name, history) in &revisions.0 {
            let mistake = |what: &str| file.mistake_at(&format!("\"{name}\""), what);
            let ladder = name
                .split_once(' ')
                .and_then(|(id, letter)| rubric.criterion(id).zip(Parameter::from_letter(letter)))
                .filter(|(criterion, parameter)| ladder_name(criterion, *parameter) == *name);
            let Some((criterion, parameter)) = ladder else {
                return Err(mistake("name a ladder as in \"C4 S\""));
            };
            if history.iter().any(|revision| revision.wording.is_empty()) {
                let present = criterion.ladder_fingerprint(parameter);
                return Err(mistake(&format!("an entry has no wording; the present one is wording = \"{present}\"")));
            }
            let mut levels = history.iter().flat_map(|it| it.recheck.iter().flatten().chain(&it.recheck_tool_server));
            if levels.any(|level| *level > 4) {
                return Err(mistake("the levels are 0 to 4"));
            }
        }
        Ok(revisions)
    }

    /// Makes these the revisions [`of`](Self::of) the rubric and its copies.
    pub fn attach_to(self, rubric: &Rubric) {
        let wordings = wordings(rubric);
        ATTACHED.lock().insert(wordings, Arc::new(self));
    }

    /// Those attached to the rubric, or else the built-in ones. A fingerprint means the same in any rubric.
    pub fn of(rubric: &Rubric) -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Revisions>> = LazyLock::new(|| {
            let loaded = Revisions::load(&RubricFolder::built_in(), Rubric::built_in());
            Arc::new(loaded.expect("tests load the built-in revisions"))
        });
        let wordings = wordings(rubric);
        let attached = ATTACHED.lock().get(&wordings).cloned();
        attached.unwrap_or_else(|| BUILT_IN.clone())
    }

    /// `None` if the rating stands. Otherwise what has changed, which is empty where nobody has said.
    pub fn doubt(&self, rated: &Rated<'_>) -> Option<String> {
        let present = rated.criterion.ladder_fingerprint(rated.parameter);
        if present == rated.wording {
            return None;
        }
        let history = self.0.get(&ladder_name(rated.criterion, rated.parameter)).map_or(&[][..], Vec::as_slice);
        let position = |wording: &str| history.iter().rposition(|revision| revision.wording == wording);
        let (Some(then), Some(now)) = (position(rated.wording), position(&present)) else {
            return Some(String::new());
        };
        if then > now {
            // The rubric is older than the rating. A revision does not say which levels move when it is taken back.
            let is_same = history[now + 1..=then]
                .iter()
                .all(|revision| revision.levels_for(rated).is_some_and(<[u32]>::is_empty));
            return (!is_same).then(String::new);
        }
        let unsettling: Vec<_> = history[then + 1..=now].iter().filter(|revision| revision.unsettles(rated)).collect();
        let reasons: Vec<_> = unsettling.iter().filter_map(|revision| revision.why.as_deref()).collect();
        (!unsettling.is_empty()).then(|| reasons.join(" "))
    }
}

impl Revision {
    /// On the ladder that the rating uses. `None` is all of them.
    fn levels_for(&self, rated: &Rated<'_>) -> Option<&[u32]> {
        let has_server_ladder = rated.parameter == Parameter::S && rated.criterion.tool_server_strength.is_some();
        let levels = self.recheck.as_deref()?;
        Some(if rated.is_tool_server && has_server_ladder { &self.recheck_tool_server } else { levels })
    }

    fn unsettles(&self, rated: &Rated<'_>) -> bool {
        self.levels_for(rated).is_none_or(|levels| rated.level.is_some_and(|level| levels.contains(&level)))
    }
}

fn ladder_name(criterion: &CriterionSpec, parameter: Parameter) -> String {
    format!("{} {parameter}", criterion.id)
}

fn wordings(rubric: &Rubric) -> Vec<String> {
    let of_criterion = |criterion: &CriterionSpec| Parameter::ALL.map(|it| criterion.ladder_fingerprint(it));
    rubric.criteria.iter().flat_map(of_criterion).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_ladder_ends_its_history_with_its_present_wording() {
        let revisions = Revisions::load(&RubricFolder::built_in(), Rubric::built_in()).unwrap();
        for criterion in &Rubric::built_in().criteria {
            for parameter in Parameter::ALL {
                let name = ladder_name(criterion, parameter);
                let last = revisions.0[&name].last().unwrap();
                let present = criterion.ladder_fingerprint(parameter);
                assert_eq!(last.wording, present, "add {name}'s new wording to rubric/revisions.toml");
            }
        }
    }
}

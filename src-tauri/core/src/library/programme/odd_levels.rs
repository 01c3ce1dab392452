//! Levels that nobody has judged, and that other projects' cards do not give for much the same finding.

use std::collections::HashMap;

use anyhow::Result;
use rayon::prelude::*;

use crate::cancel::Cancel;
use crate::library::Library;
use crate::library::likeness::{Likeness, MUCH_ALIKE};
use crate::rubric::Parameter;
use crate::scorecard::{MechanismKind, RatingRef};
use crate::store::{AuditId, JudgedRating};

/// A rating is held against this many others at most, so that the time grows only in step with the library.
const PRECEDENTS_COMPARED: usize = 500;
/// A precedent that a person verified outweighs this many that nobody did.
const VERIFIED_COUNTS_AS: usize = 3;

pub(super) type OddLevels = HashMap<AuditId, Vec<RatingRef>>;

impl Library {
    pub(super) fn odd_levels(&self, cancel: &Cancel) -> Result<OddLevels> {
        let method = self.method();
        let places: Vec<_> =
            method.rubric.criteria.iter().flat_map(|spec| Parameter::ALL.map(|it| (&spec.id, it))).collect();
        let odd_at = |&(criterion, parameter): &(&String, Parameter)| -> Result<Vec<_>> {
            cancel.check()?;
            let odd = odd_among(self.store.judged_ratings_of(criterion, parameter)?).into_iter();
            Ok(odd
                .map(|(id, mechanism)| (id, RatingRef { criterion: criterion.clone(), mechanism, parameter }))
                .collect())
        };
        let mut by_audit: HashMap<_, Vec<_>> = HashMap::new();
        for (id, at) in places.par_iter().map(odd_at).collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            by_audit.entry(id).or_default().push(at);
        }
        Ok(by_audit)
    }
}

fn odd_among(mut ratings: Vec<(AuditId, JudgedRating)>) -> Vec<(AuditId, MechanismKind)> {
    ratings.retain(|(_, it)| it.verdict.as_ref().is_none_or(|verdict| verdict.vouches()));
    ratings.sort_by_key(|(id, it)| std::cmp::Reverse((it.verdict.is_some(), *id)));
    let likeness = Likeness::new(ratings.iter().map(|(_, it)| it.rating.finding.as_str()), PRECEDENTS_COMPARED);
    let is_odd = |index: usize, own: &JudgedRating| {
        let (mut agreeing, mut differing) = (0, 0);
        for ((_, other), cosine) in ratings.iter().zip(likeness.to(index)) {
            if cosine >= MUCH_ALIKE && other.rating.name != own.rating.name {
                let side = if other.rating.level == own.rating.level { &mut agreeing } else { &mut differing };
                *side += if other.verdict.is_some() { VERIFIED_COUNTS_AS } else { 1 };
            }
        }
        differing > agreeing
    };
    let odd = ratings.iter().enumerate().filter(|(index, (_, own))| own.verdict.is_none() && is_odd(*index, own));
    odd.map(|(_, (id, own))| (*id, if own.rating.is_alt { MechanismKind::Alt } else { MechanismKind::Default }))
        .collect()
}

//! The diff of any two audits.

use anyhow::Result;

use crate::audit::{Document, PrivateNote};
use crate::cancel::Cancel;
use crate::formats::Format;
use crate::reaudit::{self, Carry, DiffSources, ExplainedDiff};
use crate::rubric::Rubric;
use crate::scorecard::Place;
use crate::snapshot::Repository;
use crate::verify::Review;

/// `carry` is the record that leads from the first to the second, if there is one.
///
/// What either audit hides must not show as the other's evidence. So the second is treated as an audit that started
/// from the first, and that has the private notes of both.
pub(crate) fn compare(
    rubric: &Rubric,
    first: &Document,
    second: &Document,
    carry: Option<Carry>,
    clone: Option<&Repository>,
) -> Result<ExplainedDiff> {
    let old_card = first.for_publication().audit.sheet.card;
    let mut pair = second.clone();
    pair.audit.review = Some(Review { imported: old_card.clone(), ..Review::default() });
    pair.audit.carry = carry.map(|carry| Carry { old_card, ..carry });
    pair.extras.sealed.extend(first.extras.sealed.iter().cloned());
    let elsewhere = |note: &PrivateNote| PrivateNote { place: Place::Header, also: Vec::new(), ..note.clone() };
    pair.audit.sheet.private.extend(first.audit.sheet.private.iter().map(elsewhere));

    let public = pair.for_publication();
    let mut new = public.card().clone();
    let mut old = public.origin().cloned().unwrap_or_default();
    let formats = [first, second].map(|document| document.audit.imported_as.unwrap_or(Format::Json));
    reaudit::keep_comparable_caps(rubric, [&mut old, &mut new], formats);
    let carry = public.audit.carry.as_ref();
    let sources = DiffSources { old: &old, new: &new, carry, new_ids: None, clone, hides: &|item| pair.hides(item) };
    ExplainedDiff::of(rubric, &sources, &Cancel::default())
}

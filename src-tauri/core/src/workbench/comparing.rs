//! Two audits side by side: their diff, their agreement, and one audit made of both.

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::preview::report_tree;
use super::{ReportNode, Workbench};
use crate::error::refuse;
use crate::formats::Format;
use crate::reaudit;
use crate::scorecard::{Level, MechanismKind, RatingRef, Scorecard};
use crate::store::merge::{Choices, Clash, reconcile};
use crate::store::{Audit, AuditId};

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct Comparison {
    /// From the first audit to the second, in Markdown.
    pub diff: String,
    pub diff_tree: Vec<ReportNode>,
    /// Only for two audits of one commit.
    pub agreement: Option<Agreement>,
}

/// Over the ratings of default mechanisms that both have given a level. SA counts as L4.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Agreement {
    pub compared: usize,
    pub exact: usize,
    pub within_one: usize,
    pub differences: Vec<(RatingRef, Level, Level)>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(export)]
pub struct Reconciled {
    /// `None` while there are clashes. Ask again with a choice for each.
    pub id: Option<AuditId>,
    pub clashes: Vec<Clash>,
}

impl Workbench {
    pub fn compare(&self, first: AuditId, second: AuditId) -> Result<Comparison> {
        let [first, second] = [self.store.audit(first)?, self.store.audit(second)?];
        let carry = second.without_private().carry.filter(|_| second.carried_from.as_ref() == Some(&first.uid));
        // What either keeps private must not show up as the other's evidence.
        let private = [first.sheet.private.as_slice(), &second.sheet.private].concat();
        let rubric = &self.method().rubric;
        let formats = [first.imported_as, second.imported_as].map(|format| format.unwrap_or(Format::Json));
        let [mut old, mut new] = [first, second].map(|mut audit| {
            audit.sheet.private = private.clone();
            audit.without_private().sheet.card
        });
        reaudit::keep_comparable_caps(rubric, [&mut old, &mut new], formats);
        let diff = reaudit::diff(rubric, &old, &new, carry.as_ref()).to_markdown();
        let agreement = (old.pinned_commit == new.pinned_commit).then(|| agreement(&old, &new));
        Ok(Comparison { diff_tree: report_tree(&diff), diff, agreement })
    }

    /// Makes a third audit of two independent audits of one commit. Both stay as they are.
    pub fn reconcile(&self, mine: AuditId, theirs: AuditId, choices: &Choices) -> Result<Reconciled> {
        let [my_audit, their_audit] = [self.store.audit(mine)?, self.store.audit(theirs)?];
        if my_audit.sheet.card.pinned_commit != their_audit.sheet.card.pinned_commit {
            return Err(refuse("the two audits are of different commits", "Re-audit one at the other's commit first."));
        }
        let is_stale = |audit: &Audit| {
            audit.carry.as_ref().is_some_and(|carry| reaudit::has_stale_evidence(&audit.sheet.card, carry))
        };
        if is_stale(&my_audit) || is_stale(&their_audit) {
            return Err(refuse(
                "one of the two is a re-audit that still holds evidence from its old commit",
                "Resolve the stale steps in its queue first.",
            ));
        }
        let merged = reconcile(&my_audit.sheet, &their_audit.sheet, choices)?;
        if !merged.clashes.is_empty() {
            return Ok(Reconciled { id: None, clashes: merged.clashes });
        }
        let rubric = &self.method().rubric;
        let imported_as = my_audit.imported_as.or(their_audit.imported_as);
        let fresh = Audit::new(rubric, merged.value.card.clone());
        let id = self.store.create(
            rubric,
            &Audit { sheet: merged.value, imported_as, ..fresh },
            &self.store.location(mine)?,
        )?;
        Ok(Reconciled { id: Some(id), clashes: Vec::new() })
    }
}

fn agreement(first: &Scorecard, second: &Scorecard) -> Agreement {
    let level = |card: &Scorecard, at: &RatingRef| match card.criterion(&at.criterion)?.structural_absence {
        true => Some(Level::SA),
        false => card.rating(at)?.level,
    };
    let mut agreement = Agreement::default();
    for criterion in &first.criteria {
        for (parameter, _) in criterion.default.ratings.iter() {
            let at = RatingRef { criterion: criterion.id.clone(), mechanism: MechanismKind::Default, parameter };
            let (Some(a), Some(b)) = (level(first, &at), level(second, &at)) else { continue };
            agreement.compared += 1;
            agreement.exact += usize::from(a == b);
            agreement.within_one += usize::from(a.number().abs_diff(b.number()) <= 1);
            agreement.differences.extend((a != b).then_some((at, a, b)));
        }
    }
    agreement
}

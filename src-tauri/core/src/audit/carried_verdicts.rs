//! The verdicts that a re-audit takes over from the audit before it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::opinions::GivenVerdict;
use super::{Document, Extras};
use crate::reaudit::Carry;
use crate::scorecard::{Claim, Evidence, Place};

/// A verdict of the earlier audit, as it is stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct EarlierVerdict {
    #[serde(flatten)]
    pub verdict: GivenVerdict,
    /// Settled when the re-audit starts, since a copy without its hidden evidence could not tell.
    pub evidence_stands: bool,
}

/// Why a verdict is not carried.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Lapse {
    /// The code that the claim cites is not as it was, or the claim cites none.
    Evidence,
    /// The claim has been changed in this re-audit.
    Claim,
    /// Its reviewer has judged the claim at this commit.
    JudgedAgain,
}

#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct CarriedVerdict {
    #[serde(flatten)]
    pub verdict: GivenVerdict,
    pub place: Place,
    pub title: String,
    /// What the card claims now.
    pub text: String,
    pub lapse: Option<Lapse>,
}

impl Document {
    /// Takes the standing verdicts of `source`, from which this re-audit has just been made.
    pub fn inherit_verdicts(&mut self, source: &Document) {
        let Some(carry) = &self.audit.carry else { return };
        let (in_source, original) = (source.claims(), self.original_claims());
        let inherited = |verdict: GivenVerdict| {
            // A gap has another id here, but the same position.
            let known = in_source.iter().find(|claim| claim.id == verdict.claim)?;
            let claim = original.iter().find(|claim| claim.place == known.place && claim.cap == known.cap)?;
            let evidence: Vec<_> = claim.grounds(&original).into_iter().flat_map(|it| &it.evidence).collect();
            let evidence_stands = !evidence.is_empty()
                && evidence.iter().all(|item| carry.leaves_unchanged(item))
                && carry.leaves_references_unchanged(&claim.text)
                && !self.names_vanished_file(&claim.text);
            let carried_from = verdict.carried_from.clone().or_else(|| Some(source.card().pinned_commit.clone()));
            let verdict = GivenVerdict { claim: claim.id.clone(), carried_from, ..verdict };
            Some(EarlierVerdict { verdict, evidence_stands })
        };
        self.extras.earlier_verdicts = source.standing_verdicts().into_iter().filter_map(inherited).collect();
    }

    /// In the card's order. A verdict on a claim that the card no longer makes is left out.
    pub fn carried_verdicts(&self) -> Vec<CarriedVerdict> {
        let earlier = &self.extras.earlier_verdicts;
        let Some(carry) = self.audit.carry.as_ref().filter(|_| !earlier.is_empty()) else { return Vec::new() };
        let original = self.original_claims();
        let mut carried = Vec::new();
        for now in self.claims() {
            let Some(old) = original.iter().find(|old| old.id == now.id) else { continue };
            for EarlierVerdict { verdict, evidence_stands } in earlier.iter().filter(|it| it.verdict.claim == now.id) {
                let lapse = if self.extras.opinions.iter().any(|it| it.is_of(&now.id, &verdict.signed.reviewer)) {
                    Some(Lapse::JudgedAgain)
                } else if verdict.stance.finds_fault() && !verdict.is_mended {
                    // Other code is no reason to believe a claim that someone has faulted.
                    (!now.states_the_same(old)).then_some(Lapse::Claim)
                } else if *evidence_stands {
                    (!is_same_claim(carry, old, &now)).then_some(Lapse::Claim)
                } else {
                    Some(Lapse::Evidence)
                };
                let (place, title, text) = (now.place.clone(), now.title(), now.text.clone());
                carried.push(CarriedVerdict { verdict: verdict.clone(), place, title, text, lapse });
            }
        }
        carried
    }

    /// The claims of a re-audit that someone has judged, here or in the audit before it. A cap has its ratings' evidence.
    pub fn once_judged_claims(&self) -> Vec<Claim> {
        let Extras { earlier_verdicts, opinions, .. } = &self.extras;
        if self.audit.carry.is_none() || (earlier_verdicts.is_empty() && opinions.is_empty()) {
            return Vec::new();
        }
        let earlier = earlier_verdicts.iter().map(|it| &it.verdict.claim);
        let judged: Vec<_> = earlier.chain(opinions.iter().map(|it| &it.judged.id)).collect();
        let all = self.claims();
        let with_grounds = |claim: &Claim| Claim {
            evidence: claim.grounds(&all).into_iter().flat_map(|it| it.evidence.clone()).collect(),
            ..claim.clone()
        };
        all.iter().filter(|claim| judged.contains(&&claim.id)).map(with_grounds).collect()
    }
}

/// Lines that only moved do not count as a change, nor does evidence that was only taken away.
fn is_same_claim(carry: &Carry, old: &Claim, now: &Claim) -> bool {
    let was_cited = |item: &Evidence| {
        old.evidence.iter().any(|earlier| carry.leaves_unchanged(earlier) && carry.is_successor(earlier, item))
    };
    now.states_the_same(old) && now.evidence.iter().all(was_cited)
}

//! A model can find for itself what the reviewer has hidden, so its proposals are scrubbed too.

use super::secrets::Secrets;
use crate::audit::Document;
use crate::audit::proposals::{Proposal, Proposed};
use crate::scorecard::Place;

impl Document {
    pub(super) fn drop_proposed_notes(&mut self) {
        self.proposals.retain(|proposal| !matches!(proposal.content.change, Proposed::PrivateNote { .. }));
    }

    /// A proposal goes whole, since its wording describes its evidence.
    pub(super) fn drop_proposals_about(&mut self, secrets: &Secrets, places: &[Place]) {
        let (claims, commit) = (self.claims(), self.card().pinned_commit.clone());
        let mut proposals = std::mem::take(&mut self.proposals);
        proposals.retain(|proposal| {
            let place = self.place_of_proposal(&proposal.content.change, &claims);
            !places.contains(&place) && !gives_away(proposal, secrets, &commit)
        });
        self.proposals = proposals;
    }
}

fn gives_away(proposal: &Proposal, secrets: &Secrets, commit: &str) -> bool {
    let mut content = proposal.content.clone();
    // A step is named by its lines or its search.
    let is_secret_step = matches!(&content.change, Proposed::Step { step, .. } if secrets.are_named_in(step));
    let cites_secret = content.all_evidence().any(|item| secrets.cover(item, commit));
    is_secret_step || cites_secret || content.all_texts_mut().any(|text| secrets.are_referred_to_in(text))
}

//! Copies of an audit without its hidden evidence. Every export but the disclosure starts from one of them.

use super::secrets::Secrets;
use crate::audit::Document;
use crate::reaudit::{Carry, FileLines, HitLine, Resolution, commit_of};
use crate::scorecard::{Captured, Claim, Evidence, Lines, Place, Scorecard};

impl Document {
    /// The audit as a colleague may have it: no private note, and no trace of private evidence.
    pub fn without_private(&self) -> Document {
        let mut public = self.clone();
        let sealed = self.all_sealed();
        public.audit.sheet.private.clear();
        public.extras.sealed.clear();
        public.extras.scans = Default::default();
        public.extras.own_corrections.clear();
        public.extras.cap_evidence.iter_mut().for_each(|held| held.made_private.clear());
        public.extras.pins.retain(|pin| !pin.was_private);
        public.drop_proposed_notes();
        if sealed.is_empty() {
            return public;
        }
        let pinned = &self.card().pinned_commit;
        let private = self.private_secrets();
        let mut ever_private = Secrets::default();
        sealed.iter().for_each(|item| ever_private.add(item, pinned));
        if let Some(carry) = &mut public.audit.carry {
            scrub_record(carry, &mut ever_private);
        }
        public.drop_proposals_about(&ever_private, &[]);

        // A citation that is still of an older commit counts as earlier evidence.
        let is_of_older_commit = |item: &Evidence| item.citation().is_some_and(|it| commit_of(it, pinned) != pinned);
        let is_hidden = |item: &Evidence| match is_of_older_commit(item) {
            true => ever_private.cover(item, pinned),
            false => private.cover(item, pinned),
        };
        take_out_of_card(public.card_mut(), is_hidden);
        public.forget_earlier_challenged_evidence();

        // A citation keeps its note when it is pointed elsewhere, so an equal note gives away where it was before.
        let has_private_note =
            |item: &Evidence| !item.note().is_empty() && sealed.iter().any(|it| it.note() == item.note());
        let was_hidden = |item: &Evidence, commit: &str| ever_private.cover(item, commit) || has_private_note(item);
        for card in public.earlier_cards_mut() {
            let commit = card.pinned_commit.clone();
            card.every_evidence_list_mut().for_each(|list| list.retain(|item| !was_hidden(item, &commit)));
        }
        for claim in public.extras.judged_claims_mut() {
            claim.evidence.retain(|item| !was_hidden(item, pinned));
        }
        let gives_away = |item: &Evidence| was_hidden(item, pinned) || ever_private.are_referred_to_in(item.note());
        public.extras.pins.retain(|pin| !gives_away(&pin.evidence));
        public.extras.cap_evidence.iter_mut().for_each(|held| held.evidence.retain(|item| !gives_away(item)));
        public.tidy_cap_evidence();
        public.forget_marks_of_hidden_prose();
        if let Some(review) = &mut public.audit.review {
            review.findings.retain(|finding| !ever_private.are_named_in(&finding.message));
        }
        let dismissed = &mut public.audit.sheet.dismissed;
        dismissed.retain(|dismissal| !ever_private.cover_lines(&dismissal.file, Lines::single(dismissal.line), pinned));
        public
    }

    /// The audit as anyone may read it: withheld evidence is gone too, and so are the reviewer's working notes.
    ///
    /// Gaps and setup steps lose it with their rating. Another rating that cites the same lines keeps them, since
    /// each rating is withheld by itself; [`Self::exposures`] warns of that.
    pub fn for_publication(&self) -> Document {
        let mut public = self.without_private();
        public.extras.pins.clear();
        public.extras.read_files.clear();
        public.extras.cap_evidence.clear();
        public.extras.challenges.clear();
        public.extras.outdated.clear();
        let withheld_at = public.withheld_places();
        if withheld_at.is_empty() {
            return public;
        }
        let pinned = &self.card().pinned_commit;
        let withheld = public.withheld_secrets();
        let mut ever_withheld = withheld.clone();
        for (claim, commit) in public.earlier_claims().iter().filter(|(claim, _)| withheld_at.contains(&claim.place)) {
            claim.evidence.iter().for_each(|item| ever_withheld.add(item, commit));
        }
        public.drop_proposals_about(&ever_withheld, &withheld_at);

        let card = public.card_mut();
        *card = card.withholding_as(card);
        for place in places_of(card).iter().filter(|place| is_gap_or_step(place)) {
            card.evidence_at_mut(place).into_iter().for_each(|list| list.retain(|item| !withheld.cover(item, pinned)));
        }

        let current = public.clone();
        let claims_now = current.claims();
        let may_stay = |claim: &Claim, item: &Evidence, commit: &str| {
            let mut cited_now = claims_now.iter().filter(|now| now.id == claim.id).flat_map(|now| &now.evidence);
            !ever_withheld.cover(item, commit) || cited_now.any(|now| current.is_successor(item, now))
        };
        let original_claims = current.original_claims();
        for card in public.earlier_cards_mut() {
            *card = card.withholding_as(current.card());
            let commit = card.pinned_commit.clone();
            for claim in &original_claims {
                let list = card.evidence_at_mut(&claim.place);
                list.into_iter().for_each(|list| list.retain(|item| may_stay(claim, item, &commit)));
            }
        }
        for claim in public.extras.judged_claims_mut() {
            let evidence = std::mem::take(&mut claim.evidence);
            claim.evidence = evidence.into_iter().filter(|item| may_stay(claim, item, pinned)).collect();
        }
        if let Some(review) = &mut public.audit.review {
            review.findings.retain(|finding| !ever_withheld.are_named_in(&finding.message));
        }
        public
    }

    /// Whether evidence touches what is private or withheld now.
    pub fn hides(&self, item: &Evidence) -> bool {
        let pinned = &self.card().pinned_commit;
        self.private_secrets().cover(item, pinned) || self.withheld_secrets().cover(item, pinned)
    }

    /// Remembers what is private now, so that deleting a note does not uncover it in earlier cards. What the reviewer
    /// has put back into the card, and holds in no note, is forgotten.
    pub fn renew_seals(&mut self) {
        let (card, private) = (self.card(), self.private_secrets());
        let is_public_again = |sealed: &Evidence| {
            let is_of_this_commit = sealed.citation().is_none_or(|it| commit_of(it, "") == card.pinned_commit);
            let of_caps = self.extras.cap_evidence.iter().flat_map(|held| &held.evidence);
            let is_cited = card.evidence().map(|(.., item)| item).chain(of_caps).any(|it| it.has_same_target(sealed));
            is_of_this_commit && is_cited && !private.cover(sealed, &card.pinned_commit)
        };
        let mut sealed = self.all_sealed();
        sealed.retain(|item| !is_public_again(item));
        self.extras.sealed = sealed;
    }

    /// What was sealed before, what is private now, and the earlier evidence that a private item may have replaced.
    fn all_sealed(&self) -> Vec<Evidence> {
        let mut sealed = self.extras.sealed.clone();
        let mut seal = |item: &Evidence, card_commit: &str| {
            let mut item = item.clone();
            if let Some(citation) = item.citation_mut() {
                citation.captured.get_or_insert_with(|| Captured { commit: card_commit.into(), text: String::new() });
            }
            if !sealed.contains(&item) {
                sealed.push(item);
            }
        };
        let mut places = Vec::new();
        for note in self.audit.sheet.private.iter().filter(|note| !note.evidence.is_empty()) {
            note.evidence.iter().for_each(|item| seal(item, &self.card().pinned_commit));
            places.extend([&note.place].into_iter().chain(&note.also));
        }
        if places.is_empty() {
            return sealed;
        }
        let ids: Vec<_> = places.iter().filter_map(|place| self.extras.item_ids.id_at(place)).collect();
        let is_at_a_note = |claim: &Claim| match is_gap_or_step(&claim.place) {
            true => ids.contains(&&claim.id),
            false => places.contains(&&claim.place),
        };
        let is_still_cited =
            |earlier: &Evidence| self.card().evidence().any(|(.., now)| self.is_successor(earlier, now));
        for (claim, commit) in self.earlier_claims().iter().filter(|(claim, _)| is_at_a_note(claim)) {
            claim.evidence.iter().filter(|item| !is_still_cited(item)).for_each(|item| seal(item, commit));
        }
        sealed
    }

    pub(super) fn private_secrets(&self) -> Secrets {
        let mut secrets = Secrets::default();
        for item in self.audit.sheet.private.iter().flat_map(|note| &note.evidence) {
            secrets.add(item, &self.card().pinned_commit);
        }
        secrets
    }

    pub(super) fn withheld_secrets(&self) -> Secrets {
        let mut secrets = Secrets::default();
        for (_, rating) in self.card().ratings().filter(|(_, rating)| rating.withheld) {
            rating.evidence.iter().for_each(|item| secrets.add(item, &self.card().pinned_commit));
        }
        secrets
    }

    fn withheld_places(&self) -> Vec<Place> {
        self.card().ratings().filter(|(_, rating)| rating.withheld).map(|(at, _)| Place::Rating(at)).collect()
    }

    /// Each with the commit of the card that made it.
    fn earlier_claims(&self) -> Vec<(Claim, &str)> {
        let origin_commit = self.origin().map_or("", |origin| &origin.pinned_commit);
        let original = self.original_claims().into_iter().map(|claim| (claim, origin_commit));
        let judged = self.extras.judged.values().chain(self.extras.opinions.iter().map(|opinion| &opinion.judged));
        let judged = judged.map(|claim| (claim.clone(), self.card().pinned_commit.as_str()));
        original.chain(judged).collect()
    }

    fn earlier_cards_mut(&mut self) -> impl Iterator<Item = &mut Scorecard> {
        let carried = self.audit.carry.iter_mut().map(|carry| &mut carry.old_card);
        carried.chain(self.audit.review.iter_mut().map(|review| &mut review.imported))
    }

    fn is_successor(&self, earlier: &Evidence, now: &Evidence) -> bool {
        match &self.audit.carry {
            Some(carry) => carry.is_successor(earlier, now),
            None => earlier.has_same_target(now),
        }
    }
}

pub(super) fn is_gap_or_step(place: &Place) -> bool {
    matches!(place, Place::Gap { .. } | Place::Setup { .. })
}

fn places_of(card: &Scorecard) -> Vec<Place> {
    card.evidence_lists().map(|(place, _)| place).collect()
}

/// Evidence that is not in force is in no report, but the portable audit has it, so it goes too.
fn take_out_of_card(card: &mut Scorecard, is_hidden: impl Fn(&Evidence) -> bool) {
    let loses_all = |evidence: &[Evidence]| !evidence.is_empty() && evidence.iter().all(&is_hidden);
    let emptied: Vec<_> = card.ratings().filter(|(_, rating)| loses_all(&rating.evidence)).map(|(at, _)| at).collect();
    for at in &emptied {
        card.rating_mut(at).into_iter().for_each(|rating| rating.withheld = true);
    }
    card.every_evidence_list_mut().for_each(|list| list.retain(|item| !is_hidden(item)));
}

/// Drops the steps of a re-audit that touch a secret. The same lines have other numbers at the other commit, so those
/// become secrets too.
fn scrub_record(carry: &mut Carry, secrets: &mut Secrets) {
    let (old_commit, new_commit) = (carry.old_card.pinned_commit.clone(), carry.commit.clone());
    let mut dropped = Vec::new();
    let known = secrets.clone();
    for (id, carried) in &carry.citations {
        let mut places = vec![(&carried.old, &carried.old_commit)];
        places.extend(carried.new.iter().map(|new| (new, &new_commit)));
        if let Some(Resolution::Repointed { to }) = carry.resolutions.get(id) {
            places.push((to, &new_commit));
        }
        if places.iter().any(|(at, commit)| known.cover_lines(&at.file, at.lines, commit)) {
            places.iter().for_each(|(at, commit)| secrets.add_lines(at, commit));
            dropped.push(id.clone());
        }
    }
    let is_secret = |at: &FileLines, commit: &str| secrets.cover_lines(&at.file, at.lines, commit);
    for (id, carried) in &mut carry.citations {
        carried.candidates.retain(|candidate| !is_secret(candidate, &new_commit));
        if is_secret(&carried.old, &carried.old_commit) {
            dropped.push(id.clone());
        }
    }

    let is_secret_hit = |hit: &HitLine, commit: &str| {
        hit.line.is_some_and(|line| secrets.cover_lines(&hit.file, Lines::single(line), commit))
    };
    for (id, carried) in &mut carry.searches {
        carried.appeared.retain(|hit| !is_secret_hit(hit, &new_commit));
        carried.vanished.retain(|hit| !is_secret_hit(hit, &old_commit));
        if secrets.cover_search(&carried.search) {
            dropped.push(id.clone());
        }
    }
    for (id, lead) in &carry.leads {
        if is_secret(&lead.at, &new_commit) || lead.before.as_ref().is_some_and(|before| is_secret(before, &old_commit))
        {
            dropped.push(id.clone());
        }
    }
    for id in &dropped {
        carry.citations.remove(id);
        carry.searches.remove(id);
        carry.leads.remove(id);
        carry.resolutions.remove(id);
    }
}

//! Moves a run's kept gains to the profile.
//!
//! A looter that joins is given what its account in the profile holds, and its history records that
//! as `brought`. Banking later changes the account by the difference between what the looter then
//! holds and what it brought.

use super::Session;
use crate::{
    holdings::{holder::HolderMut, lasting::Lasting, profile::Profile},
    rules::outcome::pieces_in,
    words::{good::Good, id::Id, reward::Reward},
};

impl Session<'_> {
    /// False for a player who is away, and under the shared profile while playing an old save of a run
    /// that has been banked since. A player's own profile is saved with its holdings, so the two agree.
    pub(super) fn may_bank(&self, looter: Id) -> bool {
        let is_unbanked = self.run.over || !self.profile.banked_runs.contains(&self.run.identity());
        self.run.has_player(looter) || (is_unbanked && !self.run.players.is_away(looter))
    }

    /// As `bank`, for a looter that was banked just before the request that was served last. Of its
    /// gear only the pieces in that request's outcomes can differ, so only those are compared.
    pub(super) fn bank_request(&mut self, looter: &mut dyn HolderMut) {
        let catalog = self.tables.catalog();
        let mut pieces = pieces_in(&self.workspace.scratch.outcomes);
        let brought = looter.history().brought.as_ref();
        // A piece that only one side wears would look like a new one, or a lost one.
        pieces.extend(looter.inventory().gear().worn_ids());
        pieces.extend(brought.iter().flat_map(|it| it.gear.worn_ids()));
        let brought = brought.map(|it| it.excerpt(&pieces).kept(catalog));
        let held = Lasting::held_with(looter, looter.inventory().gear().excerpt(&pieces), catalog);
        (self.profile_of(looter.id())).bank(looter, &brought.unwrap_or_default(), &held, catalog);
    }

    /// Applies to a looter's account the difference between the kept holdings that it has now and
    /// those that it brought. Returns the run's gains, for the summary.
    pub(super) fn bank(&mut self, looter: &mut dyn HolderMut) -> Vec<Reward> {
        if !self.may_bank(looter.id()) {
            return Vec::new();
        }
        let catalog = self.tables.catalog();
        let brought = looter.history().brought.clone().unwrap_or_default();
        let mut brought = brought.kept(catalog);
        let held = Lasting::held_by(looter, catalog);
        (self.profile_of(looter.id())).bank(looter, &brought, &held, catalog);

        // Rewards that were banked early count as brought. Take them out of this copy of `brought`,
        // so that they are listed among the run's gains.
        if let Some(early) = &looter.history().banked_early {
            brought.follow(early, &Lasting::default(), catalog);
        }
        let mut gains = held.gains_since(&brought);
        let exp = looter.experience().total();
        gains.extend((held.standing != brought.standing && exp > 0).then(|| Reward::exp(exp)));
        gains
    }

    /// Marks the run as banked, and moves the bounties that it won to the profiles of these looters. A run that was
    /// banked before adds no bounties, since their rewards were not banked this time.
    pub(super) fn mark_banked(&mut self, looters: impl Iterator<Item = Id>) {
        let identity = self.run.identity();
        for looter in looters {
            if let Some(own) = self.run.players.loaded.profile_mut(looter) {
                own.banked_runs.insert(identity);
                own.bounties.extend(self.run.route.bounties.iter().cloned());
            }
        }
        if self.profile.banked_runs.insert(identity) {
            self.profile.bounties.append(&mut self.run.route.bounties);
        }
    }

    /// A looter's own profile, or else the shared one.
    pub(super) fn profile_of(&mut self, looter: Id) -> &mut Profile {
        (self.run.players.loaded.profile_mut(looter)).unwrap_or(self.profile)
    }

    /// Moves into a looter's own stores what it was paid while it had none.
    #[doc(hidden)]
    #[inline]
    pub fn fill_stores(&mut self, looter: &mut dyn HolderMut) {
        if !self.workspace.store_owns.is_empty() {
            self.move_to_stores(looter);
        }
    }

    fn move_to_stores(&mut self, looter: &mut dyn HolderMut) {
        let catalog = self.tables.catalog();
        let moved = catalog.fill_stores(looter);
        // What came from the account leaves it at once. The game may save its store and never end
        // this run, and the next would bring the same again.
        let brought = looter.history().brought.as_ref();
        let Some(brought) = brought.filter(|_| !moved.is_empty() && self.may_bank(looter.id()))
        else {
            return;
        };
        let mut left = Lasting::default();
        for reward in moved {
            let Some(good) = Good::of(&reward) else {
                continue;
            };
            let (from, to) = match good {
                Good::Currency(_) => (&brought.currencies, &mut left.currencies),
                _ => (&brought.items, &mut left.items),
            };
            let amount = to.add_up_to(good.id(), reward.quantity(), from.get(good.id()));
            left.props.add(good.id(), reward.props(), amount);
        }
        (self.profile_of(looter.id())).bank(looter, &left, &Lasting::default(), catalog);
    }
}

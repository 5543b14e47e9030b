//! What the roll of an offer does beyond a plain one: it leaves out what would have no effect, and
//! draws something else in its place. In any other roll, nothing is futile.

use super::{Roller, View};
use crate::{
    loot::{
        node::{Entries, NodeId},
        prospect::{Candidate, Prospect, Prospector},
        roll::ChoiceRange,
    },
    words::limit,
};

impl Roller<'_> {
    /// Asks about prospects at this point of the roll, and counts the work.
    fn prospect<T>(&mut self, ask: impl FnOnce(&mut Prospector<View>) -> T) -> T {
        let view = self.view();
        let judge = |drop: Candidate| self.context.prospect(drop);
        let mut prospector = Prospector::new(self.loot, &view, &judge);
        let answer = ask(&mut prospector);
        let steps = prospector.steps();
        self.count_weighings(steps as usize);
        answer
    }

    #[inline]
    pub(super) fn is_futile(&mut self, node: NodeId) -> bool {
        self.banished.is_some() && self.prospect(|it| it.of_choice(node).is_futile())
    }

    /// The places of the entries that are futile, in order.
    #[inline]
    pub(super) fn futile_entries(&mut self, entries: &Entries) -> Vec<usize> {
        if self.banished.is_none() {
            return Vec::new();
        }
        let weighings_left = limit::ROLL_WEIGHINGS.saturating_sub(self.out.weighings);
        self.prospect(|prospector| {
            let is_futile = |at: &usize| {
                prospector.steps() <= weighings_left
                    && prospector.of_choice(entries.list[*at].node).is_futile()
            };
            (0..entries.list.len()).filter(is_futile).collect()
        })
    }

    /// Whether a node that goes whole must not be rolled.
    pub(super) fn is_blocked(&mut self, id: NodeId) -> bool {
        self.loot.node(id).goes_whole(self.at_top)
            && self.banished.is_some()
            && self.prospect(|it| it.of_choice(id) == Prospect::Blocked)
    }

    #[inline]
    pub(super) fn unless_futile(&mut self, rolled: NodeId, other: NodeId) -> NodeId {
        match self.banished {
            Some(_) => self.prospect(|it| it.unless_futile(rolled, other)),
            None => rolled,
        }
    }

    /// Records the drops and claims from these indices on as one choice, unless by chance nothing
    /// dropped that has an effect.
    pub(super) fn end_choice(&mut self, drops: usize, claims: usize) {
        let rewards = &self.out.drops[drops..];
        let is_real = match (self.context.catalog, self.context.looter) {
            (Some(catalog), Some(looter)) => catalog.check_choice(looter, rewards).is_ok(),
            _ => !rewards.is_empty(),
        };
        if !is_real {
            return self.out.drops.truncate(drops);
        }
        let drops = drops..self.out.drops.len();
        let claims = claims..self.out.claims.len();
        self.out.choices.push(ChoiceRange { drops, claims });
    }
}

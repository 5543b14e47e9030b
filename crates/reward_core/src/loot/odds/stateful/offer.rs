//! Walks a table as an offer, by the rules in `roller/choices.rs`.
//!
//! Where those rules turn on how a whole choice came out, the walk gives up, and the odds are
//! estimated from real draws.

use super::{Measure, Walk, Walked, outcomes::Outcomes};
use crate::loot::{
    node::{Node, NodeId},
    odds::{budget::NoExactAnswer, node_analysis::Mask, odds_query::View, state::State},
    prospect::{Candidate, Prospect, Prospector},
};

impl<M: Measure> Walk<'_, M> {
    pub(super) fn is_offer(&self) -> bool {
        self.query.banished.is_some()
    }

    /// Asks about prospects in a state of the roll, and counts the work.
    fn ask<T>(
        &mut self,
        state: &State,
        ask: impl FnOnce(&mut Prospector<View>) -> T,
    ) -> Result<T, NoExactAnswer> {
        let view = self.query.view(state);
        let judge = |drop: Candidate| self.query.context.prospect(drop);
        let mut prospector = Prospector::new(self.query.loot, &view, &judge);
        let answer = ask(&mut prospector);
        let steps = prospector.steps();
        self.query.budget.spend(steps)?;
        Ok(answer)
    }

    /// A node's prospect in an offer. In a plain roll every node is useful.
    pub(super) fn prospect(
        &mut self,
        node: NodeId,
        state: &State,
    ) -> Result<Prospect, NoExactAnswer> {
        match self.is_offer() {
            true => self.ask(state, |it| it.of_choice(node)),
            false => Ok(Prospect::Useful),
        }
    }

    pub(super) fn unless_futile(
        &mut self,
        rolled: NodeId,
        other: NodeId,
        state: &State,
    ) -> Result<NodeId, NoExactAnswer> {
        match self.is_offer() {
            true => self.ask(state, |it| it.unless_futile(rolled, other)),
            false => Ok(rolled),
        }
    }

    #[inline(never)]
    pub(super) fn node_of_offer(&mut self, id: NodeId, state: &State, live: Mask) -> Walked<M> {
        self.query.budget.spend(1)?;
        let node = self.query.loot.node(id);
        let is_leaf = node.subject().is_some();
        if node.goes_whole(self.at_top) {
            match self.prospect(id, state)? {
                Prospect::Blocked => return Ok(Outcomes::unchanged(state, live)),
                // It is shown only if something useful drops with it.
                Prospect::Wasted if is_leaf => return Err(NoExactAnswer),
                Prospect::Idle | Prospect::Wasted | Prospect::Useful => {}
            }
        }
        // Here a `First` cuts whole choices, not single drops.
        if self.at_top && state.room.is_some() && matches!(node, Node::Shuffle(_)) {
            return Err(NoExactAnswer);
        }
        let was_at_top = self.at_top;
        self.at_top &= node.keeps_children_at_top();
        let outcomes = self.node(id, state, live);
        self.at_top = was_at_top;
        outcomes
    }
}

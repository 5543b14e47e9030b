//! Walks a table as an offer, by the rules in `roller/choices.rs`.
//!
//! Where those rules turn on how a whole choice came out, the walk gives up, and the odds are
//! estimated from real draws.

use super::{Measure, Walk, Walked, outcomes::Outcomes};
use crate::loot::{
    node::{Node, NodeId},
    odds::{budget::OverBudget, node_analysis::Mask, state::State},
    prospect::{Prospect, Prospector},
};

impl<M: Measure> Walk<'_, M> {
    pub(super) fn is_offer(&self) -> bool {
        self.query.banished.is_some()
    }

    /// A node's prospect in an offer. In a plain roll every node is useful.
    pub(super) fn prospect(&mut self, node: NodeId, state: &State) -> Result<Prospect, OverBudget> {
        if !self.is_offer() {
            return Ok(Prospect::Useful);
        }
        let view = self.query.view(state);
        let judge = |drop| self.query.context.prospect(drop);
        let mut prospector = Prospector::new(self.query.loot, &view, &judge);
        let prospect = prospector.of_choice(node);
        let steps = prospector.steps();
        self.query.budget.spend(steps)?;
        Ok(prospect)
    }

    pub(super) fn unless_futile(
        &mut self,
        rolled: NodeId,
        other: NodeId,
        state: &State,
    ) -> Result<NodeId, OverBudget> {
        let gives_way = self.prospect(rolled, state)?.is_futile()
            && self.prospect(other, state)? == Prospect::Useful;
        Ok(if gives_way { other } else { rolled })
    }

    #[inline(never)]
    pub(super) fn node_of_offer(&mut self, id: NodeId, state: &State, live: Mask) -> Walked<M> {
        self.query.budget.spend(1)?;
        let node = self.query.loot.node(id);
        let is_leaf = node.subject().is_some();
        if is_leaf || (matches!(node, Node::All(_)) && !self.at_top) {
            match self.prospect(id, state)? {
                Prospect::Blocked => return Ok(Outcomes::unchanged(state, live)),
                // It is shown only if something useful drops with it.
                Prospect::Wasted if is_leaf => return Err(OverBudget),
                Prospect::Idle | Prospect::Wasted | Prospect::Useful => {}
            }
        }
        // Here a `First` cuts whole choices, not single drops.
        if self.at_top && state.room.is_some() && matches!(node, Node::Shuffle(_)) {
            return Err(OverBudget);
        }
        let was_at_top = self.at_top;
        self.at_top &= node.holds_choices() && !matches!(node, Node::Distinct(..));
        let outcomes = self.node(id, state, live);
        self.at_top = was_at_top;
        outcomes
    }
}

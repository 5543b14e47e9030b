//! The walk of a whole roll, from a table's root.

use std::collections::BTreeMap;

use super::{Measure, Walk};
use crate::{
    loot::{
        formula::log::FormulaLog,
        node::{NodeId, Table},
        odds::{budget::NoExactAnswer, node_analysis::Mask, state::State},
    },
    words::{limit, refusal::Refusal},
};

impl<M: Measure> Walk<'_, M> {
    /// The tally of a roll from the context's counters; `None` if that passes the budget.
    pub(in crate::loot::odds) fn tally(
        &mut self,
        table: Table,
    ) -> Result<Option<M::Tally>, Refusal> {
        let ways = self.roll_from(table.root, State::START, 0);
        self.query.formulas.check(table.name)?;
        // Nothing is live after the root, so all paths have merged into one state.
        Ok(ways.ok().and_then(|ways| ways.into_values().next()))
    }

    /// Each state of the `live` slots in which a roll from `state` can end, with its tally. Also
    /// fails if a variable may push the roll past the limit on node visits, since such a roll is
    /// refused; and if a formula fails, which the query's `formulas` then name.
    pub(in crate::loot::odds) fn roll_from(
        &mut self,
        root: NodeId,
        state: &State,
        live: Mask,
    ) -> Result<BTreeMap<State, M::Tally>, NoExactAnswer> {
        self.query.bindings.clear();
        self.query.formulas = FormulaLog::default();
        let outcomes = self.step(root, state, live);
        let outcomes = outcomes.inspect_err(|_| self.forget_states())?;
        if self.query.analysis.footprint(root).open_ended && outcomes.visits > limit::ROLL_VISITS {
            return Err(NoExactAnswer);
        }
        Ok(outcomes.ways)
    }

    /// Frees the outcomes of the nodes walked so far.
    pub(in crate::loot::odds) fn forget_states(&mut self) {
        self.cache.clear();
    }
}

//! The odds of many tables in one context. A table that others refer to is worked out once.

use super::{
    Odds, budget::Effort, chances::Chances, exact_rows, odds_query::OddsQuery, pity_rows,
    stateful::Walk,
};
use crate::{
    loot::{context::Context, node::Loot},
    words::{id::Id, refusal::Refusal},
};

/// After this many estimates, each table gets `Effort::MODEST`.
const FULL_ESTIMATES: u32 = 8;

pub(crate) struct TableOdds<'a> {
    walk: Walk<'a, Chances<'a>>,
    estimates: u32,
}

impl<'a> TableOdds<'a> {
    pub(crate) fn new(loot: &'a Loot, context: &'a Context<'a>) -> Self {
        let query = OddsQuery::new(loot, context, 0);
        let chances = Chances::new(&query, None);
        let walk = Walk::new(query, chances);
        Self { walk, estimates: 0 }
    }

    /// The work that the next table may take.
    pub(super) fn effort(&self) -> Effort {
        match self.estimates {
            ..FULL_ESTIMATES => Effort::FULL,
            _ => Effort::MODEST,
        }
    }

    pub(super) fn count_estimate(&mut self) {
        self.estimates += 1;
    }

    /// As [`Loot::odds`].
    pub(crate) fn of(&mut self, table: Id) -> Result<Odds, Refusal> {
        let OddsQuery { loot, context, .. } = self.walk.query;
        let table = loot.table(loot.find(table)?);
        let effort = self.effort();
        self.walk.query.budget.0 = effort.states;
        let drops = match exact_rows(&mut self.walk, table)? {
            Some(drops) => drops,
            None => {
                self.count_estimate();
                loot.estimate(table, context, effort, None)?
            }
        };
        self.walk.forget_states();
        Ok(Odds {
            affixes: loot.affix_rows(table, context, drops.iter().map(|row| row.subject))?,
            pity: pity_rows(&self.walk.query, table),
            drops,
        })
    }
}

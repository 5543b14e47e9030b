//! Rolls of any loot table that the game requests directly.

use super::{
    outcome::Outcome,
    rule_context::{Drawn, RuleContext, UNKEYED},
};
use crate::words::{
    id::Id,
    key::RollKey,
    refusal::Refusal,
    source::Source,
    stream::{Domain, Stream, StreamSeries},
};

const KEYED_ROLL: Domain = Domain::new("roll");

/// A roll that the game asks for.
#[derive(Clone, Copy)]
pub(crate) struct TableRoll {
    pub(crate) table: Id,
    /// With a key, each such roll has the same stream.
    pub(crate) key: Option<RollKey>,
    /// Whether the looter gets the drops.
    pub(crate) grant: bool,
}

impl TableRoll {
    /// Rolls the table and commits the roll, so pity and limits advance even if nothing is granted.
    pub(crate) fn serve(self, cx: &mut RuleContext) -> Result<(), Refusal> {
        let drawn = self.draw(cx)?;
        cx.report(Outcome::Rolled {
            table: self.table,
            key: self.key,
            vars: Box::new(cx.vars.clone()),
            rewards: drawn.roll.drops().to_vec(),
            trace: drawn.trace.0.clone(),
            times: 1,
        });
        if self.grant {
            cx.commit_and_grant(drawn, self.source());
        } else {
            cx.commit(&drawn);
            cx.recycle(drawn);
        }
        Ok(())
    }

    pub(super) fn source(self) -> Source {
        Source::Table(self.table)
    }

    /// Draws the next roll, and counts it as a use of the table.
    pub(super) fn draw(self, cx: &mut RuleContext) -> Result<Drawn, Refusal> {
        let drawn = cx.draw(self.table, &mut self.streams(cx)(0))?;
        self.count_uses(1, cx);
        Ok(drawn)
    }

    /// Gives the stream of the roll that comes after so many more.
    #[inline]
    pub(super) fn streams(self, cx: &RuleContext) -> impl Fn(u64) -> Stream + use<> {
        let seed = cx.seed;
        let looter = Some(cx.looter.id());
        let (domain, key, uses) = match self.key {
            Some(key) => (KEYED_ROLL, key.and_name(self.table), None),
            None => (
                UNKEYED,
                self.table.portable_hash().into(),
                Some(cx.uses(self.table)),
            ),
        };
        let series = StreamSeries::new(seed, domain, key, looter);
        move |more| series.stream(uses.map_or(0, |uses| uses.wrapping_add(more)))
    }

    /// Counts rolls that were made, so that the next has another stream.
    pub(super) fn count_uses(self, rolls: u64, cx: &mut RuleContext) {
        if self.key.is_none() {
            cx.looter.history_mut().rolls.add(self.table, rolls);
        }
    }
}

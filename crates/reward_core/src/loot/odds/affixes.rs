//! The odds of each affix over all the gear that one roll drops.
//!
//! The table is walked as for its drops, but each piece is tallied as the chances of its affixes.
//! If that passes the budget, the affixes are counted over many rolls instead.

use std::collections::BTreeMap;

use super::{
    CERTAIN,
    amount_distribution::AmountDistribution,
    budget::{Effort, OverBudget},
    chances::Rows,
    odds_query::OddsQuery,
    sample::roll_for_estimate,
    stateful::{Measure, Tally, Walk},
    stateless::{Row, Stateless, Visits},
};
use crate::{
    loot::{
        context::Context,
        gear::GearRules,
        node::{Loot, NodeId, Table},
    },
    words::{
        id::Id,
        piece::Piece,
        refusal::Refusal,
        reward::Reward,
        subject::{RewardKind, Subject},
    },
};

/// The odds of one affix, over all the gear of one roll.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DroppedAffix {
    /// The affix.
    pub id: Id,
    /// The chance that any piece has it.
    pub chance: f64,
    /// The expected number of pieces that have it.
    pub mean: f64,
    /// Whether the figures are computed, rather than observed over rolls.
    pub exact: bool,
}

/// Measures affixes: in its rows, `subject` is an affix's index in the `gear` section.
struct Affixes<'a> {
    /// The affix rows of a single piece, for each kind of gear that the table drops.
    of_piece: BTreeMap<Subject, Vec<Row>>,
    stateless: Stateless<'a>,
}

impl Affixes<'_> {
    /// The affix rows of one drop of `subject`; `None` if it is not gear.
    fn rows(&self, query: &OddsQuery, subject: u32) -> Option<&Vec<Row>> {
        self.of_piece
            .get(&query.analysis.subjects[subject as usize])
    }
}

impl Measure for Affixes<'_> {
    type Tally = Rows;

    fn drop(
        &self,
        query: &mut OddsQuery,
        subject: u32,
        _: AmountDistribution,
    ) -> Result<Rows, OverBudget> {
        let rows = self.rows(query, subject).cloned().unwrap_or_default();
        Ok(Rows { mass: 1.0, rows })
    }

    /// A node that drops no gear has an empty tally. Any other node must be walked.
    fn shortcut(
        &mut self,
        query: &mut OddsQuery,
        node: NodeId,
    ) -> Result<Option<(Rows, Visits)>, OverBudget> {
        let (rows, visits) = self.stateless.rows(query, node)?;
        let has_gear = rows.iter().any(|it| self.rows(query, it.subject).is_some());
        Ok((!has_gear).then(|| (Rows::empty(), visits)))
    }
}

/// The affix rows of a single piece of `subject`; `None` if it is not gear.
fn of_piece(rules: &GearRules, subject: Subject) -> Option<Vec<Row>> {
    let kind = subject.id.filter(|_| subject.kind == RewardKind::Gear)?;
    let rows = rules
        .affix_odds_of_kind(kind)
        .into_iter()
        .filter_map(|odds| {
            Some(Row {
                subject: rules.affixes.position(odds.id)? as u32,
                any: odds.chance,
                mean: odds.chance,
            })
        });
    Some(rows.collect())
}

impl Loot {
    /// A row for each affix that the table's gear can have. `subjects` is all that the table drops.
    pub(super) fn affix_rows(
        &self,
        table: Table,
        context: &Context,
        subjects: impl Iterator<Item = Subject>,
    ) -> Result<Vec<DroppedAffix>, Refusal> {
        let Some(rules) = self.gear.as_deref() else {
            return Ok(Vec::new());
        };
        let of_piece: BTreeMap<_, _> = subjects
            .filter_map(|subject| Some((subject, of_piece(rules, subject)?)))
            .collect();
        if of_piece.is_empty() {
            return Ok(Vec::new());
        }
        let query = OddsQuery::new(self, context, Effort::FULL.states);
        let stateless = Stateless::new(&query, None);
        let measure = Affixes {
            of_piece,
            stateless,
        };
        let Some(tally) = Walk::new(query, measure).tally(table)? else {
            let mut counter = AffixCounter::default();
            let count = |drops: &[Reward]| counter.count(drops);
            let rolls = roll_for_estimate(self, table.name, context, Effort::FULL, count)?;
            return Ok(counter.finish(rolls));
        };
        let row = |row: &Row| {
            let Row { subject, any, mean } = row.times(1.0 / tally.mass);
            DroppedAffix {
                id: rules.affixes.at(subject as usize).levels[0].id,
                chance: if any > CERTAIN { 1.0 } else { any },
                exact: true,
                mean,
            }
        };
        let mut rows: Vec<_> = tally.rows.iter().map(row).collect();
        rows.sort_by_key(|row| row.id);
        Ok(rows)
    }
}

/// Adds up the affixes of many rolls.
#[derive(Default)]
pub(super) struct AffixCounter(BTreeMap<Id, Seen>);

/// How many rolls, and how many pieces, had an affix.
#[derive(Clone, Copy, Default)]
struct Seen {
    rolls: u64,
    pieces: u64,
}

impl AffixCounter {
    pub(super) fn count(&mut self, drops: &[Reward]) {
        let pieces = drops.iter().filter_map(Reward::piece);
        let mut ids: Vec<_> = pieces.flat_map(Piece::affixes).map(|it| it.id).collect();
        ids.sort_unstable();
        for same in ids.chunk_by(Id::eq) {
            let seen = self.0.entry(same[0]).or_default();
            seen.rolls += 1;
            seen.pieces += same.len() as u64;
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (id, more) in &other.0 {
            let seen = self.0.entry(*id).or_default();
            seen.rolls += more.rolls;
            seen.pieces += more.pieces;
        }
    }

    pub(super) fn finish(self, rolls: u64) -> Vec<DroppedAffix> {
        let row = |(id, seen): (Id, Seen)| DroppedAffix {
            chance: seen.rolls as f64 / rolls as f64,
            mean: seen.pieces as f64 / rolls as f64,
            exact: false,
            id,
        };
        self.0.into_iter().map(row).collect()
    }
}

//! The odds of each affix over all the gear that one roll drops.
//!
//! The table is walked as for its drops, but each piece is tallied as the chances of its affixes.
//! If that passes the budget, the affixes are counted over many rolls instead.

use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap, btree_map::Entry},
    sync::Arc,
};

use super::{
    Intervals,
    amount_distribution::AmountDistribution,
    budget::{Effort, NoExactAnswer},
    chances::Rows,
    odds_query::{OddsQuery, View},
    sample::{Sums, roll_for_estimate},
    stateful::{Measure, Tally, Walk},
    stateless::{Row, Stateless, Visits},
};
use crate::{
    loot::{
        context::Context,
        gear::{
            GearRules,
            chances::{AffixChance, OpenPool},
            piece_inputs::PieceInputs,
        },
        node::{Loot, NodeId, Table},
        variable::{Scope, Variable},
    },
    words::{
        id::Id,
        piece::Affix,
        refusal::Refusal,
        reward::Reward,
        rounding::rounded_to_certain,
        subject::{RewardKind, Subject},
        vars::Vars,
    },
};

/// The odds of one affix, or of one tier of it, over all the gear of one roll.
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
    /// For figures that were observed in single rolls: their 95% intervals.
    pub intervals: Option<Intervals>,
    /// The highest item level of a piece that has it, if the `gear` section has item levels.
    pub item_level: Option<u32>,
    /// In a row of [`Loot::tier_odds`]: the tier, from 1.
    pub tier: Option<u32>,
}

/// Measures affixes. In its rows, `subject` is an affix's place in the `gear` section or, with
/// `tiers_of`, the place of one of that affix's tiers.
struct Affixes<'a> {
    rules: &'a GearRules,
    tiers_of: Option<Id>,
    stateless: Stateless<'a>,
    met: &'a RefCell<Met>,
}

/// All that decides the affixes of a kind of piece.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Setting {
    item_level: u32,
    vars: Vars,
}

/// What a walk has come across.
#[derive(Default)]
struct Met {
    /// Each different way in which a piece drops.
    settings: Vec<Setting>,
    /// Each one's index in `settings`.
    places: HashMap<Setting, usize>,
    /// The chances that the budget has been charged for, by their pool and, if formulas decide them,
    /// the index of their setting.
    pools: BTreeMap<(OpenPool, Option<usize>), Arc<[AffixChance]>>,
    /// For the `subject` of each row: the highest item level at which it can appear.
    item_levels: Vec<u32>,
}

impl Affixes<'_> {
    /// The rows of a single piece.
    fn rows(&self, kind: Id, inputs: &PieceInputs, chances: &[AffixChance]) -> Vec<Row> {
        let row = |subject, chance| Row {
            subject,
            any: chance,
            mean: chance,
        };
        let Some(affix) = self.tiers_of else {
            return chances.iter().map(|it| row(it.affix, it.chance)).collect();
        };
        let place = self.rules.affixes.position(affix);
        let own = chances.iter().find(|it| Some(it.affix as usize) == place);
        let Some(&AffixChance { chance, .. }) = own else {
            return Vec::new();
        };
        let shares = (0..).zip(self.rules.shares_of_tiers(kind, inputs, affix));
        let rows = shares.map(|(tier, share)| row(tier, share * chance));
        rows.filter(|row| row.any > 0.0).collect()
    }
}

/// The kind of piece that a subject is, given by its index; `None` if it is not gear.
fn kind_of(query: &OddsQuery, subject: u32) -> Option<Id> {
    let subject = query.analysis.subjects[subject as usize];
    subject.id.filter(|_| subject.kind == RewardKind::Gear)
}

impl Measure for Affixes<'_> {
    type Tally = Rows;

    /// The number of the piece's setting, from 1, which `drop` needs.
    fn amount_of_piece(&self, view: &View) -> i64 {
        let read = &self.rules.draw_inputs;
        let mut vars = Vars::new();
        for variable in read.variables.iter().filter_map(|it| Variable::parse(*it)) {
            vars.set(variable.name, view.variable(variable));
        }
        (read.flags.iter()).for_each(|flag| vars.set_flag(*flag, view.flag(*flag)));
        let item_level = self.rules.item_level_in(view);
        let Met {
            settings, places, ..
        } = &mut *self.met.borrow_mut();
        let place = places
            .entry(Setting { item_level, vars })
            .or_insert_with_key(|setting| {
                settings.push(setting.clone());
                settings.len() - 1
            });
        *place as i64 + 1
    }

    fn drop(
        &self,
        query: &mut OddsQuery,
        subject: u32,
        amount: AmountDistribution,
    ) -> Result<Rows, NoExactAnswer> {
        let Some(kind) = kind_of(query, subject) else {
            return Ok(Rows::empty());
        };
        let setting = amount.min as usize - 1;
        let mut met = self.met.borrow_mut();
        let Setting { item_level, vars } = met.settings[setting].clone();
        let inputs = self.rules.inputs_from(item_level, vars, &query.formulas);
        let work_out = || self.rules.chances_of_kind(kind, &inputs);
        let chances = match self.rules.open_pool(kind, item_level) {
            Some((pool, groups)) => {
                match met
                    .pools
                    .entry((pool, self.rules.chances_vary(kind).then_some(setting)))
                {
                    Entry::Occupied(known) => known.get().clone(),
                    Entry::Vacant(new) => {
                        // A pool is charged even if an earlier question left its chances in the cache,
                        // so that whether an answer is exact does not depend on what was asked before.
                        query.budget.spend(groups as u64)?;
                        new.insert(work_out()).clone()
                    }
                }
            }
            None => work_out(),
        };
        let rows = self.rows(kind, &inputs, &chances);
        query.check_formulas()?;
        let needed = rows.last().map_or(0, |row| row.subject as usize + 1);
        let needed = needed.max(met.item_levels.len());
        met.item_levels.resize(needed, 0);
        for row in &rows {
            let highest = &mut met.item_levels[row.subject as usize];
            *highest = item_level.max(*highest);
        }
        Ok(Rows { mass: 1.0, rows })
    }

    /// A node that drops no gear has an empty tally. Any other node must be walked.
    fn shortcut(
        &mut self,
        query: &mut OddsQuery,
        node: NodeId,
    ) -> Result<Option<(Rows, Visits)>, NoExactAnswer> {
        let (rows, visits) = self.stateless.rows(query, node)?;
        let has_gear = rows.iter().any(|it| kind_of(query, it.subject).is_some());
        Ok((!has_gear).then(|| (Rows::empty(), visits)))
    }
}

impl Loot {
    /// A row for each tier of an affix that one roll of a table can give, lowest first.
    ///
    /// ```
    /// use reward_core::{Tables, loot::Context};
    ///
    /// let tables = Tables::from_ron(r#"(version: 1, loot: {"chest": Gear()}, gear: (
    ///     slots: {"ring": ()},
    ///     rarities: {"magic": (affixes: 1)},
    ///     affixes: {"life": (tiers: [(flat: 5, weight: 3), (flat: 20)])},
    /// ))"#)?;
    /// let tiers = tables.loot().tier_odds("chest", "life", &Context::new())?;
    /// assert_eq!((tiers[1].tier, tiers[1].chance), (Some(2), 0.25));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`odds`](Self::odds), or there is no such affix.
    pub fn tier_odds(
        &self,
        table: impl Into<Id>,
        affix: impl Into<Id>,
        context: &Context,
    ) -> Result<Vec<DroppedAffix>, Refusal> {
        let table = self.table(self.find(table.into())?);
        let affix = affix.into();
        let rules = self
            .gear
            .as_deref()
            .ok_or(Refusal::MissingSection("gear"))?;
        rules
            .affixes
            .get(affix)
            .ok_or_else(|| Refusal::unknown("affix", affix, rules.affixes.ids()))?;
        self.measure_affixes(rules, table, Some(affix), context)
    }

    /// A row for each affix that the table's gear can have. `subjects` is all that the table drops.
    pub(super) fn affix_rows(
        &self,
        table: Table,
        context: &Context,
        mut subjects: impl Iterator<Item = Subject>,
    ) -> Result<Vec<DroppedAffix>, Refusal> {
        match self.gear.as_deref() {
            Some(rules) if subjects.any(|it| it.kind == RewardKind::Gear) => {
                self.measure_affixes(rules, table, None, context)
            }
            _ => Ok(Vec::new()),
        }
    }

    fn measure_affixes(
        &self,
        rules: &GearRules,
        table: Table,
        tiers_of: Option<Id>,
        context: &Context,
    ) -> Result<Vec<DroppedAffix>, Refusal> {
        let query = OddsQuery::new(self, context, Effort::FULL.states);
        let met = RefCell::default();
        let measure = Affixes {
            stateless: Stateless::new(&query, None),
            met: &met,
            rules,
            tiers_of,
        };
        let Some(tally) = Walk::new(query, measure).tally(table)? else {
            let mut counter = AffixCounter {
                tiers_of,
                ..AffixCounter::default()
            };
            let count = |drops: &[Reward]| counter.count(drops);
            let rolls = roll_for_estimate(self, table.name, context, Effort::FULL, count)?;
            return Ok(counter.finish(rolls));
        };
        let item_levels = met.into_inner().item_levels;
        let row = |row: &Row| {
            let Row { subject, any, mean } = row.times(1.0 / tally.mass);
            DroppedAffix {
                id: tiers_of.unwrap_or_else(|| rules.affixes.id_at(subject as usize)),
                tier: tiers_of.map(|_| subject + 1),
                item_level: rules.item_level.map(|_| item_levels[subject as usize]),
                chance: rounded_to_certain(any),
                exact: true,
                intervals: None,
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
pub(super) struct AffixCounter {
    /// If present, only this affix is counted, and each of its tiers apart.
    tiers_of: Option<Id>,
    /// By affix and tier.
    seen: BTreeMap<(Id, Option<u32>), Seen>,
    /// How many rolls have been counted here, not counting those of a `merge`.
    rolls: u64,
}

/// How many rolls, and how many pieces, had an affix.
#[derive(Clone, Copy, Default)]
struct Seen {
    /// A roll's total is its number of such pieces.
    sums: Sums,
    /// The number of the last roll that had it.
    last_roll: u64,
    item_level: Option<u32>,
}

impl AffixCounter {
    pub(super) fn count(&mut self, drops: &[Reward]) {
        self.rolls += 1;
        for piece in drops.iter().filter_map(Reward::piece) {
            // An affix with several stats stands on its piece once for each.
            let affixes = piece
                .affixes()
                .chunk_by(|a, b| a.id == b.id)
                .map(|it| it[0]);
            for Affix { id, level, .. } in
                affixes.filter(|it| self.tiers_of.is_none_or(|id| id == it.id))
            {
                let seen = self
                    .seen
                    .entry((id, self.tiers_of.map(|_| level)))
                    .or_default();
                if std::mem::replace(&mut seen.last_roll, self.rolls) != self.rolls {
                    seen.sums.hits += 1;
                    seen.sums.current = None;
                }
                let pieces = seen.sums.current.get_or_insert(0.0);
                // (n + 1)^2 - n^2
                seen.sums.squares += 2.0 * *pieces + 1.0;
                seen.sums.sum += 1.0;
                *pieces += 1.0;
                seen.item_level = seen.item_level.max(piece.item_level());
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (key, more) in &other.seen {
            let seen = self.seen.entry(*key).or_default();
            seen.sums.merge(&more.sums);
            seen.item_level = seen.item_level.max(more.item_level);
        }
    }

    pub(super) fn finish(self, rolls: u64) -> Vec<DroppedAffix> {
        let row = |((id, tier), seen): (_, Seen)| {
            let observed = seen.sums.odds(RewardKind::Gear.into(), rolls);
            DroppedAffix {
                chance: observed.chance,
                mean: observed.mean,
                intervals: observed.intervals,
                item_level: seen.item_level,
                exact: false,
                id,
                tier,
            }
        };
        self.seen.into_iter().map(row).collect()
    }
}

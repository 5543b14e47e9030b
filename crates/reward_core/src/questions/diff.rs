//! What an edit did to the odds of every table.

use std::collections::BTreeMap;

use crate::{
    loot::{
        context::Context,
        odds::{Interval, Intervals, Odds, PityOdds, Unanswered, every_table::TableOdds},
    },
    tables::Tables,
    words::{id::Id, progress::Progress, refusal::Refusal, subject::Subject},
};

/// A figure that moves by less than this share of itself has only been rounded otherwise.
const ROUNDING: f64 = 1e-10;

/// How the odds of one roll differ between two sets. See [`Tables::diff`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Diff {
    /// Each chance and mean that moved, the largest relative change first.
    pub changes: Vec<Change>,
    /// Each pity rule that changed, which the first roll may not show.
    pub pity: Vec<PityChange>,
    /// The tables that were edited, but whose first roll is the same in this context.
    pub unmoved: Vec<Id>,
    /// The tables that cannot be rolled in one set or both, and why. The drops of one that only the
    /// new set cannot roll count as gone.
    pub refused: Vec<(Id, Refusal)>,
}

/// One row of odds that moved, came or went.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// The table that is rolled.
    pub table: Id,
    /// What the row is about.
    pub of: ChangeOf,
    /// The row before; `None` if it could not drop.
    pub old: Option<ChangeSide>,
    /// The row after; `None` if it cannot drop.
    pub new: Option<ChangeSide>,
    /// The larger of the changes in chance and mean, as a share of the old figure. It is 1 for a
    /// row that went, and infinite for one that came.
    pub relative: f64,
}

/// What a [`Change`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ChangeOf {
    /// A drop.
    Drop(Subject),
    /// An affix of the gear that drops.
    Affix(Id),
}

/// One side of a [`Change`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChangeSide {
    /// The chance of getting any.
    pub chance: f64,
    /// The expected total.
    pub mean: f64,
    /// Whether the figures are computed, rather than observed over rolls.
    pub exact: bool,
    /// For an estimate: the 95% intervals.
    pub intervals: Option<Intervals>,
}

/// A pity counter whose rule changed, in a table that reaches it before and after.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PityChange {
    /// The table that is rolled.
    pub table: Id,
    /// The counter before.
    pub old: PityOdds,
    /// The counter after.
    pub new: PityOdds,
    /// The change in the mean tries, as a share of the old figure.
    pub relative: f64,
}

impl Diff {
    /// Whether any figure moved by more than this share of itself, such as 0.05.
    pub fn exceeds(&self, share: f64) -> bool {
        let of_drops = self.changes.iter().map(|change| change.relative);
        let mut all = of_drops.chain(self.pity.iter().map(|change| change.relative));
        all.any(|relative| relative > share + ROUNDING)
    }

    fn compare(&mut self, table: Id, old: Option<&Odds>, new: Option<&Odds>) {
        let mut rows = BTreeMap::<ChangeOf, [Option<ChangeSide>; 2]>::new();
        for (side, odds) in [old, new].into_iter().enumerate() {
            for (of, figures) in odds.into_iter().flat_map(figures) {
                rows.entry(of).or_default()[side] = Some(figures);
            }
        }
        self.changes
            .extend(rows.into_iter().filter_map(|(of, [old, new])| {
                let relative = match (old, new) {
                    (Some(old), Some(new)) => moved(old, new)?,
                    (Some(_), None) => 1.0,
                    (None, _) => f64::INFINITY,
                };
                Some(Change {
                    table,
                    of,
                    old,
                    new,
                    relative,
                })
            }));
        let Some((before, after)) = old.zip(new) else {
            return;
        };
        for &old in &before.pity {
            let changed = after
                .pity
                .iter()
                .find(|it| it.id == old.id && it.rule != old.rule);
            self.pity.extend(changed.map(|&new| PityChange {
                relative: match (old.mean_tries, new.mean_tries) {
                    (Some(old), Some(new)) => relative(old, new),
                    (None, None) => 0.0,
                    _ => f64::INFINITY,
                },
                table,
                old,
                new,
            }));
        }
    }
}

impl Tables {
    /// How the odds of one roll of each table, and of each kill, differ in another set.
    ///
    /// An estimated figure counts as moved only if its two intervals do not meet.
    ///
    /// ```
    /// use reward_core::{Progress, Tables, loot::Context};
    ///
    /// let set = |chance| Tables::from_ron(&format!(r#"(version: 1, loot: {{
    ///     "gems": Chance({chance}, Item("ruby")),
    ///     "boss": Table("gems"),
    /// }})"#));
    /// let diff = set(0.25)?.diff(&set(0.5)?, &Context::new(), &Progress::new())?;
    /// assert_eq!(diff.changes.len(), 2);
    /// assert_eq!(diff.changes[0].relative, 1.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The work was cancelled.
    pub fn diff(
        &self,
        new_set: &Self,
        context: &Context,
        progress: &Progress,
    ) -> Result<Diff, Unanswered> {
        let loots = [self, new_set].map(|tables| tables.loot_with_kills(context));
        let [old_loot, new_loot] = loots.each_ref().map(|loot| &**loot);
        let added = new_loot.names().filter(|name| !old_loot.contains(*name));
        let names: Vec<_> = old_loot.names().chain(added).collect();
        let mut sides = [old_loot, new_loot].map(|loot| (loot, TableOdds::new(loot, context)));
        let mut diff = Diff::default();
        progress.start(names.len() as u64);
        for table in names {
            if progress.is_cancelled() {
                return Err(Unanswered::Cancelled);
            }
            let both = (sides.each_mut())
                .map(|(loot, odds)| loot.contains(table).then(|| odds.of(table)).transpose());
            let found = diff.changes.len() + diff.pity.len();
            match both {
                [Err(refusal), _] => diff.refused.push((table, refusal)),
                [Ok(old), Err(refusal)] => {
                    diff.compare(table, old.as_ref(), None);
                    diff.refused.push((table, refusal));
                }
                [Ok(old), Ok(new)] => {
                    if old != new {
                        diff.compare(table, old.as_ref(), new.as_ref());
                    }
                    let has_moved = diff.changes.len() + diff.pity.len() > found;
                    // The table of a kill is written by no one, so only the set's own are compared.
                    let outline = |tables: &Self| {
                        let mut rows = tables.loot().outline(table).ok()?;
                        rows.iter_mut().for_each(|row| row.location = None);
                        Some(rows)
                    };
                    if !has_moved && outline(self) != outline(new_set) {
                        diff.unmoved.push(table);
                    }
                }
            }
            progress.advance(1);
        }
        // Rounded, so that changes of one size stay in the order of their chances.
        let size = |change: &Change| change.relative as f32;
        let step = |change: &Change| {
            let [old, new] = [change.old, change.new].map(|it| it.map_or(0.0, |it| it.chance));
            (new - old).abs() as f32
        };
        (diff.changes).sort_by(|a, b| {
            size(b)
                .total_cmp(&size(a))
                .then(step(b).total_cmp(&step(a)))
        });
        diff.pity.sort_by(|a, b| b.relative.total_cmp(&a.relative));
        Ok(diff)
    }
}

fn figures(odds: &Odds) -> impl Iterator<Item = (ChangeOf, ChangeSide)> {
    let drops = odds.drops.iter().map(|row| {
        let figures = ChangeSide {
            chance: row.chance,
            mean: row.mean,
            exact: row.is_exact(),
            intervals: row.intervals,
        };
        (ChangeOf::Drop(row.subject), figures)
    });
    drops.chain(odds.affixes.iter().map(|row| {
        let figures = ChangeSide {
            chance: row.chance,
            mean: row.mean,
            exact: row.exact,
            intervals: row.intervals,
        };
        (ChangeOf::Affix(row.id), figures)
    }))
}

/// The larger relative change of the two figures; `None` if neither has surely moved.
fn moved(old: ChangeSide, new: ChangeSide) -> Option<f64> {
    let ranges = |it: ChangeSide| {
        let point = |figure| Interval {
            low: figure,
            high: figure,
        };
        (it.intervals).map_or([it.chance, it.mean].map(point), |it| [it.chance, it.mean])
    };
    let changes = [
        relative(old.chance, new.chance),
        relative(old.mean, new.mean),
    ];
    let pairs = ranges(old).into_iter().zip(ranges(new));
    let sure = (changes.into_iter().zip(pairs))
        .filter(|(change, (a, b))| *change > ROUNDING && (a.high < b.low || b.high < a.low));
    sure.map(|(change, _)| change).reduce(f64::max)
}

fn relative(old: f64, new: f64) -> f64 {
    match old == new {
        true => 0.0,
        false => ((new - old) / old).abs(),
    }
}

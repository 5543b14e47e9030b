//! How many rolls it takes until any, or all, of some drops have come.

mod collection;
mod haul;

use self::{
    collection::Collection,
    haul::{GoalParts, Hauls},
};
use super::{
    Unanswered, Wait,
    budget::{Budget, Effort},
    carried::CarriedSlots,
    chain::Chain,
    odds_query::OddsQuery,
    reach::Reach,
    stateful::Walk,
    wait::trials::RepeatedRolls,
};
use crate::{
    loot::{
        context::Context,
        node::{Loot, Table},
    },
    words::{id::Id, limit, progress::Progress, subject::Subject},
};

/// An estimate makes at least this many trials, however long the wait is.
const FEWEST_TRIALS: u64 = 50;

/// What a player waits for. See [`Loot::until`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    subjects: Vec<Subject>,
    needs_all: bool,
    copies: u64,
}

impl Goal {
    /// Met once any one of the subjects has dropped.
    pub fn any(subjects: impl IntoIterator<Item = impl Into<Subject>>) -> Self {
        let mut subjects: Vec<_> = subjects.into_iter().map(Into::into).collect();
        subjects.sort_unstable();
        subjects.dedup();
        Self {
            subjects,
            needs_all: false,
            copies: 1,
        }
    }

    /// Met once each of the subjects has dropped.
    pub fn all(subjects: impl IntoIterator<Item = impl Into<Subject>>) -> Self {
        Self {
            needs_all: true,
            ..Self::any(subjects)
        }
    }

    /// This goal, where a subject counts once its amounts add up to `copies`. With 1, any drop of
    /// it counts, even a fraction of a stat.
    #[must_use]
    pub fn with_copies(self, copies: u64) -> Self {
        Self { copies, ..self }
    }
}

impl Loot {
    /// How many rolls of a table in a row it takes to meet a goal, from the context's counters.
    ///
    /// Pity, limits and counters are carried from roll to roll. Nothing is granted, so what the
    /// looter holds stays as it is. Past the budget of states, the answer is an estimate.
    ///
    /// ```
    /// use reward_core::{Progress, Subject, Tables, loot::{Context, odds::Goal}};
    ///
    /// let tables = Tables::from_ron(r#"(version: 1, loot: {
    ///     "coin": OneOf([(weight: 1, drop: Item("heads")), (weight: 1, drop: Item("tails"))]),
    /// })"#)?;
    /// let both = Goal::all(["heads", "tails"].map(Subject::item));
    /// let wait = tables.loot().until("coin", &both, &Context::new(), &Progress::new())?;
    /// assert_eq!(wait.mean(), Some(3.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// There is no such table, its roll would be refused, the goal passes [`limit::GOAL_DROPS`] or
    /// [`limit::GOAL_COPIES`], or the work was cancelled.
    pub fn until(
        &self,
        table: impl Into<Id>,
        goal: &Goal,
        context: &Context,
        progress: &Progress,
    ) -> Result<Wait, Unanswered> {
        progress.start(1);
        let wait = self.wait_for(table.into(), goal, context, progress)?;
        progress.advance(1);
        Ok(wait)
    }

    /// As [`until`](Self::until), within work that counts its own steps in `progress`.
    pub(crate) fn wait_for(
        &self,
        table: Id,
        goal: &Goal,
        context: &Context,
        progress: &Progress,
    ) -> Result<Wait, Unanswered> {
        let table = self.table(self.find(table)?);
        Unanswered::check_range("drops", goal.subjects.len() as u64, limit::GOAL_DROPS)?;
        Unanswered::check_range("copies", goal.copies, limit::GOAL_COPIES)?;
        let query = OddsQuery::new(self, context, Effort::FULL.states);
        let reached = Reach::new(&query, vec![table.root]).subjects;
        let places = goal
            .subjects
            .iter()
            .filter_map(|it| query.analysis.place(*it));
        let subjects: Vec<_> = places.filter(|place| reached.contains(place)).collect();
        if subjects.is_empty() || (goal.needs_all && subjects.len() < goal.subjects.len()) {
            return Ok(Wait::never());
        }
        let wanted = GoalParts::new(query.analysis, subjects, goal)?;
        match exact_wait(query, table, &wanted) {
            Some(wait) => Ok(wait),
            None => self.estimate_wait(table, &wanted, context, progress),
        }
    }

    fn estimate_wait(
        &self,
        table: Table,
        wanted: &GoalParts,
        context: &Context,
        progress: &Progress,
    ) -> Result<Wait, Unanswered> {
        let mut counts = vec![0; wanted.parts()];
        let mut complete = 0;
        let series = RepeatedRolls::new(self, table.name, context, progress);
        let work = Effort::FULL.series_work();
        let waits = series.estimate_waits(1, work, FEWEST_TRIALS, |is_first, drops, met| {
            if is_first {
                counts.fill(0);
                complete = 0;
            }
            for drop in drops {
                let place = self.analysis().place(drop.subject());
                if let Some((place, part)) = place.and_then(|it| Some((it, wanted.part_of(it)?))) {
                    let count = &mut counts[part as usize];
                    let was_short = *count < wanted.copies;
                    *count = wanted.add(
                        *count,
                        wanted.count_of(self.analysis(), place, drop.amount()),
                    );
                    complete += usize::from(was_short && *count == wanted.copies);
                }
            }
            met.extend((complete >= wanted.parts_needed()).then_some(0));
        })?;
        Ok(waits.into_iter().next().unwrap_or_else(Wait::never))
    }
}

fn exact_wait(query: OddsQuery, table: Table, wanted: &GoalParts) -> Option<Wait> {
    let carried = CarriedSlots::new(query.loot, table.root);
    let live = carried.needed_for(wanted.subjects.iter().copied());
    let hauls = Hauls::new(&query, wanted);
    let mut chain = Chain::new(Walk::new(query, hauls), table.root, &carried, live);
    let collection = Collection::new(&mut chain, wanted);
    if let Some(wait) = collection.in_closed_form(&chain) {
        return Some(wait);
    }
    let graph = collection.graph(&mut chain);
    graph.wait(&mut Budget(Effort::FULL.moves()))
}

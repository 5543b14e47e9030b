//! The weight that gives a drop a wanted chance.
//!
//! The weight is changed in a copy of the compiled tables, and the odds of that copy are bisected.
//! So the answer holds through repeats, links, `Distinct` and whatever else lies above the entry.

use std::collections::BTreeSet;

use super::{
    Unanswered, budget::Effort, chances::Chances, focus::Focus, odds_query::OddsQuery,
    stateful::Walk,
};
use crate::{
    loot::{
        context::Context,
        node::{Entry, Loot, Node, NodeId, Table},
        shortcut::Shortcuts,
        variable::HUGE,
    },
    words::{id::Id, location::Location, progress::Progress, subject::Subject},
};

/// Weights are tried up to this power of ten times their list's total, and down to as far below.
const POWERS_TRIED: i32 = 15;

/// Two chances that differ by less than this share of their size are the same.
const SAME_CHANCE: f64 = 1e-10;

/// What one weighted entry can do for a drop's chance. See [`Loot::solve`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// The table in which the entry is written.
    pub table: Id,
    /// Its place in its list, from 0.
    pub index: usize,
    /// What it drops, in a few words.
    pub entry: String,
    /// Where that drop is written.
    pub location: Option<Location>,
    /// Its weight as written, or what its formula comes to in the context; `None` if the roll itself
    /// sets a variable of that formula.
    pub written: Option<f64>,
    /// The weight to write for the wanted chance; `None` if none gives it.
    pub weight: Option<f64>,
    /// The drop's chance with a weight of 0.
    pub chance_at_zero: f64,
    /// The chance that the drop approaches as the weight grows.
    pub chance_at_infinity: f64,
}

impl Loot {
    /// The weight that gives `subject` this `chance` in one roll of a table.
    ///
    /// There is a solution for each entry that leads to the subject and whose weight changes its
    /// chance: the entry nearest the drop, on each way to it. Those of the table itself come first.
    /// There is none if no weight has a say.
    ///
    /// ```
    /// use reward_core::{Progress, Subject, Tables, loot::Context};
    ///
    /// let tables = Tables::from_ron(r#"(version: 1, loot: {
    ///     "gems": OneOf([(weight: 98, drop: Item("quartz")), (weight: 1, drop: Item("ruby"))]),
    /// })"#)?;
    /// let ruby = Subject::item("ruby");
    /// let solutions = tables.loot().solve("gems", ruby, 0.02, &Context::new(), &Progress::new())?;
    /// assert_eq!(solutions[0].weight, Some(2.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// There is no such table, the chance is not from 0 to 1, the table's odds are not exact, or
    /// the work was cancelled.
    pub fn solve(
        &self,
        table: impl Into<Id>,
        subject: impl Into<Subject>,
        chance: f64,
        context: &Context,
        progress: &Progress,
    ) -> Result<Vec<Solution>, Unanswered> {
        let table = self.table(self.find(table.into())?);
        if !(0.0..=1.0).contains(&chance) {
            return Err(Unanswered::BadChance(chance));
        }
        let Some(focus) = Focus::new(self, subject.into()) else {
            return Ok(Vec::new());
        };
        let mut search = EntrySearch {
            loot: self,
            focus: &focus,
            has_entry: vec![None; self.tables.len()],
            lists: BTreeSet::new(),
            found: Vec::new(),
        };
        search.visit(table.name, table.root);
        let mut places = search.found;
        places.sort_by_key(|place| place.table != table.name);
        let mut weights = WeightSearch {
            loot: Loot {
                // They would not agree with the weights that are tried.
                shortcuts: Shortcuts::default(),
                ..self.clone()
            },
            focus: &focus,
            table,
            context,
            progress,
        };
        progress.start(places.len() as u64);
        let mut solutions = Vec::new();
        for place in places {
            let written = weights.replace_formula(place);
            let is_known =
                written.per.formula().is_none() || self.analysis().of_per(&written.per).bound == 0;
            solutions.extend(weights.solve(place, chance)?.map(|it| Solution {
                written: it.written.filter(|_| is_known),
                ..it
            }));
            weights.list(place)[place.index] = written;
            progress.advance(1);
        }
        Ok(solutions)
    }
}

/// Where an entry stands.
#[derive(Clone, Copy)]
struct EntryPlace {
    table: Id,
    list: NodeId,
    index: usize,
}

/// Finds the written entries that lead to the focus, and have no other such entry under them.
struct EntrySearch<'a> {
    loot: &'a Loot,
    focus: &'a Focus,
    /// For each table that was searched: whether it holds such an entry.
    has_entry: Vec<Option<bool>>,
    /// The lists that were searched. Those of a kill's table are reached once for each level.
    lists: BTreeSet<NodeId>,
    found: Vec<EntryPlace>,
}

impl EntrySearch<'_> {
    /// Returns whether there is such an entry at or under the node.
    fn visit(&mut self, table: Id, id: NodeId) -> bool {
        if !self.focus.may_give(id) {
            return false;
        }
        let node = self.loot.node(id);
        if let Some(linked) = node.linked_table() {
            let Table { name, root } = self.loot.table(linked);
            let at = linked.0 as usize;
            let has_entry = self.has_entry[at].unwrap_or_else(|| self.visit(name, root));
            self.has_entry[at] = Some(has_entry);
            return has_entry;
        }
        let is_list = matches!(node, Node::OneOf(it) | Node::Distinct(_, it) if it.is_written);
        if is_list && !self.lists.insert(id) {
            return true;
        }
        let mut has_entry = is_list;
        for (index, child) in node.children().into_iter().enumerate() {
            if self.visit(table, child) {
                has_entry = true;
            } else if is_list && self.focus.may_give(child) {
                let list = id;
                self.found.push(EntryPlace { table, list, index });
            }
        }
        has_entry
    }
}

/// A copy of the tables, in which weights are tried.
struct WeightSearch<'a> {
    loot: Loot,
    table: Table,
    focus: &'a Focus,
    context: &'a Context<'a>,
    progress: &'a Progress,
}

impl WeightSearch<'_> {
    fn list(&mut self, place: EntryPlace) -> &mut [Entry] {
        let node = &mut self.loot.nodes[place.list.0 as usize];
        let (Node::OneOf(entries) | Node::Distinct(_, entries)) = node else {
            return &mut [];
        };
        // The prepared weights would no longer agree with the list.
        entries.fixed = None;
        &mut entries.list
    }

    /// If the entry's weight is a formula, puts its value in its place. Returns the entry as it was.
    fn replace_formula(&mut self, place: EntryPlace) -> Entry {
        let context = self.context;
        let entry = &mut self.list(place)[place.index];
        let written = entry.clone();
        if let Some(formula) = written.per.formula() {
            entry.weight = formula.value(context).clamp(0.0, HUGE);
            entry.per = written.per.without_formula();
        }
        written
    }

    /// The drop's chance if the entry had this weight.
    fn chance_at(&mut self, place: EntryPlace, weight: f64) -> Result<f64, Unanswered> {
        if self.progress.is_cancelled() {
            return Err(Unanswered::Cancelled);
        }
        let written = std::mem::replace(&mut self.list(place)[place.index].weight, weight);
        let query = OddsQuery::new(&self.loot, self.context, Effort::FULL.states);
        let chances = Chances::new(&query, Some(self.focus));
        let tally = Walk::new(query, chances).tally(self.table);
        self.list(place)[place.index].weight = written;
        let tally = tally?.ok_or(Unanswered::NotExact(self.table.name))?;
        Ok(tally.rows.first().map_or(0.0, |row| row.any / tally.mass))
    }

    /// `None` if the entry's weight changes nothing.
    fn solve(&mut self, place: EntryPlace, wanted: f64) -> Result<Option<Solution>, Unanswered> {
        let context = self.context;
        let list = self.list(place);
        let sizes = list.iter().map(|it| it.weight + it.per.sum(context).abs());
        let total = sizes.sum::<f64>().max(f64::MIN_POSITIVE.sqrt());
        let Entry { node, weight, .. } = list[place.index];
        let scaled = |power: i32| total * libm::pow(10.0, power.into());
        let chance_at_zero = self.chance_at(place, 0.0)?;
        let chance_at_infinity = self.chance_at(place, scaled(POWERS_TRIED))?;
        let chance_now = self.chance_at(place, weight)?;
        if is_same(chance_at_zero, chance_at_infinity) && is_same(chance_at_zero, chance_now) {
            return Ok(None);
        }
        let mut solution = Solution {
            table: place.table,
            index: place.index,
            entry: self.loot.describe(node),
            location: self.loot.location(node),
            written: Some(weight),
            weight: None,
            chance_at_zero,
            chance_at_infinity,
        };
        if is_same(wanted, chance_now) {
            solution.weight = Some(weight);
        } else if is_same(wanted, chance_at_zero) {
            solution.weight = Some(0.0);
        } else if !is_same(wanted, chance_at_infinity) {
            // The chance need not move one way, so the crossing is sought from the lowest weight.
            let starts_below = chance_at_zero < wanted;
            let mut low = 0.0;
            for high in (-POWERS_TRIED..=POWERS_TRIED).step_by(3).map(scaled) {
                if (self.chance_at(place, high)? < wanted) != starts_below {
                    solution.weight = self.bisect(place, wanted, starts_below, [low, high])?;
                    break;
                }
                low = high;
            }
        }
        Ok(Some(solution))
    }

    /// The shortest decimal between two weights that gives the chance; `None` if it is leapt over.
    fn bisect(
        &mut self,
        place: EntryPlace,
        wanted: f64,
        starts_below: bool,
        [mut low, mut high]: [f64; 2],
    ) -> Result<Option<f64>, Unanswered> {
        for _ in 0..60 {
            match low.midpoint(high) {
                middle if (self.chance_at(place, middle)? < wanted) == starts_below => low = middle,
                middle => high = middle,
            }
        }
        for decimals in 0..16 {
            let rounded = format!("{high:.decimals$e}").parse().unwrap_or(high);
            if (self.chance_at(place, rounded)? - wanted).abs() <= 1e-13 * wanted {
                return Ok(Some(rounded));
            }
        }
        Ok(is_same(self.chance_at(place, high)?, wanted).then_some(high))
    }
}

fn is_same(a: f64, b: f64) -> bool {
    (a - b).abs() <= SAME_CHANCE * a.max(b)
}

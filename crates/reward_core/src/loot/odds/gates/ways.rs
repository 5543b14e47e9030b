//! The ways from a node to one of its drops, each as the needs that must all be met.

use std::{collections::BTreeMap, fmt::Display, ops::RangeInclusive, rc::Rc};

use crate::{
    loot::{
        amount::Amount,
        condition::Condition,
        variable::{Reads, Variable},
    },
    words::id::Id,
};

/// How many ways to one drop are spelt out.
const MOST_WAYS: usize = 4;

#[derive(PartialEq)]
pub(super) struct Need {
    words: String,
    /// The variables that decide it, if nothing else does.
    variables: Vec<Id>,
    /// For a comparison of one variable: the values that meet it.
    values: Option<RangeInclusive<i64>>,
}

impl Need {
    pub(super) fn new(words: impl Display) -> Self {
        Self::of_variables(words, [])
    }

    pub(super) fn decided_by(words: impl Display, reads: &Reads) -> Self {
        let has_flag = reads.variables().count() < reads.inputs.len();
        let variables = reads.variables().filter(|_| !has_flag);
        Self::of_variables(words, variables.map(|it| it.name))
    }

    fn of_variables(words: impl Display, variables: impl IntoIterator<Item = Id>) -> Self {
        Self {
            words: words.to_string(),
            variables: variables.into_iter().collect(),
            values: None,
        }
    }

    fn at_least(variable: Id, bound: i64) -> Self {
        Self {
            values: Some(bound..=i64::MAX),
            ..Self::of_variables(format_args!("{variable} >= {bound}"), [variable])
        }
    }

    fn at_most(variable: Id, bound: i64) -> Self {
        Self {
            values: Some(i64::MIN..=bound),
            ..Self::of_variables(format_args!("{variable} <= {bound}"), [variable])
        }
    }

    /// This need, where a variable of it is set to an amount that `reads` these.
    fn with_binding(&self, name: Id, amount: &Amount, reads: &Reads) -> Self {
        let others = self.variables.iter().copied().filter(|it| *it != name);
        if reads.inputs.is_empty() {
            return Self::of_variables(&self.words, others);
        }
        let mut need = Self::decided_by(format_args!("{} ({name} = {amount})", self.words), reads);
        if !need.variables.is_empty() {
            need.variables.extend(others);
        }
        need
    }

    /// Whether `other` is met wherever this need is not.
    fn is_completed_by(&self, other: &Self) -> bool {
        let completes = |low: &Self, high: &Self| match (&low.values, &high.values) {
            (Some(below), Some(above)) => {
                let has_both_ends = *below.start() == i64::MIN && *above.end() == i64::MAX;
                let has_no_gap = *above.start() <= below.end().saturating_add(1);
                low.variables == high.variables && has_both_ends && has_no_gap
            }
            _ => low.words.strip_prefix("not ") == Some(&high.words),
        };
        completes(self, other) || completes(other, self)
    }

    /// What it takes for a condition to hold, or else to fail.
    pub(super) fn all_of(condition: &Condition, holds: bool) -> Vec<Self> {
        let need = match (condition, holds) {
            (Condition::Not(inner), _) => return Self::all_of(inner, !holds),
            (Condition::Formula(_, Some(twin)), _) => return Self::all_of(twin, holds),
            (Condition::Formula(_, None), _) => {
                let not = if holds { "" } else { "not " };
                let words = format_args!("{not}{}", condition.as_part());
                Self::decided_by(words, &condition.reads())
            }
            (Condition::And(all), true) | (Condition::Or(all), false) => {
                return all.iter().flat_map(|it| Self::all_of(it, holds)).collect();
            }
            (&Condition::AtLeast(it, bound), true) => Self::at_least(it.name, bound),
            (&Condition::AtMost(it, bound), true) => Self::at_most(it.name, bound),
            (&Condition::AtLeast(it, bound), false) => {
                Self::at_most(it.name, bound.saturating_sub(1))
            }
            (&Condition::AtMost(it, bound), false) => {
                Self::at_least(it.name, bound.saturating_add(1))
            }
            (Condition::Flag(_) | Condition::Or(_), true) => Self::new(condition),
            (Condition::Flag(_) | Condition::And(_), false) => {
                Self::new(format_args!("not {condition}"))
            }
        };
        vec![need]
    }
}

/// The default is a way without a need.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Ways {
    /// The needs of each way, outermost first. Empty if there is a way without one.
    gated: Vec<Vec<Rc<Need>>>,
    is_cut_short: bool,
}

/// By the subject's index in `NodeAnalysis::subjects`.
pub(super) type Drops = BTreeMap<u32, Ways>;

impl Ways {
    pub(super) fn is_gated(&self) -> bool {
        !self.gated.is_empty()
    }

    fn add(&mut self, other: Self) {
        if !self.is_gated() || !other.is_gated() {
            *self = Self::default();
            return;
        }
        // A way that needs all that another does, and more, adds nothing.
        let covers = |a: &[Rc<Need>], b: &[Rc<Need>]| a.iter().all(|need| b.contains(need));
        for mut way in other.gated {
            // A need goes if a known way serves whenever it fails, as with `n <= 1` and `n >= 2`.
            for known in &self.gated {
                let mut extra = known.iter().filter(|need| !way.contains(need));
                if let (Some(only), None) = (extra.next(), extra.next()) {
                    way.retain(|need| !need.is_completed_by(only));
                }
            }
            if way.is_empty() {
                *self = Self::default();
                return;
            }
            if !self.gated.iter().any(|known| covers(known, &way)) {
                self.gated.retain(|known| !covers(&way, known));
                self.gated.push(way);
            }
        }
        self.is_cut_short |= other.is_cut_short || self.gated.len() > MOST_WAYS;
        self.gated.truncate(MOST_WAYS);
    }

    fn require(&mut self, need: &Rc<Need>) {
        if !self.is_gated() {
            self.gated.push(Vec::new());
        }
        for way in self.gated.iter_mut().filter(|way| !way.contains(need)) {
            way.insert(0, need.clone());
        }
    }

    /// Accounts for a `With` around the ways. A need goes if the tables alone decide it. If it reads
    /// a variable that is set from others, it stays and says so.
    pub(super) fn bind(&mut self, bindings: &[(Variable, Amount)]) {
        for (Variable { name, .. }, amount) in bindings.iter().rev() {
            let reads = amount.reads();
            for way in &mut self.gated {
                way.retain_mut(|need| {
                    if !need.variables.contains(name) {
                        return true;
                    }
                    *need = Rc::new(need.with_binding(*name, amount, &reads));
                    !(reads.inputs.is_empty() && need.variables.is_empty())
                });
            }
        }
        if self.gated.iter().any(Vec::is_empty) {
            *self = Self::default();
        }
    }

    pub(super) fn words(&self) -> String {
        let ways = self.gated.iter().map(|way| in_words(way));
        let rest = self.is_cut_short.then(|| "other ways".to_owned());
        ways.chain(rest).collect::<Vec<_>>().join("; or ")
    }
}

/// A way's needs, with all comparisons of one variable said once, as the range that they leave.
fn in_words(way: &[Rc<Need>]) -> String {
    let mut parts = Vec::new();
    for need in way {
        let compared = way.iter().filter(|it| it.variables == need.variables);
        let ranges = compared.filter_map(|it| it.values.clone().map(RangeInclusive::into_inner));
        let range = ranges.reduce(|a, b| (a.0.max(b.0), a.1.min(b.1)));
        let part = match (range.filter(|_| need.values.is_some()), &need.variables[..]) {
            (Some((low, high)), [name]) if low == high => format!("{name} = {low}"),
            (Some((i64::MIN, high)), [name]) => format!("{name} <= {high}"),
            (Some((low, i64::MAX)), [name]) => format!("{name} >= {low}"),
            (Some((low, high)), [name]) => format!("{name} >= {low} and {name} <= {high}"),
            _ => need.words.clone(),
        };
        if !parts.contains(&part) {
            parts.push(part);
        }
    }
    parts.join(" and ")
}

pub(super) fn merge(all: &mut Drops, more: Drops) {
    for (subject, ways) in more {
        match all.get_mut(&subject) {
            Some(known) => known.add(ways),
            None => _ = all.insert(subject, ways),
        }
    }
}

/// `drops`, where each way has these needs too.
pub(super) fn behind(needs: Vec<Need>, mut drops: Drops) -> Drops {
    for need in needs.into_iter().rev().map(Rc::new) {
        drops.values_mut().for_each(|ways| ways.require(&need));
    }
    drops
}

/// `drops` that a number rules out until its inputs change; none if it has no inputs.
pub(super) fn behind_inputs(need: impl Display, reads: &Reads, drops: Drops) -> Drops {
    match reads.inputs.is_empty() {
        true => Drops::new(),
        false => behind(vec![Need::decided_by(need, reads)], drops),
    }
}

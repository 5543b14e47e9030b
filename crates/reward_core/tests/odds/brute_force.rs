//! Odds found by playing out every way that a roll can go. It shares no code with the library.

use std::collections::BTreeMap;

use crate::{
    random_formula::{World, floor},
    tree::{Amount, Condition, Entry, FINDABLE, Forest, Node, Per, Rule},
};

const MOST_WAYS: usize = 20_000;

/// A node's name in lower case, and its id.
pub type Name = (String, Option<&'static str>);

#[derive(Default)]
pub struct Truth {
    pub chance: f64,
    pub mean: f64,
    /// The chance of each total but 0.
    pub totals: BTreeMap<i64, f64>,
}

/// The odds of the last table; `None` if there are too many ways.
pub fn enumerate(forest: &Forest, v: i64, mage: bool) -> Option<BTreeMap<Name, Truth>> {
    let mut truths = BTreeMap::<Name, Truth>::new();
    let mut script = Vec::new();
    for _ in 0..MOST_WAYS {
        let mut way = Way {
            forest,
            mage,
            script,
            step: 0,
            chance: 1.0,
            bindings: vec![("v", v)],
            counts: BTreeMap::new(),
            drops: Vec::new(),
            unique_from: None,
            stop_at: usize::MAX,
        };
        way.run(forest.0.last()?);
        let mut totals = BTreeMap::<Name, i64>::new();
        for ((kind, id), amount) in way.drops {
            *totals.entry((kind.to_lowercase(), id)).or_default() += amount;
        }
        for (name, total) in totals {
            let truth = truths.entry(name).or_default();
            truth.chance += way.chance;
            truth.mean += way.chance * total as f64;
            if total != 0 {
                *truth.totals.entry(total).or_default() += way.chance;
            }
        }
        // Counts on, like an odometer, to the next way.
        script = way.script;
        while script.pop_if(|(taken, of)| *taken + 1 == *of).is_some() {}
        match script.last_mut() {
            Some((taken, _)) => *taken += 1,
            None => return Some(truths),
        }
    }
    None
}

type Dropped = (&'static str, Option<&'static str>);

struct Way<'a> {
    forest: &'a Forest,
    mage: bool,
    /// For each choice: the option taken, and how many there are.
    script: Vec<(usize, usize)>,
    step: usize,
    chance: f64,
    bindings: Vec<(&'static str, i64)>,
    /// Counters, pity, limits and caps.
    counts: BTreeMap<String, i64>,
    drops: Vec<(Dropped, i64)>,
    unique_from: Option<usize>,
    stop_at: usize,
}

/// The standard normal distribution, by its Taylor series.
fn normal_below(z: f64) -> f64 {
    let mut term = z;
    let mut sum = z;
    for odd in (3..300).step_by(2) {
        term *= z * z / f64::from(odd);
        sum += term;
    }
    0.5 + sum * (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt()
}

impl World for Way<'_> {
    fn variable(&mut self, name: &str) -> i64 {
        match self.bindings.iter().rfind(|(bound, _)| *bound == name) {
            Some((_, value)) => *value,
            None => *self.count(name),
        }
    }

    fn flag(&mut self, name: &str) -> bool {
        name == "mage" && self.mage
    }

    fn die(&mut self, sides: usize) -> usize {
        1 + self.choose(&vec![1.0; sides]).unwrap()
    }
}

impl Way<'_> {
    /// An index by weight; `None` if no weight is above 0.
    fn choose(&mut self, weights: &[f64]) -> Option<usize> {
        let open: Vec<_> = (0..weights.len()).filter(|at| weights[*at] > 0.0).collect();
        open.first()?;
        if self.step == self.script.len() {
            self.script.push((0, open.len()));
        }
        let at = open[self.script[self.step].0];
        self.step += 1;
        self.chance *= weights[at] / open.iter().map(|at| weights[*at]).sum::<f64>();
        Some(at)
    }

    fn happens(&mut self, chance: f64) -> bool {
        self.choose(&[chance, 1.0 - chance]) == Some(0)
    }

    fn count(&mut self, name: impl ToString) -> &mut i64 {
        self.counts.entry(name.to_string()).or_default()
    }

    fn per(&mut self, per: Per) -> f64 {
        (per.0).map_or(0.0, |(name, by)| by * self.variable(name) as f64)
    }

    fn amount(&mut self, amount: &Amount) -> i64 {
        match *amount {
            Amount::Formula(ref formula) => floor(formula.value(self)) as i64,
            Amount::Between(ref min, ref max) => {
                let [min, max] = [min, max].map(|end| floor(end.value(self)) as i64);
                self.amount(&Amount::Range(min, max.max(min), Per(None)))
            }
            Amount::Range(min, max, per) => {
                let at = self.choose(&vec![1.0; (max - min + 1) as usize]).unwrap();
                min + at as i64 + self.per(per).floor() as i64
            }
            Amount::Normal(mean, spread, max) => {
                let up_to = |value: i64| match (value as f64 + 0.5 - mean) / (mean * spread) {
                    z if value >= max || z > 6.0 => 1.0,
                    z if z <= -6.0 => 0.0,
                    z => normal_below(z),
                };
                let chances: Vec<_> = (-9..=max).map(|k| up_to(k) - up_to(k - 1)).collect();
                self.choose(&chances).unwrap() as i64 - 9
            }
        }
    }

    fn holds(&mut self, condition: &Condition) -> bool {
        match condition {
            Condition::Flag(name) => self.flag(name),
            Condition::Formula(formula) => formula.value(self) == 1.0,
            Condition::AtLeast(name, n) => self.variable(name) >= *n,
            Condition::AtMost(name, n) => self.variable(name) <= *n,
            Condition::Not(inner) => !self.holds(inner),
            Condition::And(both) => both.iter().all(|one| self.holds(one)),
            Condition::Or(both) => both.iter().any(|one| self.holds(one)),
        }
    }

    fn is_repeat(&self, what: Dropped) -> bool {
        (self.unique_from).is_some_and(|from| self.drops[from..].iter().any(|it| it.0 == what))
    }

    fn weights(&mut self, entries: &[Entry]) -> Vec<f64> {
        let weight = |entry: &Entry| {
            let barred = entry.when.as_ref().is_some_and(|when| !self.holds(when))
                || (entry.limit).is_some_and(|(number, draws)| *self.count(number) >= draws)
                || matches!(entry.drop, Node::Leaf(kind, id, _) if self.is_repeat((kind, id)))
                || (matches!(entry.drop, Node::Leaf("Curio", ..))
                    && self.variable("held:ring") >= 2);
            if barred {
                0.0
            } else {
                entry.weight.value(self) + self.per(entry.per)
            }
        };
        entries.iter().map(weight).collect()
    }

    fn take(&mut self, entry: &Entry) {
        if self.drops.len() < self.stop_at {
            if let Some((number, _)) = entry.limit {
                *self.count(number) += 1;
            }
            self.run(&entry.drop);
        }
    }

    fn find(&mut self, bottom: i64, top: i64, least: f64, fallback: bool) {
        for bottom in (1..=bottom).rev() {
            let weights = FINDABLE.map(|(id, tier, affinity, cap, locked)| {
                let affinity = if self.mage { affinity } else { 1.0 };
                let open = (bottom..=top).contains(&tier)
                    && affinity >= least
                    && cap.is_none_or(|cap| *self.count(id) < cap)
                    && (!locked || self.variable("v") >= 1)
                    && !self.is_repeat(("Item", Some(id)));
                if open { affinity.max(1.0) } else { 0.0 }
            });
            if let Some(at) = self.choose(&weights) {
                *self.count(FINDABLE[at].0) += 1;
                return self.drops.push((("Item", Some(FINDABLE[at].0)), 1));
            }
        }
        self.drops
            .extend(fallback.then_some((("Item", Some("bread")), 1)));
    }

    fn run(&mut self, node: &Node) {
        if self.drops.len() >= self.stop_at {
            return;
        }
        match node {
            Node::Nothing => {}
            Node::Leaf(kind, id, amount) => {
                let amount = self.amount(amount);
                if amount > 0 || (amount < 0 && kind.starts_with("Stat")) {
                    self.drops.push(((kind, *id), amount));
                }
            }
            Node::Find(bottom, top, least, fallback) => self.find(*bottom, *top, *least, *fallback),
            Node::Table(at) => self.run(&self.forest.0[*at]),
            Node::All(all) => all.iter().for_each(|node| self.run(node)),
            Node::OneOf(entries) => {
                let weights = self.weights(entries);
                if let Some(at) = self.choose(&weights) {
                    self.take(&entries[at]);
                }
            }
            Node::Distinct(count, entries) => {
                let count = self.amount(count);
                let mut picked = Vec::new();
                let mut weights = self.weights(entries);
                for _ in 0..count {
                    picked.extend(self.choose(&weights).inspect(|at| weights[*at] = 0.0));
                }
                picked.sort_unstable();
                picked.into_iter().for_each(|at| self.take(&entries[at]));
            }
            Node::Repeat(times, node) => (0..self.amount(times)).for_each(|_| self.run(node)),
            Node::Chance(base, per, node) => {
                let chance = base + self.per(*per);
                if self.happens(chance) {
                    self.run(node);
                }
            }
            Node::Either(chance, both) => {
                let chance = chance.value(self).clamp(0.0, 1.0);
                let hit = self.happens(chance);
                self.run(&both[usize::from(!hit)]);
            }
            Node::If(condition, both) => {
                let holds = self.holds(condition);
                self.run(&both[usize::from(!holds)]);
            }
            Node::Shuffle(node) => {
                let from = self.drops.len();
                let stop_at = self.stop_at;
                self.stop_at = usize::MAX;
                self.run(node);
                self.stop_at = stop_at;
                while self.drops.len() > stop_at {
                    let at = self.choose(&vec![1.0; self.drops.len() - from]).unwrap();
                    self.drops.remove(from + at);
                }
            }
            Node::Pity(id, rule, both) => {
                let this_try = *self.count(id) + 1;
                let hit = self.happens(match *rule {
                    Rule::Ramp(chance, after, step) => {
                        chance + step * (this_try - after).max(0) as f64
                    }
                    Rule::Hard(_, at) if this_try >= at => 1.0,
                    Rule::Hard(chance, _) => chance,
                    Rule::Even => 0.084_744_091_852_317 * this_try as f64,
                });
                *self.count(id) = if hit { 0 } else { this_try };
                self.run(&both[usize::from(!hit)]);
            }
            Node::With(bindings, node) => {
                for (name, amount) in bindings {
                    let value = self.amount(amount);
                    self.bindings.push((name, value));
                }
                self.run(node);
                self.bindings.truncate(self.bindings.len() - bindings.len());
            }
            Node::Unique(node) => {
                let outer = self.unique_from;
                self.unique_from = outer.or(Some(self.drops.len()));
                self.run(node);
                self.unique_from = outer;
            }
            Node::First(count, node) => {
                let outer = self.stop_at;
                self.stop_at = outer.min(self.drops.len() + self.amount(count).max(0) as usize);
                self.run(node);
                self.stop_at = outer;
            }
            Node::AddCounter(amount) => *self.count("counter:n") += self.amount(amount),
            Node::SetCounter(amount) => *self.count("counter:n") = self.amount(amount),
        }
    }
}

//! The path that a roll took, recorded node by node to explain its drops.

use std::fmt;

use crate::words::{location::Location, reward::Reward};

/// A longer path is cut off here.
const MOST_STEPS: usize = 10_000;

/// The path that a roll took: each node, the choice made and its chance.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    steps: Vec<Step>,
    cut: bool,
}

/// One node on a roll's path.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// How many nodes it lies under.
    pub depth: u32,
    /// The node, in a few words.
    pub node: String,
    /// What came of it, where there was anything to decide.
    pub choice: Option<String>,
    /// The chance of that choice, where it was drawn.
    pub chance: Option<f64>,
    /// The entries that could not be drawn.
    pub left_out: Vec<LeftOut>,
    /// Each formula that the node worked out, with its values, such as
    /// `2d6 + floor = 9 (2d6 = 7, floor = 2)`.
    pub formulas: Vec<String>,
    /// Where the node is written, or else the nearest one that it lies under. `None` for a step of a
    /// rule, such as a kill's payout.
    pub location: Option<Location>,
    /// What it dropped, if it is a leaf. That is before any properties, multipliers and gains.
    pub drop: Option<Reward>,
}

/// An entry or item that could not be drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LeftOut {
    /// The entry, in a few words.
    pub entry: String,
    /// Why not.
    pub reason: Exclusion,
}

/// Why an entry or item could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exclusion {
    /// This condition of its own does not hold.
    Condition(String),
    /// Its weight comes to 0 or less.
    NoWeight,
    /// Its limit or spawn cap for the run is reached.
    Limit,
    /// It has dropped already, inside a `Unique`.
    AlreadyDropped,
    /// The looter banished it.
    Banished,
    /// The looter has this curio at its highest rank.
    HighestRank,
    /// Its affinity for the looter's class is too low.
    Affinity,
    /// It lacks a tag that was asked for.
    Tags,
    /// In an offer: it would have no effect, or needs something that is used up or banished.
    NoEffect,
}

impl Trace {
    /// Each step, depth first.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether the path was longer than the 10,000 steps that are kept.
    pub fn is_cut(&self) -> bool {
        self.cut
    }

    /// Adds a step, unless the trace is full.
    pub(crate) fn push(&mut self, step: impl FnOnce() -> Step) {
        self.cut = self.steps.len() >= MOST_STEPS;
        if !self.cut {
            let mut step = step();
            let outer = || self.steps.iter().rfind(|it| it.depth < step.depth);
            step.location = step.location.or_else(|| outer()?.location);
            self.steps.push(step);
        }
    }

    /// Notes the drop of the step at this index, if there was room for that step.
    pub(crate) fn note_drop(&mut self, index: usize, drop: Option<&Reward>) {
        if let Some(step) = self.steps.get_mut(index) {
            step.drop = drop.cloned();
        }
    }

    /// The step just added, if there was room for it.
    pub(crate) fn current(&mut self) -> Option<&mut Step> {
        self.steps.last_mut().filter(|_| !self.cut)
    }

    /// Appends the steps of `inner`, each one level deeper.
    pub(crate) fn nest(&mut self, inner: &Self) {
        for step in &inner.steps {
            self.push(|| Step {
                depth: step.depth + 1,
                ..step.clone()
            });
        }
    }
}

impl Step {
    pub(crate) fn new(depth: u32, node: impl ToString) -> Self {
        Self {
            depth,
            node: node.to_string(),
            choice: None,
            chance: None,
            left_out: Vec::new(),
            formulas: Vec::new(),
            location: None,
            drop: None,
        }
    }

    pub(crate) fn chose(self, choice: impl ToString, chance: Option<f64>) -> Self {
        Self {
            choice: Some(choice.to_string()),
            chance,
            ..self
        }
    }
}

impl fmt::Display for Exclusion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Condition(condition) => return write!(f, "needs {condition}"),
            Self::NoWeight => "its weight is 0",
            Self::Limit => "its limit for the run is reached",
            Self::AlreadyDropped => "it has dropped already",
            Self::Banished => "it was banished",
            Self::HighestRank => "it is at its highest rank",
            Self::Affinity => "its affinity for the class is too low",
            Self::Tags => "it lacks a tag",
            Self::NoEffect => "it would have no effect, or a part of it cannot be had",
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.node)?;
        if let Some(choice) = &self.choice {
            write!(f, " -> {choice}")?;
        }
        match self.chance.map(|chance| chance * 100.0) {
            Some(percent) if percent > 0.0 && percent < 0.01 => write!(f, " ({percent:.1e}%)"),
            Some(percent) => write!(f, " ({}%)", (percent * 100.0).round() / 100.0),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for step in &self.steps {
            let indent = "  ".repeat(step.depth as usize);
            writeln!(f, "{indent}{step}")?;
            for formula in &step.formulas {
                writeln!(f, "{indent}  {formula}")?;
            }
            for LeftOut { entry, reason } in &step.left_out {
                writeln!(f, "{indent}  (left out {entry}: {reason})")?;
            }
        }
        if self.cut { writeln!(f, "...") } else { Ok(()) }
    }
}

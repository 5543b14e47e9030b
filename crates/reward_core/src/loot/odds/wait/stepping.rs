//! Solves a large graph by moving its chances along, one roll at a time.
//!
//! Two things keep the steps few. Where most rolls change nothing, a step stands for one of the
//! rolls that may. And once the chances only shrink, all by one factor, the rest is a geometric
//! series.

use super::{
    graph::{Graph, SETTLED, WaitEnd},
    in_any_of,
};
use crate::loot::odds::budget::Budget;

/// A state with less chance than this is forgotten.
const NEGLIGIBLE: f64 = 1e-30;

/// The most chance that may run into unexplored states, if the answer is to count as exact.
const MOST_UNKNOWN: f64 = 1e-15;

/// The chances have kept their shape if each has kept its share to within this.
const SAME_SHAPE: f64 = 1e-13;

/// A share below this may still be fading, and is left out of that comparison.
const FAINT: f64 = 1e-24;

/// Comparing shapes costs as much as a step, so only one step in this many does it.
const STEPS_PER_COMPARISON: usize = 16;

/// The least work that a step counts as. It bounds the memory that the list of steps takes.
const WORK_PER_STEP: u64 = 64;

pub(super) struct Steps {
    /// The chance of having met the goal after 0, 1, 2, ... steps.
    met: Vec<f64>,
    /// The chance that a roll is a step.
    pace: f64,
    /// The chance that each roll after the last step ends the wait; 0 if nothing was left.
    tail_rate: f64,
    pub(super) outcome: WaitEnd,
}

/// The chance of being in each state.
struct StateChances<'a> {
    graph: &'a Graph,
    pace: f64,
    chances: Vec<f64>,
    /// The states whose chance is not 0.
    held: Vec<u32>,
    /// `chances` and `held` before the last step.
    earlier_chances: Vec<f64>,
    earlier_held: Vec<u32>,
    unknown: f64,
}

/// What one step did.
#[derive(Default)]
struct Flow {
    /// The chance that was on its way before the step, and after it.
    before: f64,
    after: f64,
    met: f64,
    lost: f64,
}

impl<'a> StateChances<'a> {
    fn new(graph: &'a Graph, pace: f64) -> Self {
        let earlier_chances = vec![0.0; graph.0.len()];
        let mut chances = earlier_chances.clone();
        chances[0] = 1.0;
        Self {
            held: vec![0],
            earlier_held: Vec::new(),
            unknown: 0.0,
            graph,
            pace,
            chances,
            earlier_chances,
        }
    }

    fn step(&mut self, work: &mut Budget) -> Option<Flow> {
        for state in self.earlier_held.drain(..) {
            self.earlier_chances[state as usize] = 0.0;
        }
        std::mem::swap(&mut self.chances, &mut self.earlier_chances);
        std::mem::swap(&mut self.held, &mut self.earlier_held);
        let mut flow = Flow::default();
        let mut moved = 0;
        for &state in &self.earlier_held {
            let chance = self.earlier_chances[state as usize];
            let moves = &self.graph.0[state as usize];
            let share = chance / self.pace;
            let mut add = |to: u32, part: f64| {
                let sum = &mut self.chances[to as usize];
                if part > NEGLIGIBLE {
                    if *sum == 0.0 {
                        self.held.push(to);
                    }
                    *sum += part;
                    flow.after += part;
                }
            };
            let mut leaves = moves.met + moves.lost + moves.unknown;
            for &(to, part) in &moves.to {
                if to != state || self.pace == 1.0 {
                    leaves += part;
                    add(to, share * part);
                }
            }
            if self.pace < 1.0 {
                add(state, chance * (1.0 - leaves / self.pace));
            }
            flow.before += chance;
            flow.met += share * moves.met;
            flow.lost += share * moves.lost;
            self.unknown += share * moves.unknown;
            moved += 1 + moves.to.len() as u64;
        }
        work.spend(moved.max(WORK_PER_STEP)).ok()?;
        (self.unknown <= MOST_UNKNOWN).then_some(flow)
    }

    /// Whether the last step left each state its share of the chance that is on its way.
    fn kept_its_shape(&self, flow: &Flow) -> bool {
        let is_same = |state: &u32| {
            let before = self.earlier_chances[*state as usize] / flow.before;
            let after = self.chances[*state as usize] / flow.after;
            (after - before).abs() <= SAME_SHAPE * after + FAINT
        };
        self.held.iter().chain(&self.earlier_held).all(is_same)
    }
}

/// The highest chance that a roll leaves a state, or 1 if skipping the others would save little.
pub(super) fn pace(graph: &Graph) -> f64 {
    let leaves = graph.0.iter().zip(0..).map(|(moves, state)| {
        let others = moves.to.iter().filter(|(to, _)| *to != state);
        others.fold(moves.met + moves.lost + moves.unknown, |sum, it| sum + it.1)
    });
    let highest = leaves.fold(0.0, f64::max);
    if highest < 0.25 { highest } else { 1.0 }
}

pub(super) fn until_settled(graph: &Graph, pace: f64, work: &mut Budget) -> Option<Steps> {
    let mut spread = StateChances::new(graph, pace);
    let mut met = vec![0.0];
    let mut outcome = WaitEnd::default();
    let tail_rate = loop {
        let flow = spread.step(work)?;
        outcome.met += flow.met;
        outcome.rolls += flow.before / pace;
        met.push(outcome.met);
        if flow.after < SETTLED {
            break 0.0;
        }
        let ended = flow.met + flow.lost;
        let may_compare = pace == 1.0 && ended > 0.0 && met.len() % STEPS_PER_COMPARISON == 0;
        if may_compare && spread.kept_its_shape(&flow) {
            let rate = ended / flow.before;
            outcome.met += flow.after * flow.met / ended;
            outcome.rolls += flow.after / rate;
            break rate;
        }
    };
    Some(Steps {
        met,
        pace,
        tail_rate,
        outcome,
    })
}

/// For each state: how many of the first `rolls` rolls are made from it, on average.
pub(super) fn visits(graph: &Graph, rolls: u64, work: &mut Budget) -> Option<Vec<f64>> {
    let mut spread = StateChances::new(graph, 1.0);
    let mut visits = vec![0.0; graph.0.len()];
    let mut add = |spread: &StateChances, times: f64| {
        for state in spread.held.iter().map(|state| *state as usize) {
            visits[state] += spread.chances[state] * times;
        }
    };
    add(&spread, 1.0);
    for made in 1..rolls {
        let flow = spread.step(work)?;
        if flow.after < SETTLED {
            break;
        }
        if made % STEPS_PER_COMPARISON as u64 == 0 && spread.kept_its_shape(&flow) {
            let left = rolls - made;
            match (flow.met + flow.lost) / flow.before {
                0.0 => add(&spread, left as f64),
                rate => add(&spread, in_any_of(left, rate) / rate),
            }
            break;
        }
        add(&spread, 1.0);
    }
    Some(visits)
}

impl Steps {
    pub(super) fn met_within(&self, rolls: u64) -> f64 {
        if self.pace < 1.0 {
            return self.met_at_pace(rolls);
        }
        let steps = self.met.len() as u64 - 1;
        let met = self.met[rolls.min(steps) as usize];
        met + (self.outcome.met - met) * in_any_of(rolls.saturating_sub(steps), self.tail_rate)
    }

    /// Averages over the number of steps among the rolls, which is binomial.
    fn met_at_pace(&self, rolls: u64) -> f64 {
        let mean = rolls as f64 * self.pace;
        let reach = 10.0 * mean.sqrt() + 40.0;
        let fewest = (mean - reach).max(0.0) as u64;
        let last = self.met.len() as u64 - 1;
        if fewest >= last {
            return self.outcome.met;
        }
        // Each weight is in proportion to the chance of that many steps.
        let mut weight = 1.0;
        let mut weights = 0.0;
        let mut met = 0.0;
        for steps in fewest..=rolls.min((mean + reach) as u64) {
            weights += weight;
            met += weight * self.met[steps.min(last) as usize];
            weight *= (rolls - steps) as f64 / (steps + 1) as f64 * self.pace / (1.0 - self.pace);
        }
        met / weights
    }
}

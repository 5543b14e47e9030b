//! The states of a player who collects the parts of a goal: the table's own state, and the count
//! of each part so far.

use std::ops::RangeInclusive;

use super::haul::{GoalParts, Haul, HaulChances, Hauls};
use crate::loot::odds::{
    Wait,
    budget::{Budget, Effort},
    chain::Chain,
    wait::{
        GeometricPart,
        graph::{Graph, Next},
    },
};

/// With more parts, looking for those that are alike would take too long.
const MOST_COMPARED: usize = 256;

/// The parts for which a sum over all their subsets beats following the states, and stays precise.
const SUMMED_PARTS: RangeInclusive<usize> = 9..=20;

/// Up to this many states are followed even where that sum would do.
const FEW_STATES: usize = 256;

pub(super) struct Collection<'a> {
    wanted: &'a GoalParts,
    /// Sets of parts that the table treats alike. Only how many of a set have each count matters,
    /// so fifty equal cards have fifty states rather than 2 to the 50th.
    alike: Vec<Vec<u32>>,
}

impl<'a> Collection<'a> {
    pub(super) fn new(chain: &mut Chain<Hauls>, wanted: &'a GoalParts) -> Self {
        let may_merge = (2..=MOST_COMPARED).contains(&wanted.parts()) && chain.walk_all();
        let mut alike = Vec::<Vec<u32>>::new();
        for part in 0..wanted.parts() as u32 {
            let can_swap = |set: &&mut Vec<u32>| {
                let mut transitions = chain.walked().flat_map(|(_, all)| all);
                transitions.all(|it| is_same_if_swapped(&it.tally, set[0], part))
            };
            match alike.iter_mut().take_while(|_| may_merge).find(can_swap) {
                Some(set) => set.push(part),
                None => alike.push(vec![part]),
            }
        }
        Self { wanted, alike }
    }

    pub(super) fn graph(&self, chain: &mut Chain<Hauls>) -> Graph {
        let mut budget = Budget(Effort::FULL.states);
        let start = (0, vec![0; self.wanted.parts()]);
        let (graph, _) = Graph::explore(start, usize::MAX, |(state, counts): &(u32, Vec<u32>)| {
            let mut paths = Vec::new();
            for transition in chain.leaving(*state)? {
                for (haul, chance) in &transition.tally.chances {
                    budget.carry(counts.len()).ok()?;
                    let next = self.after(counts, haul);
                    let next = next.map_or(Next::Met, |it| Next::State((transition.to, it)));
                    paths.push((next, *chance));
                }
            }
            Some(paths)
        });
        graph
    }

    /// The counts after a haul, in rising order within each set; `None` if they meet the goal.
    fn after(&self, counts: &[u32], haul: &Haul) -> Option<Vec<u32>> {
        let mut counts = counts.to_vec();
        for (part, more) in haul {
            let count = &mut counts[*part as usize];
            *count = self.wanted.add(*count, *more);
        }
        let complete = counts.iter().filter(|it| **it == self.wanted.copies);
        if complete.count() >= self.wanted.parts_needed() {
            return None;
        }
        for set in self.alike.iter().filter(|set| set.len() > 1) {
            let mut own: Vec<_> = set.iter().map(|part| counts[*part as usize]).collect();
            own.sort_unstable();
            for (part, count) in set.iter().zip(own) {
                counts[*part as usize] = count;
            }
        }
        Some(counts)
    }

    /// The wait for one of each part from a table without state, by inclusion and exclusion: the
    /// waits for any of each subset, added for odd sizes and taken away for even ones.
    pub(super) fn in_closed_form(&self, chain: &Chain<Hauls>) -> Option<Wait> {
        let parts = self.wanted.parts();
        let is_one_of_each = self.wanted.needs_all && self.wanted.copies == 1;
        if !is_one_of_each || !SUMMED_PARTS.contains(&parts) {
            return None;
        }
        let states: usize = self.alike.iter().map(|set| set.len() + 1).product();
        let (_, [only]) = chain.walked().next()? else {
            return None;
        };
        if only.to != 0 || states <= FEW_STATES {
            return None;
        }
        let mut terms = Vec::with_capacity(1 << parts);
        let hauls = only.tally.chances.iter();
        let as_bits = |haul: &Haul| haul.keys().fold(0, |bits, part| bits | 1 << part);
        let mut chances = vec![0.0; 1 << parts];
        hauls.for_each(|(haul, chance)| chances[as_bits(haul)] = *chance);
        add_subsets(&chances, 0.0, -1.0, &mut terms);
        // The first is the empty subset.
        terms.remove(0);
        Some(match terms.iter().all(|term| term.chance > 0.0) {
            true => Wait::mixture(terms),
            false => Wait::never(),
        })
    }
}

/// Adds a term for each subset of the parts that are still undecided. `missed` has the chance of
/// each haul of those, as a set of bits, on the paths that miss the parts chosen so far; `hit` is
/// the chance of the other paths. Nothing is subtracted, so a rare part keeps its precision.
fn add_subsets(missed: &[f64], hit: f64, sign: f64, terms: &mut Vec<GeometricPart>) {
    if missed.len() == 1 {
        return terms.push(GeometricPart {
            times: sign,
            chance: hit,
        });
    }
    let (without, with) = missed.split_at(missed.len() / 2);
    let either: Vec<_> = without.iter().zip(with).map(|(a, b)| a + b).collect();
    add_subsets(&either, hit, sign, terms);
    add_subsets(without, hit + with.iter().sum::<f64>(), -sign, terms);
}

fn is_same_if_swapped(tally: &HaulChances, a: u32, b: u32) -> bool {
    let swap = |part: u32| match part {
        _ if part == a => b,
        _ if part == b => a,
        _ => part,
    };
    let mut uneven = (tally.chances.iter()).filter(|(haul, _)| haul.get(&a) != haul.get(&b));
    uneven.all(|(haul, chance)| {
        let swapped = haul.iter().map(|(part, n)| (swap(*part), *n)).collect();
        let other = tally.chances.get::<Haul>(&swapped);
        other.is_some_and(|other| (other - chance).abs() <= 1e-14 * chance)
    })
}

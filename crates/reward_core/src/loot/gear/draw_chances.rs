//! The chance that each entry is among weighted draws without replacement, where the entries are of
//! several kinds and each kind has a cap.
//!
//! Give each entry a clock that rings after an exponentially distributed time, with its weight as
//! the rate: the clocks then ring in the order of such draws. An entry is drawn if, as it rings,
//! neither its kind nor the whole is full. So its chance is an integral over the time at which it
//! rings. Over the logarithm of time the trapezoid rule converges to floating-point error, and one
//! pass forward and one back give the integrand of all entries, so the work is linear in their number.

use std::ops::RangeInclusive;

use crate::words::rounding::rounded_to_certain;

/// The step in the logarithm of time.
const STEP: f64 = 0.15;

/// The logarithm of the mean number of rings at the first step. Before it the integrand is
/// proportional to time, to within one part in 10^15 of the result.
const FIRST: f64 = -18.0;

/// The integral ends once no entry can gain more than this share of its chance so far.
const NEGLIGIBLE: f64 = 1e-17;

/// The entries of one kind.
pub(super) struct Kind {
    /// All above 0.
    pub(super) weights: Vec<f64>,
    /// The most of them that are drawn.
    pub(super) cap: usize,
}

/// For each kind, the chance of each entry, where the number of draws is any of `counts` alike.
pub(super) fn draw_chances(kinds: &[Kind], counts: RangeInclusive<u32>) -> Vec<Vec<f64>> {
    let total: f64 = kinds.iter().flat_map(|kind| &kind.weights).sum();
    let mut clocks: Vec<_> = kinds.iter().map(Clocks::new).collect();
    let first = FIRST - libm::log(total);
    // The first step also stands for all before it, which form a geometric series.
    let mut width = STEP / (1.0 - libm::exp(-STEP));
    let mut is_done = total == 0.0;
    let mut step = 0.0;
    while !is_done {
        let time = libm::exp(first + step * STEP);
        clocks.iter_mut().for_each(|kind| kind.count_rings(time));
        is_done = true;
        for own in 0..clocks.len() {
            let room = room_beside(&clocks, own, &counts);
            is_done &= clocks[own].integrate(room, time, width);
        }
        width = STEP;
        step += 1.0;
    }
    (clocks.into_iter())
        .map(|kind| kind.chances.into_iter().map(rounded_to_certain).collect())
        .collect()
}

/// For each number of entries of the kind `own` that have rung, up to its cap: the chance that the
/// next of them is drawn, given what the other kinds have taken.
fn room_beside(clocks: &[Clocks], own: usize, counts: &RangeInclusive<u32>) -> Vec<f64> {
    let &least = counts.start();
    let &most = counts.end();
    let more_than = |taken: u32| {
        f64::from(most - taken.max(least.saturating_sub(1))) / f64::from(most - least + 1)
    };
    let mut room: Vec<_> = (0..most).map(more_than).collect();
    for (_, other) in clocks.iter().enumerate().filter(|(at, _)| *at != own) {
        for taken in 0..room.len() {
            let pairs = room[taken..].iter().zip(other.taken());
            room[taken] = pairs.map(|(room, chance)| room * chance).sum();
        }
    }
    let cap = clocks[own].kind.cap;
    room.truncate(cap);
    room.resize(cap + 1, 0.0);
    room
}

/// The clocks of one kind, at one time.
struct Clocks<'a> {
    kind: &'a Kind,
    /// For each entry: the chance that it has not rung.
    silent: Vec<f64>,
    /// A row of `cap + 1` for each entry, and one more for the end: the chance that so many of the
    /// entries before it have rung. The last of a row stands for any higher number too.
    rung: Vec<f64>,
    /// For each entry: the integral so far.
    chances: Vec<f64>,
}

impl<'a> Clocks<'a> {
    fn new(kind: &'a Kind) -> Self {
        let entries = kind.weights.len();
        let mut rung = vec![0.0; (entries + 1) * (kind.cap + 1)];
        rung[0] = 1.0;
        Self {
            silent: vec![1.0; entries],
            chances: vec![0.0; entries],
            kind,
            rung,
        }
    }

    /// The chance of each number of draws that this kind has taken.
    fn taken(&self) -> &[f64] {
        &self.rung[self.rung.len() - self.kind.cap - 1..]
    }

    fn count_rings(&mut self, time: f64) {
        let cap = self.kind.cap;
        for (at, weight) in self.kind.weights.iter().enumerate() {
            let silent = libm::exp(-weight * time);
            self.silent[at] = silent;
            let (before, after) = self.rung[at * (cap + 1)..].split_at_mut(cap + 1);
            let mut carried = 0.0;
            for count in 0..cap {
                after[count] = before[count] * silent + carried;
                carried = before[count] * (1.0 - silent);
            }
            after[cap] = before[cap] + carried;
        }
    }

    /// Adds a step of this `width` to each entry's chance. Says whether later steps add nothing.
    fn integrate(&mut self, mut room: Vec<f64>, time: f64, width: f64) -> bool {
        let cap = self.kind.cap;
        let mut is_done = true;
        // Going backwards, `room` comes to allow for the rings of the entries after the current one.
        for (at, weight) in self.kind.weights.iter().enumerate().rev() {
            let silent = self.silent[at];
            let before = &self.rung[at * (cap + 1)..][..cap];
            let has_room: f64 = before.iter().zip(&room).map(|(a, b)| a * b).sum();
            // Where it has surely rung, `weight * time` may be infinite.
            if silent > 0.0 {
                // The density of its ring; the factor `time` is for the logarithm.
                self.chances[at] += weight * time * silent * has_room * width;
            }
            is_done &= silent * has_room <= NEGLIGIBLE * self.chances[at];
            for count in 0..cap {
                room[count] = room[count] * silent + room[count + 1] * (1.0 - silent);
            }
        }
        is_done
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chance that entry `wanted` of the first kind is drawn, summed over every order of draws.
    fn by_hand(kinds: &mut [Kind], wanted: usize, draws: u32) -> f64 {
        let open = kinds.iter().filter(|kind| kind.cap > 0);
        let total: f64 = open.flat_map(|kind| &kind.weights).sum();
        let mut chance = 0.0;
        for kind in 0..kinds.len() {
            for at in 0..kinds[kind].weights.len() {
                let weight = kinds[kind].weights[at];
                if draws == 0 || weight == 0.0 || kinds[kind].cap == 0 {
                    continue;
                }
                kinds[kind].weights[at] = 0.0;
                kinds[kind].cap -= 1;
                chance += weight / total
                    * match (kind, at) == (0, wanted) {
                        true => 1.0,
                        false => by_hand(kinds, wanted, draws - 1),
                    };
                kinds[kind].weights[at] = weight;
                kinds[kind].cap += 1;
            }
        }
        chance
    }

    #[test]
    fn the_integral_equals_the_sum_over_every_order_of_draws() {
        let kind = |weights: &[f64], cap| Kind {
            weights: weights.into(),
            cap,
        };
        for mut kinds in [
            vec![kind(&[20.0, 24.0, 14.0, 12.0, 18.0, 12.0, 12.0], 4)],
            vec![kind(&[1.0, 1e9, 0.5, 3.0], 4)],
            vec![kind(&[1e-100, 1e100, 1.0], 2), kind(&[2.0], 0)],
            vec![
                kind(&[5.0, 1.0, 2.0], 2),
                kind(&[90.0, 7.0, 3.0], 1),
                kind(&[1.0, 4.0], 4),
            ],
        ] {
            for counts in [1..=1, 2..=2, 4..=4, 0..=3, 2..=4] {
                let chances = draw_chances(&kinds, counts.clone()).swap_remove(0);
                for (wanted, chance) in chances.into_iter().enumerate() {
                    let each = counts
                        .clone()
                        .map(|draws| by_hand(&mut kinds, wanted, draws));
                    let expected = each.sum::<f64>() / counts.clone().count() as f64;
                    assert!(
                        (chance - expected).abs() <= expected * 1e-12,
                        "{chance} {expected}"
                    );
                }
            }
        }
    }

    #[test]
    fn sixteen_draws_among_a_thousand_equals_give_each_its_share() {
        let kind = Kind {
            weights: vec![3.0; 1000],
            cap: 16,
        };
        for chance in &draw_chances(&[kind], 16..=16)[0] {
            assert!((chance / 0.016 - 1.0).abs() < 1e-11, "{chance}");
        }
    }
}

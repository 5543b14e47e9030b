//! Weighted draws: `Weights` for a list that never changes, and `scan` for one that does.

use crate::words::stream::Stream;

/// Fixed weights, prepared so that a draw takes one random word and constant time.
///
/// It is an alias table. The high half of `word x columns` picks a column, and the low half is
/// compared with that column's threshold, so a chance is accurate to about one part in 2^53.
#[derive(Clone, Debug)]
pub struct Weights(Box<[Column]>);

#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    /// Below this the column draws its own index, and otherwise `alias`.
    pub(super) threshold: u64,
    pub(super) alias: usize,
}

impl Weights {
    /// Prepares `weights`. `None` unless all are finite, none is negative and their sum is
    /// finite and above 0.
    pub fn new(weights: &[f64]) -> Option<Self> {
        let total: f64 = weights.iter().sum();
        if !(total > 0.0 && total.is_finite()) || weights.iter().any(|weight| *weight < 0.0) {
            return None;
        }
        let heaviest = (0..weights.len()).max_by(|a, b| weights[*a].total_cmp(&weights[*b]))?;
        let mut shares: Vec<_> = weights
            .iter()
            .map(|w| w / total * weights.len() as f64)
            .collect();
        // A column that rounding leaves without a partner draws itself, unless it weighs nothing.
        let unpaired = |at: usize| Column {
            threshold: 0,
            alias: if weights[at] > 0.0 { at } else { heaviest },
        };
        let mut columns: Vec<_> = (0..weights.len()).map(unpaired).collect();
        // Vose's method: each column with a share below 1 is filled up from one with more.
        let (mut light, mut heavy): (Vec<_>, Vec<_>) =
            (0..weights.len()).partition(|at| shares[*at] < 1.0);
        while let (Some(&donor), Some(at)) = (heavy.last(), light.pop()) {
            let threshold = (shares[at] * u64::MAX as f64) as u64;
            columns[at] = Column {
                threshold,
                alias: donor,
            };
            shares[donor] -= 1.0 - shares[at];
            if shares[donor] < 1.0 {
                light.extend(heavy.pop());
            }
        }
        Some(Self(columns.into()))
    }

    pub(super) fn columns(&self) -> &[Column] {
        &self.0
    }

    /// The index of one weight, drawn in proportion to it.
    #[inline]
    pub fn draw(&self, stream: &mut Stream) -> usize {
        self.pick(stream.next_u64())
    }

    /// The index that a uniform random `word` draws, for use with another generator.
    #[inline]
    pub fn pick(&self, word: u64) -> usize {
        let wide = u128::from(word) * self.0.len() as u128;
        let at = (wide >> 64) as usize;
        let column = self.0[at];
        std::hint::select_unpredictable((wide as u64) < column.threshold, at, column.alias)
    }
}

/// The index that `unit`, a uniform number from 0 to 1, draws among `weights`; `None` if none is
/// above 0. If rounding carries it past the end, it draws the last positive weight.
#[inline]
pub(crate) fn scan(weights: &[f64], unit: f64) -> Option<usize> {
    let mut left = unit * weights.iter().sum::<f64>();
    let mut last = None;
    for (at, weight) in weights
        .iter()
        .enumerate()
        .filter(|(_, weight)| **weight > 0.0)
    {
        last = Some(at);
        if left < *weight {
            break;
        }
        left -= weight;
    }
    last
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::stream::unit;

    /// Each index's share of all 2^64 words, summed over the columns.
    fn shares(weights: &[f64]) -> Vec<f64> {
        let mut shares = vec![0.0; weights.len()];
        for (at, column) in Weights::new(weights).unwrap().0.iter().enumerate() {
            let own = column.threshold as f64 / 2_f64.powi(64);
            shares[at] += own / weights.len() as f64;
            shares[column.alias] += (1.0 - own) / weights.len() as f64;
        }
        shares
    }

    #[test]
    fn a_weight_of_one_beside_a_billion_keeps_its_odds() {
        let weights = [1.0, 1e9];
        assert!((shares(&weights)[0] * 1_000_000_001.0 - 1.0).abs() < 1e-9);
        let table = Weights::new(&weights).unwrap();
        assert_eq!((table.pick(0), table.pick(u64::MAX)), (0, 1));
        assert_eq!(scan(&weights, 0.99e-9), Some(0));
        assert_eq!(scan(&weights, 1.01e-9), Some(1));
    }

    #[test]
    fn every_weight_gets_its_share() {
        let weights: Vec<_> = (0..100).map(|n| f64::from(n * n % 17)).collect();
        let total: f64 = weights.iter().sum();
        for (share, weight) in shares(&weights).into_iter().zip(&weights) {
            assert!((share - weight / total).abs() < 1e-14);
        }
    }

    #[test]
    fn a_weight_of_zero_is_never_drawn_even_by_the_extreme_words() {
        let weights = [0.0, 3.0, 0.0, 1.0, 0.0];
        for word in [0, 1, u64::MAX / 5, u64::MAX / 2, u64::MAX - 1, u64::MAX] {
            assert!(weights[Weights::new(&weights).unwrap().pick(word)] > 0.0);
            assert!(weights[scan(&weights, unit(word)).unwrap()] > 0.0);
        }
    }
}

//! One weighted draw. Every side draws from `Xoshiro256PlusPlus`.

use rand::{
    Rng, SeedableRng,
    distr::{Distribution, weighted::WeightedIndex},
    rngs::Xoshiro256PlusPlus,
};
use rand_distr::weighted::WeightedAliasIndex;
use reward_core::{Stream, loot::Weights};
use weighted_rand::builder::{NewBuilder, WalkerTableBuilder};

use crate::{Row, Side, timed};

const DRAWS: usize = 200_000;

/// The same generator, for the peers that are written against rand 0.8.
pub struct OlderRng(Xoshiro256PlusPlus);

impl OlderRng {
    pub fn new() -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(1))
    }
}

impl rand_core_06::RngCore for OlderRng {
    #[inline]
    fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    #[inline]
    fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        self.0.fill_bytes(bytes);
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_core_06::Error> {
        self.0.fill_bytes(bytes);
        Ok(())
    }
}

/// A side whose mean index must be the `expected` one.
fn side(expected: f64, mut draw: impl FnMut() -> usize + 'static) -> Side {
    Box::new(move || {
        let (nanos, sum) = timed(DRAWS, || (0..DRAWS).map(|_| draw()).sum::<usize>());
        assert!((sum as f64 / DRAWS as f64 / expected - 1.0).abs() < 0.01);
        nanos
    })
}

pub fn row(entries: u32) -> Row {
    // Heavier toward the end, so that an unweighted draw would show. They are small because
    // weighted_rand overflows once their sum times their number passes 2^32.
    let weights: Vec<u32> = (0..entries)
        .map(|at| 1 + at * 7 % 10 + at * 10 / entries)
        .collect();
    let floats: Vec<_> = weights.iter().copied().map(f64::from).collect();
    let moment: f64 = (0..)
        .zip(&floats)
        .map(|(at, weight)| f64::from(at) * weight)
        .sum();
    let expected = moment / floats.iter().sum::<f64>();

    let ours = Weights::new(&floats).unwrap();
    let mut stream = Stream::new(1);
    let search = WeightedIndex::new(&weights).unwrap();
    let mut search_rng = OlderRng::new().0;
    let walker = WalkerTableBuilder::new(&weights).build();
    let mut walker_rng = OlderRng::new();
    let alias = WeightedAliasIndex::new(weights).unwrap();
    let mut alias_rng = OlderRng::new().0;
    Row {
        ours: side(expected, move || ours.draw(&mut stream)),
        peers: vec![
            side(expected, move || search.sample(&mut search_rng)),
            side(expected, move || alias.sample(&mut alias_rng)),
            side(expected, move || walker.next_rng(&mut walker_rng)),
        ],
    }
}

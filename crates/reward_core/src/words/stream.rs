//! Portable randomness.
//!
//! Ranges, shuffles and the normal draw are implemented here on top of `next_u64`, because the
//! algorithms of `rand` may change in a minor release and would then change every replay.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{id::Id, key::RollKey};

/// 2^64 divided by the golden ratio: the increment of `SplitMix64`.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// A normal draw is clamped to this many standard deviations from its mean.
pub(crate) const NORMAL_CUTOFF: f64 = 6.0;

/// Folds `word` into `hash` with the `SplitMix64` finaliser.
#[inline]
pub(crate) const fn mix(hash: u64, word: u64) -> u64 {
    let mut z = hash.wrapping_add(GOLDEN) ^ word;
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// FNV-1a over the UTF-8 bytes, then mixed.
pub(crate) const fn hash_text(text: &str) -> u64 {
    let bytes = text.as_bytes();
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    let mut at = 0;
    while at < bytes.len() {
        hash = (hash ^ bytes[at] as u64).wrapping_mul(0x0100_0000_01b3);
        at += 1;
    }
    mix(0, hash)
}

/// A family of rolls, such as kills or chests. Two domains never share a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Domain(pub(crate) u64);

impl Domain {
    /// The domain with this name.
    pub const fn new(name: &str) -> Self {
        Self(hash_text(name))
    }
}

/// A stream of random numbers that is the same on every platform and in every release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// The stream of a seed. Neighbouring seeds are unrelated.
    #[inline]
    pub fn new(seed: u64) -> Self {
        let mut bytes = [0; 32];
        let base = mix(0, seed);
        for (lane, chunk) in (0u64..).zip(bytes.chunks_exact_mut(8)) {
            let word = mix(base.wrapping_add(lane.wrapping_mul(GOLDEN)), 0);
            chunk.copy_from_slice(&word.to_le_bytes());
        }
        Self(Xoshiro256PlusPlus::from_seed(bytes))
    }

    /// The stream of one roll.
    ///
    /// The run's seed, the domain, the key, the looter's id (0 for none) and the use number are
    /// folded in that order with the `SplitMix64` finaliser; text enters as its FNV-1a hash. The
    /// result seeds `Xoshiro256PlusPlus`.
    #[inline]
    pub fn keyed(seed: u64, domain: Domain, key: RollKey, looter: Option<Id>, uses: u64) -> Self {
        StreamSeries::new(seed, domain, key, looter).stream(uses)
    }

    /// The next 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        unit(self.next_u64())
    }

    /// True with probability `chance`.
    #[inline]
    pub fn chance(&mut self, chance: f64) -> bool {
        self.unit() < chance
    }

    /// A whole number below `bound`, each equally likely; 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let wide = u128::from(self.next_u64()) * u128::from(bound);
            let low = wide as u64;
            // Lemire's method: the high half of the product is the result, and rejecting a low half
            // under 2^64 mod `bound` removes the bias. That remainder is below `bound`, so the
            // first test skips the division in all but one of 2^64 / `bound` draws.
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (wide >> 64) as u64;
            }
        }
    }

    /// A whole number from `min` to `max`, both included; `min` if `max` is not above it.
    #[inline]
    pub fn between(&mut self, min: i64, max: i64) -> i64 {
        if max <= min {
            return min;
        }
        let offset = match max.abs_diff(min).checked_add(1) {
            Some(count) => self.below(count),
            None => self.next_u64(),
        };
        min.wrapping_add_unsigned(offset)
    }

    /// A standard normal draw, clamped to 6 standard deviations.
    pub fn normal(&mut self) -> f64 {
        loop {
            // Marsaglia's polar method. `sqrt` gives the same bits on every platform, but the
            // standard library's logarithm does not, so `libm` supplies it.
            let x = self.unit() * 2.0 - 1.0;
            let y = self.unit() * 2.0 - 1.0;
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                let z = x * (-2.0 * libm::log(square) / square).sqrt();
                return z.clamp(-NORMAL_CUTOFF, NORMAL_CUTOFF);
            }
        }
    }

    /// Puts `items` in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

/// The [keyed](Stream::keyed) streams that differ only in their use number.
#[derive(Clone, Copy)]
pub(crate) struct StreamSeries(u64);

impl StreamSeries {
    #[inline]
    pub(crate) fn new(seed: u64, domain: Domain, key: RollKey, looter: Option<Id>) -> Self {
        let looter = looter.map_or(0, Id::portable_hash);
        let words = [seed, domain.0, key.hash(), looter];
        Self(words.into_iter().fold(0, mix))
    }

    #[inline]
    pub(crate) fn stream(self, uses: u64) -> Stream {
        Stream::new(mix(self.0, uses))
    }
}

/// Maps random bits to `0.0..1.0`. It uses the top 53, which is as many as an `f64` holds exactly.
#[inline]
pub(crate) fn unit(word: u64) -> f64 {
    (word >> 11) as f64 / (1u64 << 53) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The correlation of the first draws of two streams, over many seeds. The factor 12 divides by
    /// the variance of a uniform draw.
    fn correlation(pair: impl Fn(u64) -> (Stream, Stream)) -> f64 {
        const PAIRS: u64 = 200_000;
        let products = (0..PAIRS).map(|seed| {
            let (mut a, mut b) = pair(seed);
            (a.unit() - 0.5) * (b.unit() - 0.5)
        });
        products.sum::<f64>() / PAIRS as f64 * 12.0
    }

    #[test]
    fn neighbouring_seeds_and_two_domains_are_uncorrelated() {
        let stream = |seed, name| Stream::keyed(seed, Domain::new(name), 1.into(), None, 0);
        // Four standard errors of a correlation over 200,000 pairs.
        assert!(correlation(|seed| (stream(seed, "kill"), stream(seed + 1, "kill"))).abs() < 0.009);
        assert!(correlation(|seed| (stream(seed, "kill"), stream(seed, "chest"))).abs() < 0.009);
    }

    #[test]
    fn a_range_includes_both_ends_and_survives_the_widest() {
        let mut stream = Stream::new(1);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| stream.between(-1, 2)).collect();
        assert!(seen.into_iter().eq(-1..=2));
        assert_ne!(
            stream.between(i64::MIN, i64::MAX),
            stream.between(i64::MIN, i64::MAX)
        );
        assert_eq!(stream.below(0), 0);
    }
}

//! What a stat's modifiers add up to.

use super::stats::{Lifespan, Modifier};
use crate::words::source::Source;

/// A stat with more modifiers than this keeps their totals, rather than adding them up each time.
const FEW: usize = 32;

/// The sums are wide enough never to saturate, so a modifier can be taken out again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sum {
    pub(crate) flat: i128,
    pub(crate) percent: i128,
    /// How many of the modifiers have decimals. With any, the two sums mean nothing.
    pub(crate) with_decimals: i64,
}

impl Sum {
    #[inline]
    pub(crate) fn of(modifiers: &[Modifier]) -> Self {
        let mut sum = Self::default();
        modifiers.iter().for_each(|it| sum.count(it, 1));
        sum
    }

    /// Counts a modifier in, or with a `sign` of -1 out.
    #[inline]
    fn count(&mut self, modifier: &Modifier, sign: i64) {
        self.flat += i128::from(sign) * i128::from(modifier.flat);
        self.percent += i128::from(sign) * i128::from(modifier.percent);
        self.with_decimals += sign * i64::from(modifier.decimals > 0);
    }
}

/// Which parts of a stat's modifiers go into a sum.
#[derive(Clone, Copy)]
pub(crate) enum Counted {
    /// The modifiers that cannot be taken off.
    Lasting,
    /// Those, and the negative amounts of the others.
    Cursed,
    Whole,
}

impl Counted {
    /// The modifier, with 0 for an amount that is not counted.
    #[inline]
    pub(crate) fn part_of(self, modifier: &Modifier) -> Modifier {
        // Growth by level is worked out anew as a held thing's effects are, but it never comes off.
        let lasts = || modifier.life == Lifespan::Run || modifier.source == Source::LevelUp;
        let part = |amount: i64| match self {
            Self::Lasting if !lasts() => 0,
            Self::Cursed if !lasts() => amount.min(0),
            Self::Lasting | Self::Cursed | Self::Whole => amount,
        };
        Modifier {
            flat: part(modifier.flat),
            percent: part(modifier.percent),
            ..*modifier
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub(crate) lasting: Sum,
    pub(crate) cursed: Sum,
    pub(crate) whole: Sum,
    /// How many last for one fight.
    pub(crate) for_one_fight: i64,
}

impl Totals {
    fn of(modifiers: &[Modifier]) -> Self {
        let mut totals = Self::default();
        modifiers.iter().for_each(|it| totals.count(it, 1));
        totals
    }

    /// Counts a modifier in, or with a `sign` of -1 out.
    fn count(&mut self, modifier: &Modifier, sign: i64) {
        self.lasting
            .count(&Counted::Lasting.part_of(modifier), sign);
        self.cursed.count(&Counted::Cursed.part_of(modifier), sign);
        self.whole.count(modifier, sign);
        self.for_one_fight += sign * i64::from(modifier.life == Lifespan::NextFight);
    }
}

/// The totals of a long list, so that no request slows down as modifiers pile up. They follow from
/// the list, so they are neither saved nor compared.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeptTotals(Option<Box<Totals>>);

impl KeptTotals {
    #[inline]
    pub(crate) fn kept(&self) -> Option<&Totals> {
        self.0.as_deref()
    }

    pub(crate) fn of(&self, modifiers: &[Modifier]) -> Totals {
        self.kept()
            .copied()
            .unwrap_or_else(|| Totals::of(modifiers))
    }

    /// Follows a change of one modifier, which has led to these `modifiers`.
    pub(crate) fn follow(
        &mut self,
        old: Option<Modifier>,
        new: Option<Modifier>,
        modifiers: &[Modifier],
    ) {
        match &mut self.0 {
            _ if modifiers.len() <= FEW => self.0 = None,
            Some(totals) => {
                old.iter().for_each(|it| totals.count(it, -1));
                new.iter().for_each(|it| totals.count(it, 1));
            }
            None => self.0 = Some(Box::new(Totals::of(modifiers))),
        }
    }

    /// Follows any other change.
    pub(crate) fn renew(&mut self, modifiers: &[Modifier]) {
        self.0 = None;
        self.follow(None, None, modifiers);
    }
}

impl PartialEq for KeptTotals {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for KeptTotals {}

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
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    /// Of the modifiers that cannot be taken off.
    pub(crate) lasting: Sum,
    /// Of those, and of the negative amounts of the others.
    pub(crate) cursed: Sum,
    pub(crate) whole: Sum,
    /// How many last for one fight.
    pub(crate) for_one_fight: i128,
}

impl Totals {
    fn of(modifiers: &[Modifier]) -> Self {
        let mut totals = Self::default();
        modifiers.iter().for_each(|it| totals.count(it, 1));
        totals
    }

    /// Counts a modifier in, or with a `sign` of -1 out.
    fn count(&mut self, modifier: &Modifier, sign: i128) {
        let add = |sum: &mut Sum, most: i64| {
            sum.flat += sign * i128::from(modifier.flat.min(most));
            sum.percent += sign * i128::from(modifier.percent.min(most));
        };
        add(&mut self.whole, i64::MAX);
        // Growth by level is worked out anew as a held thing's effects are, but it never comes off.
        if modifier.life == Lifespan::Run || modifier.source == Source::LevelUp {
            add(&mut self.lasting, i64::MAX);
            add(&mut self.cursed, i64::MAX);
        } else {
            add(&mut self.cursed, 0);
        }
        self.for_one_fight += sign * i128::from(modifier.life == Lifespan::NextFight);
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

//! The item finder behind `Find` nodes, which draws one catalogue item by its tier and by its
//! affinity for the looter's class.

use std::fmt;

use serde::Deserialize;

use super::{condition::Condition, variable::Scope};
use crate::{
    reading::{checker::Checker, spanned::Raw},
    words::id::Id,
};

/// The items that have a tier.
#[derive(Clone, Debug, Default)]
pub(crate) struct Finder {
    /// The looter's class is the first of these whose flag is on.
    pub(crate) classes: Vec<Id>,
    /// Sorted by tier, then in written order.
    pub(crate) items: Vec<Findable>,
}

/// An item that a `Find` can give.
#[derive(Clone, Debug)]
pub(crate) struct Findable {
    pub(crate) id: Id,
    pub(crate) tier: u32,
    /// The item's affinity for each of `Finder::classes`.
    pub(crate) affinity: Box<[f64]>,
    /// How many may be found in a run.
    pub(crate) cap: Option<i64>,
    pub(crate) when: Option<Condition>,
    pub(crate) tags: Vec<Id>,
}

/// What a `Find` node asks for.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    /// The lowest tier, unless no item from here to `top` is eligible; see `Finder::reach`.
    pub(crate) bottom: u32,
    pub(crate) top: u32,
    pub(crate) min_affinity: f64,
    /// An item needs all of these.
    pub(crate) tags: Vec<Id>,
    /// The item to give if there is no candidate.
    pub(crate) fallback: Option<Id>,
}

#[derive(Deserialize)]
#[serde(rename = "Tiers", deny_unknown_fields)]
struct WrittenTiers {
    min: Option<Raw>,
    max: Option<Raw>,
}

pub(crate) fn read_tier(check: &mut Checker, raw: Raw) -> u32 {
    check.within("a tier", raw, 1..=u32::MAX.into()) as u32
}

/// Reads one tier or a range of them, as the bottom and the top.
pub(crate) fn read_tiers(check: &mut Checker, raw: Raw) -> (u32, u32) {
    if !check.has_fields(raw) {
        let tier = read_tier(check, raw);
        return (tier, tier);
    }
    let Some(written) = check.fields::<WrittenTiers>(raw) else {
        return (1, u32::MAX);
    };
    let bottom = written.min.map_or(1, |min| read_tier(check, min));
    let top = written.max.map_or(u32::MAX, |max| read_tier(check, max));
    if bottom > top {
        check
            .error(
                raw.0,
                format_args!("`min` is {bottom}, above the `max` of {top}"),
            )
            .help("swap them");
    }
    (bottom, top)
}

impl Finder {
    /// The index of the looter's class in `classes`, if it has one.
    pub(crate) fn class(&self, scope: &impl Scope) -> Option<usize> {
        self.classes.iter().position(|class| scope.flag(*class))
    }

    /// The items of the tiers from `bottom` to `top`, both included.
    pub(crate) fn tiers(&self, bottom: u32, top: u32) -> &[Findable] {
        let up_to_top = &self.items[..self.items.partition_point(|item| item.tier <= top)];
        &up_to_top[up_to_top.partition_point(|item| item.tier < bottom)..]
    }

    /// The items that a search draws among: those of its tiers, with the bottom tier lowered until
    /// it includes an `eligible` item. Empty if no item is eligible, down to tier 1.
    pub(crate) fn reach<'f>(
        &'f self,
        search: &Search,
        eligible: impl Fn(&'f Findable) -> bool,
    ) -> &'f [Findable] {
        let highest = self
            .tiers(1, search.top)
            .iter()
            .rfind(|item| eligible(item));
        highest.map_or(&[], |item| {
            self.tiers(item.tier.min(search.bottom), search.top)
        })
    }

    /// The items among which a search may ever draw, and its fallback if it may give that. An item
    /// that `is_sure` to be a candidate keeps it from lower tiers and the fallback.
    pub(crate) fn possible<'f>(
        &'f self,
        search: &Search,
        is_sure: impl Fn(&'f Findable) -> bool,
    ) -> (&'f [Findable], Option<Id>) {
        match self.reach(search, is_sure) {
            [] => (self.tiers(1, search.top), search.fallback),
            items => (items, None),
        }
    }
}

impl Findable {
    pub(crate) fn affinity(&self, class: Option<usize>) -> f64 {
        class.map_or(1.0, |class| self.affinity[class])
    }

    /// The item's weight once it is a candidate. That is its affinity, except that an affinity of
    /// 0, which a `min_affinity` of 0 lets through, weighs 1.
    pub(crate) fn weight(&self, class: Option<usize>) -> f64 {
        Some(self.affinity(class))
            .filter(|affinity| *affinity > 0.0)
            .unwrap_or(1.0)
    }

    /// Whether it has the tags and the affinity that a search asks for.
    pub(crate) fn suits(&self, search: &Search, class: Option<usize>) -> bool {
        self.has_tags(search) && self.affinity(class) >= search.min_affinity
    }

    pub(crate) fn has_tags(&self, search: &Search) -> bool {
        search.tags.iter().all(|tag| self.tags.contains(tag))
    }
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.bottom, self.top) {
            (bottom, u32::MAX) => write!(f, "tier {bottom} and up")?,
            (bottom, top) if bottom == top => write!(f, "tier {top}")?,
            (bottom, top) => write!(f, "tiers {bottom} to {top}")?,
        }
        self.tags.iter().try_for_each(|tag| write!(f, ", {tag}"))
    }
}

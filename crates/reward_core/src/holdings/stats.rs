//! Stats and their modifiers.

mod exact;

use std::{collections::BTreeMap, ops::Range};

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use super::totals::{Counted, KeptTotals, Sum, Totals};
use crate::words::{
    decimal::{Decimal, narrow},
    id::Id,
    source::Source,
};

/// How a stat's modifiers combine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum StatKind {
    /// (base + flat sum) x (1 + percent sum / 100), rounded to nearest.
    #[default]
    Value,
    /// Percentage points: base + flat sum + percent sum.
    Ratio,
    /// (base + flat sum) x (1 + percent / 100) for each percentage, rounded to nearest. Two of +10%
    /// make +21%, and one of -100% or less makes 0.
    Product,
}

/// How long a modifier or a curio lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Lifespan {
    /// Until the run ends.
    #[default]
    Run,
    /// Until the looter's next fight ends.
    NextFight,
    /// While its source, such as an item, is held.
    Held,
}

/// A change to one stat, with its source and its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    /// Added to the base.
    pub flat: i64,
    /// Added to the percent sum.
    pub percent: i64,
    /// Where it came from.
    pub source: Source,
    /// How long it lasts.
    pub life: Lifespan,
    /// How many of the digits of `flat` and `percent` are decimals: with 1, a `flat` of 25 is 2.5.
    #[serde(default)]
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub decimals: u8,
}

impl Modifier {
    /// A flat modifier that lasts for the run.
    pub fn flat(flat: i64, source: Source) -> Self {
        Self {
            flat,
            percent: 0,
            source,
            life: Lifespan::Run,
            decimals: 0,
        }
    }

    /// A percentage modifier that lasts for the run.
    pub fn percent(percent: i64, source: Source) -> Self {
        Self {
            flat: 0,
            percent,
            source,
            life: Lifespan::Run,
            decimals: 0,
        }
    }

    /// This modifier, with another lifespan.
    #[must_use]
    pub fn lasting(self, life: Lifespan) -> Self {
        Self { life, ..self }
    }

    /// This modifier, with the last `decimals` digits of its amounts after the point.
    #[must_use]
    pub fn with_decimals(self, decimals: u8) -> Self {
        Self { decimals, ..self }
    }

    /// `flat`, with its point in place.
    pub fn exact_flat(&self) -> Decimal {
        Decimal::new(self.flat, self.decimals)
    }

    /// `percent`, with its point in place.
    pub fn exact_percent(&self) -> Decimal {
        Decimal::new(self.percent, self.decimals)
    }
}

/// A stat's definition in the tables. Each looter's `Stat` holds a copy, so that its value can be
/// read without the tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StatRule {
    pub(crate) kind: StatKind,
    pub(crate) base: i64,
    pub(crate) min: Option<i64>,
    pub(crate) max: Option<i64>,
    /// The value is rounded to this many decimals, and the three numbers above have as many.
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub(crate) decimals: u8,
}

impl StatRule {
    /// The most that the stat's whole value can be.
    pub(crate) fn whole_max(&self) -> Option<i64> {
        self.max.map(|max| Decimal::new(max, self.decimals).floor())
    }

    /// Whether the stat neither has fractions nor multiplies.
    #[inline]
    fn is_plain(&self) -> bool {
        self.decimals == 0 && self.kind != StatKind::Product
    }
}

/// One stat of one looter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(default, deny_unknown_fields)]
pub struct Stat {
    rule: StatRule,
    /// The base that the game set for this looter, which overrides the rule's.
    own_base: Option<i64>,
    /// Past 32 of them, an edit by reflection does not show in the value until the tables or a save load.
    modifiers: Vec<Modifier>,
    #[serde(skip)]
    #[cfg_attr(feature = "bevy", reflect(ignore, clone))]
    totals: KeptTotals,
}

impl Stat {
    /// How its modifiers combine.
    pub fn kind(&self) -> StatKind {
        self.rule.kind
    }

    /// The looter's own base, or else the tables', rounded down.
    pub fn base(&self) -> i64 {
        match self.rule.decimals {
            0 => self.own_base.unwrap_or(self.rule.base),
            _ => self.exact_base().floor(),
        }
    }

    /// The looter's own base, or else the tables', with its fraction.
    pub fn exact_base(&self) -> Decimal {
        let of_tables = || Decimal::new(self.rule.base, self.rule.decimals);
        self.own_base.map_or_else(of_tables, Decimal::from)
    }

    /// Its modifiers, one for each source and life, sorted by source.
    pub fn modifiers(&self) -> &[Modifier] {
        &self.modifiers
    }

    /// The effective value, within the stat's bounds, and rounded down if it has a fraction.
    #[inline]
    pub fn value(&self) -> i64 {
        if self.modifiers.is_empty() && self.rule.decimals == 0 {
            return self.bounded(self.base());
        }
        self.modified_value()
    }

    /// The effective value, within the stat's bounds, to as many decimals as the stat has.
    pub fn exact_value(&self) -> Decimal {
        match self.rule.decimals {
            0 => self.value().into(),
            _ => self.exact_value_of(Counted::Whole),
        }
    }

    /// The effective value, in steps of the stat's last decimal.
    pub(crate) fn units(&self) -> i64 {
        narrow(self.exact_value().units(self.rule.decimals))
    }

    fn modified_value(&self) -> i64 {
        let sum = match self.totals.kept() {
            Some(totals) => totals.whole,
            None => Sum::of(&self.modifiers),
        };
        self.value_of(Counted::Whole, sum)
    }

    /// The value with only the `counted` parts of its modifiers, which come to `sum`.
    #[inline]
    pub(super) fn value_of(&self, counted: Counted, sum: Sum) -> i64 {
        match self.rule.is_plain() && sum.with_decimals == 0 {
            true => self.value_with(sum),
            false => self.exact_value_of(counted).floor(),
        }
    }

    fn exact_value_of(&self, counted: Counted) -> Decimal {
        let StatRule { kind, decimals, .. } = self.rule;
        let parts = self.modifiers.iter().map(|it| counted.part_of(it));
        let units = exact::units(kind, self.exact_base(), decimals, parts);
        Decimal::new(self.bounded(units), decimals)
    }

    pub(super) fn totals(&self) -> Totals {
        self.totals.of(&self.modifiers)
    }

    fn remove_at(&mut self, at: usize) {
        let old = self.modifiers.remove(at);
        self.totals.follow(Some(old), None, &self.modifiers);
    }

    /// The places of the modifiers from gear, which sort right before `Source::Reforge`.
    fn gear_places(&self) -> Range<usize> {
        let end = (self.modifiers).partition_point(|it| it.source < Source::Reforge);
        let from_gear = |it: &&Modifier| matches!(it.source, Source::Gear(_));
        end - self.modifiers[..end]
            .iter()
            .rev()
            .take_while(from_gear)
            .count()..end
    }

    /// Whether its bounds keep a change of this sign from showing.
    pub(crate) fn is_at_bound(&self, change: i64) -> bool {
        let bound = match change > 0 {
            true => self.rule.max,
            false => self.rule.min,
        };
        bound.is_some_and(|bound| Decimal::new(bound, self.rule.decimals) == self.exact_value())
    }

    /// The value that it would have if its modifiers came to this sum, where all is in whole numbers.
    #[inline]
    fn value_with(&self, sum: Sum) -> i64 {
        let flat = narrow(i128::from(self.base()) + sum.flat);
        let percent = narrow(sum.percent);
        let value = if percent == 0 || self.rule.kind == StatKind::Ratio {
            flat.saturating_add(percent)
        } else {
            // Adding 50 before the flooring division rounds to nearest, with halves upward.
            let scaled = (i128::from(flat) * (100 + i128::from(percent)) + 50).div_euclid(100);
            narrow(scaled)
        };
        self.bounded(value)
    }

    #[inline]
    fn bounded(&self, value: i64) -> i64 {
        value
            .min(self.rule.max.unwrap_or(i64::MAX))
            .max(self.rule.min.unwrap_or(i64::MIN))
    }
}

/// A looter's stats. A game may set bases and add modifiers of its own.
///
/// ```
/// use reward_core::Source;
/// use reward_core::holdings::{Modifier, Stats};
///
/// let mut stats = Stats::default().with_base("attack", 10);
/// stats.add("attack", Modifier::flat(2, Source::Game));
/// stats.add("attack", Modifier::percent(50, Source::Game));
/// assert_eq!(stats.get("attack"), 18); // (10 + 2) x 1.5
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    reflect(Component, Default)
)]
#[serde(transparent)]
pub struct Stats(BTreeMap<Id, Stat>);

impl Stats {
    /// Returns `self` with the looter's own base for a stat.
    #[must_use]
    pub fn with_base(mut self, stat: impl Into<Id>, base: i64) -> Self {
        self.set_base(stat, base);
        self
    }

    /// A stat's effective value, rounded down if it has a fraction; 0 for one that is unknown.
    #[inline]
    pub fn get(&self, stat: impl Into<Id>) -> i64 {
        self.stat(stat).map_or(0, Stat::value)
    }

    /// A stat's effective value with its fraction; 0 for one that is unknown.
    ///
    /// ```
    /// # use reward_core::holdings::Stats;
    /// # let stats = Stats::default().with_base("crit", 5);
    /// let chance = stats.exact_value("crit").to_f64() / 100.0;
    /// # assert_eq!(chance, 0.05);
    /// ```
    pub fn exact_value(&self, stat: impl Into<Id>) -> Decimal {
        self.stat(stat).map(Stat::exact_value).unwrap_or_default()
    }

    /// A stat, with its base and its modifiers.
    #[inline]
    pub fn stat(&self, stat: impl Into<Id>) -> Option<&Stat> {
        self.0.get(&stat.into())
    }

    /// Each stat, by id.
    pub fn iter(&self) -> impl Iterator<Item = (Id, &Stat)> {
        self.0.iter().map(|(id, stat)| (*id, stat))
    }

    /// Gives the looter its own base for a stat, in place of the tables'. It outlives the run.
    pub fn set_base(&mut self, stat: impl Into<Id>, base: i64) {
        self.0.entry(stat.into()).or_default().own_base = Some(base);
    }

    /// Adds a modifier. It merges with one of the same source and life: by the stat's kind once the
    /// looter has joined a run, and by adding up before that.
    pub fn add(&mut self, stat: impl Into<Id>, modifier: Modifier) {
        self.add_copies(stat.into(), modifier, 1);
    }

    /// Adds a modifier `times` times.
    pub(crate) fn add_copies(&mut self, stat: Id, modifier: Modifier, times: u64) {
        let Stat {
            rule,
            modifiers,
            totals,
            ..
        } = self.0.entry(stat).or_default();
        let modifier = modifier.repeated(times, rule.kind);
        // The list stays sorted, so the order of adding does not matter. A load adds the effects of
        // held things again, and the stats must then equal those that were saved.
        match position(modifiers, modifier.source, modifier.life) {
            Ok(at) => {
                let old = modifiers[at];
                modifiers[at] = old.merged(modifier, rule.kind);
                totals.follow(Some(old), Some(modifiers[at]), modifiers);
            }
            Err(at) => {
                modifiers.insert(at, modifier);
                totals.follow(None, Some(modifier), modifiers);
            }
        }
    }

    /// Removes every modifier from a source.
    pub fn remove(&mut self, source: Source) {
        self.retain(|modifier| modifier.source != source);
    }

    /// Whether any stat has a `Lifespan::Held` modifier from `source`.
    pub(crate) fn has_held(&self, source: Source) -> bool {
        (self.0.values()).any(|stat| position(&stat.modifiers, source, Lifespan::Held).is_ok())
    }

    /// Removes the `Lifespan::Held` modifiers from `source`.
    pub(crate) fn remove_held(&mut self, source: Source) {
        for stat in self.0.values_mut() {
            if let Ok(at) = position(&stat.modifiers, source, Lifespan::Held) {
                stat.remove_at(at);
            }
        }
    }

    pub(crate) fn has_any_from_gear(&self) -> bool {
        self.0.values().any(|stat| !stat.gear_places().is_empty())
    }

    pub(crate) fn remove_all_from_gear(&mut self) {
        for stat in self.0.values_mut() {
            stat.gear_places().rev().for_each(|at| stat.remove_at(at));
        }
    }

    pub(crate) fn has_any_for_one_fight(&self) -> bool {
        self.0.values().any(|stat| stat.totals().for_one_fight > 0)
    }

    /// Takes `new` in place of `old`, which these stats began as. The rules, and the bases and
    /// modifiers that came since, stay unless `new` has its own.
    pub(crate) fn rebase(&mut self, old: &Self, new: &Self) {
        for (id, old) in old.iter() {
            let stat = self.0.entry(id).or_default();
            stat.own_base.take_if(|base| Some(*base) == old.own_base);
            stat.modifiers.retain(|it| !old.modifiers.contains(it));
        }
        for (id, new) in new.iter() {
            let stat = self.0.entry(id).or_default();
            stat.own_base = new.own_base.or(stat.own_base);
            for modifier in &new.modifiers {
                match position(&stat.modifiers, modifier.source, modifier.life) {
                    Ok(at) => stat.modifiers[at] = *modifier,
                    Err(at) => stat.modifiers.insert(at, *modifier),
                }
            }
        }
        (self.0.values_mut()).for_each(|stat| stat.totals.renew(&stat.modifiers));
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&Modifier) -> bool) {
        for stat in self.0.values_mut() {
            stat.modifiers.retain(&keep);
            stat.totals.renew(&stat.modifiers);
        }
    }

    /// Whether any stat has a fraction or multiplies, which version 1 of the save format cannot say.
    pub(crate) fn outgrows_version_1(&self) -> bool {
        (self.0.values()).any(|it| !it.rule.is_plain() || it.totals().whole.with_decimals > 0)
    }

    pub(crate) fn has_own_base(&self, stat: Id) -> bool {
        self.stat(stat).is_some_and(|stat| stat.own_base.is_some())
    }

    pub(crate) fn set_rule(&mut self, stat: Id, rule: StatRule) {
        let stat = self.0.entry(stat).or_default();
        stat.rule = rule;
        stat.totals.renew(&stat.modifiers);
    }

    /// A copy with only the looter's own bases: no modifiers, and no rules from the tables.
    pub(crate) fn bases(&self) -> Self {
        let own = self
            .iter()
            .filter_map(|(id, stat)| Some((id, stat.own_base?)));
        own.fold(Self::default(), |stats, (id, base)| {
            stats.with_base(id, base)
        })
    }
}

/// Where the modifier with this source and life is in a sorted list, or would go.
fn position(modifiers: &[Modifier], source: Source, life: Lifespan) -> Result<usize, usize> {
    modifiers.binary_search_by_key(&(source, life as u8), |it| (it.source, it.life as u8))
}

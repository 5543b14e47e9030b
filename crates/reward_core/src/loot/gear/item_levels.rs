//! The item levels at which a base, a unique or an affix can appear.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::section::SectionReader;
use crate::{
    loot::{condition::Condition, variable::Variable},
    reading::spanned::Raw,
};

pub(super) const EVERY_LEVEL: RangeInclusive<u32> = 1..=u32::MAX;

#[derive(Deserialize)]
#[serde(rename = "ItemLevels", deny_unknown_fields)]
struct WrittenLevels {
    min: Option<Raw>,
    max: Option<Raw>,
}

impl SectionReader<'_> {
    /// Reads an `item_level`: the lowest, or `(min:, max:)`.
    pub(super) fn item_levels(&mut self, raw: Option<Raw>) -> RangeInclusive<u32> {
        let Some(raw) = raw else { return EVERY_LEVEL };
        self.first_item_level.get_or_insert(raw.0);
        let check = &mut *self.check;
        let written = match check.has_fields(raw) {
            true => check.fields(raw),
            false => Some(WrittenLevels {
                min: Some(raw),
                max: None,
            }),
        };
        let Some(WrittenLevels { min, max }) = written else {
            return EVERY_LEVEL;
        };
        let most = i64::from(u32::MAX);
        let min = min.map_or(1, |min| check.within("an item level", min, 0..=most).max(1));
        let max = max.map_or(most, |max| check.within("`max`", max, min..=most));
        min as u32..=max as u32
    }
}

/// The item level that a variable's value stands for.
pub(crate) fn item_level_of(value: i64) -> u32 {
    value.clamp(1, u32::MAX.into()) as u32
}

/// Some item levels, as rising ranges that do not touch.
pub(super) struct ItemLevels(pub(super) Vec<RangeInclusive<u32>>);

impl ItemLevels {
    /// The levels that lie in any of the ranges.
    pub(super) fn union(ranges: impl Iterator<Item = RangeInclusive<u32>>) -> Self {
        let mut ranges: Vec<_> = ranges.filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, joined| {
            let touches = *next.start() <= joined.end().saturating_add(1);
            if touches {
                *joined = *joined.start()..=*joined.end().max(next.end());
            }
            touches
        });
        Self(ranges)
    }

    /// The condition that `variable` is one of these levels; `None` if it always is.
    pub(super) fn condition(&self, variable: Variable) -> Option<Condition> {
        let mut ways = Vec::new();
        for range in &self.0 {
            let from = Condition::AtLeast(variable, (*range.start()).into());
            let to = Condition::AtMost(variable, (*range.end()).into());
            ways.push(match (*range.start(), *range.end()) {
                (1, u32::MAX) => return None,
                (1, _) => to,
                (_, u32::MAX) => from,
                _ => Condition::And([from, to].into()),
            });
        }
        match ways.len() {
            1 => ways.pop(),
            _ => Some(Condition::Or(ways.into())),
        }
    }
}

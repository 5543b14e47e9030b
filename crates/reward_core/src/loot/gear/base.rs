//! The `bases` and the `uniques` of the `gear` section: what a piece is, apart from its affixes.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{
    DrawWeight,
    bonus::Bonus,
    item_levels::EVERY_LEVEL,
    section::{AFFIX, BASE, RARITY, SLOT, SectionReader},
};
use crate::{
    holdings::catalog::{Label, Listing},
    reading::spanned::{Map, Name, Raw},
    words::{id::Id, limit},
};

#[derive(Deserialize)]
#[serde(rename = "Base", deny_unknown_fields)]
pub(super) struct WrittenBase {
    name: Option<String>,
    about: Option<String>,
    slot: Name,
    weight: Option<Raw>,
    item_level: Option<Raw>,
    #[serde(default)]
    pub(super) tags: Vec<Name>,
    #[serde(default)]
    flat: Map<Raw>,
    #[serde(default)]
    percent: Map<Raw>,
    from: Option<Name>,
    to: Option<Name>,
    worth: Option<Raw>,
}

#[derive(Deserialize)]
#[serde(rename = "Unique", deny_unknown_fields)]
pub(super) struct WrittenUnique {
    name: Option<String>,
    about: Option<String>,
    rarity: Name,
    base: Option<Name>,
    slot: Option<Name>,
    weight: Option<Raw>,
    item_level: Option<Raw>,
    #[serde(default)]
    flat: Map<Raw>,
    #[serde(default)]
    percent: Map<Raw>,
    #[serde(default)]
    affixes: Vec<Name>,
    worth: Option<Raw>,
}

/// One of the `bases` of the `gear` section, such as an axe among weapons.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BaseInfo {
    /// Its name, as it stands in a piece's, and its description.
    pub label: Label,
    /// Where it is worn.
    pub slot: Id,
    /// Words for affixes, `Gear` nodes and the game to sort it by, in the order of their ids.
    pub tags: Vec<Id>,
    /// The item levels at which it can be drawn.
    pub item_levels: RangeInclusive<u32>,
    pub(super) weight: DrawWeight,
    pub(super) implicits: Vec<Bonus>,
    /// The places of the rarities that it comes in.
    pub(super) rarities: RangeInclusive<usize>,
    /// Multiplies the prices of its rarity.
    pub(super) worth: f64,
}

/// One of the `uniques` of the `gear` section: a piece with a name of its own and fixed affixes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UniqueInfo {
    /// Its whole name, and its description.
    pub label: Label,
    /// Its rarity, in which only uniques drop.
    pub rarity: Id,
    /// Where it is worn.
    pub slot: Id,
    /// The base whose stats it has too.
    pub base: Option<Id>,
    /// The affixes that it always has.
    pub affixes: Vec<Id>,
    /// The item levels at which it can be drawn.
    pub item_levels: RangeInclusive<u32>,
    pub(super) weight: DrawWeight,
    pub(super) implicits: Vec<Bonus>,
    /// Multiplies the prices of its rarity.
    pub(super) worth: f64,
}

impl SectionReader<'_> {
    pub(super) fn base(&mut self, name: Name, written: &WrittenBase) -> BaseInfo {
        let mut tags: Vec<_> = written.tags.iter().map(|tag| tag.id).collect();
        tags.sort_unstable();
        tags.dedup();
        BaseInfo {
            label: Label::new(name.id, written.name.as_deref(), written.about.as_deref()),
            slot: self.check.refer(SLOT, written.slot),
            item_levels: self.item_levels(written.item_level),
            weight: self.draw_weight(written.weight, &Map::default()),
            implicits: self.bonuses(&written.flat, &written.percent),
            rarities: self.rarity_range(written.from, written.to),
            worth: self.worth(written.worth).unwrap_or(1.0),
            tags,
        }
    }

    pub(super) fn unique(
        &mut self,
        name: Name,
        written: &WrittenUnique,
        bases: &Listing<BaseInfo>,
    ) -> UniqueInfo {
        let id = name.id;
        if written.base.is_some() == written.slot.is_some() {
            self.check
                .error(
                    name.span,
                    format_args!("unique `{id}` needs either `base` or `slot`"),
                )
                .help("name its `base`, which has a slot, or else only its `slot`");
        }
        let base_id = written.base.map(|base| self.check.refer(BASE, base));
        let base = base_id.and_then(|base| bases.get(base));
        let slot = written.slot.map(|slot| self.check.refer(SLOT, slot));
        self.check_fixed_affixes(&written.affixes);
        UniqueInfo {
            label: Label::new(id, written.name.as_deref(), written.about.as_deref()),
            rarity: self.check.refer(RARITY, written.rarity),
            slot: base.map(|base| base.slot).or(slot).unwrap_or(id),
            base: base_id,
            affixes: self.ids(AFFIX, &written.affixes),
            item_levels: match written.item_level {
                Some(_) => self.item_levels(written.item_level),
                None => base.map_or(EVERY_LEVEL, |base| base.item_levels.clone()),
            },
            weight: self.draw_weight(written.weight, &Map::default()),
            implicits: self.bonuses(&written.flat, &written.percent),
            worth: (self.worth(written.worth).or(base.map(|base| base.worth))).unwrap_or(1.0),
        }
    }

    fn check_fixed_affixes(&mut self, affixes: &[Name]) {
        let most = limit::PIECE_AFFIXES as usize;
        if let Some(excess) = affixes.get(most) {
            self.check
                .error(
                    excess.span,
                    format_args!("a piece has from 0 to {most} affixes"),
                )
                .help("write the other stats under the unique's `flat` or `percent`");
            return;
        }
        for (at, affix) in affixes.iter().enumerate() {
            if let Some(earlier) = affixes[..at].iter().find(|it| it.id == affix.id) {
                let what = format_args!("affix `{}`", affix.id);
                self.check.twice(what, affix.span, earlier.span);
            }
        }
    }

    fn worth(&mut self, raw: Option<Raw>) -> Option<f64> {
        raw.map(|raw| self.check.not_negative("`worth`", raw))
    }
}

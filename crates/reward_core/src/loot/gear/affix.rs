//! The `affixes` of the `gear` section.

use std::{fmt, ops::RangeInclusive};

use serde::Deserialize;

use super::{
    DrawWeight,
    bonus::Bonus,
    item_levels::ItemLevels,
    piece_inputs::PieceInputs,
    rarity::RarityInfo,
    section::{SLOT, SectionReader, TAG},
};
use crate::{
    holdings::catalog::Label,
    loot::context::Context,
    reading::{
        checker::Noun,
        spanned::{Name, Raw},
    },
    words::{id::Id, limit, piece::Affix},
};

#[derive(Default, Deserialize)]
#[serde(rename = "Affix", default, deny_unknown_fields)]
pub(super) struct WrittenAffix {
    name: Option<String>,
    about: Option<String>,
    kind: Option<AffixKind>,
    title: Option<String>,
    stat: Option<Name>,
    flat: Option<Raw>,
    percent: Option<Raw>,
    tiers: Vec<WrittenTier>,
    weight: Option<Raw>,
    item_level: Option<Raw>,
    slots: Vec<Name>,
    tags: Vec<Name>,
    not_tags: Vec<Name>,
    from: Option<Name>,
    to: Option<Name>,
    pub(super) group: Option<Name>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Tier", default, deny_unknown_fields)]
struct WrittenTier {
    title: Option<String>,
    flat: Option<Raw>,
    percent: Option<Raw>,
    weight: Option<Raw>,
    item_level: Option<Raw>,
}

/// Which of a rarity's two caps an affix counts toward, and where its title goes in a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum AffixKind {
    /// Such as "Sharp".
    Prefix,
    /// Such as "of the Fox".
    Suffix,
}

/// One of the `affixes` of the `gear` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AffixInfo {
    /// Its name and description.
    pub label: Label,
    /// What it is at each level, from 1. Of a tier with ranges or several stats, this is the least
    /// that its first stat comes to while every variable is 0.
    pub levels: Vec<Affix>,
    /// All that it can be at each level, from 1.
    pub tiers: Vec<AffixTier>,
    /// Its weight among the affixes that are open to a piece, while every variable is 0.
    pub weight: f64,
    /// A piece has at most one affix of a group.
    pub group: Option<Id>,
    /// Whether it is a prefix or a suffix; `None` for neither.
    pub kind: Option<AffixKind>,
    pub(super) id: Id,
    draw_weight: DrawWeight,
    /// Whether its weight, or that of a tier, is a formula.
    pub(super) varies: bool,
    /// Whether its tiers are written as a list of values, among which a rarity's `levels` draw.
    pub(super) has_list_of_levels: bool,
    /// The slots that it is for; empty for all.
    slots: Vec<Id>,
    /// A base must have one of these, unless there are none.
    pub(super) tags: Vec<Id>,
    /// A base must have none of these.
    pub(super) not_tags: Vec<Id>,
    /// The places of the rarities whose pools have it.
    rarities: RangeInclusive<usize>,
}

/// One level of an affix. It displays as its values, such as `5 to 10%`, with their stats if there
/// are several.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AffixTier {
    /// What it adds to a piece's name.
    pub title: Option<String>,
    /// The item levels at which it can be drawn.
    pub item_levels: RangeInclusive<u32>,
    weight: DrawWeight,
    pub(super) bonuses: Vec<Bonus>,
}

impl AffixInfo {
    /// Whether it is in the pool of the rarity at this place, for a slot and a base's sorted tags.
    pub(super) fn suits(&self, slot: Id, tags: &[Id], rarity: usize) -> bool {
        let is_among_tags = |tag: &Id| tags.binary_search(tag).is_ok();
        !self.draw_weight.is_always_0()
            && self.rarities.contains(&rarity)
            && (self.slots.is_empty() || self.slots.contains(&slot))
            && (self.tags.is_empty() || self.tags.iter().any(is_among_tags))
            && !self.not_tags.iter().any(is_among_tags)
    }

    /// The item levels at which one of its tiers can be drawn.
    pub(super) fn item_levels(&self) -> ItemLevels {
        let drawn = self.tiers.iter().filter(|tier| !tier.weight.is_always_0());
        ItemLevels::union(drawn.map(|tier| tier.item_levels.clone()))
    }

    /// Its weight in the pool of a piece: 0 if none of its tiers has any there.
    pub(super) fn weight_for(&self, inputs: &PieceInputs) -> f64 {
        match self.tiers.iter().any(|tier| tier.weight_for(inputs) > 0.0) {
            true => self.draw_weight.value(inputs),
            false => 0.0,
        }
    }

    /// Fills `weights` with those of its first tiers, on a piece of this rarity. Some weight is above
    /// 0: where no tier can be drawn, as may be on a unique, it is the first.
    pub(super) fn weigh_tiers(
        &self,
        rarity: &RarityInfo,
        inputs: &PieceInputs,
        weights: &mut Vec<f64>,
    ) {
        let levels = rarity.levels.iter().take(self.tiers.len());
        weights.clear();
        match self.has_list_of_levels {
            true => weights.extend(levels.map(|weight| weight.value(inputs))),
            false => weights.extend(self.tiers.iter().map(|tier| tier.weight_for(inputs))),
        }
        if weights.iter().all(|weight| *weight == 0.0) {
            weights.clear();
            weights.push(1.0);
        }
    }
}

impl AffixTier {
    fn weight_for(&self, inputs: &PieceInputs) -> f64 {
        match self.item_levels.contains(&inputs.item_level) {
            true => self.weight.value(inputs),
            false => 0.0,
        }
    }
}

impl fmt::Display for AffixTier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let [only] = &self.bonuses[..] {
            return f.write_str(&only.describe_amount());
        }
        let describe = |it: &Bonus| format!("{} {}", it.describe_amount(), it.stat);
        let parts: Vec<_> = self.bonuses.iter().map(describe).collect();
        f.write_str(&parts.join(" and "))
    }
}

impl SectionReader<'_> {
    pub(super) fn affix(&mut self, name: Name, written: &WrittenAffix) -> AffixInfo {
        let id = name.id;
        let errors = self.check.errors();
        let item_levels = self.item_levels(written.item_level);
        let stat = written.stat.unwrap_or(name);
        let draw_weight = self.affix_weight(written.weight);
        let plain_weight = self.affix_weight(None);
        let plain_tier = |bonuses| AffixTier {
            title: written.title.clone(),
            item_levels: item_levels.clone(),
            weight: plain_weight.clone(),
            bonuses,
        };
        let list = self.list_of_levels(stat, written);
        let has_list_of_levels = list.is_some();
        let tiers: Vec<_> = match list {
            _ if !written.tiers.is_empty() => self.tiers(name, written, &item_levels),
            Some(list) => list.into_iter().map(|it| plain_tier(vec![it])).collect(),
            None => vec![plain_tier(self.affix_bonuses(
                stat,
                written.flat,
                written.percent,
            ))],
        };
        let lacks_values = tiers.is_empty() || tiers.iter().any(|tier| tier.bonuses.is_empty());
        if lacks_values && self.check.errors() == errors {
            let place = if written.tiers.is_empty() {
                ""
            } else {
                " in each tier"
            };
            self.check
                .error(
                    name.span,
                    format_args!("affix `{id}` needs either `flat` or `percent`{place}"),
                )
                .help("give it a value, such as `flat: (min: 2, max: 6)`");
        }
        let least = |(level, tier): (u32, &AffixTier)| {
            let first = tier.bonuses.first()?;
            Some(first.rolled(id, level, *first.amount.range(&Context::new()).start()))
        };
        AffixInfo {
            label: Label::new(id, written.name.as_deref(), written.about.as_deref()),
            levels: (1..).zip(&tiers).filter_map(least).collect(),
            weight: draw_weight.value(&Context::new()),
            varies: draw_weight.varies() || tiers.iter().any(|tier| tier.weight.varies()),
            draw_weight,
            group: written.group.map(|group| group.id),
            kind: written.kind,
            slots: self.ids(SLOT, &written.slots),
            tags: self.ids(TAG, &written.tags),
            not_tags: self.ids(TAG, &written.not_tags),
            rarities: self.rarity_range(written.from, written.to),
            id,
            tiers,
            has_list_of_levels,
        }
    }

    /// The bonus at each level, if the affix's values are written as lists and in no other way. It is
    /// empty unless exactly one of the lists has any.
    fn list_of_levels(&mut self, stat: Name, written: &WrittenAffix) -> Option<Vec<Bonus>> {
        let both = [written.flat, written.percent];
        if !written.tiers.is_empty() || !both.iter().flatten().all(|raw| self.check.is_list(*raw)) {
            return None;
        }
        let [flat, percent] = both.map(|raw| {
            raw.and_then(|raw| self.check.fields::<Vec<Raw>>(raw))
                .unwrap_or_default()
        });
        if flat.is_empty() == percent.is_empty() {
            return Some(Vec::new());
        }
        let stat = self.check.mention(Noun::STAT, stat);
        let values = flat.iter().chain(&percent);
        Some(
            values
                .map(|raw| self.bonus(stat, flat.is_empty(), *raw))
                .collect(),
        )
    }

    /// Reads an affix's `tiers`, which can be drawn only within its own `item_levels`.
    fn tiers(
        &mut self,
        name: Name,
        affix: &WrittenAffix,
        item_levels: &RangeInclusive<u32>,
    ) -> Vec<AffixTier> {
        let id = name.id;
        if let Some(raw) = affix.flat.or(affix.percent) {
            self.check
                .error(
                    raw.0,
                    format_args!("affix `{id}` has `tiers`, and a value beside them"),
                )
                .help("move the value into each tier");
        }
        if affix.tiers.len() > limit::AFFIX_TIERS {
            let most = limit::AFFIX_TIERS;
            self.check
                .error(
                    name.span,
                    format_args!("affix `{id}` passes the limit of {most} tiers"),
                )
                .help("split it into affixes of one `group`");
        }
        let stat = affix.stat.unwrap_or(name);
        let tier = |written: &WrittenTier| {
            let own = self.item_levels(written.item_level);
            let both = *own.start().max(item_levels.start())..=*own.end().min(item_levels.end());
            if let Some(raw) = written.item_level.filter(|_| both.is_empty()) {
                self.check
                    .warn(
                        raw.0,
                        "this tier can never be drawn: its affix has no such item level",
                    )
                    .help("widen the `item_level` of the affix, or remove it");
            }
            AffixTier {
                title: written.title.clone().or_else(|| affix.title.clone()),
                weight: self.affix_weight(written.weight),
                bonuses: self.affix_bonuses(stat, written.flat, written.percent),
                item_levels: both,
            }
        };
        affix
            .tiers
            .iter()
            .take(limit::AFFIX_TIERS)
            .map(tier)
            .collect()
    }
}

//! The `rarities` of the `gear` section.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{
    DrawWeight,
    affix::AffixKind,
    naming::Naming,
    section::{RARITY, SectionReader},
};
use crate::{
    holdings::catalog::Label,
    loot::{amount::Amount, context::Context},
    reading::spanned::{Map, Name, Raw},
    words::limit,
};

#[derive(Default, Deserialize)]
#[serde(rename = "Rarity", default, deny_unknown_fields)]
pub(super) struct WrittenRarity {
    name: Option<String>,
    about: Option<String>,
    naming: Option<Name>,
    weight: Option<Raw>,
    per: Map<Raw>,
    affixes: Option<Raw>,
    prefixes: Option<Raw>,
    suffixes: Option<Raw>,
    affix_chance: Option<Raw>,
    pool: Option<Name>,
    levels: Vec<Raw>,
    pub(super) reforge: Option<Raw>,
    pub(super) sell: Option<Raw>,
    price: Option<Raw>,
}

/// One of the `rarities` of the `gear` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RarityInfo {
    /// Its name and description.
    pub label: Label,
    /// How many affixes a piece has, if it has any. Each number is equally likely.
    pub affixes: RangeInclusive<u32>,
    /// The most prefixes among them.
    pub prefixes: u32,
    /// The most suffixes among them.
    pub suffixes: u32,
    /// The chance that a piece has any.
    pub affix_chance: f64,
    /// What a reforge costs, before a base's `worth`; `None` if such a piece cannot be reforged.
    pub reforge: Option<u64>,
    /// What selling a piece pays, before a base's `worth`.
    pub sell: u64,
    /// What a shop asks for a piece, before a base's `worth`.
    pub(super) price: Option<u64>,
    /// The weight of each affix level, from 1.
    pub(super) levels: Vec<f64>,
    pub(super) weight: DrawWeight,
    /// The place of the rarity whose affixes it draws.
    pub(super) pool: usize,
    pub(super) naming: Naming,
}

impl RarityInfo {
    /// The most affixes of a kind on one piece.
    pub(super) fn cap(&self, kind: Option<AffixKind>) -> usize {
        let cap = match kind {
            Some(AffixKind::Prefix) => self.prefixes,
            Some(AffixKind::Suffix) => self.suffixes,
            None => limit::PIECE_AFFIXES,
        };
        cap.min(*self.affixes.end()) as usize
    }
}

impl SectionReader<'_> {
    pub(super) fn rarity(&mut self, name: Name, written: &WrittenRarity) -> RarityInfo {
        let levels: Vec<_> = (written.levels.iter().map(|raw| self.weight(Some(*raw)))).collect();
        if let Some(first) = (written.levels.first()).filter(|_| levels.iter().all(|it| *it == 0.0))
        {
            self.check.error(first.0, "every weight in this list is 0");
        }
        let pool = self.rarity_place(written.pool.unwrap_or(name));
        let affixes = written.affixes.map_or(0..=0, |raw| self.affix_count(raw));
        let weight = self.draw_weight(written.weight, &written.per);
        let check = &mut *self.check;
        let most = limit::PIECE_AFFIXES;
        let [prefixes, suffixes] = [written.prefixes, written.suffixes].map(|cap| {
            cap.map_or(most, |cap| {
                check.within("this cap", cap, 0..=most.into()) as u32
            })
        });
        if let Some(cap) = written
            .prefixes
            .or(written.suffixes)
            .filter(|_| written.affixes.is_none())
        {
            check
                .error(
                    cap.0,
                    "`prefixes` and `suffixes` are only caps, and this rarity has no `affixes`",
                )
                .help("say how many a piece has in all, such as `affixes: (min: 1, max: 2)`");
        }
        RarityInfo {
            label: Label::new(name.id, written.name.as_deref(), written.about.as_deref()),
            affix_chance: written.affix_chance.map_or(1.0, |raw| check.chance(raw)),
            reforge: written.reforge.map(|raw| check.count("a price", raw)),
            sell: written.sell.map_or(0, |raw| check.count("a price", raw)),
            price: written.price.map(|raw| check.count("a price", raw)),
            naming: Naming::read(check, written.naming),
            pool: pool.unwrap_or(0),
            affixes,
            prefixes,
            suffixes,
            levels,
            weight,
        }
    }

    fn affix_count(&mut self, raw: Raw) -> RangeInclusive<u32> {
        let most = i64::from(limit::PIECE_AFFIXES);
        let amount = Amount::read_signed(self.check, raw);
        let is_even = matches!(amount, Amount::Fixed(_) | Amount::Uniform { .. });
        let (min, max) = amount.range(&Context::new()).into_inner();
        if is_even && !amount.has_inputs() && min >= 0 && max <= most {
            return min as u32..=max as u32;
        }
        self.check
            .error(raw.0, format_args!("a piece has from 0 to {most} affixes"))
            .help("write a number, or `(min: 1, max: 2)`");
        0..=0
    }

    /// The places of the rarities that a `from` and a `to` allow.
    pub(super) fn rarity_range(
        &mut self,
        from: Option<Name>,
        to: Option<Name>,
    ) -> RangeInclusive<usize> {
        let [lowest, highest] = [from, to].map(|name| self.rarity_place(name?));
        let range = lowest.unwrap_or(0)..=highest.unwrap_or(usize::MAX);
        if let Some(to) = to.filter(|_| range.is_empty()) {
            self.check
                .error(to.span, "`to` names a lower rarity than `from`")
                .help("swap them; `rarities` are listed lowest first");
        }
        range
    }

    fn rarity_place(&mut self, name: Name) -> Option<usize> {
        let id = self.check.refer(RARITY, name);
        self.rarities.iter().position(|it| *it == id)
    }
}

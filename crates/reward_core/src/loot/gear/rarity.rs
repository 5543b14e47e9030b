//! The `rarities` of the `gear` section.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{
    DrawWeight,
    affix::AffixKind,
    naming::Naming,
    prices::RarityPrices,
    section::{RARITY, SectionReader},
};
use crate::{
    holdings::catalog::Label,
    loot::{
        amount::{Amount, Probability},
        context::Context,
        variable::Per,
    },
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
    /// The chance that a piece has any, while every variable is 0.
    pub affix_chance: f64,
    /// What a reforge costs before a base's `worth`, while every variable is 0; `None` if such a
    /// piece cannot be reforged.
    pub reforge: Option<u64>,
    /// What selling a piece pays before a base's `worth`, while every variable is 0.
    pub sell: u64,
    pub(super) chance_of_affixes: Probability,
    pub(super) prices: RarityPrices,
    /// The weight of each affix level, from 1.
    pub(super) levels: Vec<DrawWeight>,
    pub(super) weight: DrawWeight,
    /// The place of the rarity whose affixes it draws.
    pub(super) pool: usize,
    pub(super) naming: Naming,
}

impl RarityInfo {
    pub(crate) fn naming_pattern(&self) -> &'static str {
        self.naming.pattern
    }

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
        let levels: Vec<_> = (written
            .levels
            .iter()
            .map(|raw| self.affix_weight(Some(*raw))))
        .collect();
        if let Some(first) =
            (written.levels.first()).filter(|_| levels.iter().all(DrawWeight::is_always_0))
        {
            self.check.error(first.0, "every weight in this list is 0");
        }
        let pool = self.rarity_place(written.pool.unwrap_or(name));
        let affixes = written.affixes.map_or(0..=0, |raw| self.affix_count(raw));
        let weight = self.draw_weight(written.weight, &written.per);
        let prices = RarityPrices {
            reforge: self.price(written.reforge),
            sell: self.price(written.sell),
            shop: self.price(written.price),
        };
        let unset = Context::new();
        let while_unset = |price: &Amount| price.value(&unset).max(0).unsigned_abs();
        let chance_of_affixes = match written.affix_chance {
            Some(raw) => Probability::read(self.check, raw),
            None => Probability {
                base: 1.0,
                per: Per::default(),
            },
        };
        self.draw_inputs.note(chance_of_affixes.per.reads());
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
            affix_chance: chance_of_affixes.value(&unset),
            reforge: prices.reforge.as_ref().map(while_unset),
            sell: prices.sell.as_ref().map_or(0, while_unset),
            chance_of_affixes,
            prices,
            naming: Naming::read(check, written.naming),
            pool: pool.unwrap_or(0),
            affixes,
            prefixes,
            suffixes,
            levels,
            weight,
        }
    }

    fn price(&mut self, raw: Option<Raw>) -> Option<Amount> {
        let price = Amount::read_price(self.check, "a price", raw?);
        self.inputs.note(price.reads());
        Some(price)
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

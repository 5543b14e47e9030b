//! The `tokens` section, and its checks.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{Token, TokenCell};
use crate::{
    holdings::catalog::{Label, Listing},
    loot::{compile::Compiler, written::WrittenNode},
    reading::{
        checker::{Checker, Noun},
        spanned::{Map, Name, Raw, Span},
    },
    rules::catalog::read_each,
    words::{
        decimal::{Decimal, narrow},
        id::Id,
        reward::Reward,
    },
};

const TIER: Noun = Noun("token tier");

#[derive(Deserialize)]
#[serde(rename = "Tokens", deny_unknown_fields)]
pub(crate) struct WrittenTokens {
    offer_size: Raw,
    #[serde(default)]
    distinct_kinds: bool,
    tiers: Map<Raw>,
    kinds: Map<WrittenKind>,
    #[serde(default)]
    ranges: WrittenRanges,
    pub(crate) fallback: Option<WrittenNode>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Ranges", default, deny_unknown_fields)]
struct WrittenRanges {
    count: Option<WrittenRange>,
    value: Option<WrittenRange>,
    offer_size: Option<WrittenRange>,
}

/// Bounds that a designer sets on another number of the tables. A value outside them is an error.
#[derive(Deserialize)]
#[serde(rename = "Range", deny_unknown_fields)]
pub(crate) struct WrittenRange {
    min: Raw,
    max: Raw,
}

#[derive(Deserialize)]
#[serde(rename = "Kind", deny_unknown_fields)]
struct WrittenKind {
    name: Option<String>,
    about: Option<String>,
    gives: WrittenGift,
    tokens: Map<WrittenCell>,
    value_range: Option<WrittenRange>,
}

/// The reward that a kind of token gives, without an amount: each token's `value` supplies that.
#[derive(Deserialize)]
#[serde(rename = "Reward")]
enum WrittenGift {
    Stat(Name),
    StatPercent(Name),
    Currency(Name),
    Item(Name),
    Curio(Name),
    Custom(Name),
    Exp,
    Heal,
    HealPercent,
}

#[derive(Deserialize)]
#[serde(rename = "Cell", deny_unknown_fields)]
struct WrittenCell {
    count: Raw,
    value: Raw,
}

/// The `tokens` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TokenRules {
    /// How many tokens an offer holds, while the pool has that many.
    pub offer_size: usize,
    /// Whether the tokens of one offer differ in kind.
    pub distinct_kinds: bool,
    /// The tiers, commonest first.
    pub tiers: Vec<Id>,
    /// The kinds.
    pub kinds: Listing<TokenKindInfo>,
    /// The table that an offer from an exhausted pool pays.
    pub fallback: Option<Id>,
    pub(super) cells: Vec<TokenCell>,
}

/// One of the `kinds` of the `tokens` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TokenKindInfo {
    /// Its name and description.
    pub label: Label,
}

impl WrittenRange {
    /// Reads a range, which must lie inside `widest`. Returns `widest` if none is written.
    pub(crate) fn read(
        check: &mut Checker,
        range: Option<&Self>,
        widest: RangeInclusive<i64>,
    ) -> RangeInclusive<i64> {
        range.map_or(widest.clone(), |range| {
            let min = check.within("`min`", range.min, widest.clone());
            min..=check.within("`max`", range.max, min..=*widest.end())
        })
    }
}

/// The values that the tokens of one kind may have.
struct TokenValues {
    /// The stat that they change, if they change one.
    stat: Option<Id>,
    /// That stat's decimals, which both ends of `range` have too.
    decimals: u8,
    range: RangeInclusive<i64>,
}

impl TokenValues {
    /// Reads a kind's `value_range`, which must lie inside the whole numbers of `widest`.
    fn read(
        check: &mut Checker,
        gift: &Reward,
        written: Option<&WrittenRange>,
        widest: &RangeInclusive<i64>,
    ) -> Self {
        let stat = gift.id().filter(|_| gift.kind().is_signed());
        let decimals = stat.map_or(0, |stat| check.decimals_of(stat));
        let units = |whole: &i64| narrow(Decimal::from(*whole).units(decimals));
        let range = units(widest.start())..=units(widest.end());
        let mut values = Self {
            stat,
            decimals,
            range,
        };
        if let Some(written) = written {
            values.range = values.read_one(check, "`min`", written.min)..=*values.range.end();
            values.range = *values.range.start()..=values.read_one(check, "`max`", written.max);
        }
        if stat.is_none() {
            values.range = (*values.range.start()).max(0)..=*values.range.end();
        }
        values
    }

    fn read_one(&self, check: &mut Checker, what: &str, raw: Raw) -> i64 {
        let Some(stat) = self.stat else {
            return check.within(what, raw, self.range.clone());
        };
        let &min = self.range.start();
        let &max = self.range.end();
        let value = check.try_stat_units(stat, raw).unwrap_or(min);
        if !self.range.contains(&value) {
            let [value, least, most] = [value, min, max].map(|it| Decimal::new(it, self.decimals));
            let allowed = match max {
                i64::MAX => format!("at least {least}"),
                _ => format!("from {least} to {most}"),
            };
            check.error(
                raw.0,
                format_args!("{what} is {value}, and must be {allowed}"),
            );
        }
        value.min(max).max(min)
    }
}

impl WrittenGift {
    fn read(&self, check: &mut Checker) -> Reward {
        match *self {
            Self::Stat(name) => Reward::stat(check.mention(Noun::STAT, name), 1),
            Self::StatPercent(name) => Reward::stat_percent(check.mention(Noun::STAT, name), 1),
            Self::Currency(name) => Reward::currency(check.mention(Noun::CURRENCY, name), 1),
            Self::Item(name) => Reward::item(check.mention(Noun::ITEM, name), 1),
            Self::Curio(name) => Reward::curio(check.mention(Noun::CURIO, name)),
            Self::Custom(name) => Reward::custom(check.mention(Noun::CUSTOM, name), 1),
            Self::Exp => Reward::exp(1),
            Self::Heal => Reward::heal(1),
            Self::HealPercent => Reward::heal_percent(1),
        }
    }
}

impl WrittenTokens {
    pub(crate) fn read(&self, compiler: &mut Compiler, span: Span) -> TokenRules {
        let check = &mut compiler.check;
        check.declare_keys(TIER, Some(&self.tiers));
        let tiers: Listing<_> = self
            .tiers
            .0
            .iter()
            .map(|(name, total)| (name.id, *total))
            .collect();
        let counts = WrittenRange::read(check, self.ranges.count.as_ref(), 0..=1_000_000);
        let values = WrittenRange::read(check, self.ranges.value.as_ref(), i64::MIN..=i64::MAX);
        let sizes = WrittenRange::read(check, self.ranges.offer_size.as_ref(), 1..=64);

        let mut cells = Vec::new();
        let mut sums = vec![0_i64; self.tiers.0.len()];
        for (name, kind) in check.pairs(Noun("token kind"), &self.kinds) {
            let gift = kind.gives.read(check);
            let values = TokenValues::read(check, &gift, kind.value_range.as_ref(), &values);
            for (tier, cell) in check.pairs(TIER, &kind.tokens) {
                let errors = check.errors();
                let count = check.within("this count", cell.count, counts.clone());
                // Add up the count as written, not as clamped, so that a count out of range does
                // not cause a second error about the tier's total.
                let written = match check.errors() == errors {
                    true => count,
                    false => check.text(cell.count.0).parse().unwrap_or(count),
                };
                let value = values.read_one(check, "this value", cell.value);
                let Some(rarity) = tiers.position(check.refer(TIER, *tier)) else {
                    continue;
                };
                sums[rarity] = sums[rarity].saturating_add(written);
                let token = Token {
                    kind: name.id,
                    tier: tier.id,
                    rarity: rarity as u32,
                };
                cells.push(TokenCell::new(
                    token,
                    gift.clone()
                        .with_amount(value)
                        .with_decimals(values.decimals),
                    count as u32,
                ));
            }
        }
        for ((tier, raw), sum) in tiers.iter().zip(sums) {
            if let Some(total) = check.try_whole(*raw).filter(|total| *total != sum) {
                check
                    .error(
                        raw.0,
                        format_args!("the `{tier}` tokens add up to {sum}, not {total}"),
                    )
                    .help(format_args!(
                        "if the pool's size is meant to change, write {sum} here"
                    ));
            }
        }
        TokenRules {
            offer_size: check.within("the offer size", self.offer_size, sizes) as usize,
            distinct_kinds: self.distinct_kinds,
            tiers: tiers.ids().collect(),
            kinds: read_each(Some(&self.kinds), |name, kind| TokenKindInfo {
                label: Label::new(name.id, kind.name.as_deref(), kind.about.as_deref()),
            }),
            fallback: self
                .fallback
                .as_ref()
                .map(|node| compiler.inline("tokens.fallback", span, node)),
            cells,
        }
    }
}

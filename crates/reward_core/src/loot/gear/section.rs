//! Reads and checks the `gear` section, and builds a `PieceTemplate` for each slot and rarity.

use serde::Deserialize;

use super::{AffixInfo, GearRules, GearSlotInfo, PieceTemplate, RarityInfo};
use crate::{
    holdings::catalog::Label,
    loot::{
        amount::Amount,
        variable::{HUGE, Per},
    },
    reading::{
        checker::{Checker, Noun},
        spanned::{Map, Name, Raw, Span},
    },
    words::{id::Id, limit, piece::Affix},
};

pub(super) const SLOT: Noun = Noun("gear slot");
pub(super) const RARITY: Noun = Noun("rarity");

#[derive(Deserialize)]
#[serde(rename = "Gear", deny_unknown_fields)]
pub(crate) struct WrittenGear {
    slots: Map<WrittenSlot>,
    rarities: Map<WrittenRarity>,
    #[serde(default)]
    affixes: Map<WrittenAffix>,
    currency: Option<Name>,
    #[serde(default)]
    pub(crate) kept: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Slot", default, deny_unknown_fields)]
struct WrittenSlot {
    name: Option<String>,
    about: Option<String>,
    weight: Option<Raw>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Rarity", default, deny_unknown_fields)]
struct WrittenRarity {
    name: Option<String>,
    about: Option<String>,
    weight: Option<Raw>,
    per: Map<Raw>,
    affixes: Option<Raw>,
    affix_chance: Option<Raw>,
    /// The rarity whose affixes this rarity draws from; by default itself.
    pool: Option<Name>,
    levels: Vec<Raw>,
    reforge: Option<Raw>,
    sell: Option<Raw>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Affix", default, deny_unknown_fields)]
struct WrittenAffix {
    name: Option<String>,
    about: Option<String>,
    title: Option<String>,
    stat: Option<Name>,
    flat: Vec<Raw>,
    percent: Vec<Raw>,
    weight: Option<Raw>,
    slots: Vec<Name>,
    /// The lowest rarity whose pool has this affix.
    from: Option<Name>,
    group: Option<Name>,
}

/// Reads a weight, which is 1 if it is not written. A positive weight is clamped, so that sums and
/// ratios of weights stay usable.
fn weight(check: &mut Checker, raw: Option<Raw>) -> f64 {
    let weight = raw.map_or(1.0, |raw| check.not_negative("a weight", raw));
    if weight > 0.0 {
        weight.clamp(1.0 / HUGE, HUGE)
    } else {
        0.0
    }
}

impl WrittenGear {
    pub(crate) fn read(&self, check: &mut Checker, span: Span) -> GearRules {
        let errors = check.errors();
        check.declare_keys(SLOT, Some(&self.slots));
        check.declare_keys(RARITY, Some(&self.rarities));
        check.pairs(Noun("affix"), &self.affixes);
        let slots = at_most(check, &self.slots, limit::GEAR_KINDS, "slots");
        let rarities = at_most(check, &self.rarities, limit::GEAR_KINDS, "rarities");
        let affixes = at_most(check, &self.affixes, limit::AFFIXES, "affixes");
        let mut rules = GearRules {
            slots: (slots
                .iter()
                .map(|(name, it)| (name.id, it.read(check, name.id))))
            .collect(),
            rarities: (rarities
                .iter()
                .map(|(name, it)| (name.id, it.read(check, name.id))))
            .collect(),
            affixes: (affixes
                .iter()
                .map(|(name, it)| (name.id, it.read(check, *name))))
            .collect(),
            currency: check.currency(
                self.currency,
                rarities
                    .iter()
                    .find_map(|(_, it)| Some(it.reforge.or(it.sell)?.0)),
            ),
            templates: Vec::new(),
        };
        if rules.slots.iter().all(|(_, it)| it.weight == 0.0) {
            check.error(span, "`gear` needs a slot with a weight above 0");
        }
        if (rules.rarities.iter()).all(|(_, it)| it.weight == 0.0 && it.per.is_empty()) {
            check.error(span, "`gear` needs a rarity with a weight above 0");
        }

        // A misspelt slot or rarity can empty a pool. So pools are checked only if the section has
        // no errors so far, or one mistake would be reported twice.
        let has_no_errors = check.errors() == errors;
        for (slot, slot_info) in rules.slots.iter() {
            for ((name, written), (rarity, info)) in rarities.iter().zip(rules.rarities.iter()) {
                let pool_rarity = rules.rarities.position(written.pool.unwrap_or(*name).id);
                let is_open = |at: &usize| {
                    let affix = &affixes[*at].1;
                    let from = affix.from.and_then(|it| rules.rarities.position(it.id));
                    let fits = affix.slots.is_empty() || affix.slots.iter().any(|it| it.id == slot);
                    fits && from <= pool_rarity && rules.affixes.at(*at).weight > 0.0
                };
                let template = PieceTemplate {
                    kind: format!("{}_{}", rarity.as_str(), slot.as_str()).into(),
                    name: format!("{} {}", info.label.name, slot_info.label.name),
                    pool: (0..affixes.len()).filter(is_open).collect(),
                    info: info.clone(),
                    slot,
                    rarity,
                };
                if has_no_errors {
                    rules.check_pool(check, &template, name.span);
                }
                rules.templates.push(template);
            }
        }
        rules
    }
}

/// The first `most` entries of `map`, with an error if it has more.
fn at_most<'m, T>(
    check: &mut Checker,
    map: &'m Map<T>,
    most: usize,
    what: &str,
) -> &'m [(Name, T)] {
    if let Some((name, _)) = map.0.get(most) {
        check.error(
            name.span,
            format_args!("`gear` passes the limit of {most} {what}"),
        );
    }
    &map.0[..map.0.len().min(most)]
}

impl GearRules {
    /// Checks that a template's pool has enough affix groups, and its affixes enough levels.
    fn check_pool(&self, check: &mut Checker, template: &PieceTemplate, span: Span) {
        let PieceTemplate { slot, rarity, .. } = *template;
        let needed = *template.info.affixes.end();
        let open = self.groups(&template.pool).0.len();
        if open < needed as usize {
            let message = format_args!(
                "rarity `{rarity}` needs up to {needed} affixes, and slot `{slot}` has {open} for it"
            );
            check
                .error(span, message)
                .help("open more affixes to the slot, or lower `affixes`; a group counts as one");
        }
        let levels = template.info.levels.len();
        let mut pool = template.pool.iter().map(|at| &self.affixes.at(*at).levels);
        if let Some(short) = pool.find(|it| it.len() < levels && needed > 0) {
            let affix = short[0].id;
            let has = short.len();
            let message = format_args!(
                "rarity `{rarity}` rolls {levels} levels, and affix `{affix}` has {has}"
            );
            check
                .error(span, message)
                .help("give the affix a value for each level");
        }
    }
}

impl WrittenSlot {
    fn read(&self, check: &mut Checker, id: Id) -> GearSlotInfo {
        GearSlotInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            weight: weight(check, self.weight),
        }
    }
}

impl WrittenRarity {
    fn read(&self, check: &mut Checker, id: Id) -> RarityInfo {
        let most = i64::from(limit::PIECE_AFFIXES);
        let affixes = self.affixes.map(|raw| {
            let (min, max) = match Amount::read_signed(check, raw) {
                Amount::Fixed(count) => (count, count),
                Amount::Uniform { min, max, per } if per.is_empty() => (min, max),
                // Not allowed here: a negative count leads to the error below.
                Amount::Uniform { .. }
                | Amount::Normal(_)
                | Amount::Formula(_)
                | Amount::Between(_) => (-1, -1),
            };
            if min >= 0 && max <= most {
                return min as u32..=max as u32;
            }
            check
                .error(raw.0, format_args!("a piece has from 0 to {most} affixes"))
                .help("write a number, or `(min: 1, max: 2)`");
            0..=0
        });
        let levels: Vec<_> = (self.levels.iter().map(|raw| weight(check, Some(*raw)))).collect();
        if let Some(first) = self
            .levels
            .first()
            .filter(|_| levels.iter().all(|it| *it == 0.0))
        {
            check.error(first.0, "every weight in this list is 0");
        }
        if let Some(pool) = self.pool {
            check.refer(RARITY, pool);
        }
        RarityInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            affixes: affixes.unwrap_or(0..=0),
            affix_chance: self.affix_chance.map_or(1.0, |raw| check.chance(raw)),
            reforge: self.reforge.map(|raw| check.count("a price", raw)),
            sell: self.sell.map_or(0, |raw| check.count("a price", raw)),
            weight: weight(check, self.weight),
            per: Per::read(check, &self.per),
            levels,
        }
    }
}

impl WrittenAffix {
    fn read(&self, check: &mut Checker, name: Name) -> AffixInfo {
        let id = name.id;
        let stat = check.mention(Noun::STAT, self.stat.unwrap_or(name));
        for slot in &self.slots {
            check.refer(SLOT, *slot);
        }
        if let Some(from) = self.from {
            check.refer(RARITY, from);
        }
        if self.flat.is_empty() == self.percent.is_empty() {
            check
                .error(
                    name.span,
                    format_args!("affix `{id}` needs either `flat` or `percent`"),
                )
                .help("list its value at each level, such as `flat: [2, 4, 6]`");
        }
        let level = |(level, raw): (u32, &Raw)| {
            let value = check.whole(*raw);
            let (flat, percent) = if self.flat.is_empty() {
                (0, value)
            } else {
                (value, 0)
            };
            Affix {
                id,
                level,
                stat,
                flat,
                percent,
            }
        };
        AffixInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            levels: (1..)
                .zip(self.flat.iter().chain(&self.percent))
                .map(level)
                .collect(),
            weight: weight(check, self.weight),
            group: self.group.map(|group| group.id),
            title: self.title.clone(),
        }
    }
}

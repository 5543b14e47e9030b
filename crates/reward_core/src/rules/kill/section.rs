//! The `kills` and `monsters` sections.

use std::sync::Arc;

use serde::Deserialize;

use crate::{
    holdings::catalog::Label,
    loot::{
        amount::{Amount, Probability},
        compile::Compiler,
        written::WrittenNode,
    },
    reading::{
        checker::Noun,
        spanned::{Name, Raw},
    },
    rules::catalog::id_or,
    words::id::Id,
};

#[derive(Default, Deserialize)]
#[serde(rename = "Kills", default, deny_unknown_fields)]
pub(crate) struct WrittenKills {
    levels: Vec<WrittenPayout>,
    currency: Option<Name>,
    spread: Option<Raw>,
    min: Option<Raw>,
    rounding: Rounding,
    exp_gain: Option<Name>,
    gold_gain: Option<Name>,
    carry: bool,
    chest: Option<WrittenStoredChest>,
}

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct WrittenPayout {
    exp: Raw,
    gold: Raw,
}

#[derive(Deserialize)]
#[serde(rename = "Chest", deny_unknown_fields)]
struct WrittenStoredChest {
    chance: Raw,
    table: Name,
    announcement: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Monster", default, deny_unknown_fields)]
pub(crate) struct WrittenMonster {
    name: Option<String>,
    about: Option<String>,
    level: Option<Raw>,
    gold_mult: Option<Raw>,
    exp_mult: Option<Raw>,
    loot: Option<Name>,
    pub(crate) bonus: Option<WrittenNode>,
}

/// How the drawn amount of gold becomes a whole number.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(super) enum Rounding {
    #[default]
    Nearest,
    Down,
}

/// The experience and the mean gold for a monster of one level.
#[derive(Clone, Copy, Debug)]
pub(super) struct LevelPayout {
    pub(super) exp: f64,
    pub(super) gold: f64,
}

/// The chest that a monster may drop in place of its gold.
#[derive(Clone, Debug)]
pub(super) struct StoredChest {
    pub(super) chance: Probability,
    pub(super) table: Id,
    pub(super) announcement: Arc<str>,
}

/// The `kills` section, or its defaults: a monster with its own loot table needs no levels.
#[derive(Clone, Debug)]
pub(crate) struct Kills {
    /// The payout of each level, from level 1.
    pub(super) levels: Vec<LevelPayout>,
    pub(super) currency: Id,
    /// The standard deviation of a kill's gold, as a share of its mean.
    pub(super) spread: f64,
    /// The least gold that a level payout gives.
    pub(super) min: i64,
    pub(super) rounding: Rounding,
    /// The stat that raises a kill's experience, in percent.
    pub(super) exp_gain: Id,
    /// The stat that raises a kill's gold, in percent.
    pub(super) gold_gain: Id,
    /// Whether each looter keeps the fractions that those two stats would round away.
    pub(super) carry: bool,
    pub(super) chest: Option<StoredChest>,
}

impl Kills {
    pub(crate) fn chest_announcement(&self) -> Option<&str> {
        self.chest.as_ref().map(|chest| &*chest.announcement)
    }
}

/// An entry of the `monsters` section: a kind of monster, such as a boss or a mimic.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MonsterInfo {
    /// Its name and description.
    pub label: Label,
    /// Multiplies its gold, on top of the monster's own multiplier.
    pub gold_mult: f64,
    /// Multiplies its experience, on top of the monster's own multiplier.
    pub exp_mult: f64,
    /// The table that it pays in place of the level payout.
    pub loot: Option<Id>,
    /// The table that it pays on top.
    pub bonus: Option<Id>,
    pub(crate) level: Amount,
}

impl WrittenKills {
    pub(crate) fn read(&self, compiler: &mut Compiler) -> Kills {
        let check = &mut compiler.check;
        let payout = |level: &WrittenPayout| LevelPayout {
            exp: check.not_negative("experience", level.exp),
            gold: check.not_negative("gold", level.gold),
        };
        Kills {
            levels: self.levels.iter().map(payout).collect(),
            currency: check.currency(self.currency, self.levels.first().map(|level| level.gold.0)),
            spread: self
                .spread
                .map_or(0.0, |raw| Amount::read_spread(check, raw)),
            min: self
                .min
                .map_or(0, |raw| check.within("`min`", raw, 0..=i64::MAX)),
            rounding: self.rounding,
            carry: self.carry,
            exp_gain: id_or(check, Noun::STAT, self.exp_gain, "exp_gain"),
            gold_gain: id_or(check, Noun::STAT, self.gold_gain, "gold_gain"),
            chest: self.chest.as_ref().map(|chest| StoredChest {
                chance: Probability::read(check, chest.chance),
                table: check.refer(Noun::TABLE, chest.table),
                announcement: chest.announcement.as_deref().unwrap_or("a chest").into(),
            }),
        }
    }
}

impl WrittenMonster {
    pub(crate) fn read(&self, compiler: &mut Compiler, Name { id, span }: Name) -> MonsterInfo {
        let check = &mut compiler.check;
        MonsterInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            level: self
                .level
                .map_or(Amount::Fixed(1), |raw| Amount::read(check, raw)),
            gold_mult: self
                .gold_mult
                .map_or(1.0, |raw| check.not_negative("a multiplier", raw)),
            exp_mult: self
                .exp_mult
                .map_or(1.0, |raw| check.not_negative("a multiplier", raw)),
            loot: self.loot.map(|table| check.refer(Noun::TABLE, table)),
            bonus: (self.bonus.as_ref())
                .map(|node| compiler.inline(format_args!("monsters.{id}.bonus"), span, node)),
        }
    }
}

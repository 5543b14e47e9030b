//! Reads the `depth` section.

use serde::Deserialize;

use super::{DepthRules, Gate, Rank, Tier};
use crate::{
    loot::{
        amount::Amount,
        bands::Bands,
        variable::{Supplier, Variable},
    },
    reading::{
        checker::{Checker, Noun},
        spanned::{Map, Name, Raw, Span},
    },
    words::{id::Id, limit, reward::Reward, vars::Vars},
};

#[derive(Deserialize)]
#[serde(rename = "Depth", deny_unknown_fields)]
pub(crate) struct WrittenDepth {
    variable: Option<Name>,
    floors_per_tier: Raw,
    last_tier: Option<Raw>,
    per_floor: Option<Raw>,
    per_player: Option<Raw>,
    max_health: Option<Raw>,
    max_attack: Option<Raw>,
    boss_every: Option<Raw>,
    ranks: Map<WrittenRank>,
    tiers: Vec<WrittenTier>,
    #[serde(default)]
    opens: Vec<WrittenGate>,
    skip_cost: Option<WrittenSkipCost>,
}

#[derive(Deserialize)]
#[serde(rename = "Rank", deny_unknown_fields)]
struct WrittenRank {
    health: Option<Raw>,
    attack: Option<Raw>,
}

#[derive(Deserialize)]
#[serde(rename = "Tier", deny_unknown_fields)]
struct WrittenTier {
    tier: Raw,
    health: Raw,
    attack: Raw,
    armor: Option<Name>,
    #[serde(default)]
    vars: Map<Raw>,
}

#[derive(Deserialize)]
#[serde(rename = "Opening", deny_unknown_fields)]
struct WrittenGate {
    level: Raw,
    floor: Option<Raw>,
}

#[derive(Deserialize)]
#[serde(rename = "Cost")]
enum WrittenSkipCost {
    Currency(Name, Raw),
    Item(Name, #[serde(default)] Option<Raw>),
}

/// Reads a whole number of at least `least`.
fn at_least(check: &mut Checker, what: &str, raw: Raw, least: u32) -> u32 {
    check.within(what, raw, least.into()..=u32::MAX.into()) as u32
}

fn factor(check: &mut Checker, raw: Option<Raw>, default: f64) -> f64 {
    raw.map_or(default, |raw| check.not_negative("a multiplier", raw))
}

/// Reads the name of a variable that the section sets. It cannot be one that the library supplies,
/// such as `stat:luck`.
fn settable(check: &mut Checker, name: Name) -> Id {
    if Variable::read(check, name).supplier != Supplier::Game {
        check.error(name.span, "`depth` cannot set a name with a colon");
    }
    name.id
}

impl WrittenDepth {
    pub(crate) fn read(&self, check: &mut Checker, span: Span) -> DepthRules {
        let mut cap = |raw: Option<Raw>| raw.map_or(u64::MAX, |raw| check.count("a cap", raw));
        let max_health = cap(self.max_health);
        let max_attack = cap(self.max_attack);
        let ranks = check.pairs(Noun("rank"), &self.ranks).iter();
        let ranks = ranks.map(|(name, rank)| {
            let [health, attack] = [rank.health, rank.attack].map(|raw| factor(check, raw, 1.0));
            (name.id, Rank { health, attack })
        });
        let ranks = ranks.collect();
        if self.ranks.0.is_empty() {
            check
                .error(span, "`depth` has no rank")
                .help("write `ranks: {\"ordinary\": ()}`");
        }
        DepthRules {
            variable: match self.variable {
                Some(name) => settable(check, name),
                None => "floor".into(),
            },
            floors_per_tier: at_least(check, "`floors_per_tier`", self.floors_per_tier, 1),
            per_floor: factor(check, self.per_floor, 0.0),
            per_player: factor(check, self.per_player, 0.0),
            boss_every: (self.boss_every).map(|raw| at_least(check, "`boss_every`", raw, 1)),
            tiers: self.tiers(check, span),
            gates: self.gates(check),
            skip_cost: self.skip_cost.as_ref().map(|cost| match *cost {
                WrittenSkipCost::Currency(id, n) => {
                    Reward::currency(check.mention(Noun::CURRENCY, id), check.count("a cost", n))
                }
                WrittenSkipCost::Item(id, n) => {
                    let count = n.map_or(1, |n| check.count("a cost", n));
                    Reward::item(check.mention(Noun::ITEM, id), count)
                }
            }),
            max_health,
            max_attack,
            ranks,
        }
    }

    /// Reads the tiers, which must be numbered from 1 without gaps, up to `last_tier` if that is
    /// given.
    fn tiers(&self, check: &mut Checker, span: Span) -> Vec<Tier> {
        let most = i64::from(limit::TIERS);
        let last = (self.last_tier).map(|raw| check.within("`last_tier`", raw, 1..=most));
        let mut tiers = Vec::new();
        let mut next = 1;
        for written in &self.tiers {
            let errors = check.errors();
            let number = check.within(
                "the tier",
                written.tier,
                next..=last.unwrap_or(most).max(next),
            );
            if number > next && check.errors() == errors {
                check
                    .error(written.tier.0, format_args!("tier {next} is missing"))
                    .help("list every tier, in order from 1");
            }
            if number > last.unwrap_or(most) {
                let last = last.unwrap_or(most);
                check.error(
                    written.tier.0,
                    format_args!("there can be no tier past {last}"),
                );
                break;
            }
            next = number + 1;
            tiers.push(written.read(check, number as u32, &self.tiers[0]));
        }
        if next <= last.unwrap_or(1) {
            let span = self.last_tier.map_or(span, |raw| raw.0);
            check.error(span, format_args!("tier {next} is missing"));
        }
        tiers
    }

    /// Reads `opens`, whose levels must start at 1 and rise.
    fn gates(&self, check: &mut Checker) -> Vec<Gate> {
        let mut gates: Vec<Gate> = Vec::new();
        for written in &self.opens {
            let level = match gates.last() {
                Some(gate) => at_least(
                    check,
                    "the level",
                    written.level,
                    gate.level.saturating_add(1),
                ),
                None => check.within("the first level", written.level, 1..=1) as u32,
            };
            let floor = written
                .floor
                .map(|raw| at_least(check, "the floor", raw, 1));
            gates.push(Gate { level, floor });
        }
        gates
    }
}

impl WrittenTier {
    /// Reads a tier, and warns if it lacks a variable that the `first` tier has.
    fn read(&self, check: &mut Checker, number: u32, first: &Self) -> Tier {
        let mut vars = Vars::new().with("tier", number.into());
        for (name, raw) in check.pairs(Noun::VARIABLE, &self.vars) {
            vars.set(settable(check, *name), check.whole(*raw));
        }
        let mut expected = first.vars.0.iter().map(|(name, _)| name.id);
        if let Some(lacking) = expected.find(|id| vars.get(*id).is_none()) {
            let message = format_args!("this tier lacks `{lacking}`, which the first has");
            check.warn(self.tier.0, message);
        }
        Tier {
            health: check.not_negative("health", self.health),
            attack: check.not_negative("attack", self.attack),
            armor: self.armor.map(|name| name.id),
            number,
            vars,
        }
    }
}

impl DepthRules {
    /// What an `AtDepth` node sets on each tier's floors.
    pub(crate) fn bands(&self) -> Bands {
        let variable = |name| Variable {
            name,
            supplier: Supplier::Game,
        };
        let bindings = |tier: &Tier| {
            let numbers = tier.vars.numbers();
            (numbers.map(|(name, value)| (variable(name), Amount::Fixed(value)))).collect()
        };
        Bands {
            variable: variable(self.variable),
            width: self.floors_per_tier.into(),
            bindings: self.tiers.iter().map(bindings).collect(),
        }
    }
}

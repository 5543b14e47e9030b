//! A whole kill as a loot table, so that every question about tables can be asked of a monster.
//!
//! The table pays what `Kills::settle` does for a monster without a stored chest or multipliers of
//! its own, while no fraction is carried. A test holds the two against each other.

use std::collections::BTreeMap;

use super::{
    scale::Scale,
    section::{Kills, LevelPayout, MonsterInfo, Rounding},
};
use crate::{
    holdings::catalog::Listing,
    loot::{
        amount::{Amount, Normal},
        condition::Condition,
        context::Context,
        extension::{Extension, Rewritten},
        node::{Loot, Node, NodeId},
        variable::{Per, Supplier, Variable},
    },
    words::{id::Id, reward::Reward, subject::Subject},
};

impl Kills {
    /// A copy of `loot` with a table `monsters.ID` for each monster that can be paid for.
    pub(crate) fn as_tables(
        &self,
        monsters: &Listing<MonsterInfo>,
        loot: &Loot,
        context: &Context,
    ) -> Loot {
        let mut builder = Builder {
            kills: self,
            tables: Extension::new(loot),
            scaled: BTreeMap::new(),
            loot,
            context,
        };
        let payable =
            (monsters.iter()).filter(|(_, it)| it.loot.is_some() || !self.levels.is_empty());
        let reserved: Vec<_> = payable
            .map(|(id, monster)| (Id::from(format!("monsters.{}", id.as_str())), monster))
            .filter(|(name, _)| !loot.contains(*name))
            .map(|(name, monster)| (builder.tables.reserve(name), monster))
            .collect();
        for (table, monster) in reserved {
            let root = builder.kill(monster);
            builder.tables.define(table, root);
        }
        builder.tables.finish()
    }

    /// The variables that a kill reads beside those of its tables.
    pub(crate) fn variables(&self) -> [Id; 3] {
        [stat(self.exp_gain), stat(self.gold_gain), level().name]
    }

    /// What the payout of a level holds; nothing if there are no levels.
    pub(crate) fn level_subjects(&self) -> impl Iterator<Item = Subject> {
        let both = [Reward::exp(1).subject(), Subject::currency(self.currency)];
        both.into_iter().filter(|_| !self.levels.is_empty())
    }
}

struct Builder<'a> {
    kills: &'a Kills,
    loot: &'a Loot,
    context: &'a Context<'a>,
    tables: Extension,
    /// The scaled copies of tables, by the bits of their multipliers for experience and gold.
    scaled: BTreeMap<[u64; 2], Rewritten>,
}

impl Builder<'_> {
    fn kill(&mut self, monster: &MonsterInfo) -> NodeId {
        let scale = |multiplier: f64, gain: Id| Scale {
            gain: self.context.get(stat(gain)),
            carried: None,
            multiplier,
        };
        let exp = scale(monster.exp_mult, self.kills.exp_gain);
        let gold = scale(monster.gold_mult, self.kills.gold_gain);
        let payout = match monster.loot {
            Some(table) => self.own_table(table, &exp, &gold),
            None => self.by_level(0, self.kills.levels.len(), &exp, &gold),
        };
        let bonus = monster.bonus.and_then(|table| self.loot.find(table).ok());
        let bonus = self.tables.push(bonus.map_or(Node::Nothing, Node::Table));
        let whole = self.tables.push(Node::All([payout, bonus].into()));
        if self.context.get(level().name) > 0 {
            return whole;
        }
        // The question gives no level, so it is drawn as for a monster that is spawned.
        let bindings = [
            (level(), monster.level.clone()),
            (level(), at_least(1, level())),
        ];
        self.tables.push(Node::With(bindings.into(), whole))
    }

    fn own_table(&mut self, table: Id, exp: &Scale, gold: &Scale) -> NodeId {
        let Ok(table) = self.loot.find(table) else {
            return self.tables.push(Node::Nothing);
        };
        let currency = Subject::currency(self.kills.currency);
        let rule = |tables: &mut Extension, reward: &Reward, leaf: &Node| {
            let scale = match reward {
                Reward::Exp { .. } => exp,
                _ if reward.subject() == currency => gold,
                _ => return None,
            };
            let amount = match leaf {
                _ if scale.multiplier == 1.0 && scale.gain == 0 => return None,
                Node::Varying(_, amount) => amount.clone(),
                _ => Amount::Fixed(reward.amount()),
            };
            let leaf = Node::Varying(reward.clone(), times(share(scale)));
            let bindings = [(scratch(), amount), (scratch(), times(scale.multiplier))];
            let leaf = tables.push(leaf);
            Some(tables.push(Node::With(bindings.into(), leaf)))
        };
        let key = [exp, gold].map(|scale| scale.multiplier.to_bits());
        let done = self.scaled.entry(key).or_default();
        let table = self.tables.rewritten(table, done, &rule);
        self.tables.push(Node::Table(table))
    }

    /// A binary search by the monster's level among the payouts `first..end`, which are not none.
    fn by_level(&mut self, first: usize, end: usize, exp: &Scale, gold: &Scale) -> NodeId {
        if end - first == 1 {
            return self.payout(self.kills.levels[first], exp, gold);
        }
        let middle = first.midpoint(end);
        let low = self.by_level(first, middle, exp, gold);
        let high = self.by_level(middle, end, exp, gold);
        let is_low = Condition::AtMost(level(), middle as i64);
        self.tables.push(Node::If(is_low, low, high))
    }

    fn payout(&mut self, payout: LevelPayout, exp: &Scale, gold: &Scale) -> NodeId {
        let kills = self.kills;
        let amount = Scale { ..*exp }.gained(exp.multiplied(payout.exp));
        let exp = self.tables.push(match amount {
            0 => Node::Nothing,
            _ => Node::Fixed(Reward::exp(amount)),
        });
        let coins = |amount| Node::Varying(Reward::currency(kills.currency, 1), amount);
        let gold = if kills.carry {
            let drawn = self.normal(gold.multiplied(payout.gold) as f64, 0);
            let bindings = [(scratch(), drawn), (scratch(), times(share(gold)))];
            let leaf = self.tables.push(coins(at_least(kills.min, scratch())));
            Node::With(bindings.into(), leaf)
        } else {
            coins(self.normal(gold.mean(payout.gold), kills.min))
        };
        let gold = self.tables.push(gold);
        self.tables.push(Node::All([exp, gold].into()))
    }

    /// A level's draw of gold.
    fn normal(&self, mean: f64, min: i64) -> Amount {
        let deviation = mean * self.kills.spread;
        // An amount rounds to nearest, so rounding down is a mean that is lower by a half. An
        // amount's spread is a share of its mean, which therefore must not be 0.
        let centre = match self.kills.rounding {
            Rounding::Nearest => mean,
            Rounding::Down => mean - 0.5,
        };
        let centre = if centre == 0.0 { f64::EPSILON } else { centre };
        Amount::Normal(Box::new(Normal {
            mean: centre,
            spread: deviation / centre.abs(),
            max: i64::MAX,
            per: Per::default(),
            min,
        }))
    }
}

fn stat(id: Id) -> Id {
    format!("stat:{}", id.as_str()).into()
}

fn level() -> Variable {
    Variable {
        name: "monster:level".into(),
        supplier: Supplier::MonsterLevel,
    }
}

/// Holds an amount while it is scaled. No table can name it, since its prefix is not allowed.
fn scratch() -> Variable {
    Variable {
        name: "kill:amount".into(),
        supplier: Supplier::Game,
    }
}

/// What the gain leaves of an amount.
fn share(scale: &Scale) -> f64 {
    scale.gain.saturating_add(100).max(0) as f64 / 100.0
}

/// The scratch variable times `factor`, rounded down.
fn times(factor: f64) -> Amount {
    let per = Per::of(scratch(), factor);
    Amount::Uniform {
        min: 0,
        max: 0,
        per,
    }
}

/// A variable's value, or `min` if that is more.
fn at_least(min: i64, variable: Variable) -> Amount {
    Amount::Normal(Box::new(Normal {
        mean: 0.0,
        spread: 0.0,
        max: i64::MAX,
        per: Per::of(variable, 1.0),
        min,
    }))
}

//! Depth: how monsters grow with the floor, and which floors a looter may enter.

pub(crate) mod section;

use super::{outcome::Outcome, rule_context::RuleContext};
use crate::{
    holdings::catalog::Listing,
    words::{
        id::Id, refusal::Refusal, reward::Reward, rounding::half_up, source::Source, vars::Vars,
    },
};

/// The `depth` section.
#[derive(Clone, Debug)]
pub struct DepthRules {
    /// The run's variable that is set to the floor when one is entered.
    variable: Id,
    floors_per_tier: u32,
    /// The share of a tier's health and attack that each floor after its first adds.
    per_floor: f64,
    /// The share of health that each player after the first adds.
    per_player: f64,
    max_health: u64,
    max_attack: u64,
    boss_every: Option<u32>,
    ranks: Listing<Rank>,
    /// Never empty.
    tiers: Vec<Tier>,
    /// In order of level.
    gates: Vec<Gate>,
    /// The cost of entering a floor more than one below the deepest so far.
    pub(crate) skip_cost: Option<Reward>,
}

/// One row of the `depth` section's `tiers`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tier {
    /// Its number, from 1.
    pub number: u32,
    /// The armour that its monsters wear.
    pub armor: Option<Id>,
    /// Its variables, such as drop rates, and its number as `tier`. An `AtDepth` node sets them for
    /// a table.
    pub vars: Vars,
    health: f64,
    attack: f64,
}

/// What a monster has on one floor, at one rank, against one party.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MonsterFigures<'a> {
    /// Its health.
    pub health: u64,
    /// Its attack.
    pub attack: u64,
    /// The floor's tier, with its armour and drop rates.
    pub tier: &'a Tier,
}

/// The multipliers for one rank of monster, such as a boss.
#[derive(Clone, Copy, Debug)]
struct Rank {
    health: f64,
    attack: f64,
}

/// A looter of at least `level` may enter floors down to `floor`, or any floor if that is `None`.
#[derive(Clone, Copy, Debug)]
struct Gate {
    level: u32,
    floor: Option<u32>,
}

impl DepthRules {
    /// The tier of a floor. Floors past the last tier's stay in it.
    ///
    /// # Errors
    ///
    /// The floor is 0.
    pub fn tier(&self, floor: u32) -> Result<&Tier, Refusal> {
        let above = floor
            .checked_sub(1)
            .ok_or(Refusal::out_of_range("floor", 0))?;
        let at = (above / self.floors_per_tier) as usize;
        Ok(&self.tiers[at.min(self.tiers.len() - 1)])
    }

    /// A monster's figures on a floor, for a party of `players` and one of the section's ranks.
    ///
    /// # Errors
    ///
    /// The floor or the party is 0, or there is no such rank.
    pub fn figures(
        &self,
        floor: u32,
        players: u32,
        rank: impl Into<Id>,
    ) -> Result<MonsterFigures<'_>, Refusal> {
        let tier = self.tier(floor)?;
        let allies = (players.checked_sub(1)).ok_or(Refusal::out_of_range("party of", 0))?;
        let rank = self.ranks.require("depth", "rank", rank.into())?;
        let position = floor - 1 - (tier.number - 1) * self.floors_per_tier;
        let floor_factor = 1.0 + self.per_floor * f64::from(position);
        let party_factor = 1.0 + self.per_player * f64::from(allies);
        // A product that should end in exactly .5 must round up, but floating-point error may leave
        // it just below. The factor of 1 + 1e-14 makes up for that.
        let whole = |value: f64| half_up(value * (1.0 + 1e-14)).unsigned_abs();
        Ok(MonsterFigures {
            health: whole(tier.health * floor_factor * party_factor * rank.health)
                .min(self.max_health),
            attack: whole(tier.attack * floor_factor * rank.attack).min(self.max_attack),
            tier,
        })
    }

    /// Each tier, from the first.
    pub fn tiers(&self) -> &[Tier] {
        &self.tiers
    }

    /// How many floors a tier spans.
    pub fn floors_per_tier(&self) -> u32 {
        self.floors_per_tier
    }

    /// Each rank, in written order.
    pub fn ranks(&self) -> impl ExactSizeIterator<Item = Id> + Clone {
        self.ranks.ids()
    }

    /// Whether a floor has a boss.
    pub fn is_boss_floor(&self, floor: u32) -> bool {
        floor > 0 && self.boss_every.is_some_and(|it| floor.is_multiple_of(it))
    }

    /// The deepest floor that is open at a level; `None` if all are.
    pub fn deepest_open(&self, level: u32) -> Option<u32> {
        self.gates.iter().rfind(|gate| gate.level <= level)?.floor
    }

    /// The cost of entering `floor` when the deepest floor so far is `deepest`, which is 0 as a run
    /// starts. There is a cost only if floors are skipped.
    pub fn toll(&self, deepest: u32, floor: u32) -> Option<&Reward> {
        (self.skip_cost.as_ref()).filter(|_| floor.saturating_sub(deepest) > 1)
    }

    pub(crate) fn enter(&self, floor: u32, cx: &mut RuleContext) -> Result<(), Refusal> {
        let tier = self.tier(floor)?.number;
        let open = self.deepest_open(cx.looter.experience().level());
        if let Some(deepest) = open.filter(|deepest| floor > *deepest) {
            return Err(Refusal::FloorClosed { floor, deepest });
        }
        let so_far = cx.looter.history().deepest_floor;
        if let Some(toll) = self.toll(so_far, floor) {
            cx.spend([toll.clone()], Source::Depth)?;
        }
        cx.looter.history_mut().deepest_floor = so_far.max(floor);
        cx.shared.vars.set(self.variable, floor.into());
        cx.report(Outcome::FloorEntered { floor, tier });
        Ok(())
    }
}

//! A game's own trades: a toll, a recipe that lives in code, a paid pull.

use bevy::prelude::*;
pub use reward_core::rules::exchange::ExchangeTerms;
use reward_core::{Id, Reward, Source, Vars, session::Request};

use crate::request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Exchanged>()
        .add_observer(receive::<Exchange>);
}

/// Has a looter pay, and get rewards or a roll of a table, so many times: all of it, or nothing.
///
/// It is refused if the looter cannot pay for every time, if what it is sure to give does not fit
/// whole, or if nothing that it could give would have an effect. What it gives by chance and does not
/// fit [overflows](crate::pickup::Overflowed).
///
/// Each roll is granted before the next is made, so pity runs on, and a table that reads `held:ID`
/// sees a duplicate within one ten-pull. Ten at once roll what ten in a row would, unless the table
/// reads what is paid or a level that a roll brings: all costs are taken together, after the first
/// roll is drawn, and level-ups come last.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{exchange::Exchange, prelude::*};
/// fn trade(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     let smelt = Exchange::new(*hero).pay(Reward::item("ore", 2)).gain(Reward::item("bar", 1));
///     commands.trigger(smelt.because("smelting"));
///     // An `Exchanged` follows, with the drops of all ten.
///     let pull = Exchange::new(*hero).pay(Reward::currency("gems", 160)).roll("banner");
///     commands.trigger(pull.times(10));
/// }
/// # let mut app = App::new();
/// # let tables = r#"(version: 1, loot: {"banner": Item("sword")})"#;
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let holdings = (Wallet::default().with("gems", 1600), Inventory::default().with("ore", 3));
/// # let hero = world.spawn((Looter::default(), holdings)).id();
/// # world.run_system_cached(trade).unwrap();
/// # let held = world.get::<Inventory>(hero).unwrap();
/// # assert_eq!(["ore", "bar", "sword"].map(|it| held.count(it)), [1, 1, 10]);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Exchange {
    /// Who pays and gets.
    pub looter: Entity,
    /// What.
    pub terms: ExchangeTerms,
    /// The variables and flags of its rolls.
    pub vars: Vars,
}

impl Exchange {
    /// An exchange for `looter`, so far of nothing for nothing.
    pub fn new(looter: Entity) -> Self {
        Self {
            looter,
            terms: ExchangeTerms::default(),
            vars: Vars::new(),
        }
    }

    /// This, with one more cost.
    #[must_use]
    pub fn pay(mut self, cost: Reward) -> Self {
        self.terms.costs.push(cost);
        self
    }

    /// This, with one more reward.
    #[must_use]
    pub fn gain(mut self, reward: Reward) -> Self {
        self.terms.rewards.push(reward);
        self
    }

    /// This, with a roll of `table` each time.
    #[must_use]
    pub fn roll(mut self, table: impl Into<Id>) -> Self {
        self.terms.table = Some(table.into());
        self
    }

    /// This, made so many times, up to [`EXCHANGE_TIMES`](reward_core::limit::EXCHANGE_TIMES).
    #[must_use]
    pub fn times(mut self, times: u64) -> Self {
        self.terms.times = times;
        self
    }

    /// This, with a reason as the source of its spends and grants.
    #[must_use]
    pub fn because(mut self, reason: impl Into<Id>) -> Self {
        self.terms.source = Source::Named(reason.into());
        self
    }

    /// This, with these variables and flags as well.
    #[must_use]
    pub fn with_vars(mut self, vars: Vars) -> Self {
        self.vars.merge(&vars);
        self
    }
}

impl RewardRequest for Exchange {
    fn resolve(&self, _: Lookup) -> Resolved {
        let request = Request::exchange(self.terms.clone());
        Resolved::new(self.looter, request).with_vars(&self.vars)
    }
}

/// An [`Exchange`] was made. Its [`Spent`](crate::grant::Spent) and
/// [`Granted`](crate::grant::Granted) events follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exchanged {
    /// Who made it.
    #[event_target]
    pub looter: Entity,
    /// What was asked for.
    pub terms: ExchangeTerms,
    /// The drops of each roll, in order; none without a table.
    pub drops: Vec<Vec<Reward>>,
}

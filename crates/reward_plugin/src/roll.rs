//! Rolling any table, with or without granting its drops.

use std::sync::Arc;

use bevy::prelude::*;
pub use reward_core::loot::{
    Location,
    trace::{Exclusion, LeftOut, Step, Trace},
};
use reward_core::{Id, Reward, RollKey, Vars, session::Request};

use crate::{
    building::Building,
    request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Rolled>()
        .add_observer(receive::<RollTable>);
}

/// Rolls any table, and reports its drops by [`Rolled`]. It is a real roll: pity, counters and
/// limits move. To only look, [`preview`](RewardRequest::preview) it.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn cast_line(mut commands: Commands, hero: Single<Entity, With<Looter>>) {
///     // A `Rolled` follows, then a `Granted` for each drop.
///     commands.trigger(RollTable::new("fishing").with_flag("raining").granted_to(*hero));
/// }
/// # let tables = r#"(version: 1, loot: {"fishing": If(Flag("raining"), Currency("gold", 4))})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(cast_line).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 4);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct RollTable {
    /// Which table.
    pub table: Id,
    /// Whose variables and pity it reads.
    pub looter: Option<Entity>,
    /// Whether the looter gets the drops.
    pub grant: bool,
    /// With a key, the same roll can be asked for again, and is granted each time. Without one, each
    /// is new.
    pub key: Option<RollKey>,
    /// The request's own variables and flags.
    pub vars: Vars,
    /// How many [times](Self::times()) it is rolled.
    pub times: u64,
}

impl RollTable {
    /// Rolls `table` for no looter, and grants nothing.
    pub fn new(table: impl Into<Id>) -> Self {
        Self {
            table: table.into(),
            looter: None,
            grant: false,
            key: None,
            vars: Vars::new(),
            times: 1,
        }
    }

    /// Rolls the list of what a floor holds: with the variable `floor` set, and keyed by it.
    pub fn for_floor(table: impl Into<Id>, floor: u32) -> Self {
        let key = RollKey::new("floor").and(floor.into());
        Self::new(table)
            .with_var("floor", floor.into())
            .with_key(key)
    }

    /// This, reading a looter's variables and pity, but still granting nothing.
    #[must_use]
    pub fn for_looter(self, looter: Entity) -> Self {
        Self {
            looter: Some(looter),
            ..self
        }
    }

    /// This, rolled for a looter and granted to it.
    #[must_use]
    pub fn granted_to(self, looter: Entity) -> Self {
        Self {
            looter: Some(looter),
            grant: true,
            ..self
        }
    }

    /// This, rolled so many times in one request, as for the time that a player was away.
    ///
    /// It pays what as many single requests would, with the same pity, limits, level-ups and quests,
    /// and the next roll is the same too. But the game is told one [`Rolled`], then one `Granted` for
    /// each thing with its sum, then what followed, such as level-ups with their rewards. What finds
    /// no room is one pickup for each thing. The sums have no trace, and it is they that go into
    /// [`Run::digest`](crate::run::Run::digest).
    ///
    /// A roll takes several times as long if it gains a level, or drops a stat, a heal, a curio, an
    /// item with effects, anything that the table reads, or anything that takes a slot or goes to a
    /// [store](crate::store) of the game's own.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use reward_plugin::prelude::*;
    /// # let mut app = App::new();
    /// app.add_plugins(RewardPlugin::from_ron(r#"(version: 1, loot: {
    ///     "mine": Pity(id: "vein", rule: Hard(chance: 0, at: 100), hit: Item("ruby"), miss: Item("ore")),
    /// })"#));
    /// # let world = app.world_mut();
    /// # let hero = world.spawn(Looter::default()).id();
    /// world.trigger(RollTable::new("mine").granted_to(hero).times(100_000));
    /// # world.flush();
    /// assert_eq!(world.get::<Inventory>(hero).unwrap().count("ruby"), 1_000);
    /// ```
    ///
    /// It is refused with [`DoesNotAddUp`] if the table can drop gear, an offer, a curio with `gives`
    /// or anything with properties, and with [`TooManyRolls`] past [`BULK_ROLLS`] or if the rolls
    /// could pass [`BULK_VISITS`]. If a later roll fails, or variables and slow rolls use up those
    /// visits, the rolls before it stand: [`Rolled::times`] counts them, and a
    /// [follow-up](crate::request::Refused::is_follow_up) `Refused` gives the reason.
    ///
    /// [`DoesNotAddUp`]: reward_core::Refusal::DoesNotAddUp
    /// [`TooManyRolls`]: reward_core::Refusal::TooManyRolls
    /// [`BULK_ROLLS`]: reward_core::limit::BULK_ROLLS
    /// [`BULK_VISITS`]: reward_core::limit::BULK_VISITS
    #[must_use]
    pub fn times(self, times: u64) -> Self {
        Self { times, ..self }
    }

    /// This, with a key.
    #[must_use]
    pub fn with_key(self, key: impl Into<RollKey>) -> Self {
        Self {
            key: Some(key.into()),
            ..self
        }
    }

    /// This, with these variables and flags as well.
    #[must_use]
    pub fn with_vars(mut self, vars: Vars) -> Self {
        self.vars.merge(&vars);
        self
    }

    /// This, with a variable set.
    #[must_use]
    pub fn with_var(mut self, name: impl Into<Id>, value: i64) -> Self {
        self.vars.set(name, value);
        self
    }

    /// This, with a flag on.
    #[must_use]
    pub fn with_flag(mut self, name: impl Into<Id>) -> Self {
        self.vars.set_flag(name, true);
        self
    }
}

impl RewardRequest for RollTable {
    fn resolve(&self, _: Lookup) -> Resolved {
        let Self {
            table, key, grant, ..
        } = *self;
        let request = match self.times {
            1 => Request::roll(table, key, grant),
            times => Request::roll_many(table, key, grant, times),
        };
        Resolved::new(self.looter, request).with_vars(&self.vars)
    }
}

/// A [`RollTable`] was served. Its grants follow, if they were asked for.
#[derive(Event, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rolled {
    /// Whom it was rolled for.
    pub looter: Option<Entity>,
    /// Which table.
    pub table: Id,
    /// The request's key.
    pub key: Option<RollKey>,
    /// The request's own variables and flags.
    pub vars: Vars,
    /// Its drops, in order; of several rolls, the sum of each thing.
    pub rewards: Vec<Reward>,
    /// Its path, if [traces](crate::RewardPlugin::with_traces) are on.
    pub trace: Option<Arc<Trace>>,
    /// How many rolls were made.
    pub times: u64,
}

impl Rolled {
    /// A bundle to spawn for each building that dropped, in order. If the roll has a key, each
    /// building has one that derives from it, and so finds its state again after a load.
    pub fn buildings(&self) -> impl Iterator<Item = (Building, RollKey)> {
        let ids = self.rewards.iter().filter_map(|reward| match *reward {
            Reward::Building { id, count, .. } => Some((0..count).map(move |_| id)),
            _ => None,
        });
        let list = self.key.map(|key| key.and_name(self.table));
        let key = move |slot| list.map_or_else(RollKey::default, |list| list.and(slot));
        ids.flatten()
            .zip(0..)
            .map(move |(id, slot)| (Building::new(id), key(slot)))
    }
}

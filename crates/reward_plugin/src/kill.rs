//! Monsters, and what their death pays.
//!
//! Spawn a [`Monster`], and trigger [`Defeated`] when it dies. It pays by its level, from the `kills`
//! section, or by a loot table of its own. [`GoldMult`], [`ExpMult`], [`StoredChest`] and
//! [`Vars`] on the same entity change that.

pub(crate) mod life;
mod report;

use std::sync::Arc;

use bevy::{ecs::entity::EntityHashSet, prelude::*};
pub use reward_core::rules::kill::MonsterInfo;
use reward_core::{Id, RollKey, Vars};

use self::life::Life;
use crate::{key::Keyed, origin::Origin};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(life::plugin)
        .add_message::<KillSettled>()
        .add_message::<ChestDropped>()
        .add_observer(report::queue_kill);
}

/// Something that pays when it is [`Defeated`]; by default one of level 1. Insert it again on a pooled
/// entity, disabled or not, to let that entity pay again.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn spawn_monsters(mut commands: Commands) {
///     // Pays the first row of the `kills` section.
///     commands.spawn(Monster::new(1));
///     // The same, as changed by the entry `boss` of the `monsters` section.
///     commands.spawn(Monster::new(1).of_kind("boss"));
///     // Pays the loot table `bat` instead.
///     commands.spawn(Monster::new(1).with_loot("bat"));
/// }
/// # let tables = r#"(version: 1, kills: (levels: [(exp: 1, gold: 3)]),
/// #     monsters: {"boss": (gold_mult: 10)}, loot: {"bat": Currency("gold", 1)})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.run_system_cached(spawn_monsters).unwrap();
/// # let monsters: Vec<_> = world.query_filtered::<Entity, With<Monster>>().iter(world).collect();
/// # monsters.into_iter().for_each(|monster| world.trigger(Defeated::new(monster, hero)));
/// # world.run_schedule(PostUpdate);
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 3 + 30 + 1);
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(RollKey, Life)]
#[non_exhaustive]
pub struct Monster {
    /// Picks its row of the `kills` section, and is the variable `monster:level`.
    pub level: u32,
    /// Its entry in the `monsters` section, such as a boss.
    pub kind: Option<Id>,
    /// Its own loot table, in place of the level payout.
    pub loot: Option<Id>,
}

impl Monster {
    /// A monster that pays by its level.
    pub fn new(level: u32) -> Self {
        Self {
            level,
            kind: None,
            loot: None,
        }
    }

    /// This, as an entry of the `monsters` section.
    #[must_use]
    pub fn of_kind(self, kind: impl Into<Id>) -> Self {
        Self {
            kind: Some(kind.into()),
            ..self
        }
    }

    /// This, paying a loot table in place of the level payout. Multipliers and gain stats still
    /// scale the table's experience and gold.
    #[must_use]
    pub fn with_loot(self, table: impl Into<Id>) -> Self {
        Self {
            loot: Some(table.into()),
            ..self
        }
    }
}

impl Default for Monster {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Keyed for Monster {
    const KEY_DOMAIN: &'static str = "monster";
}

/// Multiplies a monster's gold. Without it, the multiplier is 1.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn spawn_hoarder(mut commands: Commands) -> Entity {
///     commands.spawn((Monster::new(1), GoldMult(2.0))).id()
/// }
/// # let tables = r#"(version: 1, kills: (levels: [(exp: 1, gold: 3)]))"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # let monster = world.run_system_cached(spawn_hoarder).unwrap();
/// # world.trigger(Defeated::new(monster, hero));
/// # world.run_schedule(PostUpdate);
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 6);
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
pub struct GoldMult(pub f32);

impl Default for GoldMult {
    fn default() -> Self {
        Self(1.0)
    }
}

/// Multiplies a monster's experience. Without it, the multiplier is 1.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn spawn_summoned_minion(mut commands: Commands) -> Entity {
///     // Pays its gold, but no experience.
///     commands.spawn((Monster::new(1), ExpMult(0.0))).id()
/// }
/// # let tables = r#"(version: 1, kills: (levels: [(exp: 1, gold: 3)]))"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # let monster = world.run_system_cached(spawn_summoned_minion).unwrap();
/// # world.trigger(Defeated::new(monster, hero));
/// # world.run_schedule(PostUpdate);
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 3);
/// # assert_eq!(world.get::<Experience>(hero).unwrap().total(), 0);
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
pub struct ExpMult(pub f32);

impl Default for ExpMult {
    fn default() -> Self {
        Self(1.0)
    }
}

/// Lets a monster whose gold multiplier is exactly 1 leave a chest instead of its gold, by the
/// chance in the `kills` section. A monster with a loot table of its own never does.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn spawn_carrier(mut commands: Commands) -> Entity {
///     // If the chest drops, a `ChestDropped` is sent and its contents are granted at once.
///     commands.spawn((Monster::new(1), StoredChest::default())).id()
/// }
/// # let tables = r#"(version: 1, kills: (levels: [(exp: 1, gold: 3)], chest: (chance: 1,
/// #     table: "hoard")), loot: {"hoard": Item("ruby")})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # let monster = world.run_system_cached(spawn_carrier).unwrap();
/// # world.trigger(Defeated::new(monster, hero));
/// # world.run_schedule(PostUpdate);
/// # assert_eq!(world.get::<Inventory>(hero).unwrap().count("ruby"), 1);
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct StoredChest {
    /// The chest's table, in place of the one in the `kills` section.
    pub table: Option<Id>,
}

impl StoredChest {
    /// A chest that is filled from this table.
    pub fn new(table: impl Into<Id>) -> Self {
        Self {
            table: Some(table.into()),
        }
    }
}

/// Reports a monster's death. All that is needed is copied at once, so the monster may despawn on
/// the next line; it is paid in [`RewardSystems::Settle`](crate::RewardSystems::Settle), or sooner
/// if another request follows. A second report of the same death is refused, except for a looter
/// that the first was refused for.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// #[derive(Component)]
/// struct Hearts(u32);
///
/// fn remove_dead(
///     mut commands: Commands,
///     monsters: Query<(Entity, &Hearts), With<Monster>>,
///     hero: Single<Entity, With<Looter>>,
/// ) {
///     for (monster, hearts) in &monsters {
///         if hearts.0 == 0 {
///             commands.trigger(Defeated::new(monster, *hero));
///             commands.entity(monster).despawn();
///         }
///     }
/// }
/// # let tables = r#"(version: 1, kills: (levels: [(exp: 1, gold: 3)]))"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.spawn((Monster::new(1), Hearts(0)));
/// # world.run_system_cached(remove_dead).unwrap();
/// # world.run_schedule(PostUpdate);
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 3);
/// ```
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Defeated {
    /// Who died.
    pub monster: Entity,
    /// Who is paid.
    pub looter: Entity,
    /// Who else is paid, as the game's way of [sharing](crate::sharing) says. A preview leaves them out.
    pub others: Vec<Entity>,
    /// Boxed, so that the thousands of kills without any stay small.
    vars: Option<Box<Vars>>,
}

impl Defeated {
    /// The death of `monster`, which pays `looter`.
    #[inline]
    pub fn new(monster: Entity, looter: Entity) -> Self {
        Self {
            monster,
            looter,
            others: Vec::new(),
            vars: None,
        }
    }

    /// This, paying these looters too: by default each by a roll of its own. Nobody is paid twice.
    #[must_use]
    pub fn shared_with(mut self, looters: impl IntoIterator<Item = Entity>) -> Self {
        let mut named: EntityHashSet = self.others.iter().copied().chain([self.looter]).collect();
        let looters = looters.into_iter();
        self.others.extend(looters.filter(|it| named.insert(*it)));
        self
    }

    /// This, with variables and flags for this kill alone, such as the weapon that made it. They go
    /// over those on the monster.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use reward_plugin::prelude::*;
    /// # let mut app = App::new();
    /// app.add_plugins(RewardPlugin::from_ron(r#"(version: 1,
    ///     loot: {"boar": If(Flag("by_fire"), Item("roast"), Item("meat"))})"#));
    /// # let world = app.world_mut();
    /// # let hero = world.spawn(Looter::default()).id();
    /// # let boar = world.spawn(Monster::new(1).with_loot("boar")).id();
    /// world.trigger(Defeated::new(boar, hero).with_flag("by_fire"));
    /// # world.run_schedule(PostUpdate);
    /// assert_eq!(world.get::<Inventory>(hero).unwrap().count("roast"), 1);
    /// ```
    #[must_use]
    pub fn with_vars(mut self, vars: Vars) -> Self {
        self.vars.get_or_insert_default().merge(&vars);
        self
    }

    /// This, with a variable set for this kill alone.
    #[must_use]
    pub fn with_var(self, name: impl Into<Id>, value: i64) -> Self {
        self.with_vars(Vars::new().with(name, value))
    }

    /// This, with a flag on for this kill alone.
    #[must_use]
    pub fn with_flag(self, name: impl Into<Id>) -> Self {
        self.with_vars(Vars::new().with_flag(name))
    }

    /// The kill's variables, over the monster's; `None` if neither has any.
    #[inline(always)]
    fn vars_over(&self, monster: Option<&Vars>) -> Option<Box<Vars>> {
        let Some(monster) = monster.filter(|it| !it.is_empty()) else {
            return self.vars.clone();
        };
        let mut all = Box::new(monster.clone());
        self.vars.iter().for_each(|own| all.merge(own));
        Some(all)
    }
}

/// A kill was paid for one looter. Its [`Granted`](crate::grant::Granted) events follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KillSettled {
    /// Who was paid.
    #[event_target]
    pub looter: Entity,
    /// The monster, which may be despawned by now; `None` if the kill was loaded from a save, or is a
    /// party's that waited for this looter to be spawned.
    pub monster: Option<Entity>,
    /// The monster's level.
    pub level: u32,
    /// Its entry in the `monsters` section.
    pub kind: Option<Id>,
}

impl KillSettled {
    #[inline]
    pub(crate) fn new(origin: &Origin, level: u32, kind: Option<Id>) -> Self {
        Self {
            looter: origin.recipient(),
            monster: origin.target,
            level,
            kind,
        }
    }
}

/// A monster left its [`StoredChest`] instead of gold. The contents' grants follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChestDropped {
    /// Who gets the contents.
    #[event_target]
    pub looter: Entity,
    /// The monster, which may be despawned by now; `None` if the kill was loaded from a save.
    pub monster: Option<Entity>,
    /// The tables' words for it, such as "a treasure chest!".
    pub announcement: Arc<str>,
}

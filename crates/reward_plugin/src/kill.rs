//! Monsters, and what their death pays.
//!
//! Spawn a [`Monster`], and trigger [`Defeated`] when it dies. It pays by its level, from the `kills`
//! section, or by a loot table of its own. [`GoldMult`], [`ExpMult`], [`StoredChest`] and
//! [`Vars`] on the same entity change that.

pub(crate) mod life;

use std::sync::Arc;

use bevy::{ecs::query::QueryData, prelude::*};
pub use reward_core::rules::kill::MonsterInfo;
use reward_core::{Id, Refusal, RollKey, Vars, rules::kill::Kill, session::Request};

use self::life::Life;
use crate::{
    key::{self, Keyed},
    looter::Looter,
    origin::{Origin, RequestKind},
    queue::{Job, Queue, SavedTask, Task},
    request::{RewardRequest, lookup::Lookup, resolved::Resolved},
};

const NO_MONSTER: Refusal = Refusal::MissingComponent("Monster");

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(life::plugin)
        .add_message::<KillSettled>()
        .add_message::<ChestDropped>()
        .add_observer(key::assign::<Monster>)
        .add_observer(queue_kill);
}

/// Something that pays when it is [`Defeated`]. Insert it again on a pooled entity to let that
/// entity pay again.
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
#[reflect(Component)]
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
#[reflect(Component)]
pub struct GoldMult(pub f32);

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
#[reflect(Component)]
pub struct ExpMult(pub f32);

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
/// if another request follows. A second report of the same death is refused.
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
    /// Who else is paid, each by a roll of its own. A preview leaves them out.
    pub others: Vec<Entity>,
}

impl Defeated {
    /// The death of `monster`, which pays `looter`.
    #[inline]
    pub fn new(monster: Entity, looter: Entity) -> Self {
        Self {
            monster,
            looter,
            others: Vec::new(),
        }
    }

    /// This, paying these looters too. Nobody is paid twice.
    #[must_use]
    pub fn shared_with(mut self, looters: impl IntoIterator<Item = Entity>) -> Self {
        for looter in looters {
            if looter != self.looter && !self.others.contains(&looter) {
                self.others.push(looter);
            }
        }
        self
    }
}

/// A kill was paid for one looter. Its [`Granted`](crate::grant::Granted) events follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KillSettled {
    /// Who was paid.
    #[event_target]
    pub looter: Entity,
    /// The monster, which may be despawned by now; `None` if the kill was loaded from a save.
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

/// The components that decide what a monster pays.
#[derive(QueryData)]
struct MonsterData {
    monster: &'static Monster,
    key: &'static RollKey,
    gold: Option<&'static GoldMult>,
    exp: Option<&'static ExpMult>,
    chest: Option<&'static StoredChest>,
    vars: Option<&'static Vars>,
}

impl<'a> MonsterDataItem<'a, '_> {
    /// The same components without a query, for a preview.
    fn look_up(lookup: Lookup<'a>, entity: Entity) -> Option<Self> {
        Some(Self {
            monster: lookup.get(entity)?,
            key: lookup.get(entity)?,
            gold: lookup.get(entity),
            exp: lookup.get(entity),
            chest: lookup.get(entity),
            vars: lookup.get(entity),
        })
    }

    /// Refuses a death that was reported already, or whose multipliers are no valid numbers.
    #[inline]
    fn check(&self, life: &Life) -> Result<(), Refusal> {
        if life.ended {
            Err(Refusal::AlreadyPaid)
        } else {
            self.kill(life, Vec3::ZERO).check()
        }
    }

    /// A copy of all that the core needs, so that the monster may despawn before it is paid for.
    #[inline(always)]
    fn kill(&self, life: &Life, position: Vec3) -> Kill {
        let mut kill = Kill::new(*self.key, self.monster.level);
        kill.position = position.into();
        // `Life` counts the insertions of `Monster` from 1, and the core counts lives from 0.
        kill.life = life.number.saturating_sub(1);
        kill.kind = self.monster.kind;
        kill.loot = self.monster.loot;
        kill.gold_mult = self.gold.map_or(1.0, |gold| gold.0);
        kill.exp_mult = self.exp.map_or(1.0, |exp| exp.0);
        kill.has_chest = self.chest.is_some();
        kill.chest_table = self.chest.and_then(|chest| chest.table);
        kill
    }
}

/// Where a monster's pickups fall.
#[derive(QueryData)]
struct Place {
    transform: Option<&'static Transform>,
    global: Option<&'static GlobalTransform>,
    is_child: Has<ChildOf>,
}

impl PlaceItem<'_, '_> {
    #[inline]
    fn position(&self) -> Vec3 {
        // An entity without a parent is where its `Transform` says. Its `GlobalTransform` is a
        // frame behind, so only a child uses that.
        let position = match self.is_child {
            true => self.global.map(GlobalTransform::translation),
            false => self.transform.map(|transform| transform.translation),
        };
        position.filter(|it| it.is_finite()).unwrap_or_default()
    }
}

/// Only previews come this way. A real `Defeated` goes to `queue_kill`.
impl RewardRequest for Defeated {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let monster =
            MonsterDataItem::look_up(lookup, self.monster).zip(lookup.get::<Life>(self.monster));
        let request = monster.ok_or(NO_MONSTER).and_then(|(data, life)| {
            data.check(life)?;
            Ok(Request::kill(data.kill(life, Vec3::ZERO)))
        });
        lookup.resolve_with_target(self.monster, self.looter, request)
    }
}

/// Marks the monster as reported, so that a second `Defeated` is refused, and queues a job for each
/// looter that it pays.
///
/// Other requests share the observer `request::receive`. This one has typed queries instead, since
/// a game may send it by the thousand in a frame.
fn queue_kill(
    defeated: On<Defeated>,
    mut monsters: Query<(MonsterData, Place, &mut Life)>,
    looters: Query<&Looter>,
    mut queue: ResMut<Queue>,
) {
    let monster = monsters.get_mut(defeated.monster).map_err(|_| NO_MONSTER);
    let mut monster = monster.and_then(|(data, place, life)| {
        data.check(&life)?;
        Ok((data, place, life))
    });
    for &looter in std::iter::once(&defeated.looter).chain(&defeated.others) {
        let origin = Origin {
            looter: Some(looter),
            looter_id: looters.get(looter).map(Looter::id).ok(),
            target: Some(defeated.monster),
            ..Origin::of(RequestKind::of::<Defeated>())
        };
        // No drain is started even for a refusal, which is announced with the frame's kills. That
        // spares this observer a `Commands`.
        match (&mut monster, origin.looter_id) {
            (Ok((data, place, life)), Some(_)) => {
                life.ended = true;
                life.has_one_looter = defeated.others.is_empty();
                let kill = Request::kill(data.kill(life, place.position()));
                queue.push(Job {
                    task: Task::Saved(SavedTask::Serve(kill)),
                    vars: data.vars.cloned().unwrap_or_default(),
                    origin,
                })
            }
            (Ok(_), None) => queue.push(Job::new(Task::Refuse(Refusal::NoLooter), origin)),
            (Err(refusal), _) => queue.push(Job::new(Task::Refuse(refusal.clone()), origin)),
        };
    }
}

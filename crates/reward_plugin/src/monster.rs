//! Monsters, and the report of their death.

use std::collections::BTreeMap;

use bevy::{ecs::query::QueryData, prelude::*};
use reward_core::{Id, Kill, Refusal, Request, RollKey, Vars};
use serde::{Deserialize, Serialize};

use crate::{
    key::{self, Keyed},
    looter::Looter,
    queue::{Job, Order, Origin, Queue, Task},
    request::{Asked, RewardRequest},
};

const DEFEATED: &str = "Defeated";

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<SavedLives>()
        .add_message::<KillSettled>()
        .add_message::<ChestDropped>()
        .add_observer(key::assign::<Monster>)
        .add_observer(arm)
        .add_observer(report);
}

/// Something that pays when it is [`Defeated`]. Inserting it again re-arms a pooled entity.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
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
    const DOMAIN: &'static str = "monster";
}

/// Multiplies a monster's gold. Without it, the multiplier is 1.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct GoldMult(pub f32);

/// Multiplies a monster's experience. Without it, the multiplier is 1.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct ExpMult(pub f32);

/// Lets a monster whose gold multiplier is exactly 1 leave a chest instead of its gold, by the
/// chance in the `kills` section.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// Which life a monster is in, and whether that one has been reported.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Life {
    /// How often `Monster` was inserted.
    number: u32,
    ended: bool,
    /// Whether it was reported for one looter only, so that a refusal can take the report back.
    #[serde(skip)]
    alone: bool,
}

/// The lives of a loaded save's monsters that the game has not spawned yet.
#[derive(Resource, Default)]
struct SavedLives(BTreeMap<RollKey, Life>);

/// Reports a monster's death. All that is needed is copied at once, so the monster may despawn on
/// the next line; it is paid in [`RewardSystems::Settle`](crate::RewardSystems::Settle), or sooner
/// if another request follows. A second report of the same death is refused.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Defeated {
    /// Who died.
    pub monster: Entity,
    /// Who is paid.
    pub looter: Entity,
    /// Who else is paid, each by a roll of its own.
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

/// A kill was paid for one looter. Its [`Granted`](crate::Granted) events follow.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KillSettled {
    /// Who was paid.
    #[event_target]
    pub looter: Entity,
    /// The monster, which may be despawned by now; `None` if the kill came from a save.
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
    /// The monster, which may be despawned by now; `None` if the kill came from a save.
    pub monster: Option<Entity>,
    /// The tables' words for it, such as "a treasure chest!".
    pub announcement: Id,
}

#[derive(QueryData)]
struct Body {
    monster: &'static Monster,
    key: &'static RollKey,
    gold: Option<&'static GoldMult>,
    exp: Option<&'static ExpMult>,
    chest: Option<&'static StoredChest>,
    vars: Option<&'static Vars>,
    transform: Option<&'static Transform>,
    global: Option<&'static GlobalTransform>,
    is_child: Has<ChildOf>,
}

impl BodyItem<'_, '_> {
    #[inline]
    fn check(&self, life: &Life) -> Result<(), Refusal> {
        if life.ended {
            Err(Refusal::AlreadyPaid)
        } else {
            self.kill(life).check()
        }
    }

    #[inline(always)]
    fn kill(&self, life: &Life) -> Kill {
        let mut kill = Kill::new(*self.key, self.monster.level);
        kill.life = life.number.saturating_sub(1);
        (kill.kind, kill.loot) = (self.monster.kind, self.monster.loot);
        kill.gold_mult = self.gold.map_or(1.0, |gold| gold.0);
        kill.exp_mult = self.exp.map_or(1.0, |exp| exp.0);
        (kill.has_chest, kill.chest_table) =
            (self.chest.is_some(), self.chest.and_then(|it| it.table));
        // A root's own transform is fresher than its global one, which is a frame behind.
        let position = match self.is_child {
            true => self.global.map(GlobalTransform::translation),
            false => self.transform.map(|transform| transform.translation),
        };
        kill.position = position
            .filter(|it| it.is_finite())
            .unwrap_or_default()
            .into();
        kill
    }
}

impl RewardRequest for Defeated {
    fn resolve(&self, world: &World) -> Asked {
        let parts = world.get_entity(self.monster).ok();
        let parts = parts.and_then(|monster| monster.get_components::<(Body, &Life)>().ok());
        let kill = parts
            .ok_or(Refusal::NotA("Monster"))
            .and_then(|(body, life)| body.check(life).map(|()| body.kill(life)));
        Asked::about(world, self.monster, self.looter, kill.map(Request::Kill))
    }
}

/// A typed observer in place of the general one, since a game may send this by the thousand.
fn report(
    defeated: On<Defeated>,
    mut monsters: Query<(Body, &mut Life)>,
    looters: Query<&Looter>,
    mut queue: ResMut<Queue>,
) {
    let origin = |looter, id| Origin {
        looter: Some(looter),
        id,
        target: Some(defeated.monster),
        ..Origin::named(DEFEATED)
    };
    let everyone = std::iter::once(&defeated.looter).chain(&defeated.others);
    let everyone = everyone.map(|&looter| (looter, looters.get(looter).map(Looter::id).ok()));
    // Even a refusal is left for the settlement system, so that this needs no commands.
    let refuse = |queue: &mut Queue, looter, id, refusal| {
        queue.push(Job::new(Task::Refuse(refusal), origin(looter, id)));
    };
    let monster = monsters
        .get_mut(defeated.monster)
        .map_err(|_| Refusal::NotA("Monster"));
    let (body, mut life) =
        match monster.and_then(|(body, life)| body.check(&life).map(|()| (body, life))) {
            Ok(monster) => monster,
            Err(refusal) => {
                return everyone
                    .for_each(|(looter, id)| refuse(&mut queue, looter, id, refusal.clone()));
            }
        };
    for (looter, id) in everyone {
        if id.is_none() {
            refuse(&mut queue, looter, id, Refusal::NoLooter);
            continue;
        }
        (life.ended, life.alone) = (true, defeated.others.is_empty());
        queue.push(Job {
            task: Task::Order(Order::Serve(Request::Kill(body.kill(&life)))),
            origin: origin(looter, id),
            vars: body.vars.cloned().unwrap_or_default(),
        });
    }
}

/// Takes back the report of a kill that the tables could not pay, so that it can be made again.
pub(crate) fn revive_if_unpaid(world: &mut World, origin: &Origin, reason: &Refusal) {
    if origin.name == DEFEATED
        && matches!(reason, Refusal::MissingSection(_) | Refusal::Unknown { .. })
        && let Some(mut life) = origin
            .target
            .and_then(|monster| world.get_mut::<Life>(monster))
        && life.alone
    {
        life.ended = false;
    }
}

fn arm(
    insert: On<Insert, Monster>,
    mut lives: Query<&mut Life>,
    saved: Res<SavedLives>,
    mut commands: Commands,
) {
    let monster = insert.entity;
    let Ok(mut life) = lives.get_mut(monster) else {
        return;
    };
    *life = Life {
        number: life.number.wrapping_add(1),
        ..default()
    };
    if life.number == 1 && !saved.0.is_empty() {
        // Later, since another observer of this insertion may still give it its key.
        commands.queue(move |world: &mut World| {
            let key = world.get::<RollKey>(monster).copied();
            let saved = key.and_then(|key| world.resource_mut::<SavedLives>().0.remove(&key));
            if let (Some(saved), Some(mut life)) = (saved, world.get_mut::<Life>(monster)) {
                *life = saved;
            }
        });
    }
}

const FIRST_LIFE: Life = Life {
    number: 1,
    ended: false,
    alone: false,
};

/// The monsters that are not in their first life, or whose death was reported.
pub(crate) fn capture(world: &World) -> Vec<(RollKey, Life)> {
    let mut lives = world.resource::<SavedLives>().0.clone();
    for job in world.resource::<Queue>().jobs() {
        if let Task::Order(Order::Serve(Request::Kill(kill))) = job.task {
            lives.insert(
                kill.key,
                Life {
                    number: kill.life.wrapping_add(1),
                    ended: true,
                    alone: false,
                },
            );
        }
    }
    if let Some(mut query) = world.try_query::<(&RollKey, &Life)>() {
        let notable = query
            .iter(world)
            .filter(|(_, life)| life.ended || life.number != 1);
        lives.extend(notable.map(|(key, life)| {
            (
                *key,
                Life {
                    alone: false,
                    ..*life
                },
            )
        }));
    }
    lives.into_iter().collect()
}

pub(crate) fn restore(world: &mut World, saved: Vec<(RollKey, Life)>) {
    let mut saved = BTreeMap::from_iter(saved);
    for (key, mut life) in world.query::<(&RollKey, &mut Life)>().iter_mut(world) {
        *life = saved.remove(key).unwrap_or(FIRST_LIFE);
    }
    world.resource_mut::<SavedLives>().0 = saved;
}

/// A new run may use the keys of a loaded one again.
pub(crate) fn forget_saved(world: &mut World) {
    world.resource_mut::<SavedLives>().0.clear();
}

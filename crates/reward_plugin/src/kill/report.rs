//! Turns a [`Defeated`] into jobs for the queue.

use bevy::{
    ecs::{entity::EntityHashSet, query::QueryData},
    prelude::*,
};
use reward_core::{
    Id, Refusal, RollKey, Vars,
    rules::kill::Kill,
    session::{Request, RewardSettings},
};

use super::{Defeated, ExpMult, GoldMult, Monster, StoredChest, life::Life};
use crate::{
    looter::Looter,
    origin::{Origin, RequestKind},
    place::Place,
    queue::{Job, Queue, SavedTask, Task},
    request::{RewardRequest, lookup::Lookup, resolved::Resolved, role::AwaitsRole},
};

const NO_MONSTER: Refusal = Refusal::MissingComponent("Monster");

/// The components that decide what a monster pays.
#[derive(QueryData)]
pub(super) struct MonsterData {
    /// Absent on a building that has no role yet.
    monster: Option<&'static Monster>,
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
            monster: Some(lookup.get(entity)?),
            key: lookup.get(entity)?,
            gold: lookup.get(entity),
            exp: lookup.get(entity),
            chest: lookup.get(entity),
            vars: lookup.get(entity),
        })
    }

    /// A copy of all that the core needs, so that the monster may despawn before it is paid for.
    #[inline(always)]
    fn kill(&self, life: &Life, position: Vec3) -> Kill {
        let mut kill = Kill::new(*self.key, 0);
        kill.position = position.into();
        kill.life = life.earlier_lives();
        if let Some(monster) = self.monster {
            kill.level = monster.level;
            kill.kind = monster.kind;
            kill.loot = monster.loot;
        }
        kill.gold_mult = self.gold.map_or(1.0, |gold| gold.0);
        kill.exp_mult = self.exp.map_or(1.0, |exp| exp.0);
        kill.has_chest = self.chest.is_some();
        kill.chest_table = self.chest.and_then(|chest| chest.table);
        kill
    }
}

/// Only previews come this way. A real `Defeated` goes to `queue_kill`.
impl RewardRequest for Defeated {
    fn resolve(&self, lookup: Lookup) -> Resolved {
        let monster =
            MonsterDataItem::look_up(lookup, self.monster).zip(lookup.get::<Life>(self.monster));
        let request = monster.ok_or(NO_MONSTER).and_then(|(data, life)| {
            let looter = lookup.get(self.looter).map(Looter::id);
            if life.has_ended() && looter.is_none_or(|looter| !life.owes(looter)) {
                return Err(Refusal::AlreadyPaid);
            }
            let kill = data.kill(life, Vec3::ZERO);
            kill.check()?;
            Ok(Request::kill(kill))
        });
        let resolved = lookup.resolve_with_target(self.monster, self.looter, request);
        resolved.with_vars(&self.vars_over(lookup.get(self.monster)).unwrap_or_default())
    }
}

/// Marks the monster as reported, so that a second `Defeated` is refused, and queues a job for each
/// looter that it pays, or one for a party that pools its kills.
///
/// Other requests share the observer `request::receive`. This one has typed queries instead, since
/// a game may send it by the thousand in a frame.
pub(super) fn queue_kill(
    defeated: On<Defeated>,
    mut monsters: Query<(MonsterData, Place, &mut Life)>,
    buildings: Query<&AwaitsRole>,
    looters: Query<&Looter>,
    mut queue: ResMut<Queue>,
    mut named: Local<EntityHashSet>,
    // A query, since a `Res` would be looked up for every kill and not only for a party's.
    settings: Query<&RewardSettings>,
) {
    let mut monster = monsters.get_mut(defeated.monster).ok();
    let has_role = monster.as_ref().is_some_and(|it| it.0.monster.is_some());
    let building = match has_role {
        true => None,
        false => buildings.get(defeated.monster).ok().and_then(|it| it.0),
    };
    let was_reported = monster.as_ref().is_some_and(|it| it.2.has_ended());
    let is_shared = !defeated.others.is_empty();
    let mut pooled_by = None;
    if is_shared {
        named.clear();
        let sharing = settings.single().map(|settings| settings.sharing);
        pooled_by = sharing.ok().filter(|sharing| sharing.pools_kills());
    }
    for &looter in std::iter::once(&defeated.looter).chain(&defeated.others) {
        // `others` is public, so it may name a looter twice.
        if is_shared && !named.insert(looter) {
            continue;
        }
        let origin = Origin {
            looter: Some(looter),
            looter_id: looters.get(looter).map(Looter::id).ok(),
            target: Some(defeated.monster),
            ..Origin::of(RequestKind::of::<Defeated>())
        };
        let monster = monster.as_mut().filter(|_| has_role || building.is_some());
        let refusal = match (monster, origin.looter_id) {
            (None, _) => NO_MONSTER,
            (Some((_, _, life)), id) if was_reported && id.is_none_or(|id| !life.owes(id)) => {
                Refusal::AlreadyPaid
            }
            (Some(_), None) => Refusal::NoLooter,
            (Some((data, place, life)), Some(id)) => {
                let kill = data.kill(life, place.position());
                match kill.check() {
                    Err(refusal) => refusal,
                    Ok(()) => {
                        if queue.admits() {
                            life.end_for(id);
                        }
                        let vars = defeated.vars_over(data.vars);
                        if let Some(sharing) = pooled_by {
                            let others = looters.iter_many(&defeated.others).map(Looter::id);
                            let share = |kill| Request::share_kill(kill, others.collect(), sharing);
                            return queue.push(Job::with_boxed_vars(
                                task(kill, building, share),
                                origin,
                                vars,
                            ));
                        }
                        match building {
                            None => queue.push_with(
                                #[inline(always)]
                                move || {
                                    let task = SavedTask::Serve(Request::kill(kill));
                                    Job::with_boxed_vars(task, origin, vars)
                                },
                            ),
                            Some(_) => {
                                let task = task(kill, building, Request::kill);
                                queue.push(Job::with_boxed_vars(task, origin, vars));
                            }
                        }
                        continue;
                    }
                }
            }
        };
        // No drain is started even for a refusal, which is announced with the frame's kills. That
        // spares this observer a `Commands`.
        queue.push(Job::new(Task::Refuse(refusal), origin));
    }
}

/// The task that serves a kill. For a `building` that has no role yet, its id stands in for the
/// monster's kind.
#[inline(always)]
fn task(mut kill: Kill, building: Option<Id>, request: impl FnOnce(Kill) -> Request) -> SavedTask {
    kill.kind = building.or(kill.kind);
    match building {
        Some(_) => SavedTask::ServeAtBuilding(Box::new(request(kill))),
        None => SavedTask::Serve(request(kill)),
    }
}

//! What happens when the hero walks into something. Each case ends in a request to the plugin.

use bevy::prelude::*;
use reward_plugin::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Dungeon, PLAN,
    descent::{Descend, Furnish},
    floor::{Role, Slot, What},
    sites::Sites,
    walk::{Met, Walked},
};
use crate::{
    fight::{FightLeft, FoeSlain, StartFight},
    hero::Hero,
    language::t,
    run::{Finish, Outcome, Playthrough, Tone},
};

/// Steps in one run that earn `STEPS1`.
const LONG_WALK: u32 = 1_000;

pub fn plugin(app: &mut App) {
    app.add_observer(meet)
        .add_observer(obey)
        .add_observer(show_chest)
        .add_observer(take_pack)
        .add_observer(report_kill)
        .add_observer(clear_away)
        .add_observer(count_steps);
}

/// The building whose screen is open.
#[derive(Clone, Serialize, Deserialize)]
pub enum Visit {
    /// A shop or a service.
    Counter(Slot),
    Chest(Vec<Reward>),
}

#[derive(Event, Clone, Copy)]
pub enum VisitInput {
    /// Buys this ware, or uses this option.
    Take(usize),
    Leave,
}

fn meet(
    met: On<Met>,
    mut dungeon: ResMut<Dungeon>,
    mut run: ResMut<Playthrough>,
    sites: Sites,
    kinds: Query<(Has<Chest>, Has<Shop>)>,
    mut commands: Commands,
) {
    let Some(thing) = dungeon.floor.thing_mut(met.0) else {
        return;
    };
    thing.visits += 1;
    let thing = thing.clone();
    let hero = sites.hero.entity();
    let Some(entity) = thing.entity else { return };
    match &thing.what {
        What::Monster { kind, level, role } => {
            if *role == Role::Mimic {
                run.note(Tone::Bad, t!("dungeon-mimic"));
            }
            dungeon.opponent = Some(thing.slot);
            let foe = dungeon.foe(kind, *level);
            let look = PLAN.floor(run.floor).look;
            commands.trigger(StartFight {
                foe,
                look,
                boss: *role == Role::Boss,
            });
        }
        What::Stairs => {
            commands.trigger(ClearFloor::new(hero, run.floor));
            if sites.on_last_floor() {
                commands.trigger(Finish(Outcome::Victory));
            } else {
                commands.trigger(Descend(run.floor + 1));
            }
        }
        What::Building(_) if sites.is_spent(&thing) => {}
        What::Building(_) => match (kinds.get(entity), sites.service(&thing)) {
            (Ok((true, _)), _) => commands.trigger(OpenChest::new(entity, hero)),
            (Ok((_, true)), _) => {
                commands.trigger(StockShop::new(entity, hero));
                dungeon.visit = Some(Visit::Counter(thing.slot));
            }
            // One free thing, once: there is nothing to decide.
            (_, Some(info))
                if info.uses == Some(1)
                    && matches!(&sites.deals(&thing)[..], [deal] if deal.price == 0) =>
            {
                commands.trigger(UseService::new(entity, hero));
            }
            (_, Some(_)) => dungeon.visit = Some(Visit::Counter(thing.slot)),
            _ => {}
        },
    }
}

fn obey(
    input: On<VisitInput>,
    mut dungeon: ResMut<Dungeon>,
    mut run: ResMut<Playthrough>,
    sites: Sites,
    mut commands: Commands,
) {
    run.set_changed();
    match (*input, &dungeon.visit) {
        (VisitInput::Take(index), Some(Visit::Counter(slot))) => {
            let Some(thing) = dungeon.floor.thing(*slot) else {
                return;
            };
            if let Some(deal) = sites.deals(thing).get(index) {
                deal.take(sites.hero.entity(), &mut run.deck, &mut commands);
            }
        }
        (VisitInput::Take(_), _) => {}
        (VisitInput::Leave, _) => dungeon.visit = None,
    }
}

fn show_chest(opened: On<ChestOpened>, mut dungeon: If<ResMut<Dungeon>>) {
    dungeon.visit = Some(Visit::Chest(opened.rewards.clone()));
}

/// A health pack is carried off. Other buildings stay when they are used up.
fn take_pack(
    used: On<ServiceUsed>,
    used_up: Query<(), With<UsedUp>>,
    mut dungeon: If<ResMut<Dungeon>>,
    mut commands: Commands,
) {
    if let Some(pack) = used
        .building
        .filter(|&entity| used.service == "health_pack" && used_up.contains(entity))
    {
        dungeon
            .floor
            .things
            .retain(|thing| thing.entity != Some(pack));
        dungeon.visit = None;
        commands.entity(pack).despawn();
    }
}

fn report_kill(
    _: On<FoeSlain>,
    dungeon: If<Res<Dungeon>>,
    sites: Sites,
    profile: Res<Profile>,
    mut run: ResMut<Playthrough>,
    mut commands: Commands,
) {
    let Some(thing) = dungeon.opponent.and_then(|slot| dungeon.floor.thing(slot)) else {
        return;
    };
    let hero = sites.hero.entity();
    if let Some(monster) = thing.entity {
        commands.trigger(Defeated::new(monster, hero));
    }
    if !matches!(
        thing.what,
        What::Monster {
            role: Role::Boss,
            ..
        }
    ) {
        return;
    }
    run.is_won = sites.on_last_floor();
    if run.is_won && !profile.has_achievement("DRAGON1") {
        commands.trigger(Achieve::new(hero, "DRAGON1"));
    }
}

/// The monster is gone, dead or fled. A boss leaves the stairs.
fn clear_away(_: On<FightLeft>, mut dungeon: If<ResMut<Dungeon>>, mut commands: Commands) {
    let Some(slot) = dungeon.opponent.take() else {
        return;
    };
    let Some(thing) = dungeon.floor.thing_mut(slot) else {
        return;
    };
    if let Some(entity) = thing.entity.take() {
        commands.entity(entity).despawn();
    }
    if matches!(
        thing.what,
        What::Monster {
            role: Role::Boss,
            ..
        }
    ) {
        thing.what = What::Stairs;
        commands.trigger(Furnish);
    } else {
        dungeon.floor.things.retain(|thing| thing.slot != slot);
    }
    dungeon.floor.look();
}

fn count_steps(
    walked: On<Walked>,
    mut dungeon: ResMut<Dungeon>,
    hero: Hero,
    profile: Res<Profile>,
    mut commands: Commands,
) {
    let before = dungeon.steps;
    dungeon.steps += walked.0;
    if before < LONG_WALK && dungeon.steps >= LONG_WALK && !profile.has_achievement("STEPS1") {
        commands.trigger(Achieve::new(hero.entity(), "STEPS1"));
    }
}

//! Going from room to room. The game says what happened; the plugin says what it pays.

use bevy::prelude::*;
use reward_plugin::{door::*, prelude::*};

use super::{Gauntlet, PLAN, Phase, combat, exits, here::Here, signs, wager::Wager};
use crate::{
    bot::BotTurn,
    focus::mode_in_front,
    language::t,
    mode::{Mode, Screen},
    options::Options,
    run::{self, NewRun, Playthrough, Tone},
    save::Resumed,
};

pub fn plugin(app: &mut App) {
    let current = || resource_equals(Mode::Gauntlet);
    app.add_observer(begin.run_if(current()))
        .add_observer(furnish_again)
        .add_observer(enter)
        .add_observer(place_building)
        .add_observer(advance.run_if(mode_in_front))
        .add_systems(
            Update,
            advance_each_frame
                .after(BotTurn)
                .run_if(resource_exists::<Gauntlet>),
        );
}

/// Takes the room on, until that needs a word from the player.
#[derive(Event)]
struct Advance;

fn advance_each_frame(mut commands: Commands) {
    commands.trigger(Advance);
}

/// The variables by which the tables tell one bounty from another.
pub fn bounty_vars(weapon: i64, heat: u8) -> Vars {
    let heat = heat.min(PLAN.heat.last_bounty);
    Vars::new().with("weapon", weapon).with("heat", heat.into())
}

fn begin(new: On<NewRun>, options: Res<Options>, tables: Res<Tables>, mut commands: Commands) {
    let (weapon, number) = PLAN.weapon(options.weapon.as_deref());
    let heat = options.heat;
    let mut vars = bounty_vars(number, heat);
    let keepsake = options.keepsake.as_deref().map(Id::new);
    if let Some(god) = keepsake {
        vars.set_flag(signs::emblem(god), true);
    }
    let title = t!("gauntlet-hero", weapon = weapon.name(), heat);
    let hero = Playthrough::new(new.seed(), &weapon.hero, title, weapon.deck())
        .with_builds(&weapon.builds)
        .begin(vars, &mut commands);
    commands.insert_resource(Gauntlet {
        heat,
        keepsakes: Vec::from_iter(keepsake),
        ..default()
    });
    run::grant_outset(hero, &tables, &mut commands);
}

/// A room's key finds its shop's stock again after a load.
pub fn key(gauntlet: &Gauntlet) -> RollKey {
    RollKey::new("room").and(gauntlet.depth as u64)
}

fn furnish(gauntlet: &Gauntlet, commands: &mut Commands) {
    if let Some(id) = gauntlet.building {
        commands.spawn((
            Name::new(id.as_str()),
            Building::new(id),
            key(gauntlet),
            DespawnOnExit(Screen::Playing),
        ));
    }
}

fn furnish_again(_: On<Resumed>, gauntlet: If<Res<Gauntlet>>, mut commands: Commands) {
    furnish(&gauntlet, &mut commands);
}

fn place_building(
    granted: On<Granted>,
    mut gauntlet: If<ResMut<Gauntlet>>,
    mut commands: Commands,
) {
    if let (Reward::Building { id, .. }, None) = (&granted.reward, gauntlet.building) {
        gauntlet.building = Some(*id);
        furnish(&gauntlet, &mut commands);
    }
}

fn enter(
    taken: On<DoorTaken>,
    mut gauntlet: If<ResMut<Gauntlet>>,
    mut run: ResMut<Playthrough>,
    buildings: Query<Entity, With<Building>>,
    tables: Res<Tables>,
    mut commands: Commands,
) {
    buildings
        .iter()
        .for_each(|building| commands.entity(building).despawn());
    let interior = PLAN.interior(taken.door.room);
    gauntlet.depth += 1;
    gauntlet.building = interior.building;
    let may_wager = interior.wagers && taken.door.patrons.len() < 2;
    gauntlet.wager = may_wager
        .then(|| Wager::draw(&tables, &mut run.dice))
        .flatten();
    gauntlet.phase = match interior.fight {
        // A challenge pays nothing before it is won, not even a trial's first boon.
        Some(_) if taken.door.patrons.len() > 1 && !interior.unhurt => Phase::Trial,
        Some(_) => Phase::BeforeFight,
        None => Phase::Won,
    };
    furnish(&gauntlet, &mut commands);
    run.floor = gauntlet.room().0 as u32 + 1;
    if interior.unhurt {
        run.note(Tone::Plain, t!("gauntlet-challenge"));
    }
}

fn advance(
    _: On<Advance>,
    mut gauntlet: If<ResMut<Gauntlet>>,
    mut run: ResMut<Playthrough>,
    here: Here,
    mut commands: Commands,
) {
    let hero = here.hero.entity();
    gauntlet.phase = match gauntlet.phase {
        Phase::BeforeFight => combat::start_fight(&gauntlet, &mut run, &here, &mut commands),
        Phase::Won => {
            claim(&here, &mut commands);
            Phase::Paid
        }
        Phase::Paid => {
            // Only broken tables refuse a claim, and the way on must not stay shut.
            if here.is_owed() {
                commands.trigger(ForfeitRoom::new(hero));
            }
            let usable = |building| {
                here.hero
                    .view()
                    .is_some_and(|view| view.quote(building, None).is_ok())
            };
            let next = match here.entrance() {
                _ if gauntlet.wager == Some(Wager::ShutTrove) => Phase::Trove,
                Some(door) if PLAN.interior(door.room).keepsakes => Phase::Keepsakes,
                _ => Phase::Leaving,
            };
            if let Some(shop) = here.shop() {
                commands.trigger(StockShop::new(shop, hero));
                Phase::Shopping
            } else {
                if let Some(service) = here.building().filter(|it| usable(*it)) {
                    commands.trigger(UseService::new(service, hero));
                }
                next
            }
        }
        Phase::Leaving => {
            exits::show(&gauntlet, &run, &here, &mut commands);
            Phase::AtTheDoors
        }
        _ => return,
    };
    run.set_changed();
    if gauntlet.phase != Phase::AtTheDoors {
        commands.trigger(Advance);
    }
}

/// Claims all that the room still owes.
pub fn claim(here: &Here, commands: &mut Commands) {
    if here.is_owed() {
        (0..here.gods().len().max(1))
            .for_each(|_| commands.trigger(ClaimRoom::new(here.hero.entity())));
    }
}

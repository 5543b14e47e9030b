//! Going from room to room. The game says what happened; the plugin says what it pays.

use bevy::prelude::*;
use reward_plugin::{door::*, prelude::*};

use super::{
    Gauntlet, PLAN, Phase,
    here::Here,
    plan::Rank,
    signs,
    wager::{self, Wager},
};
use crate::{
    bot::BotTurn,
    dice::Dice,
    fight::{Fight, FightLeft, Foe, FoeKind, FoeSlain, HeroWounded, StartFight},
    focus::mode_in_front,
    language::t,
    mode::{Mode, Screen},
    options::Options,
    run::{self, Finish, NewRun, Outcome, Playthrough, Tone},
    save::Resumed,
};

/// The tag of an item that adds a chaos door to the next fork, and is then used up.
const LURE: &str = "chaos_lure";
const CHAOS: &str = "chaos";
/// As many as the hall has keys for.
pub const MOST_DOORS: usize = 5;

pub fn plugin(app: &mut App) {
    let current = || resource_equals(Mode::Gauntlet);
    app.add_observer(begin.run_if(current()))
        .add_observer(furnish_again)
        .add_observer(obey)
        .add_observer(enter)
        .add_observer(place_building)
        .add_observer(fail_challenge)
        .add_observer(report_kill)
        .add_observer(win)
        .add_observer(try_again)
        .add_observer(advance.run_if(mode_in_front))
        .add_systems(
            Update,
            nudge.after(BotTurn).run_if(resource_exists::<Gauntlet>),
        );
}

/// Takes the room on, until that needs a word from the player.
#[derive(Event)]
struct Advance;

fn nudge(mut commands: Commands) {
    commands.trigger(Advance);
}

/// What a player can do outside a fight. Each counts from the left.
#[derive(Event, Clone, Copy)]
pub enum RoomInput {
    TakeDoor(usize),
    RerollDoor(usize),
    /// Takes this god's boon first, in a trial.
    Favour(usize),
    OpenShop,
    Buy(usize),
    LeaveShop,
    /// Fights for the room's trove, or leaves it.
    OpenTrove(bool),
    /// Wears this god's keepsake from now on, or keeps the one that is worn.
    SwapKeepsake(Option<Id>),
}

/// The variables by which the tables tell one bounty from another.
pub fn terms(weapon: i64, heat: u8) -> Vars {
    let heat = heat.min(PLAN.heat.last_bounty);
    Vars::new().with("weapon", weapon).with("heat", heat.into())
}

fn begin(new: On<NewRun>, options: Res<Options>, tables: Res<Tables>, mut commands: Commands) {
    let (weapon, number) = PLAN.weapon(options.weapon.as_deref());
    let heat = options.heat;
    let mut vars = terms(number, heat);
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
fn key(gauntlet: &Gauntlet) -> RollKey {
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

fn obey(
    input: On<RoomInput>,
    mut gauntlet: ResMut<Gauntlet>,
    mut run: ResMut<Playthrough>,
    here: Here,
    mut commands: Commands,
) {
    run.set_changed();
    let hero = here.hero.entity();
    let door = |slot: usize| here.doors().get(slot).map(|(entity, _)| *entity);
    match (*input, gauntlet.phase) {
        (RoomInput::TakeDoor(slot), Phase::AtTheDoors) if let Some(door) = door(slot) => {
            commands.trigger(TakeDoor::new(door, hero));
        }
        (RoomInput::RerollDoor(slot), Phase::AtTheDoors) if let Some(door) = door(slot) => {
            commands.trigger(RerollDoor::new(door, hero));
        }
        (RoomInput::Favour(slot), Phase::Trial) if let Some(&god) = here.gods().get(slot) => {
            commands.trigger(ClaimRoom::new(hero).from_patron(god));
            gauntlet.phase = Phase::BeforeFight;
        }
        (RoomInput::Buy(slot), Phase::Shopping) if let Some(deal) = here.deals().get(slot) => {
            deal.take(hero, &mut run.deck, &mut commands);
        }
        (RoomInput::OpenTrove(true), Phase::Trove) => {
            gauntlet.wager = Some(Wager::Trove);
            gauntlet.phase = Phase::BeforeFight;
        }
        (RoomInput::LeaveShop, Phase::Shopping)
        | (RoomInput::OpenTrove(false), Phase::Trove)
        | (RoomInput::SwapKeepsake(None), Phase::Keepsakes) => gauntlet.phase = Phase::Leaving,
        (RoomInput::SwapKeepsake(worn), Phase::Keepsakes) => {
            for &god in &PLAN.keepsakes {
                commands.trigger(SetVars::flag(signs::emblem(god), Some(god) == worn));
            }
            gauntlet.keepsakes.extend(worn);
            gauntlet.phase = Phase::Leaving;
        }
        (RoomInput::OpenShop, Phase::AtTheDoors) if here.shop().is_some() => {
            gauntlet.phase = Phase::Shopping;
        }

        _ => {}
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
        Phase::BeforeFight => start_fight(&gauntlet, &mut run, &here, &mut commands),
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
            match here.building() {
                Some((shop, true)) => {
                    commands.trigger(StockShop::new(shop, hero));
                    Phase::Shopping
                }
                Some((service, _)) if usable(service) => {
                    commands.trigger(UseService::new(service, hero));
                    next
                }
                _ => next,
            }
        }
        Phase::Leaving => {
            match PLAN.place(gauntlet.depth) {
                Some((_, region, step)) => {
                    let step = region.steps[step];
                    let mut rooms =
                        PLAN.exits(step, &mut Dice::new(run.seed, gauntlet.depth as u64 + 1));
                    // Doors that stand are only shown again, and take no second lure.
                    if let Some(lure) =
                        lure(&here).filter(|_| here.doors().is_empty() && PLAN.is_fork(step))
                        && rooms.len() < MOST_DOORS
                        && !rooms.contains(&CHAOS.into())
                    {
                        rooms.push(CHAOS.into());
                        commands.trigger(Spend::new(hero, Reward::item(lure, 1)));
                    }
                    commands.trigger(ShowDoors::new(hero, region.id, rooms));
                }
                None => commands.trigger(Finish(Outcome::Victory)),
            }
            Phase::AtTheDoors
        }
        _ => return,
    };
    run.set_changed();
    if gauntlet.phase != Phase::AtTheDoors {
        commands.trigger(Advance);
    }
}

/// An item of the hero's that calls a chaos door.
pub fn lure(here: &Here) -> Option<Id> {
    let items = &here.hero.catalog().items;
    let is_lure = |id: &Id| {
        items
            .get(*id)
            .is_some_and(|it| it.tags.contains(&LURE.into()))
    };
    here.hero.inventory().iter().map(|(id, _)| id).find(is_lure)
}

/// Claims all that the room still owes.
fn claim(here: &Here, commands: &mut Commands) {
    if here.is_owed() {
        (0..here.gods().len().max(1))
            .for_each(|_| commands.trigger(ClaimRoom::new(here.hero.entity())));
    }
}

fn start_fight(
    gauntlet: &Gauntlet,
    run: &mut Playthrough,
    here: &Here,
    commands: &mut Commands,
) -> Phase {
    let Some((door, bout)) = here
        .entrance()
        .and_then(|door| Some((door, PLAN.interior(door.room).fight?)))
    else {
        return Phase::Won;
    };
    let (_, region, step) = gauntlet.room();
    let (mut kind, level) = region.foe(bout.foe, step, &mut run.dice);
    let spurned = here
        .gods()
        .first()
        .and_then(|god| FoeKind::try_from(god.to_string()).ok());
    if let Some(god) = spurned.filter(|_| door.patrons.len() > 1) {
        run.note(Tone::Bad, t!("gauntlet-spurned", god = god.name()));
        kind = god;
    }
    let strength = bout.strength * (100 + PLAN.heat.strength * i32::from(gauntlet.heat)) / 100;
    commands.trigger(StartFight {
        foe: Foe::new(kind, level, strength),
        look: region.look,
        boss: bout.foe != Rank::Shade,
    });
    Phase::Fighting
}

fn fail_challenge(
    _: On<HeroWounded>,
    _: If<Res<Gauntlet>>,
    here: Here,
    mut run: ResMut<Playthrough>,
    mut commands: Commands,
) {
    if here.is_owed()
        && here
            .entrance()
            .is_some_and(|door| PLAN.interior(door.room).unhurt)
    {
        run.note(Tone::Bad, t!("gauntlet-challenge-lost"));
        commands.trigger(ForfeitRoom::new(here.hero.entity()));
    }
}

fn report_kill(
    _: On<FoeSlain>,
    gauntlet: If<Res<Gauntlet>>,
    fight: Res<Fight>,
    here: Here,
    mut run: ResMut<Playthrough>,
    mut commands: Commands,
) {
    // A trove's keeper carries nothing of its own.
    if let Some(bout) = here
        .entrance()
        .filter(|_| gauntlet.wager != Some(Wager::Trove))
        .and_then(|door| PLAN.interior(door.room).fight)
    {
        let monster = commands
            .spawn((
                Monster::new(fight.foe.level).of_kind(bout.foe.kind()),
                key(&gauntlet),
            ))
            .id();
        commands.trigger(Defeated::new(monster, here.hero.entity()));
        commands.entity(monster).despawn();
    }
    if let Some(wager) = gauntlet.wager {
        wager::settle(
            wager,
            fight.round,
            here.hero.entity(),
            &mut run,
            &mut commands,
        );
    }
    // At once, so that the room's reward is among the fight's spoils.
    claim(&here, &mut commands);
}

/// Tables that could not draw the doors may have been fixed. Doors that stand stay as they are.
fn try_again(_: On<TablesLoaded>, mut gauntlet: If<ResMut<Gauntlet>>) {
    if gauntlet.phase == Phase::AtTheDoors {
        gauntlet.phase = Phase::Leaving;
    }
}

fn win(_: On<FightLeft>, mut gauntlet: If<ResMut<Gauntlet>>) {
    gauntlet.phase = Phase::Won;
}

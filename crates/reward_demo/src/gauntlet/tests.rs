use std::collections::BTreeSet;

use bevy::prelude::*;
use reward_plugin::{looter::Health, prelude::*};

use super::{PLAN, camp, signs};
use crate::{
    art,
    fight::{Card, FoeKind},
    report::Report,
    run::{NewRun, Outcome},
    save::SaveNow,
    tests::{game, start},
};

/// Several times the length of the longest run.
const PATIENCE: usize = 5_000;

fn gauntlet(args: &[&str]) -> App {
    game(&[&["--mode", "gauntlet"], args].concat())
}

fn play(app: &mut App, frames: usize, mut watch: impl FnMut(&World)) -> Option<Report> {
    (0..frames).find_map(|_| {
        app.update();
        watch(app.world());
        Report::of(app.world())
    })
}

fn whole_run(seed: u64, watch: impl FnMut(&World)) -> Report {
    let mut app = gauntlet(&["--headless", "--seed", &seed.to_string()]);
    play(&mut app, PATIENCE, watch).unwrap_or_else(|| panic!("the bot stuck on seed {seed}"))
}

#[test]
fn a_seed_gives_the_same_run_every_time() {
    assert_eq!(whole_run(7, |_| ()), whole_run(7, |_| ()));
    assert_ne!(whole_run(7, |_| ()).digest, whole_run(8, |_| ()).digest);
}

#[test]
fn the_bot_ends_every_run_wins_20_to_70_of_100_and_is_shown_every_kind_of_room() {
    let mut rooms = BTreeSet::new();
    let mut note = |world: &World| {
        rooms.extend(
            world
                .resource::<Run>()
                .route()
                .doors()
                .iter()
                .map(|door| door.room),
        );
    };
    let outcomes: Vec<_> = (0..100)
        .map(|seed| whole_run(seed, &mut note).outcome)
        .collect();
    let wins = outcomes
        .iter()
        .filter(|&&it| it == Outcome::Victory)
        .count();
    // The bot retreats only when it finds no door.
    assert!(!outcomes.contains(&Outcome::Retreat));
    assert!((20..=70).contains(&wins), "{wins} wins");
    assert_eq!(
        rooms,
        Preset::Gauntlet
            .tables()
            .doors()
            .unwrap()
            .rooms
            .ids()
            .collect()
    );
}

#[test]
fn a_run_that_is_saved_and_continued_again_and_again_equals_one_that_never_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    let mut app = gauntlet(&["--headless", "--save-dir", dir, "--seed", "7"]);
    for stops in 0..PATIENCE {
        if let Some(report) = play(&mut app, 9, |_| ()) {
            assert!(stops > 20);
            return assert_eq!(report, whole_run(7, |_| ()));
        }
        app.world_mut().trigger(SaveNow);
        app.world_mut().flush();
        app = gauntlet(&["--headless", "--save-dir", dir, "--continue"]);
    }
    panic!("the run never ended");
}

#[test]
fn what_the_camp_sells_is_paid_from_the_profile_and_goes_into_the_next_run() {
    let mut app = gauntlet(&[]);
    app.add_plugins(camp::plugin);
    (0..4).for_each(|_| app.update());
    let world = app.world_mut();
    let camper = world
        .query_filtered::<Entity, With<camp::Camper>>()
        .single(world)
        .unwrap();
    for currency in ["darkness", "gems", "keys", "nectar", "ichor"] {
        world.trigger(Grant::new(camper, Reward::currency(currency, 50)));
    }
    for service in world
        .query_filtered::<Entity, With<Service>>()
        .iter(world)
        .collect::<Vec<_>>()
    {
        world.trigger(UseService::new(service, camper));
    }
    world.trigger(NewRun { seed: Some(1) });
    start(&mut app);

    let world = app.world_mut();
    let (wallet, stats, items) = world
        .query::<(&Wallet, &Stats, &Inventory)>()
        .single(world)
        .unwrap();
    assert_eq!(
        ["darkness", "keys", "rerolls"].map(|id| wallet.get(id)),
        [30, 48, 2]
    );
    assert_eq!(
        ["max_hp", "recovery", "attack"].map(|id| stats.get(id)),
        [44, 2, 3]
    );
    assert_eq!(items.count("foresight"), 1);
}

#[test]
fn all_that_the_tables_name_has_a_sprite_a_card_or_a_monster() {
    let tables = Preset::Gauntlet.tables();
    let doors = tables.doors().unwrap();
    let catalog = tables.catalog();
    let shown = doors
        .rewards
        .ids()
        .filter(|id| *id != "boon")
        .chain(catalog.curios.ids())
        .chain(catalog.currencies.ids());
    for id in shown.chain(catalog.items.ids()) {
        assert!(
            art::exists(id.as_str()) || Card::new(id.as_str()).is_some(),
            "{id}"
        );
    }
    assert!(doors.patrons.ids().eq(PLAN.keepsakes.iter().copied()));
    for god in doors.patrons.ids() {
        assert!(
            art::exists(&signs::emblem(god)) && FoeKind::try_from(god.to_string()).is_ok(),
            "{god}"
        );
    }
}

#[test]
fn a_challenge_is_lost_with_the_first_wound_and_no_sooner() {
    let mut losses = 0;
    for seed in 0..8 {
        let mut before = 0;
        let mut wounded = false;
        whole_run(seed, |world| {
            let mut healths = world.try_query::<&Health>().unwrap();
            // Not the current health, which a boon can lower together with the maximum.
            let missing = healths.single(world).map_or(0, Health::missing);
            let room = world.resource::<Run>().route().room();
            let challenge = room.filter(|room| room.door().room == "challenge");
            let Some(room) = challenge.filter(|_| world.contains_resource::<crate::fight::Fight>())
            else {
                before = missing;
                wounded = false;
                return;
            };
            wounded |= missing > std::mem::replace(&mut before, missing);
            assert_eq!(room.is_forfeited(crate::hero::ID), wounded, "seed {seed}");
            losses += usize::from(wounded);
        });
    }
    assert!(losses > 0);
}

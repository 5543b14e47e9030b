use std::collections::BTreeSet;

use bevy::prelude::*;
use reward_plugin::{looter::Health, prelude::*};

use super::{
    Gauntlet, PLAN, Phase, camp, exits, here::Here, input::RoomInput, rooms, signs, wager::Wager,
};
use crate::{
    art,
    dice::Dice,
    fight::{Card, Fight, FightInput, FoeKind},
    hero::Hero,
    mode::Mode,
    report::Report,
    run::{NewRun, Outcome},
    save::SaveNow,
    tables::built_in,
    tests::{ask, game, hero, send, start, unplayed},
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
fn the_bot_ends_every_run_wins_12_to_32_of_40_and_is_shown_every_kind_of_room() {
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
    let outcomes: Vec<_> = (0..40)
        .map(|seed| whole_run(seed, &mut note).outcome)
        .collect();
    let wins = outcomes
        .iter()
        .filter(|&&it| it == Outcome::Victory)
        .count();
    // The bot retreats only when it finds no door.
    assert!(!outcomes.contains(&Outcome::Retreat));
    assert!((12..=32).contains(&wins), "{wins} wins");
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
    let is_won = |seed: &u64| whole_run(*seed, |_| ()).outcome == Outcome::Victory;
    let seed = (0..20).find(is_won).unwrap();
    let mut app = gauntlet(&["--headless", "--save-dir", dir, "--seed", &seed.to_string()]);
    for stops in 0..PATIENCE {
        if let Some(report) = play(&mut app, 9, |_| ()) {
            assert!(stops > 20);
            return assert_eq!(report, whole_run(seed, |_| ()));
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
        .query_filtered::<Entity, With<crate::run::Camper>>()
        .single(world)
        .unwrap();
    for currency in ["darkness", "gems", "keys", "nectar", "ichor"] {
        world.trigger(Grant::new(camper, Reward::currency(currency, 50)));
    }
    let tables = built_in(Mode::Gauntlet);
    let mut services = world.query::<(Entity, &Service)>();
    let talents = services
        .iter(world)
        .filter(|(_, it)| !camp::is_work_order(it.id, &tables));
    for service in talents.map(|(entity, _)| entity).collect::<Vec<_>>() {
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
    let tables = built_in(Mode::Gauntlet);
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
            let Some(room) = challenge.filter(|_| world.contains_resource::<Fight>()) else {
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

/// The odds of the next doors, and whether a lure would add one.
pub fn doors_ahead(here: Here) -> String {
    let odds = here
        .hero
        .view()
        .unwrap()
        .door_odds("catacombs", ["combat"])
        .unwrap();
    format!("{odds:?} {}", exits::lure(&here).is_some())
}

/// A run that stands in this phase, behind so many rooms.
fn standing_at(depth: usize, phase: Phase) -> App {
    let mut app = unplayed(&["--mode", "gauntlet", "--seed", "1"]);
    send(&mut app, RoomInput::TakeDoor(0));
    let looter = hero(&mut app);
    send(&mut app, reward_plugin::door::ForfeitRoom::new(looter));
    app.world_mut().remove_resource::<Fight>();
    let mut gauntlet = app.world_mut().resource_mut::<Gauntlet>();
    gauntlet.depth = depth;
    gauntlet.phase = phase;
    app
}

fn exits(app: &App) -> Vec<reward_plugin::door::Door> {
    app.world().resource::<Run>().route().doors().to_vec()
}

#[test]
fn a_keepsake_put_on_after_a_boss_forces_that_gods_next_boon() {
    for &god in &PLAN.keepsakes {
        // The next doors are the mini-bosses', which show boons.
        let mut app = standing_at(5, Phase::Keepsakes);
        send(&mut app, RoomInput::SwapKeepsake(Some(god)));
        assert_eq!(exits(&app)[0].patrons, [god]);
    }
    let mut swaps = 0;
    let mut was_swapping = false;
    let report = (0..20)
        .map(|seed| {
            swaps = 0;
            whole_run(seed, |world| {
                let is_swapping = world
                    .get_resource::<Gauntlet>()
                    .is_some_and(|it| it.phase == Phase::Keepsakes);
                swaps += usize::from(is_swapping && !was_swapping);
                was_swapping = is_swapping;
            })
        })
        .find(|report| report.outcome == Outcome::Victory);
    assert_eq!((report.is_some(), swaps), (true, 3));
}

#[test]
fn regions_one_to_three_each_offer_one_story_room() {
    for seed in 0..50 {
        for region in &PLAN.regions[..3] {
            let mut dice = Dice::new(seed, 0);
            let rooms = region
                .steps
                .iter()
                .flat_map(|&step| PLAN.exits(step, &mut dice));
            assert_eq!(rooms.filter(|room| *room == "story").count(), 1);
        }
    }
}

#[test]
fn the_last_region_has_five_paths_with_run_rewards() {
    let mut app = standing_at(12 + 9 + 10 + 1, Phase::Leaving);
    app.update();
    let doors = exits(&app);
    assert_eq!(doors.len(), 5);
    assert!(
        doors
            .iter()
            .all(|door| !door.steered && door.reward.is_some())
    );
}

#[test]
fn nine_in_ten_of_the_third_regions_first_exits_force_run_rewards() {
    let step = PLAN.regions[2].steps[1];
    let forced = (0..1000).filter(|&seed| {
        PLAN.exits(step, &mut Dice::new(seed, 0))
            .contains(&"marked".into())
    });
    // Three deviations.
    assert!((872..=928).contains(&forced.count()));
}

#[test]
fn a_chaos_egg_adds_a_chaos_door_and_is_used_up() {
    let mut app = standing_at(1, Phase::Shopping);
    let looter = hero(&mut app);
    send(&mut app, Grant::new(looter, Reward::item("chaos_egg", 1)));
    send(&mut app, RoomInput::LeaveShop);
    assert_eq!(exits(&app).last().unwrap().room, "chaos");
    assert_eq!(
        ask(&mut app, |hero: Hero| hero.inventory().count("chaos_egg")),
        0
    );
}

#[test]
fn a_wager_pays_only_for_a_quick_win_and_counts_in_no_formula() {
    for (wager, round, pays) in [
        (Wager::Trove, 3, true),
        (Wager::Trove, 4, false),
        (Wager::Rival, 2, true),
        (Wager::Rival, 3, false),
    ] {
        let mut app = standing_at(1, Phase::BeforeFight);
        app.world_mut().resource_mut::<Gauntlet>().wager = Some(wager);
        app.update();
        let tally = app.world().resource::<Run>().route().tally();
        let mut fight = app.world_mut().resource_mut::<Fight>();
        fight.round = round;
        fight.foe.health = 1;
        fight.hand = Vec::from_iter(Card::new("shiv"));
        send(&mut app, FightInput::Play(0));
        let was_paid = ask(&mut app, |hero: Hero| {
            hero.wallet().get("gold") >= 50 || hero.max_health() == 48
        });
        assert_eq!(was_paid, pays, "{wager:?} in round {round}");
        assert_eq!(app.world().resource::<Run>().route().tally(), tally);
    }
}

#[test]
fn heat_goes_to_32_and_has_new_bounties_up_to_20() {
    assert_ne!(rooms::bounty_vars(1, 19), rooms::bounty_vars(1, 20));
    assert_eq!(rooms::bounty_vars(1, 20), rooms::bounty_vars(1, 32));
    let mut app = unplayed(&["--mode", "gauntlet", "--seed", "1", "--heat", "32"]);
    send(&mut app, RoomInput::TakeDoor(0));
    let foe = &app.world().resource::<Fight>().foe;
    assert!(
        foe.max_health > 2 * crate::fight::Foe::new(foe.kind.clone(), foe.level, 100).max_health
    );
}

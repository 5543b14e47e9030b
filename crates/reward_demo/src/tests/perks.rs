//! Whether each reward of the tables is worth anything in play.

use std::collections::BTreeSet;

use bevy::prelude::*;
use reward_plugin::{looter::Health, prelude::*};

use super::{ask, hero, send, unplayed};
use crate::{
    abyss,
    dice::Dice,
    dungeon,
    fight::{Card, Fight, FightInput, Foe, tactics},
    gauntlet,
    hero::Hero,
    mode::Mode,
    perk::Perk,
    picker::PickerInput,
    run::Playthrough,
    tables::built_in,
};

const MODES: [Mode; 3] = [Mode::Dungeon, Mode::Gauntlet, Mode::Abyss];

/// All that the plugin has granted or taken.
#[derive(Resource, Default)]
struct Dealings(Vec<String>);

/// Each item and curio, and each stat that any table or piece of gear can raise.
fn rewards_of(tables: &Tables) -> Vec<Reward> {
    let catalog = tables.catalog();
    let items = catalog.items.ids().map(|id| Reward::item(id, 1));
    let curios = catalog.curios.ids().map(Reward::curio);
    // Slots hold other rewards, and have tests of their own. No table of the dungeon gives a shield.
    let is_slot = |id: &Id| id.as_str().ends_with("_slots");
    let is_given = |id: &Id| tables.gear().is_some() || *id != "max_shield";
    let stats = catalog
        .stats
        .ids()
        .filter(|id| !is_slot(id) && is_given(id));
    items
        .chain(curios)
        .chain(stats.map(|id| Reward::stat(id, 20)))
        .collect()
}

/// Every beat of a few card fights, with one card of each kind beside the hero's own.
fn spar(hero: Hero, run: Res<Playthrough>) -> String {
    let sampler = ["shiv", "spark", "fireball", "parry", "venom_dart"]
        .into_iter()
        .filter_map(Card::new);
    let deck: Vec<_> = sampler.chain(run.deck.cards.iter().cloned()).collect();
    let mut beats = Vec::new();
    for (seed, kind) in (0..6).zip(["dragon", "hydra"].into_iter().cycle()) {
        let foe = Foe::new(
            kind.to_owned().try_into().unwrap(),
            1 + 2 * seed as u32,
            100,
        );
        let mut fight = Fight::new(foe, hero.powers(), &deck, Dice::new(seed, 0));
        beats.extend(fight.open(hero.card_rules()));
        while fight.foe.health > 0 && fight.round < 12 {
            beats.extend(match tactics::choose(&fight) {
                FightInput::Play(slot) => fight.play(slot),
                _ => fight.end_round().0,
            });
        }
    }
    format!("{beats:?} {}", run.deck.owed.len())
}

/// What a hero pays and is paid for kills, a purchase, a chest, each door and a new run.
fn trade(app: &mut App) -> Vec<String> {
    let hero = hero(app);
    let tables = app.world().resource::<Tables>().clone();
    app.init_resource::<Dealings>();
    app.add_observer(|it: On<Granted>, mut all: ResMut<Dealings>| {
        // What is held is not found again, which is no effect of holding it.
        if !matches!(it.reward.kind(), RewardKind::Item | RewardKind::Gear) {
            all.0.push(format!("{:?}", it.reward));
        }
    });
    let world = app.world_mut();
    world.trigger(SetVars::var(
        if tables.doors().is_some() {
            "heat"
        } else {
            "floor"
        },
        1,
    ));
    let kind = tables.gear().map(|_| "ordinary");
    for number in 0..8 {
        let monster = kind.map_or(Monster::new(10), |kind| Monster::new(10).of_kind(kind));
        let monster = if tables.doors().is_some() {
            monster.of_kind("shade")
        } else {
            monster
        };
        let mut health = world.get_mut::<Health>(hero).unwrap();
        let tenth = health.max() / 10;
        health.damage(tenth);
        let monster = world
            .spawn((monster, RollKey::new("probe").and(number)))
            .id();
        world.trigger(Defeated::new(monster, hero));
        world.flush();
    }
    world.trigger(FightEnded::new(hero));
    let lying: Vec<_> = world
        .query::<&Pickup>()
        .iter(world)
        .map(|it| it.reward.amount())
        .collect();
    let mut seen = vec![format!("{}", lying.iter().sum::<i64>())];
    world.trigger(Grant::new(
        hero,
        Reward::currency(if kind.is_some() { "cores" } else { "gold" }, 500),
    ));
    for number in 0..if tables.shops().is_empty() { 0 } else { 30 } {
        let shop = world
            .spawn((Building::new("shop"), RollKey::new("shop").and(number)))
            .id();
        world.flush();
        world.trigger(StockShop::new(shop, hero));
        world.flush();
    }
    let wares: Vec<_> = world
        .query::<(Entity, &Ware)>()
        .iter(world)
        .map(|(entity, it)| (entity, it.clone()))
        .collect();
    seen.push(
        wares
            .iter()
            .filter(|(_, it)| it.price < it.full_price)
            .count()
            .to_string(),
    );
    // In the dungeon, which wares are stocked depends on what is held, so only being free counts.
    if let Some((ware, _)) = wares.iter().find(|(_, it)| {
        it.reward
            .id()
            .is_some_and(|id| id == "parry" || id == "max_hp")
    }) {
        let gold = world.get::<Wallet>(hero).unwrap().get("gold");
        world.trigger(Buy::new(*ware, hero));
        world.flush();
        seen.push((world.get::<Wallet>(hero).unwrap().get("gold") == gold).to_string());
    }
    if tables.buildings().get("chest").is_some() {
        let chest = world
            .spawn((Building::new("chest"), RollKey::new("chest")))
            .id();
        world.flush();
        world.trigger(OpenChest::new(chest, hero));
    }
    let kept = ["darkness", "gems", "keys", "nectar"].map(|id| format!("doors.rewards.{id}"));
    for table in kept
        .iter()
        .map(String::as_str)
        .chain(["outset"])
        .filter(|it| tables.loot().contains(*it))
    {
        world.get_mut::<Health>(hero).unwrap().damage(2);
        world.trigger(RollTable::new(table).granted_to(hero));
        world.flush();
    }
    seen.append(&mut world.resource_mut::<Dealings>().0);
    seen
}

/// What comes of playing with a reward, or without any. The holding itself is no part of it.
fn play_with(mode: Mode, reward: Option<&Reward>) -> Vec<String> {
    let mut app = unplayed(&["--mode", mode.info().id, "--seed", "1"]);
    let hero = hero(&mut app);
    if let Some(reward) = reward {
        send(&mut app, Grant::new(hero, reward.clone()));
        send(&mut app, PickerInput::Skip);
    }
    let mut seen = vec![ask(&mut app, |hero: Hero| {
        format!("{} {:?}", hero.max_health(), hero.wallet())
    })];
    match mode {
        Mode::Abyss => seen.push(ask(&mut app, abyss::spar)),
        Mode::Dungeon => seen.push(ask(&mut app, spar)),
        Mode::Gauntlet => seen.extend([ask(&mut app, spar), ask(&mut app, gauntlet::doors_ahead)]),
    }
    seen.extend(trade(&mut app));
    seen
}

fn assert_each_reward_counts(mode: Mode) {
    let bare = play_with(mode, None);
    assert_eq!(bare, play_with(mode, None));
    let mut rewards = rewards_of(&built_in(mode));
    rewards.retain(|reward| play_with(mode, Some(reward)) == bare);
    assert_eq!(rewards, []);
}

#[test]
fn each_reward_of_the_dungeon_changes_something_in_play() {
    assert_each_reward_counts(Mode::Dungeon);
}

#[test]
fn each_reward_of_the_gauntlet_changes_something_in_play() {
    assert_each_reward_counts(Mode::Gauntlet);
}

#[test]
fn each_reward_of_the_abyss_changes_something_in_play() {
    assert_each_reward_counts(Mode::Abyss);
}

#[test]
fn a_stat_that_nothing_reads_changes_nothing_in_play() {
    let shield = Reward::stat("max_shield", 20);
    assert_eq!(
        play_with(Mode::Dungeon, Some(&shield)),
        play_with(Mode::Dungeon, None)
    );
}

fn perk(tables: &Tables, curio: Id) -> Option<&Perk> {
    tables.catalog().data(Subject::curio(curio))
}

#[test]
fn at_least_a_third_of_each_modes_curios_change_a_rule() {
    for mode in MODES {
        let tables = built_in(mode);
        assert!(tables.warnings().is_empty(), "{}", tables.warnings());
        let curios = || tables.catalog().curios.ids();
        let rules = curios().filter(|&id| perk(&tables, id).is_some_and(Perk::changes_a_rule));
        assert!(rules.count() * 3 >= curios().count(), "{mode:?}");
    }
}

#[test]
fn each_build_that_a_class_names_has_at_least_three_pieces() {
    let dungeon: BTreeSet<_> = dungeon::PLAN
        .classes
        .iter()
        .flat_map(|it| it.builds.clone())
        .collect();
    let gauntlet = gauntlet::PLAN
        .weapons
        .iter()
        .flat_map(|it| it.builds.clone())
        .collect();
    for (mode, builds) in MODES
        .into_iter()
        .zip([dungeon, gauntlet, abyss::builds().collect()])
    {
        let tables = built_in(mode);
        assert!(builds.len() >= 5);
        for build in builds {
            let perks = tables
                .catalog()
                .curios
                .ids()
                .filter_map(|id| perk(&tables, id));
            assert!(
                perks.filter(|it| it.build == Some(build)).count() >= 3,
                "{build} in {mode:?}"
            );
        }
    }
}

#[test]
fn each_kept_currency_buys_something() {
    for mode in MODES {
        let tables = built_in(mode);
        let mut taken: Vec<_> = tables
            .gear()
            .map(|gear| gear.currency)
            .into_iter()
            .collect();
        taken.extend(tables.depth().and_then(|depth| depth.toll(0, 11)?.id()));
        for (_, service) in tables.services().iter() {
            taken.push(service.currency);
            taken.extend(
                service
                    .options
                    .iter()
                    .flat_map(|(_, it)| &it.costs)
                    .filter_map(Reward::id),
            );
        }
        for (id, info) in tables.catalog().currencies.iter() {
            assert!(!info.kept || taken.contains(&id), "{id}");
        }
    }
}

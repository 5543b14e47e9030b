//! Whole descents, played in this process.

use bevy::prelude::*;
use reward_plugin::{contract::SignContract, gear::EquipGear, looter::Health, prelude::*};

use super::{
    Abyss,
    battle::{Battle, Build, Order, Rank, Rule},
    codex::CODEX,
    descent::{self, ChooseClass, Onward},
    tactics,
    turn::{self, Give},
};
use crate::{
    hero::Hero,
    language::Text,
    report::Report,
    run::{NewRun, Outcome, Playthrough},
    save::SaveNow,
    tests::{ask, game, hero, send, start, wins},
};

/// Several times the length of the longest descent.
const PATIENCE: usize = 10_000;

fn abyss(args: &[&str]) -> App {
    game(&[&["--mode", "abyss"], args].concat())
}

fn play(app: &mut App, frames: usize) -> Option<Report> {
    (0..frames).find_map(|_| {
        app.update();
        Report::of(app.world())
    })
}

/// The bot's report, and the floor that it ended on.
fn descend(args: &[&str]) -> (Report, u32) {
    let mut app = abyss(&[&["--headless"], args].concat());
    let report = play(&mut app, PATIENCE).unwrap_or_else(|| panic!("the bot stuck with {args:?}"));
    (report, app.world().resource::<Playthrough>().floor)
}

pub fn builds() -> impl Iterator<Item = Id> {
    CODEX.classes.iter().flat_map(|class| class.builds.clone())
}

/// How a few staged battles go for each class with what the hero holds. In half of them its hits
/// also burn, slow and poison, which some talents need.
pub fn spar(abyss: Res<Abyss>, hero: Hero) -> String {
    let ailments = "[(on: Hit, then: Burn, amount: 2), (on: Hit, then: Slow, amount: 2), (on: Hit, then: Poison, amount: 1)]";
    let ailments: Vec<Rule> = crate::content::parse("ailments", ailments);
    let mut ends = Vec::new();
    for (seed, class) in (0..6).zip(CODEX.classes.iter().cycle()) {
        let mut build = Build {
            class: class.id,
            learned: 9,
            ..turn::build(&abyss, &hero)
        };
        build.rules.extend(ailments.iter().filter(|_| seed < 3));
        let threat = descent::threat(hero.tables.depth().unwrap(), 8).unwrap();
        let mut battle = Battle::new(seed, threat, build, None);
        battle.spawn_champion();
        while battle.clock < 60.0 {
            battle.act(tactics::choose(&battle, &[])).unwrap();
            let wounds: Vec<_> = battle.foes.iter().map(|foe| (foe.health, foe.at)).collect();
            ends.push((battle.hero.health, wounds));
            // A new hero would die before it had used each skill, and been netted or cursed.
            battle.hero.health = battle.build.max_health * 3 / 4;
        }
    }
    format!("{ends:?}")
}

fn build(app: &App) -> Build {
    app.world()
        .resource::<Abyss>()
        .battle
        .as_ref()
        .unwrap()
        .build
        .clone()
}

/// A hero of this level on its first floor, with nobody playing. `--level` touches no save.
fn set_out(level: &str) -> App {
    let mut app = abyss(&["--seed", "1", "--level", level]);
    start(&mut app);
    send(&mut app, Onward::Deeper);
    app
}

#[test]
fn each_living_foe_is_a_monster_that_the_inspector_can_ask_about() {
    let mut app = abyss(&["--headless", "--seed", "7"]);
    let mut most = 0;
    while play(&mut app, 1).is_none() {
        let battle = (app.world().get_resource::<Abyss>()).and_then(|it| it.battle.as_ref());
        let foes = battle.map_or(0, |it| it.foes.len());
        let world = app.world_mut();
        assert_eq!(world.query::<&Monster>().iter(world).count(), foes);
        most = most.max(foes);
    }
    assert!(most > 2);
}

#[test]
fn a_seed_gives_the_same_descent_every_time() {
    assert_eq!(descend(&["--seed", "7"]), descend(&["--seed", "7"]));
    assert_ne!(
        descend(&["--seed", "7"]).0.digest,
        descend(&["--seed", "8"]).0.digest
    );
}

#[test]
fn the_bot_ends_each_first_descent_and_beats_the_boss_in_some_but_not_all() {
    let wins = wins(&["--mode", "abyss"], 40);
    assert!((12..=32).contains(&wins), "{wins} wins");
}

#[test]
fn a_descent_that_is_saved_and_continued_again_and_again_equals_one_that_never_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    let seed = (0..20)
        .map(|seed| seed.to_string())
        .find(|seed| descend(&["--seed", seed]).1 == 10)
        .unwrap();
    let mut app = abyss(&["--headless", "--save-dir", dir, "--seed", &seed]);
    for stops in 0..PATIENCE {
        if let Some(report) = play(&mut app, 23) {
            assert!(stops > 10);
            assert_eq!(report, descend(&["--seed", &seed]).0);
            return;
        }
        app.world_mut().trigger(SaveNow);
        app.world_mut().flush();
        app = abyss(&["--headless", "--save-dir", dir, "--continue"]);
    }
    panic!("the descent never ended");
}

#[test]
fn levels_and_gear_outlast_a_descent_and_open_the_second_tier_within_five() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    let floors =
        ["1", "2", "3", "4", "5"].map(|seed| descend(&["--save-dir", dir, "--seed", seed]).1);
    assert!(floors[0] <= 10 && floors[4] > 10, "{floors:?}");
}

#[test]
fn a_given_level_starts_in_the_deepest_open_tier_with_its_summon_slots() {
    for (level, floor, slots) in [("1", 1, 1), ("25", 11, 2), ("50", 41, 3), ("100", 91, 4)] {
        let app = set_out(level);
        assert_eq!(
            (
                app.world().resource::<Playthrough>().floor,
                build(&app).summon_slots
            ),
            (floor, slots)
        );
    }
}

#[test]
fn each_contract_reaches_the_fight() {
    let mut app = set_out("90");
    let hero = hero(&mut app);
    let before = build(&app);
    for contract in ["berserk", "bloodbound", "sorcery", "greed"] {
        send(&mut app, SignContract::new(hero, contract));
    }
    let after = build(&app);
    assert_eq!(
        (after.damage_dealt, after.healing, after.damage_taken),
        (140, 50, 140)
    );
    assert_eq!(
        (after.kill_heal, after.taunts, after.shield_break),
        (3, true, before.shield_break + 6)
    );
    assert!(after.max_health < before.max_health);
}

#[test]
fn each_affix_but_the_coin_bonus_reaches_the_fight() {
    let mut app = set_out("1");
    let hero = hero(&mut app);
    let bare = build(&app);
    let mut seen = std::collections::BTreeSet::new();
    for table in ["legendary_weapon", "legendary_armor"].repeat(8) {
        send(&mut app, RollTable::new(table).granted_to(hero));
        let piece = app
            .world()
            .get::<Inventory>(hero)
            .unwrap()
            .gear()
            .pieces()
            .last()
            .unwrap()
            .clone();
        send(&mut app, EquipGear::new(hero, piece.id()));
        let worn = build(&app);
        for affix in piece.affixes() {
            let read = |build: &Build| match affix.id.as_str() {
                "crit_chance" => build.crit_chance.into(),
                "atk" => build.attack,
                "lifesteal" => build.lifesteal.into(),
                "frost" => build.frost.into(),
                "break" => build.shield_break.into(),
                "armor" => build.protection.into(),
                "max_hp" => build.max_shield,
                "movespeed" => build.speed.into(),
                _ => 0,
            };
            seen.extend((read(&worn) > read(&bare)).then_some(affix.id));
        }
    }
    assert_eq!(seen.len(), 8, "{seen:?}");
}

#[test]
fn a_drop_lies_where_it_fell_and_a_death_leaves_it_there() {
    let mut app = set_out("1");
    let hero = hero(&mut app);
    let mut state = app.world_mut().resource_mut::<Abyss>();
    let boss = &mut state.battle.as_mut().unwrap().foes[0];
    boss.health = 0;
    boss.rank = Rank::Boss;
    // Its entity is still an ordinary monster's.
    boss.serial.0 += 100;
    send(&mut app, Give(Order::Wait));
    assert_eq!(app.world().get::<Wallet>(hero).unwrap().get("cores"), 0);
    let progress = app.world().get::<Experience>(hero).unwrap().progress();
    assert!(progress > 0);

    app.world_mut()
        .get_mut::<Health>(hero)
        .unwrap()
        .damage(u64::MAX);
    app.update();
    app.update();
    assert!(
        app.world()
            .resource::<Abyss>()
            .left_behind
            .contains(&Reward::currency("cores", 3))
    );
    assert_eq!(
        app.world().resource::<Playthrough>().outcome,
        Some(Outcome::Death)
    );
    let lost = &app.world().resource::<Abyss>().left_behind;
    assert!(lost.iter().any(|reward| reward.piece().is_some()));
}

#[test]
fn a_new_run_over_a_saved_fight_costs_what_a_death_does_and_keeps_the_class() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    let mut app = abyss(&["--save-dir", dir, "--seed", "1"]);
    start(&mut app);
    send(&mut app, ChooseClass("mage".into()));
    send(&mut app, Onward::Deeper);
    let looter = hero(&mut app);
    send(&mut app, Grant::new(looter, Reward::exp(19)));
    send(&mut app, SaveNow);

    let mut app = abyss(&["--save-dir", dir]);
    (0..4).for_each(|_| app.update());
    send(&mut app, NewRun { seed: Some(2) });
    assert_eq!(app.world().resource::<Abyss>().class, "mage");
    assert_eq!(
        ask(&mut app, |hero: Hero| hero.experience().progress()),
        19 - 1
    );
}

#[test]
fn a_full_bag_leaves_gear_on_the_ground_and_the_next_floor_is_bare() {
    let mut app = set_out("1");
    let looter = hero(&mut app);
    for _ in 0..1 + 12 + 2 {
        send(&mut app, RollTable::new("fine_weapon").granted_to(looter));
    }
    let lying = |pickups: Query<&Pickup>| pickups.iter().len();
    let bag = ask(&mut app, |hero: Hero| hero.bag().unwrap());
    assert_eq!((bag.used, bag.slots), (12, 12));
    assert_eq!(ask(&mut app, lying), 2);
    app.world_mut().resource_mut::<Abyss>().cleared = true;
    send(&mut app, Onward::Deeper);
    assert_eq!(ask(&mut app, lying), 0);
    assert_eq!(app.world().resource::<Run>().pickups().count(), 0);
}

#[test]
fn a_recipe_makes_a_unique_whose_rule_reaches_the_fight() {
    let mut app = set_out("1");
    let looter = hero(&mut app);
    send(&mut app, Grant::new(looter, Reward::currency("shards", 12)));
    send(
        &mut app,
        Grant::new(looter, Reward::currency("abyss_coins", 300)),
    );
    let workshop = app
        .world_mut()
        .spawn((Service::new("workshop"), RollKey::new("workshop")))
        .id();
    assert_eq!(build(&app).rules, []);
    send(
        &mut app,
        UseService::new(workshop, looter).with_option("armor_piece"),
    );
    assert_eq!(build(&app).rules.len(), 2);
    assert_eq!(ask(&mut app, |hero: Hero| hero.wallet().get("shards")), 0);
}

#[test]
fn greed_raises_the_coins_of_a_floor_and_of_a_quest() {
    let mut app = set_out("1");
    let looter = hero(&mut app);
    send(&mut app, SignContract::new(looter, "greed"));
    let coins = |hero: Hero| hero.wallet().get("abyss_coins");
    send(&mut app, ClearFloor::new(looter, 1));
    assert_eq!(ask(&mut app, coins), 9);
    send(
        &mut app,
        RollTable::new("quests.first_blood.gives").granted_to(looter),
    );
    assert_eq!(ask(&mut app, coins), 9 + 30);
    assert_eq!(ask(&mut app, |hero: Hero| hero.experience().progress()), 10);
}

/// All that `combat.ron` words.
pub fn every_text() -> Vec<Text> {
    let mut texts = Vec::new();
    for class in &CODEX.classes {
        texts.extend([class.name(), class.about()]);
        texts.extend((0..class.lines.len()).map(|index| class.line(index)));
        texts.extend(class.skills.iter().map(super::codex::Skill::name));
        texts.extend(class.builds.iter().copied().map(crate::perk::build_name));
    }
    texts.extend(
        CODEX
            .monsters
            .values()
            .map(|it| CODEX.monster_name(it.name)),
    );
    for theme in &CODEX.themes {
        texts.extend([theme.name(), CODEX.monster_name(theme.boss.name)]);
    }
    let materials = CODEX.shields.materials.keys();
    texts.extend(materials.copied().map(super::codex::material_name));
    texts
}

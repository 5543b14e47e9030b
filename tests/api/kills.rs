//! What a kill pays.

use reward_core::{rules::kill::Kill, session::Request};
use reward_plugin::prelude::*;

use crate::{
    game::{Game, tables},
    sample::{Bare, assert_share, moments, text, total},
};

/// Gold without spread, so that sums are exact.
const FLAT: &str = r#"kills: (levels: [(exp: 10, gold: 100)], min: 1)"#;

fn kills(tables: &Tables, count: u64, edit: impl Fn(&mut Kill)) -> Vec<Vec<Reward>> {
    let mut run = Bare::new(tables, 3);
    let kill = |key: u64| {
        let mut kill = Kill::new(key, 1);
        edit(&mut kill);
        run.grants(&Request::kill(kill))
    };
    (0..count).map(kill).collect()
}

fn gold(all: &[Vec<Reward>]) -> (f64, f64) {
    moments(all.iter().map(|drops| total(drops, "gold")))
}

#[test]
fn each_level_pays_its_experience_first_and_then_its_mean_of_gold() {
    for (level, expected) in (1..).zip([3.0, 6.0, 9.0, 10.0, 11.0, 12.0, 14.0, 17.0, 20.0, 25.0]) {
        let all = kills(&Preset::Dungeon.tables(), 5_000, |kill| kill.level = level);
        assert!(
            all.iter()
                .all(|drops| drops[0] == Reward::exp(level.into()))
        );
        assert!(
            (gold(&all).0 / expected - 1.0).abs() < 0.006,
            "level {level}: {:?}",
            gold(&all)
        );
    }
}

#[test]
fn gold_has_the_deviation_of_a_rounded_normal_draw() {
    for (level, deviation, bound) in [(1, 0.309, 0.006), (10, 2.517, 0.023)] {
        let all = kills(&Preset::Dungeon.tables(), 100_000, |kill| {
            kill.level = level;
        });
        assert!(
            (gold(&all).1 - deviation).abs() < bound,
            "level {level}: {:?}",
            gold(&all)
        );
    }
}

#[test]
fn a_table_setting_rounds_gold_down() {
    let tables = tables("kills: (levels: [(exp: 1, gold: 25)], spread: 0.1, rounding: Down)");
    assert!((gold(&kills(&tables, 20_000, |_| {})).0 - 24.5).abs() < 0.08);
}

#[test]
fn a_level_outside_the_table_counts_as_the_nearest_and_difficulty_changes_nothing() {
    let paid = |level, flag| {
        let mut game = Game::dungeon();
        game.send(SetVars::flag(flag, true));
        game.kill(Monster::new(level));
        game.grants()
    };
    assert_eq!(paid(0, "kitten"), paid(1, "grizzly_bear"));
    assert_eq!(paid(99, "kitten"), paid(10, "grizzly_bear"));
}

#[test]
fn multipliers_are_truncated_but_not_by_floating_point_error() {
    let mut game = Game::with_sections(FLAT);
    game.kill((Monster::new(1), ExpMult(0.7), GoldMult(0.53)));
    game.kill((Monster::new(1), ExpMult(0.19), GoldMult(0.539)));
    assert_eq!(
        text(&game.grants()),
        ["7 exp", "53 gold", "1 exp", "53 gold"]
    );
}

#[test]
fn gains_scale_kills_only_and_the_gold_mean_is_not_truncated_again() {
    let mut game = Game::with_sections(FLAT);
    game.give(Reward::stat("exp_gain", 19));
    game.give(Reward::stat("gold_gain", 19));
    game.kill((Monster::new(1), GoldMult(0.1)));
    game.send(Grant::new(game.hero, Reward::currency("gold", 10)));
    // Both come to 11.9: experience is truncated, and gold rounds to nearest.
    assert_eq!(text(&game.grants()), ["11 exp", "12 gold", "10 gold"]);
}

#[test]
fn gold_is_never_less_than_one_even_for_a_mimic() {
    let mut game = Game::dungeon();
    game.kill((Monster::new(10), GoldMult(0.0)));
    game.kill(Monster::new(10).of_kind("mimic"));
    assert_eq!(
        text(&game.grants()),
        ["10 exp", "1 gold", "10 exp", "1 gold"]
    );
}

#[test]
fn a_bad_multiplier_is_refused_by_name_and_the_monster_can_be_reported_again() {
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        let mut game = Game::dungeon();
        let monster = game.spawn((Monster::new(1), GoldMult(bad), ExpMult(bad)));
        for name in ["GoldMult", "ExpMult"] {
            game.send(Defeated::new(monster, game.hero));
            game.update();
            assert!(game.refusals()[0].to_string().contains(name));
            assert!(game.grants().is_empty());
            game.world().entity_mut(monster).remove::<GoldMult>();
        }
        game.world().entity_mut(monster).remove::<ExpMult>();
        game.send(Defeated::new(monster, game.hero));
        game.update();
        assert_eq!(game.grants().len(), 2);
    }
}

#[test]
fn one_kill_in_ten_gives_the_stored_chest_with_one_item_instead_of_gold() {
    let all = kills(&Preset::Dungeon.tables(), 40_000, |kill| {
        kill.has_chest = true;
    });
    assert!(
        all.iter()
            .all(|drops| drops.len() == 2 && drops[0] == Reward::exp(1))
    );
    assert_share(&all, 0.1, |drops| drops[1].kind() == RewardKind::Item);
    assert_share(&all, 0.9, |drops| total(drops, "gold") > 0);

    let rich = kills(&Preset::Dungeon.tables(), 500, |kill| {
        kill.has_chest = true;
        kill.gold_mult = 1.01;
    });
    assert!(rich.iter().all(|drops| total(drops, "gold") > 0));
}

#[test]
fn the_stored_chest_is_announced() {
    let mut game = Game::dungeon();
    game.watch::<ChestDropped>();
    (0..80).for_each(|_| game.kill((Monster::new(1), StoredChest::default())));
    let announced = game.take::<ChestDropped>();
    let granted = game
        .take::<Granted>()
        .into_iter()
        .filter(|it| it.source == Source::MonsterChest);
    assert_eq!(announced.len(), granted.count());
    assert_eq!(&*announced[0].announcement, "a treasure chest!");
}

#[test]
fn a_boss_pays_triple_gold_fourfold_experience_and_a_keystone_and_a_hoarder_double_gold() {
    let of_kind = |kind: &str| {
        kills(&Preset::Dungeon.tables(), 4_000, |kill| {
            kill.level = 4;
            kill.kind = Some(kind.into());
        })
    };
    let bosses = of_kind("boss");
    assert!(
        bosses
            .iter()
            .all(|drops| drops[0] == Reward::exp(16) && total(drops, "keystone") == 1)
    );
    assert!((gold(&bosses).0 - 30.0).abs() < 0.2);
    assert!((gold(&of_kind("goblin_hoarder")).0 - 20.0).abs() < 0.15);
}

#[test]
fn a_monsters_own_table_replaces_the_level_payout_and_is_scaled_too() {
    let mut game = Game::with_sections(
        r#"loot: {"rat": All([Item("tail"), Exp(3), Currency("gold", 4), Currency("gems", 4)])}"#,
    );
    game.kill((
        Monster::new(1).with_loot("rat"),
        GoldMult(2.0),
        ExpMult(3.0),
    ));
    assert_eq!(text(&game.grants()), ["tail", "9 exp", "8 gold", "4 gems"]);
    game.kill(Monster::new(1));
    assert_eq!(game.refusals(), [Refusal::MissingSection("kills")]);
}

#[test]
fn a_monster_reported_twice_in_a_frame_and_again_in_the_next_is_settled_once() {
    let mut game = Game::with_sections(FLAT);
    let monster = game.spawn(Monster::new(1));
    let other = game.spawn(Looter::default());
    game.send(Defeated::new(monster, game.hero));
    game.send(Defeated::new(monster, other));
    game.update();
    game.send(Defeated::new(monster, game.hero));
    game.update();
    assert_eq!(text(&game.grants()), ["10 exp", "100 gold"]);
    assert_eq!(
        game.refusals(),
        [Refusal::AlreadyPaid, Refusal::AlreadyPaid]
    );
}

#[test]
fn a_looter_that_is_gone_or_an_entity_that_is_no_monster_is_refused() {
    let mut game = Game::with_sections(FLAT);
    let rock = game.spawn(());
    let monster = game.spawn(Monster::new(1));
    game.send(Defeated::new(rock, game.hero));
    game.send(Defeated::new(monster, rock));
    game.despawn_hero();
    game.send(Defeated::new(monster, game.hero));
    // It takes the id of the one that was gone, but not the kill.
    game.spawn(Looter::default());
    game.update();
    assert_eq!(
        game.refusals(),
        [
            Refusal::MissingComponent("Monster"),
            Refusal::NoLooter,
            Refusal::NoLooter
        ]
    );
    assert!(game.grants().is_empty());
}

const WIDE: &str = r#"loot: {"t": Custom("n", (min: 1, max: 1000000000))}"#;

#[test]
fn one_kill_pays_several_looters_each_once_by_its_own_roll() {
    let mut game = Game::with_sections(WIDE);
    let monster = game.spawn(Monster::new(1).with_loot("t"));
    let other = game.spawn(Looter::default());
    game.send(Defeated::new(monster, game.hero).shared_with([other, game.hero, other]));
    game.update();
    let [first, second] = &game.take::<Granted>()[..] else {
        panic!("two looters are paid")
    };
    assert_eq!((first.looter, second.looter), (game.hero, other));
    assert_ne!(first.reward, second.reward);
}

#[test]
fn inserting_monster_again_re_arms_a_pooled_entity_with_a_new_roll() {
    let mut game = Game::with_sections(WIDE);
    let monster = game.spawn(RollKey::new("pooled"));
    for _ in 0..2 {
        game.world()
            .entity_mut(monster)
            .insert(Monster::new(1).with_loot("t"));
        game.send(Defeated::new(monster, game.hero));
    }
    game.update();
    let [first, second] = &game.grants()[..] else {
        panic!("two lives are paid")
    };
    assert_ne!(first, second);
}

#[test]
fn a_monster_pays_the_same_whatever_order_it_dies_in() {
    let paid = |order: [usize; 3]| {
        let mut game = Game::with_sections(WIDE);
        let monsters = [(); 3].map(|()| game.spawn(Monster::new(1).with_loot("t")));
        order
            .iter()
            .for_each(|at| game.send(Defeated::new(monsters[*at], game.hero)));
        game.update();
        game.grants()
    };
    let forward = paid([0, 1, 2]);
    let mut backward = paid([2, 1, 0]);
    assert_ne!(forward, backward);
    backward.reverse();
    assert_eq!(forward, backward);
}

//! Experience and level-ups.

use reward_plugin::prelude::*;

use crate::{
    game::{Game, tables},
    sample::text,
};

fn standing(game: &Game) -> (u32, u64) {
    (
        game.get::<Experience>().level(),
        game.get::<Experience>().progress(),
    )
}

#[test]
fn three_points_at_level_one_give_level_two_with_one_over_and_only_after_the_fight() {
    let mut game = Game::dungeon();
    game.kill(Monster::new(3));
    game.update();
    assert_eq!(standing(&game), (1, 3));
    assert!(game.get::<Experience>().is_level_up_pending());
    game.end_fight();
    assert_eq!(standing(&game), (2, 1));
    assert!(!game.get::<Experience>().is_level_up_pending());
}

#[test]
fn each_level_has_its_own_cost_and_the_last_keeps_nothing() {
    let mut game = Game::dungeon();
    for (level, cost) in (2..).zip([2, 4, 7, 12, 20, 25, 30, 35, 45]) {
        game.give(Reward::exp(cost - 1));
        assert_eq!(standing(&game), (level - 1, cost - 1));
        game.give(Reward::exp(1));
        assert_eq!(standing(&game), (level, 0));
    }
    game.give(Reward::exp(500));
    assert_eq!(standing(&game), (10, 0));
}

#[test]
fn a_kill_worth_two_levels_gives_two_level_ups_in_order_each_with_its_reward() {
    let mut game = Game::dungeon();
    game.kill(Monster::new(6));
    game.hurt(5);
    game.grants();
    game.end_fight();
    assert_eq!(
        game.take::<LeveledUp>()
            .iter()
            .map(|up| up.level)
            .collect::<Vec<_>>(),
        [2, 3]
    );
    assert_eq!(
        text(&game.grants()),
        ["+2 max_hp", "heal 5", "+2 max_hp", "heal 0"]
    );
}

#[test]
fn the_two_easier_difficulties_give_one_more_max_health() {
    for flag in ["kitten", "grizzly_bear"] {
        let mut game = Game::dungeon();
        let before = game.stat("max_hp");
        game.send(SetVars::flag(flag, true));
        game.give(Reward::exp(2));
        assert_eq!(game.stat("max_hp"), before + 3);
    }
}

#[test]
fn a_fight_that_the_game_began_holds_back_any_experience_but_only_its_looters() {
    let mut game = Game::dungeon();
    let other = game.spawn(Looter::default());
    game.send(FightBegan::new(game.hero));
    game.give(Reward::exp(2));
    game.send(Grant::new(other, Reward::exp(2)));
    assert_eq!(
        game.take::<LeveledUp>()
            .iter()
            .map(|up| up.looter)
            .collect::<Vec<_>>(),
        [other]
    );
    game.end_fight();
    assert_eq!(standing(&game), (2, 0));
}

#[test]
fn a_new_fight_in_the_same_frame_does_not_swallow_the_level_up() {
    let mut game = Game::dungeon();
    game.report_kill(Monster::new(2));
    game.send(FightEnded::new(game.hero));
    game.kill(Monster::new(4));
    assert_eq!(standing(&game), (2, 4));
}

#[test]
fn a_game_without_fights_levels_up_at_once() {
    let mut game = Game::new(
        RewardPlugin::default()
            .with_seed(1)
            .with_immediate_level_ups(),
    );
    game.kill(Monster::new(3));
    assert_eq!(standing(&game), (2, 1));
}

#[test]
fn experience_at_the_last_level_gives_no_burst_when_the_table_gains_levels() {
    let mut game = Game::with_sections("levels: (costs: [2])");
    game.give(Reward::exp(100));
    game.give(Reward::exp(100));
    game.send(SwitchTables::new(tables("levels: (costs: [2, 3, 3, 3])")));
    game.give(Reward::exp(1));
    assert_eq!(standing(&game), (2, 1));
}

#[test]
fn costs_may_end_in_an_open_formula() {
    let mut game =
        Game::with_sections("levels: (costs: [5], then: (base: 10, step: 2, square: 1))");
    game.give(Reward::exp(5 + 10 + 13 + 18 + 1));
    assert_eq!(standing(&game), (5, 1));
    assert_eq!(game.get::<Experience>().next_cost(), Some(25));
}

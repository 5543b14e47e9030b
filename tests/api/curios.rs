//! Curios.

use reward_plugin::prelude::*;

use crate::{game::Game, sample::text};

const MINUET: &str = r#"kills: (levels: [(exp: 0, gold: 10)]), curios: {"minuet": (stats: {"gold_gain": 100}, life: NextFight)}"#;

#[test]
fn the_minuet_doubles_the_gold_of_the_next_fight_and_is_then_gone() {
    let mut game = Game::with_sections(MINUET);
    game.give(Reward::curio("minuet"));
    // No fight is on, so this ends none.
    game.end_fight();
    game.report_kill(Monster::new(1));
    game.report_kill(Monster::new(1));
    game.send(FightEnded::new(game.hero));
    game.kill(Monster::new(1));
    assert_eq!(text(&game.grants()), ["20 gold", "20 gold", "10 gold"]);
    assert!(!game.get::<Curios>().has("minuet"));

    let mut dungeon = Game::dungeon();
    dungeon.give(Reward::curio("miserly_minuet"));
    assert_eq!(dungeon.stat("gold_gain"), 100);
}

#[test]
fn one_gained_during_a_fight_is_for_the_fight_after() {
    let mut game = Game::with_sections(MINUET);
    game.send(FightBegan::new(game.hero));
    game.give(Reward::curio("minuet"));
    for _ in 0..3 {
        game.kill(Monster::new(1));
        game.end_fight();
    }
    assert_eq!(text(&game.grants()), ["10 gold", "20 gold", "10 gold"]);
}

#[test]
fn a_curio_sets_flags_raises_stats_and_gives_resources_by_the_rank_until_the_run_ends() {
    let mut game = Game::with_sections(
        r#"curios: {"x": (flags: ["f"], stats: {"armor": 2}, gives: Currency("rerolls", 1), max_rank: 2)},
           loot: {"t": If(Flag("f"), Custom("on"))}"#,
    );
    (0..3).for_each(|_| game.send(Grant::new(game.hero, Reward::curio("x"))));
    game.send(RollTable::new("t").granted_to(game.hero));
    assert_eq!(
        text(&game.grants()),
        ["x", "1 rerolls", "x", "1 rerolls", "on"]
    );
    assert_eq!(
        (game.stat("armor"), game.refusals()),
        (4, vec![Refusal::HighestRank("x".into())])
    );
    game.send(EndRun::new());
    game.send(RollTable::new("t").granted_to(game.hero));
    assert_eq!((game.stat("armor"), game.grants()), (0, vec![]));
}

#[test]
fn curios_that_give_each_other_are_an_error_at_load() {
    let errors = Tables::from_ron(
        r#"(version: 1, curios: {"a": (gives: Curio("b")), "b": (gives: Curio("a"))})"#,
    );
    assert!(
        errors
            .unwrap_err()
            .to_string()
            .contains("curios.a.gives -> curios.b.gives -> curios.a.gives")
    );
}

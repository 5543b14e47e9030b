//! Small gains count, and large ones are exact.

use reward_plugin::prelude::*;

use super::reload;
use crate::game::Game;

fn game(carry: bool) -> Game {
    Game::with_sections(&format!(
        r#"kills: (levels: [(exp: 3, gold: 1)], carry: {carry}),
        loot: {{"own": All([Exp(3), Currency("gold", 1)])}}"#
    ))
}

#[test]
fn with_carry_a_gain_pays_its_fractions_through_saves_and_without_it_does_not() {
    for monster in [Monster::new(1), Monster::new(1).with_loot("own")] {
        for (carry, expected) in [(true, (375, 110)), (false, (300, 100))] {
            let mut game = game(carry);
            game.give(Reward::stat("exp_gain", 25));
            game.give(Reward::stat("gold_gain", 10));
            for _ in 0..100 {
                game.kill(monster.clone());
                reload(&mut game);
            }
            assert_eq!((game.get::<Experience>().total(), game.gold()), expected);
        }
    }
}

#[test]
fn each_looter_carries_its_own_fraction_also_of_a_penalty() {
    let mut game = game(true);
    let other = game.spawn(Looter::new("other"));
    game.give(Reward::stat("exp_gain", -90));
    game.send(Grant::new(other, Reward::stat("exp_gain", 50)));
    for _ in 0..7 {
        let monster = game.spawn(Monster::new(1));
        game.send(Defeated::new(monster, game.hero).shared_with([other]));
    }
    game.update();
    assert_eq!(game.get::<Experience>().total(), 2);
    assert_eq!(game.world().get::<Experience>(other).unwrap().total(), 31);
}

#[test]
fn a_large_amount_is_rounded_down_like_a_small_one() {
    let mut game = Game::with_sections(
        r#"levels: (then: (base: 2000000.5)), loot: {
            "half": Currency("gold", (min: 0, per: {"x": 0.5})),
            "billion": Currency("gold", 1000000000),
            "odd": Currency("gold", 9007199254740993)}"#,
    );
    let hero = game.hero;
    assert_eq!(game.get::<Experience>().next_cost(), Some(2_000_000));
    game.send(
        RollTable::new("half")
            .with_var("x", 1_000_001)
            .granted_to(hero),
    );
    game.kill((Monster::new(1).with_loot("billion"), GoldMult(1.1)));
    game.kill((Monster::new(1).with_loot("billion"), GoldMult(0.7)));
    game.kill(Monster::new(1).with_loot("odd"));
    let amounts: Vec<_> = game.grants().iter().map(Reward::amount).collect();
    assert_eq!(
        amounts,
        [500_000, 1_100_000_000, 700_000_000, 9_007_199_254_740_993]
    );

    let vars = Vars::new().with("x", 1_000_001);
    let context = reward_plugin::view::Context::new().with_vars(&vars);
    let odds = game
        .resource::<Tables>()
        .loot()
        .odds("half", &context)
        .unwrap();
    assert_eq!(odds.drops[0].mean, 500_000.0);
}

//! A looter that is despawned and spawned again in one run.

use bevy::prelude::Bundle;
use reward_plugin::{looter::Health, prelude::*, tables::TableSource};

use crate::{
    game::Game,
    runs::{banked, rich},
};

/// Despawns the hero, as a change of level would, and spawns one of the same id with more parts.
fn respawn(game: &mut Game, parts: impl Bundle) {
    let hero = game.hero;
    game.world().despawn(hero);
    game.hero = game.spawn((Looter::default(), parts));
    game.update();
}

#[test]
fn a_looter_that_is_spawned_again_cannot_spend_its_account_twice() {
    let mut game = rich();
    game.send(StartRun::new(2));
    game.send(Spend::new(game.hero, Reward::currency("gems", 5)));
    game.give(Reward::currency("gold", 10));
    respawn(&mut game, ());
    assert_eq!((game.get::<Wallet>().get("gems"), game.gold()), (0, 13));
    game.watch::<RunEnded>();
    game.send(EndRun::new());
    assert_eq!(
        (
            banked(&game, "gems"),
            game.take::<RunEnded>()[0].summaries.len()
        ),
        (0, 1)
    );
}

#[test]
fn a_looter_that_is_spawned_again_has_its_modifiers_and_variables_under_those_it_is_spawned_with() {
    let mut game = rich();
    game.give(Reward::stat("attack", 3));
    game.send(SetVars::flag("warrior", true).for_looter(game.hero));
    respawn(
        &mut game,
        (
            Stats::default().with_base("attack", 10),
            Vars::new().with("map", 2),
        ),
    );
    // The base, the grant and the wand.
    assert_eq!(game.stat("attack"), 10 + 3 + 2);
    assert_eq!(
        *game.get::<Vars>(),
        Vars::new().with_flag("warrior").with("map", 2)
    );
}

#[test]
fn it_is_as_hurt_as_it_was_unless_it_died() {
    let mut game = Game::with_sections(r#"stats: {"max_hp": (base: 20)}"#);
    game.give(Reward::exp(1));
    for (wound, left) in [(15, 5), (5, 20)] {
        game.hurt(wound);
        respawn(&mut game, Health::default());
        assert_eq!(game.get::<Health>().current(), left);
    }
}

#[test]
fn its_offers_wait_for_it_with_the_choices_that_they_had() {
    let mut game = Game::dungeon();
    game.give(Reward::currency("rerolls", 1));
    game.send(OpenOffer::tokens(game.hero));
    game.send(OpenOffer::table(game.hero, "chest"));
    game.send(RerollOffer::new(game.offer().0));
    for _ in ["tokens", "chest"] {
        let before = game.offer().1;
        respawn(&mut game, ());
        assert_eq!(game.offer().1, before);
        game.send(PickChoice::new(game.offer().0, 0));
    }
    assert_eq!(
        (game.get::<History>().picks(), game.refusals()),
        (2, vec![])
    );
}

#[test]
fn one_that_is_spawned_after_a_start_that_still_waits_for_tables_begins_afresh() {
    let mut game = rich();
    let tables = game.resource::<Tables>().clone();
    let broken = Tables::from_ron("").unwrap_err();
    game.send(SwitchTables::new(TableSource::Broken(broken)));
    game.send(StartRun::new(2));
    respawn(&mut game, Wallet::default().with("gold", 50));
    game.send(SwitchTables::new(tables));
    assert_eq!((game.gold(), banked(&game, "gems")), (53, 5));
}

#[test]
fn a_save_from_between_two_levels_finds_the_looter_that_was_spawned_before_the_load() {
    let mut game = Game::dungeon();
    game.give(Reward::currency("gold", 40));
    game.give(Reward::token_offer());
    let hero = game.hero;
    let choices = game.offer().1;
    game.world().despawn(hero);
    let (run, profile) = game.state();

    let mut later = Game::dungeon();
    later.send(LoadSave::new(run, profile));
    assert_eq!((later.gold(), later.offer().1), (40, choices));
}

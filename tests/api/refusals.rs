//! What a `Refused` says of its request.

use bevy::prelude::*;
use reward_plugin::prelude::*;

use crate::game::Game;

mod own {
    #[derive(bevy::prelude::Event)]
    pub struct Buy;
}

#[test]
fn a_games_own_event_of_the_same_name_is_not_the_request() {
    let mut game = Game::dungeon();
    game.send(Buy::new(Entity::PLACEHOLDER, game.hero));
    let request = game.take::<Refused>()[0].request;
    assert!(request.is::<Buy>());
    assert!(!request.is::<own::Buy>());
    assert_eq!(
        format!("{request} {request:?}"),
        r#"Buy RequestKind("Buy")"#
    );
}

#[test]
fn a_kill_that_was_refused_is_no_follow_up_and_can_be_reported_again() {
    let mut game = Game::with_sections(r#"loot: {"rat": Currency("gold", 10)}"#);
    let rat = game.spawn(Monster::new(1).with_loot("cat"));
    game.send(Defeated::new(rat, game.hero));
    game.update();
    let refused = &game.take::<Refused>()[0];
    assert!(refused.request.is::<Defeated>() && !refused.follow_up);

    game.world().get_mut::<Monster>(rat).unwrap().loot = Some("rat".into());
    game.send(Defeated::new(rat, game.hero));
    game.update();
    assert_eq!(game.gold(), 10);
}

#[test]
fn a_paid_monster_stays_dead_when_what_follows_its_kill_is_refused() {
    let mut game = Game::with_sections(r#"loot: {"rat": Currency("gold", 10)}"#);
    // An offer waits for the hero, from a table that these tables no longer have.
    let mut save = serde_json::to_value(game.state().0).unwrap();
    let offer = serde_json::json!({"number": 0, "table": "gone", "vars": {}, "is_fallback": false, "draws": 0});
    save["run"]["offers"] = serde_json::json!({"looter": {"waiting": [offer], "issued": 1}});
    game.send(LoadSave::run(serde_json::from_value(save).unwrap()));

    let rat = game.spawn(Monster::new(1).with_loot("rat"));
    for _ in 0..2 {
        game.send(Defeated::new(rat, game.hero));
        game.update();
    }
    assert_eq!(game.gold(), 10);
    let refused = game.take::<Refused>();
    assert!(refused[0].follow_up && matches!(refused[0].reason, Refusal::Unknown { .. }));
    assert!(!refused[1].follow_up && refused[1].reason == Refusal::AlreadyPaid);
}

//! What a `Refused` says of its request.

use bevy::prelude::*;
use reward_plugin::prelude::*;

use crate::game::{Game, plain, rat};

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
    assert!(refused.request.is::<Defeated>() && !refused.is_follow_up);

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
    assert!(refused[0].is_follow_up && matches!(refused[0].reason, Refusal::Unknown { .. }));
    assert!(!refused[1].is_follow_up && refused[1].reason == Refusal::AlreadyPaid);
}

#[test]
fn a_refusal_of_a_monsters_earlier_life_does_not_revive_the_next() {
    let mut game = plain();
    let pooled = game.spawn(Monster::new(1).with_loot("cat"));
    game.send(Defeated::new(pooled, game.hero));
    game.world().entity_mut(pooled).insert(rat());
    game.defeat(pooled);
    game.defeat(pooled);
    assert_eq!(game.gold(), 10);
}

/// A game in which a rat pays 10 gold, but is refused to a looter with a large `n`.
fn with_long_rat() -> (Game, Entity) {
    let long = r#"All([Currency("gold", 10), Repeat((per: {"n": 1}), Nothing)])"#;
    let mut game = Game::with_sections(&format!(r#"loot: {{"rat": {long}}}"#));
    let monster = game.spawn((rat(), RollKey::new("rat")));
    (game, monster)
}

#[test]
fn a_kill_that_was_too_long_to_roll_is_paid_when_it_is_reported_again() {
    let (mut game, monster) = with_long_rat();
    for n in [i64::MAX, 0] {
        game.send(SetVars::var("n", n));
        game.defeat(monster);
    }
    assert_eq!(
        (game.gold(), game.refusals()),
        (10, vec![Refusal::RollTooLong("rat".into())])
    );
}

#[test]
fn a_shared_kill_can_be_reported_again_for_just_those_that_it_was_refused_to() {
    let (mut game, monster) = with_long_rat();
    let bob = game.spawn(Looter::new("bob"));
    for n in [i64::MAX, 0, 0] {
        game.send(SetVars::var("n", n).for_looter(bob));
        game.send(Defeated::new(monster, game.hero).shared_with([bob]));
        game.update();
        game.load(&game.state());
    }
    assert_eq!(
        (
            game.gold(),
            game.world().get::<Wallet>(bob).unwrap().get("gold")
        ),
        (10, 10)
    );
}

#[test]
fn a_shared_kill_that_is_refused_to_all_changes_nothing() {
    let mut game = plain();
    let bob = game.spawn(Looter::new("bob"));
    let monster = game.spawn(Monster::new(1).with_loot("cat"));
    let before = game.state();
    game.send(Defeated::new(monster, game.hero).shared_with([bob]));
    game.update();
    assert_eq!((game.refusals().len(), game.state()), (2, before));
}

#[test]
fn a_kill_at_the_end_of_too_long_a_chain_is_paid_when_it_is_reported_again() {
    let mut game = plain();
    let mut line: Vec<_> = (0..65).map(|_| game.spawn(rat())).collect();
    let last = line[0];
    let first = line.pop().unwrap();
    game.app
        .add_observer(move |kill: On<KillSettled>, mut commands: Commands| {
            line.pop()
                .into_iter()
                .for_each(|it| commands.trigger(Defeated::new(it, kill.looter)));
        });
    game.defeat(first);
    assert_eq!(
        (game.gold(), game.refusals()),
        (640, vec![Refusal::ChainTooDeep])
    );
    game.defeat(last);
    assert_eq!(game.gold(), 650);
}

#[test]
fn a_piece_of_another_looter_cannot_be_spent_and_neither_can_one_piece_twice() {
    let mut game = Game::with_sections(
        r#"gear: (slots: {"ring": ()}, rarities: {"plain": ()}), loot: {"drop": Gear()}"#,
    );
    let bob = game.spawn(Looter::new("bob"));
    for looter in [game.hero, bob] {
        game.send(RollTable::new("drop").granted_to(looter));
    }
    let [own, bobs] = game.grants().try_into().unwrap();
    let before = game.state();
    game.send(Spend::new(game.hero, bobs));
    game.send(Spend::new(game.hero, own.clone()).and(own));
    assert!(matches!(
        game.refusals()[..],
        [Refusal::NoPiece(_), Refusal::NoPiece(_)]
    ));
    assert_eq!(game.state(), before);
}

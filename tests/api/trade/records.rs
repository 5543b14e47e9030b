//! Outcomes as values that can be serialised.

use bevy::prelude::*;
use reward_plugin::{ledger::Recorded, prelude::*, request::Outcome};

use super::gold;
use crate::game::Game;

fn recorded(game: &mut Game) -> Vec<Recorded> {
    game.world()
        .resource_mut::<Messages<Recorded>>()
        .drain()
        .collect()
}

#[test]
fn each_outcome_is_recorded_in_order_with_its_looter_and_only_on_request() {
    let tables = r#"(version: 1, loot: {"rat": Currency("gold", 10)})"#;
    let mut game = Game::new(RewardPlugin::from_ron(tables).with_recording());
    game.kill(Monster::new(1).with_loot("rat"));
    game.send(Spend::new(game.hero, gold(3)));
    let records = recorded(&mut game);
    assert!(records.iter().all(|it| it.looter == Some("looter".into())));
    let outcomes: Vec<_> = records.into_iter().map(|it| it.outcome).collect();
    assert!(matches!(
        outcomes[..],
        [
            Outcome::KillSettled { .. },
            Outcome::Granted { .. },
            Outcome::Spent { .. }
        ]
    ));
    assert!(
        !Game::dungeon()
            .world()
            .contains_resource::<Messages<Recorded>>()
    );
}

#[test]
fn a_refusal_reads_back_with_its_words() {
    let mut game = Game::dungeon();
    let refusals = [
        game.refusal_of(RollTable::new("chset")),
        game.refusal_of(OpenChest::new(game.hero, game.hero)),
        game.refusal_of(Spend::new(game.hero, gold(999))),
    ];
    let text = serde_json::to_string(&refusals).unwrap();
    assert_eq!(
        serde_json::from_str::<[Refusal; 3]>(&text).unwrap(),
        refusals
    );
}

//! Asking what a request would lead to.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use reward_plugin::{prelude::*, request::Outcome};

use crate::{
    game::{Game, tables},
    sample::text,
};

/// The preview from a system, which also changes transforms as a game's might.
fn preview(game: &mut Game, request: impl RewardRequest) -> Result<Vec<Outcome>, Refusal> {
    let ask = move |rewards: Rewards, _: Query<&mut Transform>| rewards.preview(&request);
    game.world()
        .run_system_once::<_, Result<_, Refusal>, _>(ask)
        .unwrap()
}

#[test]
fn a_preview_tells_what_a_chest_holds_and_changes_nothing() {
    let mut game = Game::dungeon();
    let open = OpenChest::new(game.spawn(Chest::default()), game.hero);
    let before = game.state();
    let preview = open.preview(game.world()).unwrap();
    assert_eq!(game.state(), before);
    game.send(open);
    let Outcome::ChestOpened { rewards, .. } = &preview[0] else {
        panic!("{preview:?}")
    };
    assert_eq!(*rewards, game.grants());
}

#[test]
fn a_preview_of_a_kill_reads_the_monster_and_the_games_settings() {
    let tables = tables(
        r#"levels: (costs: [6]), loot: {"rat": All([Exp(3), Currency("gold", (per: {"size": 1}))])}"#,
    );
    let plugin = RewardPlugin::new(tables)
        .with_immediate_level_ups()
        .with_pickups([RewardKind::Currency]);
    let mut game = Game::new(plugin);
    let rat = (
        Monster::new(1).with_loot("rat"),
        ExpMult(2.0),
        Vars::new().with("size", 9),
    );
    let kill = Defeated::new(game.spawn(rat), game.hero);
    let outcomes = preview(&mut game, kill.clone()).unwrap();
    let [
        Outcome::KillSettled { .. },
        Outcome::Granted { reward, .. },
        Outcome::PickupDropped { pickup, .. },
        Outcome::LeveledUp { level: 2, .. },
    ] = &outcomes[..]
    else {
        panic!("{outcomes:?}")
    };
    assert_eq!(
        text(&[reward.clone(), pickup.reward.clone()]),
        ["6 exp", "9 gold"]
    );

    game.send(kill.clone());
    assert_eq!(preview(&mut game, kill), Err(Refusal::AlreadyPaid));
}

#[test]
fn a_preview_is_refused_as_its_request_would_be_and_without_tables() {
    let mut game = Game::dungeon();
    let spend = Spend::new(game.hero, Reward::currency("gold", 1000));
    let refusal = preview(&mut game, spend.clone()).unwrap_err();
    game.send(spend);
    assert_eq!(game.refusals(), [refusal]);

    let mut broken = Game::new(RewardPlugin::from_ron("(version: 1, lot: {})"));
    let roll = RollTable::new("chest");
    assert_eq!(preview(&mut broken, roll), Err(Refusal::NoTables));
}

#[test]
fn a_table_has_fixed_drops_only_if_nothing_in_it_is_left_to_chance() {
    let mut game = Game::with_sections(
        r#"loot: {
        "wage": All([Item("bread"), If(AtLeast("looter:level", 1), Currency("gold", (min: 2, per: {"looter:level": 3})))]),
        "tip": All([Item("bread"), Chance(0.999, Item("cake"))]),
    }"#,
    );
    let hero = game.hero;
    let ask = move |rewards: Rewards| {
        ["wage", "tip"].map(|table| rewards.of(hero).unwrap().fixed_drops(table).unwrap())
    };
    let wage = vec![Reward::item("bread", 1), Reward::currency("gold", 5)];
    assert_eq!(
        game.world().run_system_once(ask).unwrap(),
        [Some(wage), None]
    );
}

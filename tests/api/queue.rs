//! The order of requests, and requests made by observers.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use reward_plugin::{
    ledger::{Ledger, LedgerEvent},
    prelude::*,
    request::DebugRequest,
    tables::TableSource,
};

use crate::{
    game::{Game, tables},
    sample::text,
};

const SECTIONS: &str = r#"kills: (levels: [(exp: 0, gold: 10)]), items: {"a": (price: 10)}, shops: {"shop": (stock: Item("a"))}"#;

#[test]
fn gold_from_a_kill_can_be_spent_in_the_same_frame() {
    let mut game = Game::with_sections(SECTIONS);
    let shop = game.spawn(Shop::default());
    game.send(StockShop::new(shop, game.hero));
    game.report_kill(Monster::new(1));
    assert_eq!(game.gold(), 0);
    game.send(Buy::new(game.wares(shop)[0].0, game.hero));
    assert_eq!(text(&game.grants()), ["10 gold", "a"]);
}

#[test]
fn a_kill_reported_from_fixed_update_is_settled_once() {
    let mut game = Game::with_sections(SECTIONS);
    let defeated = Defeated::new(game.spawn(Monster::new(1)), game.hero);
    game.app
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(3));
    game.app
        .add_systems(FixedUpdate, move |mut commands: Commands| {
            commands.trigger(defeated.clone());
        });
    (0..2).for_each(|_| game.update());
    assert_eq!((game.gold(), game.refusals().len()), (10, 5));
}

#[test]
fn requests_wait_in_order_until_there_are_tables() {
    let broken = Tables::from_ron("(").unwrap_err();
    let mut game = Game::new(RewardPlugin::new(TableSource::Broken(broken)));
    game.kill(Monster::new(1));
    game.send(Spend::new(game.hero, Reward::currency("gold", 4)));
    game.update();
    assert!(game.grants().is_empty() && game.refusals().is_empty());
    game.send(SwitchTables::new(tables(SECTIONS)));
    game.update();
    assert_eq!((game.gold(), game.grants().len()), (6, 1));
}

/// Has each grant of `a` answered by these grants.
fn answering(answers: &'static [&'static str]) -> Game {
    let mut game = Game::with_sections(r#"loot: {"t": All([Custom("a"), Custom("b")])}"#);
    game.app
        .add_observer(move |granted: On<Granted>, mut commands: Commands| {
            for answer in answers
                .iter()
                .filter(|_| granted.reward == Reward::custom("a", 1))
            {
                commands.trigger(Grant::new(granted.looter, Reward::custom(*answer, 1)));
            }
        });
    game
}

#[test]
fn a_request_made_by_an_observer_joins_the_end() {
    let mut game = answering(&["c"]);
    game.send(RollTable::new("t").granted_to(game.hero));
    assert_eq!(text(&game.grants()), ["a", "b", "c"]);
}

#[test]
fn a_chain_sixty_four_deep_is_refused_even_if_the_refusal_is_answered_too() {
    let mut game = answering(&["a"]);
    let hero = game.hero;
    game.app
        .add_observer(move |_: On<Refused>, mut commands: Commands| {
            commands.trigger(Grant::new(hero, Reward::exp(1)));
        });
    game.send(Grant::new(hero, Reward::custom("a", 1)));
    assert_eq!(
        (game.grants().len(), game.refusals()),
        (64, vec![Refusal::ChainTooDeep])
    );
}

#[test]
fn a_chain_that_doubles_at_each_step_ends_too() {
    let mut game = answering(&["a", "a"]);
    game.send(Grant::new(game.hero, Reward::custom("a", 1)));
    assert!(game.refusals().contains(&Refusal::ChainTooDeep));
}

#[test]
fn an_observer_may_despawn_the_looter_between_its_grants() {
    let mut game = Game::dungeon();
    game.app
        .add_observer(|granted: On<Granted>, mut commands: Commands| {
            commands.entity(granted.looter).try_despawn();
        });
    game.send(ClearFloor::new(game.hero, 1));
    game.update();
    assert_eq!(game.grants().len(), 2);
    assert!(
        game.resource::<TokenPool>()
            .cells()
            .iter()
            .all(|cell| cell.on_offer == 0)
    );
}

#[test]
fn outcomes_can_be_read_as_messages_too() {
    let mut game = Game::with_sections(SECTIONS);
    game.kill(Monster::new(1));
    let read: Vec<_> = game
        .world()
        .resource_mut::<Messages<Granted>>()
        .drain()
        .collect();
    assert_eq!((read.len(), read), (1, game.take::<Granted>()));
}

#[test]
fn the_ledger_keeps_the_latest_entries_and_marks_debug_ones() {
    let mut game = Game::new(RewardPlugin::default().with_seed(1).with_ledger_capacity(3));
    let hero = game.hero;
    let gold = |amount| Reward::currency("gold", amount);
    game.give(gold(1));
    game.world()
        .commands()
        .queue(DebugRequest(Grant::new(hero, gold(2))));
    game.world().flush();
    game.send(Spend::new(hero, gold(3)));
    game.send(Spend::new(hero, gold(4)));
    let entries: Vec<_> = game
        .resource::<Ledger>()
        .iter()
        .map(|it| (it.number, it.debug, &it.event))
        .collect();
    assert!(matches!(
        entries[..],
        [
            (1, true, LedgerEvent::Granted { .. }),
            (2, false, LedgerEvent::Spent { .. }),
            (
                3,
                false,
                LedgerEvent::Refused { request, .. })] if request.is::<Spend>()
    ));
}

#[test]
fn a_grant_of_an_id_that_its_catalogue_lacks_is_refused_with_the_nearest() {
    let mut game = Game::with_sections(r#"currencies: {"gold": ()}"#);
    game.send(Grant::new(game.hero, Reward::currency("glod", 5)));
    assert_eq!(
        game.refusals()[0].to_string(),
        "the tables have no currency `glod`; did you mean `gold`?"
    );
    game.send(Spend::new(game.hero, Reward::currency("glod", 5)));
    assert!(matches!(game.refusals()[..], [Refusal::Unknown { .. }]));
    // Without an `items` section, items are free-form.
    game.send(Grant::new(game.hero, Reward::item("anything", 1)));
    assert_eq!(game.grants(), [Reward::item("anything", 1)]);
}

//! A game's own store.

use bevy::{
    ecs::{entity_disabling::Disabled, system::RunSystemOnce},
    prelude::*,
};
use reward_plugin::{
    looter::Health,
    prelude::*,
    store::{Good, Store},
};

use super::{Bag, Purse, gold, item, with_own_stores};
use crate::game::{Game, logged, tables};

const TABLES: &str = r#"
    currencies: {"gold": (kept: true), "gems": ()},
    stats: {"max_hp": (base: 20)},
    items: {"key": (flags: ["trusted"], kept: true), "amulet": (stats: {"max_hp": 10}),
        "curse": (stats: {"max_hp": -15})},
    loot: {
        "rat": All([Currency("gold", 10), Currency("gems", 1), Item("key")]),
        "tithe": Currency("gems", (min: 0, per: {"wallet:gold": 1, "held:key": 100, "held:relic": 1000})),
        "secret": If(Flag("trusted"), Currency("gems", 1)),
    }"#;

fn rat() -> Monster {
    Monster::new(1).with_loot("rat")
}

fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
    game: &mut Game,
    change: impl FnOnce(&mut C),
) {
    let hero = game.hero;
    change(&mut game.world().get_mut::<C>(hero).unwrap());
}

#[test]
fn a_store_gets_what_it_owns_before_the_game_is_told_and_the_plugin_keeps_the_rest() {
    let mut game = with_own_stores(TABLES);
    game.app
        .add_observer(|_: On<Granted>, purse: Single<&Purse>| assert_eq!(purse.0, 10));
    game.kill(rat());
    assert_eq!(game.holds(["key"]), (10, [1]));
    assert_eq!(
        game.get::<Wallet>().iter().collect::<Vec<_>>(),
        [("gems".into(), 1)]
    );
    assert_eq!(game.get::<History>().earned().get("gold"), 10);
}

#[test]
fn conditions_previews_and_requests_read_what_the_game_has_put_there_itself() {
    let mut game = with_own_stores(TABLES);
    let hero = game.hero;
    edit(&mut game, |purse: &mut Purse| purse.0 = 7);
    let contents = [
        (Good::Item("key".into()), 2),
        (Good::Custom("relic".into()), 3),
    ];
    edit(&mut game, |bag: &mut Bag| bag.0.extend(contents));
    assert!(Spend::new(hero, gold(7)).preview(game.app.world()).is_ok());
    for table in ["tithe", "secret"] {
        game.send(RollTable::new(table).granted_to(hero));
    }
    assert_eq!(
        game.grants(),
        [3207, 1].map(|it| Reward::currency("gems", it))
    );
    assert_eq!(game.get::<Purse>().0, 7);
}

#[test]
fn a_system_may_change_a_store_and_ask_rewards_too() {
    let mut game = with_own_stores(TABLES);
    let hero = game.hero;
    let pay_and_ask = move |mut purse: Single<&mut Purse>, rewards: Rewards| {
        purse.0 += 5;
        rewards.preview(&Spend::new(hero, gold(5))).is_ok()
    };
    assert!(!game.world().run_system_once(pay_and_ask).unwrap());
    game.update();
    assert!(game.world().run_system_once(pay_and_ask).unwrap());
}

#[test]
fn a_store_is_marked_as_changed_only_when_it_has() {
    let mut game = with_own_stores(TABLES);
    let hero = game.hero;
    game.update();
    game.world().clear_trackers();
    game.send(Grant::new(hero, gold(1)));
    let entity = game.app.world().entity(hero);
    let changed = (
        entity.get_ref::<Purse>().unwrap().is_changed(),
        entity.get_ref::<Bag>().unwrap().is_changed(),
    );
    assert_eq!(changed, (true, false));
}

#[test]
fn the_effects_of_items_follow_the_games_own_changes() {
    let mut game = with_own_stores(TABLES);
    let hero = game.hero;
    game.give(item("amulet", 2));
    assert_eq!(game.stat("max_hp"), 40);
    edit(&mut game, |bag: &mut Bag| {
        bag.remove(Good::Item("amulet".into()), 1);
    });
    game.update();
    assert_eq!(game.get::<Health>().max(), 30);
    game.world().entity_mut(hero).remove::<Bag>();
    game.update();
    assert_eq!(game.stat("max_hp"), 20);
}

#[test]
fn neither_starting_money_nor_banking_nor_a_load_touches_a_store() {
    let mut game = with_own_stores(TABLES);
    let save = game.state();
    game.kill(rat());
    game.send(EndRun::new());
    game.send(StartRun::new(8));
    assert_eq!(game.holds(["key"]), (10, [1]));
    assert_eq!(game.resource::<Profile>().account("looter"), None);
    game.load(&save);
    assert_eq!(game.holds(["key"]), (10, [1]));

    let log = logged(|| {
        let mut game = with_own_stores(r#"currencies: {"gold": (start: 50), "gems": (start: 2)}"#);
        game.send(StartRun::new(8));
        assert_eq!((game.holds([]).0, game.get::<Wallet>().get("gems")), (0, 2));
    });
    assert!(log.contains("`gold` gets no `start`"), "{log}");
}

#[test]
fn a_store_that_is_put_back_as_a_save_loads_is_paid_the_waiting_kill_and_keeps_its_health() {
    let mut game = with_own_stores(TABLES);
    game.give(item("amulet", 1));
    game.report_kill(rat());
    let save = game.state();
    let own = (game.get::<Purse>().clone(), game.get::<Bag>().clone());
    game.give(item("curse", 1));
    game.send(Spend::new(game.hero, item("amulet", 1)));

    let hero = game.hero;
    game.app
        .add_observer(move |_: On<SaveLoaded>, mut commands: Commands| {
            commands.entity(hero).insert(own.clone());
        });
    game.load(&save);
    game.update();
    assert_eq!(game.holds(["key", "curse"]), (10, [1, 0]));
    assert_eq!(game.get::<Health>().current(), 30);
}

#[test]
fn what_is_paid_while_the_looter_is_away_reaches_its_store_once_when_it_returns() {
    let mut game = with_own_stores(TABLES);
    game.report_kill(rat());
    game.despawn_hero();
    game.update();
    game.load(&game.state());
    game.hero = game.spawn((Looter::default(), Purse(3), Bag::default()));
    assert_eq!(game.holds(["key"]), (13, [1]));
    game.despawn_hero();
    game.hero = game.spawn((Looter::default(), Purse(13), Bag::default()));
    assert_eq!((game.holds([]).0, game.gold()), (13, 0));
}

#[test]
fn a_request_in_a_save_waits_for_a_store_that_arrives_after_its_looter() {
    #[derive(Resource)]
    struct Autosave(RunSave, ProfileSave);

    let mut game = with_own_stores(TABLES);
    let hero = game.hero;
    game.in_observer(move |commands| {
        commands.trigger(Spend::new(hero, gold(4)));
        commands.queue(|world: &mut World| {
            world.insert_resource(Autosave(
                RunSave::capture(world),
                ProfileSave::capture(world),
            ));
        });
    });
    let Autosave(run, profile) = game.world().remove_resource().unwrap();
    game.despawn_hero();
    game.refusals();
    game.load(&(run, profile));
    game.hero = game.spawn(Looter::default());
    let hero = game.hero;
    game.world()
        .entity_mut(hero)
        .insert(Purse(10))
        .insert(Bag::default());
    assert_eq!((game.holds([]).0, game.refusals()), (6, vec![]));
}

#[test]
fn a_profile_from_before_the_game_had_a_store_moves_into_it_once() {
    let mut old = Game::with_sections(TABLES);
    old.kill(rat());
    old.send(EndRun::new());
    let mut game = with_own_stores(TABLES);
    game.send(LoadSave::profile(old.state().1));
    assert_eq!(game.holds(["key"]), (10, [1]));

    let mut relaunched = with_own_stores(TABLES);
    relaunched.send(LoadSave::profile(game.state().1));
    assert_eq!(relaunched.holds(["key"]), (0, [0]));
}

#[test]
fn each_looter_of_a_shared_kill_is_paid_in_its_own_store_or_else_in_the_plugins() {
    let plugin = RewardPlugin::new(tables(TABLES)).with_store::<Purse>();
    let mut game = Game::new(plugin.with_store::<Purse>());
    let others = [
        game.spawn((Looter::new("a"), Purse(1))),
        game.spawn((Looter::new("b"), Purse(2), Disabled)),
    ];
    let monster = game.spawn(rat());
    game.send(Defeated::new(monster, game.hero).shared_with(others));
    game.update();
    assert_eq!(
        others.map(|it| game.world().get::<Purse>(it).unwrap().0),
        [11, 12]
    );
    assert_eq!(game.gold(), 10);
}

#[test]
fn a_custom_reward_waits_on_the_ground_while_its_looter_lacks_the_store() {
    let mut game = with_own_stores(r#"loot: {"rat": Custom("relic", 2)}"#);
    let relics = Reward::custom("relic", 2);
    game.report_kill(rat());
    game.despawn_hero();
    game.update();
    assert_eq!(game.lying(), std::slice::from_ref(&relics));

    game.hero = game.spawn(Looter::default());
    let (hero, pickup) = (game.hero, game.ground()[0].0);
    let no_room = Refusal::NoRoom(relics.subject());
    assert_eq!(game.refusal_of(Collect::new(pickup, hero)), no_room);
    game.world().entity_mut(hero).insert(Bag::default());
    game.send(Collect::new(pickup, hero));
    assert_eq!(game.get::<Bag>().count(Good::Custom("relic".into())), 2);
}

#[test]
fn a_request_held_for_a_looter_is_served_as_it_gets_its_stores_whether_or_not_it_was_saved() {
    for is_saved in [false, true] {
        let mut game = with_own_stores(TABLES);
        let hero = game.hero;
        let (run, profile) = game.state();
        game.in_observer(move |commands| {
            commands.trigger(LoadSave::new(run, profile));
            commands.trigger(Grant::new(hero, gold(5)));
            commands.entity(hero).despawn();
        });
        if is_saved {
            let save = game.state();
            game.load(&save);
        }
        game.update();
        game.grants();

        let hero = game.spawn(Looter::default());
        assert_eq!(game.grants(), []);
        (game.world().entity_mut(hero)).insert((Purse(0), Bag::default()));
        assert_eq!(game.grants(), [gold(5)], "saved: {is_saved}");
    }
}

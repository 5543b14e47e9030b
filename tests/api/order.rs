//! One order holds for requests, loads, the end of a run and despawns: also inside observers, and
//! while tables load.

use bevy::prelude::*;
use reward_plugin::prelude::*;

use crate::{
    game::{Game, PLAIN, plain, rat, tables},
    runs::banked,
};

fn gems(amount: u64) -> Reward {
    Reward::currency("gems", amount)
}

#[test]
fn a_run_that_an_observer_ends_is_banked_before_another_profile_is_loaded() {
    let mut game = plain();
    game.give(gems(5));
    game.watch::<RunEnded>();
    game.in_observer(|commands| {
        commands.trigger(EndRun::new());
        commands.trigger(LoadSave::profile(ProfileSave::default()));
    });
    assert_eq!(game.take::<RunEnded>()[0].summaries[0].banked, [gems(5)]);
    assert_eq!(
        (banked(&game, "gems"), game.get::<Wallet>().get("gems")),
        (0, 0)
    );
}

#[test]
fn an_achievement_ahead_of_a_load_is_kept() {
    let save = plain().state().0;
    let mut game = plain();
    let requests = (
        Achieve::new(game.hero, "first"),
        LoadSave::run(save.clone()),
    );
    game.in_observer(|commands| {
        commands.trigger(requests.0);
        commands.trigger(requests.1);
    });
    let mut loading = Game::without_tables();
    loading.send(Achieve::new(loading.hero, "first"));
    loading.send(LoadSave::run(save));
    loading.send(SwitchTables::new(tables(PLAIN)));
    for game in [game, loading] {
        assert!(game.resource::<Profile>().has_achievement("first"));
        assert_eq!(game.get::<Wallet>().get("gems"), 1);
    }
}

#[test]
fn a_load_with_no_request_ahead_of_it_does_not_wait_for_tables() {
    let mut game = plain();
    game.give(Reward::currency("gold", 5));
    let mut loading = Game::without_tables();
    loading.load(&game.state());
    assert_eq!(loading.gold(), 5);
}

#[test]
fn nothing_of_the_old_run_is_told_after_a_load_that_an_observer_asked_for() {
    let mut game = plain();
    let (run, profile) = game.state();
    let mut load = Some(LoadSave::new(run, profile));
    game.app
        .add_observer(move |_: On<KillSettled>, mut commands: Commands| {
            load.take()
                .into_iter()
                .for_each(|load| commands.trigger(load));
        });
    game.app
        .add_observer(|_: On<SaveLoaded>, mut commands: Commands| {
            commands.add_observer(|_: On<Granted>| panic!("told after the load"));
        });
    (0..5).for_each(|_| game.report_kill(Monster::new(1).with_loot("hoarder")));
    game.update();
    assert_eq!((game.grants().len(), game.all::<Pickup>().len()), (5, 0));
}

#[test]
fn a_kill_behind_an_observers_load_goes_by_the_life_in_that_save() {
    let mut game = plain();
    let monster = game.spawn(rat());
    let (run, profile) = game.state();
    game.defeat(monster);
    let defeated = Defeated::new(monster, game.hero);
    game.in_observer(|commands| {
        commands.trigger(LoadSave::new(run, profile));
        commands.trigger(defeated);
    });
    game.defeat(monster);
    assert_eq!(
        (game.gold(), game.refusals()),
        (10, vec![Refusal::AlreadyPaid])
    );
}

#[test]
fn a_hero_that_an_observer_despawns_is_paid_and_banked_first() {
    let mut game = plain();
    let hero = game.hero;
    game.in_observer(move |commands| {
        commands.trigger(Grant::new(hero, gems(5)));
        commands.trigger(EndRun::new());
        commands.trigger(Grant::new(hero, gems(1)));
        commands.entity(hero).despawn();
    });
    assert_eq!((banked(&game, "gems"), game.refusals()), (6, vec![]));
}

#[test]
fn a_hero_that_despawns_before_its_kill_is_paid_has_the_gold_when_it_returns() {
    for frames_away in 0..2 {
        let mut game = plain();
        game.report_kill(rat());
        game.despawn_hero();
        (0..frames_away).for_each(|_| game.update());
        game.hero = game.spawn(Looter::default());
        game.update();
        let told = game.take::<Granted>();
        assert_eq!((game.gold(), told.len()), (10, 1));
        assert_eq!(told[0].looter == game.hero, frames_away == 0);
    }
}

#[test]
fn an_offer_that_opens_for_a_despawned_hero_is_told_when_it_returns() {
    let mut game = plain();
    game.watch::<OfferOpened>();
    let hero = game.hero;
    game.in_observer(move |commands| {
        commands.trigger(OpenOffer::table(hero, "cards"));
        commands.entity(hero).despawn();
    });
    game.hero = game.spawn(Looter::default());
    let told: Vec<_> = game
        .take::<OfferOpened>()
        .iter()
        .map(|it| it.offer)
        .collect();
    assert_eq!(told, [game.offer().0]);
}

#[test]
fn a_ware_whose_slot_was_restocked_before_its_turn_is_not_bought() {
    let mut game = Game::with_sections(
        r#"shops: {"shop": (stock: If(Flag("rich"), Item("crown"), Item("bread")),
            prices: {"bread": 1, "crown": 500})}"#,
    );
    game.give(Reward::currency("gold", 500));
    let shop = game.spawn(Shop::default());
    game.send(StockShop::new(shop, game.hero));
    game.send(SetVars::flag("rich", true));
    let hero = game.hero;
    let bread = game.wares(shop)[0].0;
    game.in_observer(move |commands| {
        commands.trigger(RestockShop::new(shop, hero));
        commands.trigger(Buy::new(bread, hero));
    });
    assert_eq!(
        (game.gold(), game.refusals()),
        (500, vec![Refusal::AlreadyPaid])
    );
}

#[test]
fn a_pick_from_the_last_runs_offer_does_not_take_from_the_new_ones() {
    let mut game = plain();
    game.give(Reward::offer("cards"));
    let hero = game.hero;
    let old = game.offer().0;
    game.in_observer(move |commands| {
        commands.trigger(StartRun::new(2));
        commands.trigger(OpenOffer::table(hero, "cards"));
        commands.trigger(PickChoice::new(old, 0));
    });
    assert_eq!(
        (game.refusals(), game.offer().1.len()),
        (vec![Refusal::OfferClosed], 2)
    );
}

#[test]
fn a_monster_that_was_despawned_before_a_save_leaves_its_key_free() {
    let goblin = || (rat(), RollKey::new("goblin"));
    let mut game = plain();
    game.report_kill(goblin());
    let mut later = plain();
    later.load(&game.state());
    later.update();
    assert_eq!(
        serde_json::to_value(later.state().0).unwrap()["monsters"].to_string(),
        "[]"
    );
    later.kill(goblin());
    assert_eq!((later.gold(), later.refusals()), (20, vec![]));
}

#[test]
fn requests_about_a_building_wait_for_the_tables_through_a_despawn_or_a_save() {
    let sections = format!(
        r#"{PLAIN}, monsters: {{"rat": (loot: "rat")}},
        buildings: {{"nest": (is: Monster("rat")), "crate": (is: Chest("chest"))}}"#
    );
    for (despawns, saves) in [(false, false), (true, false), (true, true)] {
        let mut game = Game::without_tables();
        let [nest, chest] = ["nest", "crate"].map(|id| game.spawn(Building::new(id)));
        game.send(Defeated::new(nest, game.hero));
        game.send(OpenChest::new(chest, game.hero));
        for building in [nest, chest].into_iter().filter(|_| despawns) {
            game.world().despawn(building);
        }
        if saves {
            let save = game.state();
            game = Game::without_tables();
            game.load(&save);
        }
        game.send(SwitchTables::new(tables(&sections)));
        game.update();
        assert_eq!((game.gold(), game.refusals()), (20, vec![]));
        if !despawns {
            game.defeat(nest);
            assert_eq!(game.refusals(), [Refusal::AlreadyPaid]);
            assert!(game.world().entity(chest).contains::<Opened>());
        }
    }
}

#[test]
fn a_saved_kill_is_banked_by_an_end_that_comes_before_its_looter() {
    let mut game = plain();
    game.report_kill(Monster::new(1).with_loot("hoarder"));
    for frames in 0..2 {
        let mut later = plain();
        later.despawn_hero();
        later.load(&game.state());
        (0..frames).for_each(|_| later.update());
        later.send(EndRun::new());
        assert_eq!(banked(&later, "gems"), 10);
    }
}

#[test]
fn rolls_and_offers_after_the_end_of_a_run_do_not_repeat_its_own() {
    let mut game = plain();
    game.watch::<Rolled>();
    let mut sums = Vec::new();
    for _ in ["run", "camp"] {
        for _ in 0..2 {
            game.send(RollTable::new("wide"));
            game.send(RollTable::new("wide").granted_to(game.hero));
            game.send(OpenOffer::table(game.hero, "wide"));
            sums.push(game.offer().1[0].reward().amount());
            game.send(SkipOffer::new(game.offer().0));
        }
        game.send(EndRun::new());
        game.load(&game.state());
    }
    sums.extend(
        game.take::<Rolled>()
            .iter()
            .map(|it| it.rewards[0].amount()),
    );
    sums.sort_unstable();
    sums.dedup();
    assert_eq!(sums.len(), 12);
}

#[test]
fn the_last_switch_of_tables_wins_also_while_an_earlier_one_fails() {
    let mut game = plain();
    let broken = Tables::from_ron("(").unwrap_err();
    game.in_observer(|commands| {
        commands.trigger(SwitchTables::new(
            reward_plugin::tables::TableSource::Broken(broken),
        ));
        commands.trigger(SwitchTables::new(Preset::Abyss));
        commands.trigger(reward_plugin::tables::TryTables::new(
            Preset::Abyss.tables(),
        ));
    });
    game.send(SwitchTables::new(Preset::Gauntlet));
    assert!(game.resource::<Tables>().doors().is_some());
}

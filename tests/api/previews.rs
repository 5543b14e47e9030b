//! Asking what a request would lead to.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use reward_plugin::{
    door::{DoorsShown, RerollDoor, ShowDoors, TakeDoor},
    prelude::*,
    request::Outcome,
};

use crate::{
    game::{Game, tables},
    sample::text,
};

/// The preview from a system, which also changes transforms as a game's might. A system reads
/// components in another way than the world does, so this checks that both previews agree.
#[track_caller]
fn preview(game: &mut Game, request: impl RewardRequest) -> Result<Vec<Outcome>, Refusal> {
    let from_world = request.preview(game.world());
    let ask = move |rewards: Rewards, _: Query<&mut Transform>| rewards.preview(&request);
    let from_system = game
        .world()
        .run_system_once::<_, Result<_, Refusal>, _>(ask)
        .unwrap();
    assert_eq!(from_system, from_world);
    from_system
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

#[test]
fn both_previews_read_all_that_a_monster_a_site_a_ware_an_offer_and_a_pickup_have() {
    let mut game = Game::new(
        RewardPlugin::default()
            .with_seed(7)
            .with_pickups([RewardKind::Exp]),
    );
    game.watch::<PickupDropped>();
    game.give(Reward::currency("gold", 1000));
    game.give(Reward::currency("rerolls", 5));
    game.give(Reward::token_offer());
    game.kill(Monster::new(1));
    let hero = game.hero;
    let floor = Vars::new().with("floor", 2);
    let monster = game.spawn((
        Monster::new(3),
        GoldMult(2.0),
        ExpMult(3.0),
        StoredChest::default(),
    ));
    let chest = game.spawn((Chest::default(), floor.clone()));
    let shop = game.spawn((Shop::default(), floor));
    let service = game.spawn(Service::new("blacksmith"));
    game.send(StockShop::new(shop, hero));
    let ware = game.wares(shop)[0].0;
    let offer = game.offer().0;
    let pickup = game.take::<PickupDropped>()[0].pickup;

    preview(&mut game, Defeated::new(monster, hero)).unwrap();
    preview(&mut game, OpenChest::new(chest, hero)).unwrap();
    preview(&mut game, FillChest::new(chest, hero)).unwrap();
    preview(&mut game, StockShop::new(shop, hero)).unwrap();
    preview(&mut game, RestockShop::new(shop, hero)).unwrap();
    preview(&mut game, Buy::new(ware, hero)).unwrap();
    preview(&mut game, UseService::new(service, hero)).unwrap();
    preview(&mut game, PickChoice::new(offer, 0)).unwrap();
    preview(&mut game, SkipOffer::new(offer)).unwrap();
    preview(&mut game, RerollOffer::new(offer)).unwrap();
    preview(&mut game, BanishChoice::new(offer, 0)).unwrap();
    preview(&mut game, Collect::new(pickup, hero)).unwrap();
}

#[test]
fn both_previews_read_a_door() {
    let mut game = Game::new(RewardPlugin::new(Preset::Gauntlet).with_seed(7));
    game.watch::<DoorsShown>();
    let hero = game.hero;
    game.send(ShowDoors::new(hero, "catacombs", ["boss"]));
    let door = game.take::<DoorsShown>()[0].doors[0];
    preview(&mut game, TakeDoor::new(door, hero)).unwrap();
    assert_eq!(
        preview(&mut game, RerollDoor::new(door, hero)),
        Err(Refusal::DoorFixed)
    );
}

#[test]
fn both_previews_tell_an_entity_that_is_gone_from_one_that_is_no_ware() {
    let mut game = Game::dungeon();
    let buy = Buy::new(game.spawn(Name::new("Rock")), game.hero);
    assert_eq!(
        preview(&mut game, buy.clone()),
        Err(Refusal::MissingComponent("Ware"))
    );
    game.world().despawn(buy.ware);
    assert_eq!(preview(&mut game, buy), Err(Refusal::AlreadyPaid));
}

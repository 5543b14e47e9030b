//! Layers and spreadsheets as assets, and saves that outlive a layer.

use std::fs;

use bevy::{asset::io::AssetSourceBuilder, prelude::*};
use bevy_asset_loader::prelude::*;
use reward_core::TableReader;
use reward_plugin::{
    gear::{EquipGear, ReforgeGear, UnequipGear},
    pickup::{Collect, Pickup},
    prelude::*,
    tables::{RewardAssets, TableSource},
};

use super::{
    Screen,
    editor::{Editor, MORE, ROOT, pay, paying, ready, wait, wait_for_state},
    errors,
};
use crate::game::{Game, tables};

/// A spreadsheet in which `table` gives this much gold.
fn sheet(table: &str, gold: u64) -> String {
    format!("Table;Kind;Id;Min\r\n{table};currency;gold;{gold}\r\n")
}

#[test]
fn the_set_every_layer_and_their_includes_reload() {
    let editor = Editor::new();
    editor.write("more/low.ron", r#"(include: ["low.CSV"])"#);
    editor.write("more/low.CSV", sheet("pot", 2));
    editor.write("top.rewards.ron", "(version: 1)");
    let plugin = RewardPlugin::from_path(ROOT)
        .with_layer("more/low.ron")
        .with_layer("top.rewards.ron");
    let mut game = ready(editor.app(plugin));
    assert_eq!([pay(&mut game, MORE), pay(&mut game, "pot")], [1, 2]);

    editor.write("more/low.CSV", sheet("pot", 3));
    wait(&mut game, |game| pay(game, "pot") == 3);
    editor.write(
        "top.rewards.ron",
        r#"(patch: {"pot": [Add(Currency("gold", 10))]})"#,
    );
    wait(&mut game, |game| pay(game, "pot") == 13);
    editor.write(MORE, paying(MORE, 5));
    wait(&mut game, |game| pay(game, MORE) == 5);

    editor.write("top.rewards.ron", "(\npatch: {\"pto\": []})");
    wait(&mut game, |game| {
        errors(game).contains("top.rewards.ron:2:9")
    });
    assert_eq!(pay(&mut game, "pot"), 13, "the last good tables stay");
}

#[test]
fn a_spreadsheet_in_a_set_without_layers_is_found_by_its_near_name_and_reloads() {
    let editor = Editor::empty();
    editor.write("more/drops.csv", sheet("pot", 2));
    editor.write(ROOT, r#"(version: 1, include: ["more/drop.csv"])"#);
    let mut game = editor.start();
    wait(&mut game, |game| {
        errors(game).contains("did you mean `more/drops.csv`?")
    });
    editor.write(ROOT, r#"(version: 1, include: ["more/drops.csv"])"#);
    wait_for_state(&mut game, RewardState::Ready);
    editor.write("more/drops.csv", sheet("pot", 4));
    wait(&mut game, |game| pay(game, "pot") == 4);
}

#[test]
fn a_layer_over_a_preset_or_compiled_tables_is_waited_for_and_may_come_late() {
    let text = r#"(version: 1, loot: {"chest": Nothing})"#;
    for plugin in [RewardPlugin::default(), RewardPlugin::from_ron(text)] {
        let editor = Editor::empty();
        let mut game = Game::of(editor.app(plugin.with_layer("mod.csv")));
        wait_for_state(&mut game, RewardState::Failed);
        assert!(errors(&game).contains("cannot read `mod.csv`"));
        editor.write("mod.csv", sheet("pot", 2));
        wait_for_state(&mut game, RewardState::Ready);
        assert_eq!(pay(&mut game, "pot"), 2);
        assert!(game.resource::<Tables>().loot().contains("chest"));
    }
}

#[test]
fn a_games_own_loading_state_waits_for_the_layers() {
    let editor = Editor::new();
    editor.write("mod.csv", sheet("pot", 2));
    let mut app = editor.app(RewardPlugin::from_path(ROOT).with_layer("mod.csv"));
    let loading = LoadingState::new(Screen::Loading).continue_to_state(Screen::Title);
    app.init_state::<Screen>()
        .add_loading_state(loading.load_collection::<RewardAssets>())
        .add_systems(OnEnter(Screen::Title), |tables: Res<Tables>| {
            assert!(tables.loot().contains("pot"));
        });
    wait(&mut Game::of(app), |game| {
        *game.resource::<State<Screen>>() == Screen::Title
    });
}

#[test]
fn a_switch_turns_a_layer_on_and_off_over_the_same_files() {
    let editor = Editor::new();
    editor.write("mod.csv", sheet(MORE, 2));
    let mut game = editor.ready_game();
    let plain = TableSource::Path(ROOT.into());
    for (source, gold) in [(plain.clone().with_layer("mod.csv"), 2), (plain, 1)] {
        game.send(SwitchTables::new(source));
        wait(&mut game, |game| !game.take::<TablesLoaded>().is_empty());
        assert_eq!(pay(&mut game, MORE), gold);
    }
}

#[test]
fn a_layer_outside_the_asset_folder_needs_an_asset_source() {
    let editor = Editor::new();
    let game = Game::of(editor.app(RewardPlugin::from_path(ROOT).with_layer("../mod.ron")));
    assert!(errors(&game).contains("register that folder as an asset source"));
    let game = Game::new(RewardPlugin::default().with_layer("mod.ron"));
    assert!(errors(&game).contains("`mod.ron`: there was no asset server"));

    let mods = tempfile::tempdir().unwrap();
    fs::write(mods.path().join("mod.ron"), r#"(include: ["pot.csv"])"#).unwrap();
    fs::write(mods.path().join("pot.csv"), sheet("pot", 2)).unwrap();
    let mut app = App::new();
    let source = AssetSourceBuilder::platform_default(&mods.path().to_string_lossy(), None);
    app.register_asset_source("mods", source);
    let assets = AssetPlugin {
        watch_for_changes_override: Some(false),
        ..default()
    };
    app.add_plugins((
        MinimalPlugins,
        assets,
        RewardPlugin::default().with_layer("mods://mod.ron"),
    ));
    assert_eq!(pay(&mut ready(app), "pot"), 2);
}

const BASE: &str = r#"
    currencies: {"gold": (start: 100)}, stats: {"attack": ()}, items: {"bread": (price: 1)}, curios: {"cloak": ()},
    shops: {"shop": (stock: All([Item("bread")]))},
    gear: (slots: {"ring": ()}, rarities: {"plain": ()}),
    loot: {"cards": All([Item("bread")])}"#;

const MOD: &str = r#"(version: 1,
    currencies: {"stars": (kept: true)}, stats: {"magic": ()}, curios: {"moon": (stats: {"attack": 2})},
    items: {"opal": (price: 5), "wand": (), "dust": ()},
    gear: (slots: {"hat": ()}, rarities: {"epic": (affixes: 1, reforge: 1)}, affixes: {"attack": (flat: [3])}),
    loot: {
        "gift": All([Currency("stars", 7), Stat("magic", 4), Curio("moon"), Gear(slot: "hat", rarity: "epic")]),
        "wisp": Item("dust"),
    },
    patch: {"cards": [Add(Item("wand"))], "shops.shop.stock": [Add(Item("opal"))]},
)"#;

#[test]
fn a_save_that_was_made_with_a_layer_opens_and_plays_on_without_it() {
    let start = |tables| {
        Game::new(
            RewardPlugin::new(tables)
                .with_seed(7)
                .with_pickups([RewardKind::Item]),
        )
    };
    let shop = || (Shop::default(), RollKey::new("shop"));
    let reader = TableReader::over(&tables(BASE)).with_layer("mod.ron");
    let mut modded = start(reader.read_from(&[("mod.ron", MOD)]).unwrap());
    let hero = modded.hero;
    modded.send(RollTable::new("gift").granted_to(hero));
    let hat = modded
        .grants()
        .iter()
        .find_map(|it| Some(it.piece()?.id()))
        .unwrap();
    modded.send(EquipGear::new(hero, hat));
    let stall = modded.spawn(shop());
    modded.send(StockShop::new(stall, hero));
    modded.kill(Monster::new(1).with_loot("wisp"));
    modded.send(OpenOffer::table(hero, "cards"));
    assert_eq!(modded.refusals(), []);

    let mut game = start(tables(BASE));
    let hero = game.hero;
    let stall = game.spawn(shop());
    game.load(&modded.state());
    game.update();
    assert_eq!(game.get::<Wallet>().get("stars"), 7);
    assert_eq!([game.stat("magic"), game.stat("attack")], [4, 2 + 3]);

    game.send(PickChoice::new(game.offer().0, 1));
    game.send(Buy::new(game.wares(stall)[1].0, hero));
    let dust = game.all::<Pickup>()[0];
    game.send(Collect::new(dust, hero));
    game.send(UnequipGear::new(hero, hat));
    assert_eq!(game.refusals(), []);
    assert_eq!(
        ["wand", "opal", "dust"].map(|it| game.get::<Inventory>().count(it)),
        [1; 3]
    );
    assert_eq!((game.gold(), game.stat("attack")), (95, 2));

    game.send(ReforgeGear::new(hero, hat));
    assert_eq!(
        (game.refusals().len(), game.gold()),
        (1, 95),
        "its rarity is gone, and so is its price"
    );
    game.send(EndRun::new());
    assert_eq!(game.refusals(), []);
}

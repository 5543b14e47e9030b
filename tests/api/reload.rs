//! Loading tables from real files, and following them as they are edited.

pub mod editor;
mod layers;

use std::fs;

use bevy::{
    asset::processor::{AssetProcessor, FileTransactionLogFactory},
    prelude::*,
};
use bevy_asset_loader::prelude::*;
use reward_plugin::{
    gear::{DiscardGear, EquipGear},
    prelude::*,
    tables::{RewardAssets, TableStatus},
};

use self::editor::{Editor, MORE, PAUSE, ROOT, idle, pay, paying, wait, wait_for_state};
use crate::game::{Game, plain, tables};

fn errors(game: &Game) -> String {
    game.resource::<TableStatus>()
        .errors()
        .map(ToString::to_string)
        .unwrap_or_default()
}

/// Checks that saving in this way reloads the root and an included file, again and again.
fn assert_reloads(save: impl Fn(&Editor, &mut Game, &str, String)) {
    let editor = Editor::new();
    let mut game = editor.ready_game();
    for (gold, file) in (2..).zip([ROOT, MORE, MORE]) {
        save(&editor, &mut game, file, paying(file, gold));
        wait(&mut game, |game| pay(game, file) == gold as i64);
    }
    idle(&mut game, 2 * PAUSE);
    let loads = game.take::<TablesLoaded>();
    assert!(
        loads.len() == 3 && loads.iter().all(|it| it.is_reload),
        "{loads:?}"
    );
    assert_eq!(errors(&game), "");
}

#[test]
fn a_file_that_is_written_again_unchanged_does_not_reload() {
    let editor = Editor::new();
    let mut game = editor.ready_game();
    editor.write(ROOT, fs::read(editor.path(ROOT)).unwrap());
    idle(&mut game, 2 * PAUSE);
    assert!(game.take::<TablesLoaded>().is_empty());
}

#[test]
fn a_waiting_offer_whose_table_is_gone_is_refused_in_its_turn() {
    let mut game = plain();
    (0..2).for_each(|_| game.send(OpenOffer::table(game.hero, "cards")));
    game.send(SwitchTables::new(tables("")));
    assert_eq!(game.refusals(), []);
    game.send(PickChoice::new(game.offer().0, 0));
    let refusals = game.refusals();
    assert!(refusals.len() == 1 && refusals[0].to_string().contains("cards"));
    assert_eq!(game.get::<Inventory>().count("strike"), 1);
}

#[test]
fn a_file_that_is_written_in_place_reloads() {
    assert_reloads(|editor, _, file, text| editor.write(file, text));
}

#[test]
fn a_new_file_that_is_renamed_over_the_table_reloads() {
    assert_reloads(|editor, _, file, text| {
        editor.write("draft.tmp", text);
        editor.rename("draft.tmp", file);
    });
}

#[test]
fn an_older_file_that_is_renamed_over_the_table_reloads() {
    assert_reloads(|editor, game, file, text| {
        editor.write("draft.tmp", text);
        idle(game, PAUSE);
        editor.rename("draft.tmp", file);
    });
}

#[test]
fn a_file_that_is_moved_to_a_backup_and_written_anew_reloads() {
    assert_reloads(|editor, _, file, text| {
        editor.rename(file, "backup~");
        editor.write(file, text);
        fs::remove_file(editor.path("backup~")).unwrap();
    });
}

#[test]
fn a_file_that_is_missing_or_broken_at_the_start_fails_and_loads_once_it_is_fixed() {
    for (file, broken) in [(ROOT, false), (ROOT, true), (MORE, false), (MORE, true)] {
        let editor = Editor::new();
        match broken {
            true => editor.write(file, "(loot: {"),
            false => fs::remove_file(editor.path(file)).unwrap(),
        }
        let mut game = editor.start();
        game.send(RollTable::new(file).granted_to(game.hero));
        wait_for_state(&mut game, RewardState::Failed);
        let report = errors(&game);
        let cause = if broken { "ends too soon" } else { "no file" };
        assert!(report.contains(file) && report.contains(cause), "{report}");

        editor.write(file, paying(file, 5));
        wait_for_state(&mut game, RewardState::Ready);
        assert_eq!(
            (game.gold(), errors(&game).as_str()),
            (5, ""),
            "the request has waited"
        );
    }
}

#[test]
fn a_file_that_breaks_or_vanishes_during_play_leaves_the_last_good_tables() {
    let editor = Editor::new();
    let mut game = editor.ready_game();
    for file in [ROOT, MORE] {
        let text = paying(file, 1);
        editor.write(file, &text[..text.len() - 3]);
        wait(&mut game, |game| errors(game).contains("ends too soon"));
        let failure = game.take::<TablesFailed>().pop().unwrap();
        assert!(failure.is_reload && failure.diagnostics.to_string() == errors(&game));
        assert_eq!(pay(&mut game, file), 1);

        fs::remove_file(editor.path(file)).unwrap();
        wait(&mut game, |game| errors(game).contains("no file"));
        assert_eq!(pay(&mut game, file), 1);
        assert_eq!(*game.resource::<State<RewardState>>(), RewardState::Ready);

        editor.write(file, text);
        wait(&mut game, |game| errors(game).is_empty());
    }
}

#[test]
fn the_game_is_told_what_the_command_would_be() {
    let editor = Editor::new();
    let broken = r#"(loot: {"a": Chance(10, Table("b"))})"#;
    editor.write(MORE, broken);
    let mut game = editor.start();
    wait_for_state(&mut game, RewardState::Failed);
    let expected =
        Tables::from_files(&[(ROOT, paying(ROOT, 1).as_str()), (MORE, broken)]).unwrap_err();
    assert_eq!(game.resource::<TableStatus>().errors(), Some(&expected));
}

#[test]
fn a_file_that_is_included_later_is_watched_too() {
    let editor = Editor::new();
    let mut game = editor.ready_game();
    editor.write(MORE, r#"(include: ["new #1.ron"])"#);
    wait(&mut game, |game| errors(game).contains("more/new #1.ron"));
    for gold in [3, 4] {
        editor.write("more/new #1.ron", paying(MORE, gold));
        wait(&mut game, |game| pay(game, MORE) == gold as i64);
    }
}

#[test]
fn an_included_file_past_the_size_limit_is_refused() {
    let editor = Editor::new();
    fs::File::create(editor.path(MORE))
        .unwrap()
        .set_len(64 << 20)
        .unwrap();
    let mut game = editor.start();
    wait_for_state(&mut game, RewardState::Failed);
    assert!(errors(&game).contains("size limit of 16 MiB"));
}

#[test]
fn offers_stock_taken_tokens_and_holdings_stand_when_their_ids_are_gone() {
    let rules = |thing: &str, count: u32| {
        format!(
            r#"(version: 1, items: {{"{thing}": (price: 0, stats: {{"attack": 2}})}},
            shops: {{"shop": (stock: Item("{thing}"))}},
            tokens: (offer_size: 1, tiers: {{"common": {count}}}, kinds: {{
                "{thing}": (gives: Item("{thing}"), tokens: {{"common": (count: {count}, value: 1)}})}}))"#
        )
    };
    let editor = Editor::empty();
    editor.write(ROOT, rules("sword", 5));
    let mut game = editor.ready_game();
    let hero = game.hero;
    let shop = game.spawn(Shop::default());
    game.send(StockShop::new(shop, hero));
    (0..2).for_each(|_| game.send(OpenOffer::tokens(hero)));
    game.send(PickChoice::new(game.offer().0, 0));
    let before = (game.offer(), game.wares(shop));

    editor.write(ROOT, rules("axe", 9));
    wait(&mut game, |game| !game.take::<TablesLoaded>().is_empty());
    assert_eq!((game.offer(), game.wares(shop)), before);
    assert_eq!(
        (game.get::<Inventory>().count("sword"), game.stat("attack")),
        (1, 2)
    );
    game.send(PickChoice::new(game.offer().0, 0));
    game.send(Buy::new(before.1[0].0, hero));
    assert_eq!(game.get::<Inventory>().count("sword"), 3);
    assert_eq!(
        game.stat("attack"),
        2,
        "a sword that is gained takes nothing from the one held"
    );

    editor.write(ROOT, rules("sword", 5));
    wait(&mut game, |game| !game.take::<TablesLoaded>().is_empty());
    assert_eq!(
        (
            game.resource::<TokenPool>().remaining(),
            game.stat("attack")
        ),
        (3, 6)
    );
}

#[test]
fn a_save_can_be_loaded_while_the_tables_still_load() {
    let editor = Editor::new();
    let mut first = editor.ready_game();
    pay(&mut first, ROOT);
    first.report_kill(Monster::new(1).with_loot(MORE));
    let (run, profile) = first.state();

    let mut game = editor.start();
    assert_eq!(*game.resource::<State<RewardState>>(), RewardState::Loading);
    game.send(LoadSave::new(run, profile));
    wait_for_state(&mut game, RewardState::Ready);
    game.update();
    assert_eq!(game.gold(), 2);
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Loading,
    Title,
    Failed,
}

#[test]
fn a_games_own_loading_state_waits_for_the_tables() {
    #[derive(Resource)]
    struct AtTitle(RewardState, bool);

    let good = paying(ROOT, 1);
    for (root, state) in [
        (good.as_str(), RewardState::Ready),
        ("(", RewardState::Failed),
    ] {
        let editor = Editor::new();
        editor.write(ROOT, root);
        let mut app = editor.app(RewardPlugin::from_path(ROOT));
        let loading = LoadingState::new(Screen::Loading)
            .continue_to_state(Screen::Title)
            .on_failure_continue_to_state(Screen::Failed);
        let note = |state: Res<State<RewardState>>,
                    tables: Option<Res<Tables>>,
                    mut commands: Commands| {
            commands.insert_resource(AtTitle(**state, tables.is_some()));
        };
        app.init_state::<Screen>()
            .add_loading_state(loading.load_collection::<RewardAssets>())
            .add_systems(OnEnter(Screen::Title), note);
        let mut game = Game::of(app);
        wait(&mut game, |game| {
            game.world().contains_resource::<AtTitle>()
        });
        let AtTitle(found, has_tables) = *game.resource();
        assert_eq!((found, has_tables), (state, state == RewardState::Ready));
    }
}

#[test]
fn a_switch_takes_its_turn_and_only_the_new_files_are_followed() {
    let editor = Editor::new();
    let mut game = Game::of(editor.app(RewardPlugin::default()));
    game.report_kill(Monster::new(3));
    game.send(SwitchTables::from_path(ROOT));
    game.send(RollTable::new(MORE).granted_to(game.hero));
    assert_eq!(game.get::<Experience>().total(), 3, "paid by the dungeon");
    let gold = game.gold();
    wait(&mut game, |game| game.gold() == gold + 1);

    game.send(SwitchTables::from_path("missing.rewards.ron"));
    wait_for_state(&mut game, RewardState::Failed);
    game.send(SwitchTables::new(Preset::Abyss));
    wait_for_state(&mut game, RewardState::Ready);
    editor.write(MORE, paying(MORE, 9));
    idle(&mut game, 2 * PAUSE);
    assert!(game.resource::<Tables>().is_same(&Preset::Abyss.tables()));

    game.send(SwitchTables::from_path(ROOT));
    game.send(SwitchTables::from_path(ROOT));
    wait(&mut game, |game| {
        game.resource::<TableStatus>().loads() == 1
    });
    assert_eq!(pay(&mut game, MORE), 9);
}

#[test]
fn a_path_that_no_asset_server_can_read_fails_with_the_reason() {
    let game = Game::new(RewardPlugin::from_path(ROOT));
    assert!(errors(&game).contains("before `RewardPlugin`"));
    let editor = Editor::new();
    let mut game = Game::of(editor.app(RewardPlugin::from_path("../game.rewards.ron")));
    wait_for_state(&mut game, RewardState::Failed);
    assert!(errors(&game).contains("outside the asset folder"));
}

#[test]
fn a_request_about_a_building_waits_for_the_tables_that_say_what_it_is() {
    let editor = Editor::empty();
    editor.write(ROOT, r#"(version: 1, buildings: {"crate": (is: Chest("crate"))}, loot: {"crate": Currency("gold", 5)})"#);
    let mut app = editor.app(RewardPlugin::from_path(ROOT));
    let world = app.world_mut();
    let hero = world.spawn(Looter::default()).id();
    let chest = world.spawn(Building::new("crate")).id();
    world.trigger(OpenChest::new(chest, hero));
    world.trigger(Spend::new(hero, Reward::currency("gold", 2)));
    let mut game = Game::of(app);
    wait_for_state(&mut game, RewardState::Ready);
    game.hero = hero;
    assert_eq!((game.gold(), game.refusals()), (3, vec![]));
}

#[test]
fn a_loading_state_does_not_wait_for_ever_for_a_root_file_that_is_missing() {
    for screen in [Screen::Title, Screen::Failed] {
        let editor = Editor::empty();
        let mut app = editor.app(RewardPlugin::from_path(ROOT));
        let mut loading = LoadingState::new(Screen::Loading).continue_to_state(Screen::Title);
        if screen == Screen::Failed {
            loading = loading.on_failure_continue_to_state(Screen::Failed);
        }
        app.init_state::<Screen>()
            .add_loading_state(loading.load_collection::<RewardAssets>());
        let mut game = Game::of(app);
        wait(&mut game, |game| {
            *game.resource::<State<Screen>>() != Screen::Loading
        });
        wait_for_state(&mut game, RewardState::Failed);
        assert_eq!(*game.resource::<State<Screen>>(), screen);
        let errors = game.resource::<TableStatus>().errors().unwrap();
        assert!(errors.to_string().contains("there is no file at"));
    }
}

#[test]
fn a_set_with_an_include_loads_through_the_asset_processor() {
    let editor = Editor::new();
    let [processed, logs] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let assets = AssetPlugin {
        file_path: editor.path("").to_string_lossy().into(),
        processed_file_path: processed.path().to_string_lossy().into(),
        mode: AssetMode::Processed,
        use_asset_processor_override: Some(true),
        watch_for_changes_override: Some(false),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, assets, RewardPlugin::from_path(ROOT)));
    // The processor's log would go into the project's folder.
    let processor = app.world().resource::<AssetProcessor>();
    let log = FileTransactionLogFactory {
        file_path: logs.path().join("log"),
    };
    processor.data().set_log_factory(Box::new(log)).unwrap();
    let mut game = Game::of(app);
    wait(&mut game, |game| {
        *game.resource::<State<RewardState>>() != RewardState::Loading
    });
    assert_eq!(
        pay(&mut game, MORE),
        1,
        "{:?}",
        game.resource::<TableStatus>()
    );
}

#[test]
fn tables_load_while_the_fixed_schedule_that_pays_is_paused() {
    let editor = Editor::new();
    let mut app = editor.app(RewardPlugin::from_path(ROOT).in_schedule(FixedUpdate));
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    let mut game = Game::of(app);
    wait_for_state(&mut game, RewardState::Ready);
    assert_eq!(pay(&mut game, MORE), 1);
}

#[test]
fn data_reloads_and_a_mistake_in_it_leaves_the_last_good_tables() {
    let editor = Editor::new();
    let write = |data| {
        editor.write(
            ROOT,
            format!("(version: 1,\nitems: {{\"axe\": (data: {data})}})"),
        );
    };
    let damage = |game: &Game| {
        let catalog = game.resource::<Tables>().catalog();
        catalog.data::<u32>(Subject::item("axe")).copied()
    };
    write("3");
    let plugin = RewardPlugin::from_path(ROOT).with_data::<u32>(RewardKind::Item);
    let mut game = Game::of(editor.app(plugin));
    wait_for_state(&mut game, RewardState::Ready);
    assert_eq!(damage(&game), Some(3));

    write("\"four\"");
    wait(&mut game, |game| errors(game).contains(":2:"));
    assert_eq!(damage(&game), Some(3));
    write("4");
    wait(&mut game, |game| damage(game) == Some(4));
    assert_eq!(errors(&game), "");
}

#[test]
fn gear_that_changed_between_runs_while_it_was_not_kept_is_banked_once_it_is() {
    let ring = |kept| {
        tables(&format!(
            r#"gear: (slots: {{"ring": ()}}, rarities: {{"plain": ()}}, kept: {kept}),
            loot: {{"rings": Repeat(2, Gear())}}"#
        ))
    };
    let mut game = Game::new(RewardPlugin::new(ring(true)));
    let hero = game.hero;
    game.send(RollTable::new("rings").granted_to(hero));
    let ids: Vec<_> = (game.grants().iter())
        .map(|it| it.piece().unwrap().id())
        .collect();
    game.send(EndRun::new());
    game.send(SwitchTables::new(ring(false)));
    game.send(EquipGear::new(hero, ids[0]));
    game.send(DiscardGear::new(hero, ids[1]));
    game.send(SwitchTables::new(ring(true)));
    game.give(Reward::currency("gold", 1));

    let mut next = Game::new(RewardPlugin::new(ring(true)));
    next.send(LoadSave::profile(game.state().1));
    let gear = next.get::<Inventory>().gear();
    assert_eq!((gear.pieces().len(), gear.is_equipped(ids[0])), (1, true));
}

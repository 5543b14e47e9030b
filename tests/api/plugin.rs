//! The plugin as a citizen of a Bevy app.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    prelude::*,
    state::app::StatesPlugin,
};
use reward_plugin::{prelude::*, tables::TableStatus};

use crate::game::Game;

fn state(app: &App) -> RewardState {
    *app.world().resource::<State<RewardState>>().get()
}

#[test]
fn the_first_program_is_paid_in_its_first_frame_beside_minimal_plugins() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, RewardPlugin::default().with_seed(7)));
    app.add_systems(Startup, |mut commands: Commands| {
        let hero = commands.spawn(Looter::default()).id();
        let goblin = commands
            .spawn((Monster::new(3), GoldMult(1.0), StoredChest::default()))
            .id();
        commands.trigger(Defeated::new(goblin, hero));
        commands.entity(goblin).despawn();
        commands.trigger(FightEnded::new(hero));
    });
    app.update();
    let mut hero = app
        .world_mut()
        .query::<(&Wallet, &Inventory, &Experience)>();
    let (wallet, inventory, experience) = hero.single(app.world()).unwrap();
    assert_ne!(wallet.get("gold") > 0, inventory.iter().count() == 1);
    assert_eq!((experience.level(), experience.progress()), (2, 1));
    assert_eq!(
        (state(&app), app.world().resource::<TokenPool>().remaining()),
        (RewardState::Ready, 98)
    );
}

#[test]
fn it_needs_no_other_plugin_and_states_may_be_added_after_it() {
    let mut app = App::new();
    app.add_plugins((RewardPlugin::default(), StatesPlugin));
    let mut game = Game::of(app);
    game.kill(Monster::new(1));
    assert!(game.gold() > 0);
}

#[test]
fn bad_tables_give_the_failed_state_with_file_line_and_cause() {
    let game = Game::new(RewardPlugin::from_ron(
        "(version: 1,\n loot: {\"a\": Table(\"b\")})",
    ));
    assert_eq!(state(&game.app), RewardState::Failed);
    let report = game.resource::<TableStatus>().errors().unwrap().to_string();
    assert!(
        report.contains("unknown table `b`") && report.contains("game.rewards.ron:2:20"),
        "{report}"
    );
}

#[test]
fn a_path_without_an_asset_server_fails_and_says_what_to_add() {
    let game = Game::new(RewardPlugin::from_path("game.rewards.ron"));
    assert_eq!(state(&game.app), RewardState::Failed);
    assert!(
        game.resource::<TableStatus>()
            .errors()
            .unwrap()
            .to_string()
            .contains("AssetPlugin")
    );
}

#[test]
fn its_systems_have_no_ambiguous_order() {
    let mut app = App::new();
    app.add_plugins(RewardPlugin::default().in_schedule(Update));
    app.edit_schedule(Update, |schedule| {
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..default()
        });
    });
    let mut game = Game::of(app);
    game.report_kill(Monster::new(1));
    game.world().run_schedule(Update);
    assert!(game.gold() > 0);
}

#[test]
fn a_kill_marks_only_the_holdings_that_it_changes() {
    let mut game = Game::dungeon();
    let hero = game.hero;
    let ticks = |game: &mut Game| {
        let hero = game.world().entity(hero);
        let wallet = hero.get_ref::<Wallet>().unwrap();
        let stats = hero.get_ref::<Stats>().unwrap();
        [
            wallet.last_changed(),
            stats.last_changed(),
            hero.get_ref::<Inventory>().unwrap().last_changed(),
        ]
    };
    let before = ticks(&mut game);
    game.kill(Monster::new(1));
    let changed: Vec<_> = ticks(&mut game)
        .iter()
        .zip(&before)
        .map(|(now, then)| now != then)
        .collect();
    assert_eq!(changed, [true, false, false]);
}

#[test]
fn looters_that_ask_for_one_id_get_different_ones() {
    let mut game = Game::dungeon();
    let ids = [Looter::default(), Looter::new("ann"), Looter::new("ann")].map(|looter| {
        let entity = game.spawn(looter);
        game.world().get::<Looter>(entity).unwrap().id().as_str()
    });
    assert_eq!(ids, ["looter 2", "ann", "ann 2"]);
}

#[test]
fn state_transitions_run_once_a_frame_whenever_the_states_plugin_is_added() {
    #[derive(Resource, Default)]
    struct Runs(u32);

    let mut app = App::new();
    app.add_plugins((RewardPlugin::default(), StatesPlugin))
        .init_resource::<Runs>()
        .add_systems(StateTransition, |mut runs: ResMut<Runs>| runs.0 += 1);
    (0..3).for_each(|_| app.update());
    // Once more at the start, for the first `OnEnter`.
    assert_eq!(app.world().resource::<Runs>().0, 4);
}

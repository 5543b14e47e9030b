//! The key, the traces, and what the plugin says is missing.

use bevy::prelude::*;
use bevy_egui::{EguiFullOutput, PrimaryEguiContext, run_egui_context_pass_loop_system};
use egui_kittest::Harness;
use reward_inspector::{Inspector, RewardInspectorPlugin, draw_inspector, egui};
use reward_plugin::{RewardSettings, prelude::*};

use super::{Panel, TABS};
use crate::game::{Game, logged};

fn game(rewards: RewardPlugin, inspector: RewardInspectorPlugin) -> Game {
    let mut app = App::new();
    // The inspector comes first, to show that the order is free.
    app.add_plugins((MinimalPlugins, inspector, rewards));
    Game::of(app)
}

/// Presses a key for one frame, and tells whether the window is open and traces are on.
fn press(game: &mut Game, key: KeyCode) -> (bool, bool) {
    let mut keys = ButtonInput::default();
    keys.press(key);
    game.world().insert_resource(keys);
    game.update();
    (
        game.resource::<Inspector>().is_open(),
        game.resource::<RewardSettings>().traces,
    )
}

#[test]
fn f1_toggles_the_window_and_traces_follow_it() {
    let mut game = game(RewardPlugin::default(), RewardInspectorPlugin::default());
    assert_eq!(press(&mut game, KeyCode::F2), (false, false));
    assert_eq!(press(&mut game, KeyCode::F1), (true, true));
    assert_eq!(press(&mut game, KeyCode::F1), (false, false));
}

#[test]
fn another_key_can_close_it_and_a_games_own_traces_stay_on() {
    let inspector = RewardInspectorPlugin::default()
        .open()
        .with_key(KeyCode::Tab);
    let mut game = game(RewardPlugin::default().with_traces(), inspector);
    assert_eq!(press(&mut game, KeyCode::F1), (true, true));
    assert_eq!(press(&mut game, KeyCode::Tab), (false, true));
}

#[test]
fn a_docked_panel_has_traces_on_only_while_it_is_drawn() {
    let mut panel = Panel::new(Game::dungeon());
    let game = panel.game();
    game.update();
    assert!(game.resource::<RewardSettings>().traces);
    game.update();
    assert!(!game.resource::<RewardSettings>().traces);
}

#[test]
fn the_egui_pass_runs_with_a_docked_panel_that_no_system_draws_yet() {
    let mut game = game(RewardPlugin::default(), RewardInspectorPlugin::docked());
    let camera = game.spawn(PrimaryEguiContext);
    run_egui_context_pass_loop_system(game.world()).unwrap();
    let mut output = game.world().get_mut::<EguiFullOutput>(camera).unwrap();
    // A renderer would take these, and egui asserts that someone does.
    output.0.as_mut().unwrap().textures_delta.clear();
}

#[test]
fn without_egui_the_log_says_what_to_add() {
    let log = logged(|| _ = game(RewardPlugin::default(), RewardInspectorPlugin::default()));
    assert!(
        log.contains("add `bevy_egui::EguiPlugin::default()`"),
        "{log}"
    );
}

#[test]
fn without_the_reward_plugin_the_panel_says_what_to_add() {
    let mut panel = Panel::new(Game::of(App::new()));
    panel.wait_for_part("add `RewardPlugin`");
}

#[test]
fn no_tab_makes_the_window_around_it_grow() {
    let mut game = Game::dungeon();
    let draw = |ui: &mut egui::Ui, (game, size): &mut (Game, egui::Vec2)| {
        let window = egui::Window::new("Tools").default_size([420.0, 300.0]);
        let shown = window.show(ui, |ui| draw_inspector(ui, game.world()));
        *size = shown.unwrap().response.rect.size();
    };
    game.kill(Monster::new(3));
    let mut harness = Harness::new_ui_state(draw, (game, egui::Vec2::ZERO));
    let first = harness.state().1;
    for tab in TABS {
        assert!(
            harness
                .state_mut()
                .0
                .world()
                .resource_mut::<Inspector>()
                .select_tab(tab)
        );
        harness.run_steps(4);
        assert_eq!(harness.state().1, first, "{tab}");
    }
}

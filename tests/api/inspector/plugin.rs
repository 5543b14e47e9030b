//! The key, the traces, and what the plugin says is missing.

use bevy::prelude::*;
use bevy_camera::Camera;
use bevy_egui::{
    EguiFullOutput, EguiGlobalSettings, PrimaryEguiContext, run_egui_context_pass_loop_system,
};
use egui_kittest::{Harness, kittest::Queryable};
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

#[test]
fn what_is_typed_into_the_panel_reaches_neither_eguis_input_nor_bevys() {
    let mut game = game(RewardPlugin::default(), RewardInspectorPlugin::docked());
    game.world().init_resource::<ButtonInput<KeyCode>>();
    let is_seen = |ui: &egui::Ui| {
        ui.input(|it| it.key_pressed(egui::Key::Enter) || it.key_down(egui::Key::Enter))
    };
    let draw = |ui: &mut egui::Ui, (game, seen): &mut (Game, bool)| {
        *seen |= is_seen(ui);
        draw_inspector(ui, game.world());
        *seen |= is_seen(ui);
    };
    let mut harness = Harness::new_ui_state(draw, (game, false));
    harness.get_by_label("Filter").focus();
    harness.run_steps(2);
    // The second Enter comes once the first has ended the typing.
    for is_typing in [true, false] {
        let game = &mut harness.state_mut().0;
        press(game, KeyCode::Enter);
        assert_eq!(
            game.resource::<ButtonInput<KeyCode>>()
                .pressed(KeyCode::Enter),
            !is_typing
        );
        harness.key_press(egui::Key::Enter);
        harness.run_steps(2);
        assert_eq!(harness.state().1, !is_typing);
    }
}

#[test]
fn the_egui_context_moves_to_the_camera_that_replaces_its_own() {
    for is_automatic in [true, false] {
        let mut game = game(RewardPlugin::default(), RewardInspectorPlugin::default());
        game.world().insert_resource(EguiGlobalSettings {
            auto_create_primary_context: is_automatic,
            ..default()
        });
        let first = game.spawn((Camera::default(), PrimaryEguiContext));
        game.update();
        game.world().despawn(first);
        game.update();
        let second = game.spawn(Camera::default());
        game.update();
        let has_context = game.world().get::<PrimaryEguiContext>(second).is_some();
        assert_eq!(has_context, is_automatic);
    }
}

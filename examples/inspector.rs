//! Adds the inspector, and a tab of its own, to a fishing game. Space casts, and F1 toggles the panel.
//! Its Edit tab saves to `examples/assets/fishing.rewards.ron`.
//!
//! `cargo run --example inspector`

use bevy::prelude::*;
use bevy_egui::EguiPlugin;
use reward_inspector::{AddInspectorTab, InspectorTab, RewardInspectorPlugin, View, egui};
use reward_plugin::prelude::*;

const EXPECTATIONS: &str = r#"(
    version: 1,
    expect: [
        (table: "lake", of: "boot", chance: (max: 0.15)),
        (table: "cast", of: "old_whiskers", rolls_for_99: (max: 30)),
    ],
)"#;

const SCENARIO: &str = r#"(
    version: 1,
    steps: [Repeat(5, [Repeat(12, [Roll("cast")]), Checkpoint("day")])],
)"#;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, EguiPlugin::default()))
        .add_plugins(RewardPlugin::from_path("fishing.rewards.ron").with_seed(7))
        .add_plugins(
            RewardInspectorPlugin::default()
                .open()
                .with_scenario(SCENARIO)
                .with_expectations(EXPECTATIONS),
        )
        .add_inspector_tab(Weather)
        .add_systems(Startup, arrive)
        .add_systems(Update, cast)
        .add_observer(|granted: On<Granted>| info!("caught {}", granted.reward))
        .run();
}

fn arrive(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn(Looter::new("angler"));
    info!("press Space to cast");
}

fn cast(
    keys: Res<ButtonInput<KeyCode>>,
    angler: Single<Entity, With<Looter>>,
    mut commands: Commands,
) {
    if keys.just_pressed(KeyCode::Space) {
        commands.trigger(RollTable::new("cast").granted_to(*angler));
    }
}

struct Weather;

impl InspectorTab for Weather {
    fn title(&self) -> &str {
        "Weather"
    }

    fn ui(&mut self, ui: &mut egui::Ui, view: &View) {
        let mut night = view.context().is_on("night");
        if ui
            .checkbox(&mut night, "Night, when the eels come out")
            .changed()
        {
            view.request(SetVars::flag("night", night));
        }
    }
}

//! Adds the inspector, and a tab of its own, to a fishing game. Space casts, and F1 toggles the panel.
//!
//! `cargo run --example inspector`

use bevy::prelude::*;
use bevy_egui::EguiPlugin;
use reward_inspector::{AddInspectorTab, InspectorTab, RewardInspectorPlugin, View, egui};
use reward_plugin::prelude::*;

const TABLES: &str = r#"(
    version: 1,
    loot: {
        "cast": Pity(
            id: "old_whiskers",
            rule: Hard(chance: 0.02, at: 30),
            hit: All([Item("old_whiskers"), Currency("shells", 100)]),
            miss: Table("lake"),
        ),
        "lake": OneOf([
            (weight: 50, drop: Item("perch", (min: 1, max: 3))),
            (weight: 25, drop: Currency("shells", (mean: 12, spread: 0.25))),
            (weight: 5, per: {"bait": 10}, drop: Item("pike")),
            (weight: 30, when: Flag("night"), drop: Item("eel")),
            (weight: 10, drop: Item("boot")),
        ]),
    },
)"#;

const SCENARIO: &str = r#"(
    version: 1,
    steps: [Repeat(5, [Repeat(12, [Roll("cast")]), Checkpoint("day")])],
)"#;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, EguiPlugin::default()))
        .add_plugins(RewardPlugin::from_ron(TABLES))
        .add_plugins(
            RewardInspectorPlugin::default()
                .open()
                .with_scenario(SCENARIO),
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

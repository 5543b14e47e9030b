//! What a frame of the inspector costs with 10,000 tables and a full ledger, as a ratio to its cost
//! on the dungeon preset after a few fights.

use std::{
    fmt::Write,
    hint::black_box,
    process::ExitCode,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use reward_inspector::{Inspector, RewardInspectorPlugin, draw_inspector, egui};
use reward_plugin::{ledger::Ledger, prelude::*};

const TABS: [&str; 8] = [
    "Ledger", "Looters", "Pool", "Tables", "Edit", "World", "Balance", "Status",
];
const TABLES: usize = 10_000;
const FRAMES: usize = 200;
const MOST_RATIO: f64 = 2.0;

struct Scene {
    app: App,
    egui: egui::Context,
}

impl Scene {
    fn new(tables: Tables, kills: u32) -> Self {
        let mut app = App::new();
        let rewards = RewardPlugin::new(tables).with_seed(7).with_traces();
        app.add_plugins((MinimalPlugins, rewards, RewardInspectorPlugin::docked()));
        let world = app.world_mut();
        let hero = world.spawn(Looter::default()).id();
        world.spawn_batch((1..=8).map(|level| (Monster::new(level), StoredChest::default())));
        world.spawn(Chest::default());
        world.spawn(Shop::default());
        for kill in 0..kills {
            let monster = world.spawn(Monster::new(1 + kill % 10)).id();
            world.trigger(Defeated::new(monster, hero));
            world.despawn(monster);
        }
        app.update();
        Self {
            app,
            egui: egui::Context::default(),
        }
    }

    fn select(&mut self, tab: &str) {
        assert!(
            self.app
                .world_mut()
                .resource_mut::<Inspector>()
                .select_tab(tab)
        );
    }

    /// Lays the panel out and tessellates it.
    fn frame(&mut self) -> Duration {
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(
                egui::Pos2::ZERO,
                egui::vec2(500.0, 640.0),
            )),
            ..default()
        };
        let start = Instant::now();
        let mut output = self
            .egui
            .run_ui(input, |ui| draw_inspector(ui, self.app.world_mut()));
        output.textures_delta.clear();
        assert!(output.shapes.len() > 15, "the panel was drawn");
        black_box(self.egui.tessellate(output.shapes, 1.0));
        start.elapsed()
    }
}

/// The dungeon preset, with one more file of tables that each drop something of their own.
fn large_tables() -> Tables {
    let mut more = String::from("(loot: {");
    for table in 0..TABLES {
        let entries = format!(
            r#"(weight: 3, drop: Table("chest")), (weight: 1, drop: Custom("prize_{table}"))"#
        );
        _ = write!(more, r#""table_{table}": OneOf([{entries}]),"#);
    }
    let preset = Preset::Dungeon.files().iter();
    let mut files: Vec<_> = preset
        .map(|(name, text)| (*name, text.to_string()))
        .collect();
    files[0].1 = files[0]
        .1
        .replace("\"curios.ron\"]", "\"curios.ron\", \"more.ron\"]");
    files.push(("more.ron", more + "})"));
    let tables = Tables::from_files(&files).unwrap();
    assert!(tables.loot().names().len() > TABLES);
    tables
}

/// The median frame of each scene. They take turns, so that both meet the same noise.
fn medians(scenes: &mut [Scene; 2], tab: &str) -> [f64; 2] {
    scenes.iter_mut().for_each(|scene| scene.select(tab));
    // Odds come from another thread, and the frames that count are those that draw them.
    for _ in 0..40 {
        black_box(scenes.each_mut().map(Scene::frame));
        std::thread::sleep(Duration::from_millis(25));
    }
    let frames: Vec<_> = (0..FRAMES)
        .map(|_| scenes.each_mut().map(Scene::frame))
        .collect();
    [0, 1].map(|scene| {
        let mut times: Vec<_> = frames.iter().map(|frame| frame[scene]).collect();
        times.sort_unstable();
        times[FRAMES / 2].as_secs_f64() * 1e6
    })
}

fn main() -> ExitCode {
    // 20 kills fill the rows in view, and 2,000 the whole ring.
    let mut scenes = [
        Scene::new(Preset::Dungeon.tables(), 20),
        Scene::new(large_tables(), 2000),
    ];
    let ledger = scenes[1].app.world().resource::<Ledger>();
    assert_eq!(ledger.iter().len(), ledger.capacity());

    println!(
        "{:<8} {:>12} {:>14} {:>6}",
        "tab", "dungeon", "10,000 tables", "ratio"
    );
    let mut worst = 0f64;
    for tab in TABS {
        let [small, large] = medians(&mut scenes, tab);
        println!(
            "{tab:<8} {small:>9.0} us {large:>11.0} us {:>6.2}",
            large / small
        );
        worst = worst.max(large / small);
    }
    println!("the worst ratio is {worst:.2}, and may be at most {MOST_RATIO}");
    ExitCode::from(u8::from(worst > MOST_RATIO))
}

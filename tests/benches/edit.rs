//! How long an edit in the inspector takes to show its new odds, as a ratio to loading and checking
//! the same set, and the longest frame meanwhile.
//!
//! An argument, if any, is the root file of the set. Without one, a set is generated.

use std::{
    path::PathBuf,
    process::ExitCode,
    thread,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use reward_inspector::{
    RewardInspectorPlugin, draw_inspector,
    egui::{Key, Modifiers},
};
use reward_plugin::prelude::*;

const TURNS: usize = 15;
const MOST_RATIO: f64 = 2.0;

struct Panel(Harness<'static, App>);

impl Panel {
    fn new(tables: Tables) -> Self {
        let mut app = App::new();
        let inspector = RewardInspectorPlugin::docked();
        app.add_plugins((MinimalPlugins, RewardPlugin::new(tables), inspector));
        let harness = Harness::builder().with_size([520.0, 860.0]);
        Self(harness.build_ui_state(|ui, app: &mut App| draw_inspector(ui, app.world_mut()), app))
    }

    /// Returns how long the frame took. The pause after it leaves a core to the other threads.
    fn frame(&mut self) -> Duration {
        let start = Instant::now();
        self.0.state_mut().update();
        self.0.step();
        let time = start.elapsed();
        thread::sleep(Duration::from_millis(1));
        time
    }

    fn labels(&self, fits: impl Fn(&str) -> bool) -> Vec<String> {
        let nodes = self.0.root().children_recursive();
        let labels = nodes.filter_map(|node| node.accesskit_node().label());
        labels.filter(|it| fits(it)).collect()
    }

    fn odds(&self) -> Vec<String> {
        self.labels(|it| it.matches(" · ").count() == 4)
    }

    /// Lets frames pass until all odds and comparisons are worked out.
    fn settle(&mut self) {
        let start = Instant::now();
        while start.elapsed() < Duration::from_secs(1) {
            self.frame();
        }
    }

    fn click(&mut self, label: &str) {
        self.0.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    fn type_in(&mut self, label: &str, text: &str) {
        self.0.get_all_by_label(label).next().unwrap().focus();
        self.frame();
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0
            .get_all_by_label(label)
            .next()
            .unwrap()
            .type_text(text);
        self.frame();
    }
}

/// 1,700 tables of twelve entries, one of which rolls an earlier table.
fn generated() -> String {
    let table = |at: usize| {
        let item = |entry| {
            format!(
                "(weight: {entry}, drop: Item(\"i{}\")),\n",
                at * entry % 4000
            )
        };
        let link = format!("(weight: 5, drop: Table(\"t{}\"))", at / 2);
        let items: String = (1..12).map(item).collect();
        format!("\"t{at}\": OneOf([{items}{link}]),\n")
    };
    let tables: String = (1..1700).map(table).collect();
    format!("(version: 1, loot: {{\"t0\": Nothing,\n{tables}}})")
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let given = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    let path = given.map(PathBuf::from).unwrap_or_else(|| {
        let path = folder.path().join("game.rewards.ron");
        std::fs::write(&path, generated()).unwrap();
        path
    });
    let tables = Tables::from_path(&path).unwrap();
    let outline = |table: &Id| tables.loot().outline(*table).unwrap();
    let lists = (tables.loot().names()).filter(|it| outline(it)[0].node.starts_with("one of"));
    let table = lists.max_by_key(|it| outline(it).len()).unwrap();
    println!("editing {table}, of {} nodes", outline(&table).len());

    let mut panel = Panel::new(tables.clone());
    panel.click("Edit");
    panel.type_in("Find a table, item, shop or section", table.as_str());
    panel.click(table.as_str());
    let weight = panel.labels(|it| it.starts_with("weight of ")).remove(0);
    let [mut checks, mut edits, mut longest_frames] = [const { Vec::new() }; 3];
    for turn in 0..TURNS {
        let start = Instant::now();
        Tables::from_path(&path).unwrap();
        checks.push(start.elapsed());

        let before = panel.odds();
        panel.type_in(&weight, ["100000", "0.5"][turn % 2]);
        panel.0.key_press(Key::Enter);
        let start = Instant::now();
        let mut longest = Duration::ZERO;
        while panel.odds() == before {
            longest = longest.max(panel.frame());
        }
        edits.push(start.elapsed());
        longest_frames.push(longest);
        panel.settle();
    }
    let [check, edit, frame] = [checks, edits, longest_frames].map(median);
    let ratio = edit / check;
    println!("check {check:.1} ms, edit {edit:.1} ms, its longest frame {frame:.1} ms");
    println!("the ratio is {ratio:.2}, and may be at most {MOST_RATIO}");
    ExitCode::from(u8::from(ratio > MOST_RATIO))
}

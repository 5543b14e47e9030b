//! A folder of real files, and a game that watches it.

use std::{
    fs,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use reward_plugin::prelude::*;
use tempfile::TempDir;

use crate::game::Game;

pub const ROOT: &str = "game.rewards.ron";
pub const MORE: &str = "more/loot.ron";

/// Longer than Bevy's watcher waits for a file to come to rest.
pub const PAUSE: Duration = Duration::from_millis(800);

/// The text of a file of the set in which the table with that file's name gives this much gold.
pub fn paying(file: &str, gold: u64) -> String {
    let head = if file == ROOT {
        format!("version: 1, include: [{MORE:?}],")
    } else {
        String::new()
    };
    format!("({head} loot: {{{file:?}: Currency(\"gold\", {gold})}})")
}

pub struct Editor(TempDir);

impl Editor {
    pub fn empty() -> Self {
        let editor = Self(tempfile::tempdir().unwrap());
        fs::create_dir(editor.path("more")).unwrap();
        editor
    }

    /// With a root and an included file that each pay 1.
    pub fn new() -> Self {
        let editor = Self::empty();
        [ROOT, MORE]
            .into_iter()
            .for_each(|file| editor.write(file, paying(file, 1)));
        editor
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(file)
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(file), bytes).unwrap();
    }

    pub fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    pub fn app(&self, plugin: RewardPlugin) -> App {
        let mut app = App::new();
        self.add_plugins(&mut app, plugin);
        app
    }

    pub fn add_plugins(&self, app: &mut App, plugin: RewardPlugin) {
        let assets = AssetPlugin {
            file_path: self.path("").to_string_lossy().into(),
            watch_for_changes_override: Some(true),
            ..default()
        };
        app.add_plugins((MinimalPlugins, assets, plugin.with_seed(7)));
    }

    /// A game whose tables may still be loading.
    pub fn start(&self) -> Game {
        let mut game = Game::of(self.app(RewardPlugin::from_path(ROOT)));
        game.watch::<TablesLoaded>();
        game.watch::<TablesFailed>();
        game
    }

    pub fn ready_game(&self) -> Game {
        let mut game = self.start();
        wait_for_state(&mut game, RewardState::Ready);
        game.take::<TablesLoaded>();
        game
    }
}

/// A game in this app, once its tables have loaded.
pub fn ready(app: App) -> Game {
    let mut game = Game::of(app);
    wait_for_state(&mut game, RewardState::Ready);
    game
}

/// Lets frames pass until `done`.
#[track_caller]
pub fn wait(game: &mut Game, mut done: impl FnMut(&mut Game) -> bool) {
    let start = Instant::now();
    while !done(game) {
        assert!(
            start.elapsed().as_secs() < 30,
            "still {:?}",
            game.resource::<reward_plugin::tables::TableStatus>()
        );
        thread::sleep(Duration::from_millis(10));
        game.update();
    }
}

pub fn idle(game: &mut Game, time: Duration) {
    let start = Instant::now();
    wait(game, |_| start.elapsed() > time);
}

#[track_caller]
pub fn wait_for_state(game: &mut Game, state: RewardState) {
    wait(game, |game| *game.resource::<State<RewardState>>() == state);
}

/// The gold that a file's table gives now.
pub fn pay(game: &mut Game, file: &str) -> i64 {
    game.grants();
    game.send(RollTable::new(file).granted_to(game.hero));
    game.grants().iter().map(Reward::amount).sum()
}

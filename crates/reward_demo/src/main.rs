//! Spoils Below: a small game whose every reward comes from `reward_plugin`.

mod abyss;
mod app;
mod art;
mod board;
mod bot;
mod content;
mod deck;
mod dice;
mod dungeon;
mod fight;
mod focus;
mod gauntlet;
mod grid;
mod hero;
mod journal;
mod mode;
mod options;
mod picker;
mod report;
mod run;
mod save;
mod selling;
mod tables;
#[cfg(test)]
mod tests;
mod ui;

use bevy::{log::LogPlugin, prelude::*};
use clap::Parser;

use crate::options::Options;

fn main() -> AppExit {
    match build(Options::parse()) {
        Ok(mut app) => app.run(),
        Err(problem) => {
            eprintln!("error: {problem}");
            AppExit::error()
        }
    }
}

fn build(options: Options) -> Result<App, String> {
    if let Some(assets) = &options.assets {
        let folder = assets.join(tables::folder(options.mode));
        if !folder.is_dir() {
            return Err(format!("--assets: there is no folder {}", folder.display()));
        }
    }
    options.check_mode()?;
    if options.resume && options.bot_plays() && options.save_dir.is_none() {
        return Err(
            "the bot touches no save unless told where; add --save-dir DIR to --continue".into(),
        );
    }
    if !options.headless {
        return app::windowed(options);
    }
    let mut app = App::new();
    app.add_plugins(LogPlugin::default());
    Ok(app::headless(app, options))
}

//! Spoils Below: a small game whose every reward comes from `reward_plugin`.

mod abyss;
mod app;
mod art;
mod board;
mod bot;
mod content;
mod deal;
mod deck;
mod dice;
mod dungeon;
mod fight;
mod focus;
mod font;
mod gauntlet;
mod grid;
mod hero;
mod journal;
mod language;
mod menu;
mod mode;
mod options;
mod perk;
mod picker;
mod platform;
mod report;
mod run;
mod save;
mod selling;
mod settings;
mod sound;
mod storage;
mod survey;
mod tables;
#[cfg(test)]
mod tests;
mod ui;

use bevy::{log::LogPlugin, prelude::*};

use crate::options::Options;

fn main() -> AppExit {
    match platform::options().and_then(play) {
        Ok(exit) => exit,
        Err(problem) => {
            platform::print_error(&problem);
            AppExit::error()
        }
    }
}

fn play(options: Options) -> Result<AppExit, String> {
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
    if let Some(seeds) = options.survey {
        platform::print(&survey::play(&options, seeds)?.to_string());
        return Ok(AppExit::Success);
    }
    if !options.headless {
        return Ok(app::windowed(options)?.run());
    }
    let mut app = App::new();
    app.add_plugins(LogPlugin::default());
    Ok(app::headless(app, options).run())
}

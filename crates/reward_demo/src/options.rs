//! The command line.

use std::path::PathBuf;

use bevy::prelude::*;
use clap::{Parser, builder::PossibleValuesParser};

use crate::{abyss, dungeon::PLAN, gauntlet, language::Language, mode::Mode};

/// A small game whose every reward comes from `reward_plugin`.
#[derive(Parser, Resource, Clone, Debug, Default)]
#[command(version)]
pub struct Options {
    /// Which game to play.
    #[arg(long, value_enum, default_value_t)]
    pub mode: Mode,
    /// Start a run with this seed, and skip the title screen.
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The hero's class: warrior, thief or wizard; in the abyss warrior, ranger or mage.
    #[arg(long)]
    pub class: Option<String>,
    /// In the abyss, start with a hero of this level, fit for the deepest floors open to it.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    pub level: Option<u32>,
    /// How strong the monsters are.
    #[arg(long, value_parser = PossibleValuesParser::new(PLAN.difficulties.iter().map(|it| it.id.as_str())))]
    pub difficulty: Option<String>,
    /// The weapon, in the gauntlet.
    #[arg(long, conflicts_with = "resume", value_parser = PossibleValuesParser::new(gauntlet::PLAN.weapons.iter().map(|it| it.id.as_str())))]
    pub weapon: Option<String>,
    /// How much harder the gauntlet is.
    #[arg(long, conflicts_with = "resume", value_name = "N", default_value_t, value_parser = clap::value_parser!(u8).range(..=i64::from(gauntlet::PLAN.heat.most)))]
    pub heat: u8,
    /// The god of the first boon, in the gauntlet.
    #[arg(long, conflicts_with = "resume", value_name = "GOD", value_parser = PossibleValuesParser::new(gauntlet::PLAN.keepsakes.iter().map(|it| it.as_str())))]
    pub keepsake: Option<String>,
    /// Continue the saved run, and skip the title screen.
    #[arg(long = "continue", conflicts_with_all = ["seed", "class", "difficulty", "level"])]
    pub resume: bool,
    /// Let a bot play one run.
    #[arg(long)]
    pub autoplay: bool,
    /// How the bot picks from an offer.
    #[arg(long, value_enum, default_value_t)]
    pub picks: Picks,
    /// Let the bot play the seeds from 0 to N - 1 without a window, and print how it fared.
    #[arg(long, value_name = "N", conflicts_with_all = ["seed", "resume", "json", "inspector", "save_dir"])]
    pub survey: Option<u64>,
    /// Open no window, and let the bot play at full speed.
    #[arg(long)]
    pub headless: bool,
    /// Print the run's result as one JSON object, and quit.
    #[arg(long)]
    pub json: bool,
    /// Open the inspector at the start. F1 toggles it.
    #[arg(long, conflicts_with = "headless")]
    pub inspector: bool,
    /// The language: en or zh. The default is the one last chosen on the title screen, or else the system's.
    #[arg(long, value_name = "TAG", value_parser = |tag: &str| Language::of_tag(tag).ok_or("the game has en and zh"))]
    pub lang: Option<Language>,
    /// Start without sound. The pause menu turns it on and off.
    #[arg(long)]
    pub mute: bool,
    /// Keep saves here. The default is your data folder, or none with --level or when the bot plays.
    #[arg(long, value_name = "DIR")]
    pub save_dir: Option<PathBuf>,
    /// Read the reward tables from DIR/rewards/MODE/, under the layer in DIR/demo/. The default is ./assets, or else the built-in tables.
    #[arg(long, value_name = "DIR")]
    pub assets: Option<PathBuf>,
    /// Use the built-in reward tables, even where there are files.
    #[arg(long, conflicts_with = "assets")]
    pub builtin: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq)]
pub enum Picks {
    /// What suits its class, and what it holds already.
    #[default]
    Build,
    Random,
}

impl Options {
    /// Refuses what the chosen mode does not have.
    pub fn check_mode(&self) -> Result<(), String> {
        let in_abyss = self.mode == Mode::Abyss;
        let mode = self.mode.info().id;
        let classes: Vec<_> = if in_abyss {
            abyss::classes().collect()
        } else {
            PLAN.classes.iter().map(|it| it.id.as_str()).collect()
        };
        match self.class.as_deref() {
            Some(class) if !classes.contains(&class) => Err(format!(
                "--class: the {mode} has no class {class:?}; it has {}",
                classes.join(", ")
            )),
            _ if self.level.is_some() && !in_abyss => Err("--level needs --mode abyss".into()),
            _ if self.difficulty.is_some() && in_abyss => {
                Err("--difficulty: the abyss has none; go deeper instead".into())
            }
            _ => Ok(()),
        }
    }

    pub fn bot_plays(&self) -> bool {
        self.autoplay || self.headless
    }

    pub fn skips_title(&self) -> bool {
        self.seed.is_some() || self.level.is_some() || self.resume || self.bot_plays()
    }
}

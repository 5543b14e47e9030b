//! The figures of combat that are in force, and their reloading from `demo/abyss/` in the asset folder.

use std::{
    fs,
    ops::Deref,
    path::PathBuf,
    sync::{LazyLock, PoisonError, RwLock},
    time::Duration,
};

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use reward_plugin::tables::Diagnostics;

use super::{
    codex::{self, Codex},
    spawns::{self, Spawns},
};
use crate::{language::t, mode::Mode, options::Options, tables, ui::notice::Notice};

const INTERVAL: Duration = Duration::from_millis(500);

/// Reads as the [`Codex`] that is in force.
pub static CODEX: InForce = InForce;

/// Each version is leaked, since battles and cues borrow from it. That is a few kilobytes an edit.
static FIGURES: LazyLock<RwLock<&Figures>> = LazyLock::new(|| {
    let figures = crate::content::or_exit(Figures::read(&Texts::built_in()));
    RwLock::new(Box::leak(Box::new(figures)))
});

pub fn plugin(app: &mut App) {
    let options = app.world().resource::<Options>();
    let Some(folder) = tables::assets(options) else {
        return;
    };
    let is_watched = !options.headless;
    app.insert_resource(Source {
        folder,
        last_read: Texts::built_in(),
    });
    let in_abyss = || resource_equals(Mode::Abyss);
    app.add_systems(
        OnEnter(crate::mode::Screen::Title),
        reload.run_if(in_abyss()),
    );
    if is_watched {
        app.add_systems(
            Update,
            reload.run_if(on_real_timer(INTERVAL)).run_if(in_abyss()),
        );
    }
}

pub struct InForce;

impl Deref for InForce {
    type Target = Codex;

    fn deref(&self) -> &Codex {
        &in_force().codex
    }
}

pub fn spawns() -> &'static Spawns {
    &in_force().spawns
}

fn in_force() -> &'static Figures {
    *FIGURES.read().unwrap_or_else(PoisonError::into_inner)
}

struct Figures {
    codex: Codex,
    spawns: Spawns,
}

impl Figures {
    fn read(texts: &Texts) -> Result<Self, Diagnostics> {
        let codex = Codex::read(&texts.combat)?;
        let spawns = Spawns::read(&texts.spawns, &codex)?;
        Ok(Self { codex, spawns })
    }
}

#[derive(PartialEq)]
struct Texts {
    combat: String,
    spawns: String,
}

impl Texts {
    fn built_in() -> Self {
        Self {
            combat: codex::TEXT.into(),
            spawns: spawns::TEXT.into(),
        }
    }
}

#[derive(Resource)]
struct Source {
    folder: PathBuf,
    last_read: Texts,
}

/// A file that is missing, as it may be while an editor saves it, counts as unchanged.
fn reload(mut source: ResMut<Source>, options: Res<Options>, mut commands: Commands) {
    let read = |file, last: &String| {
        fs::read_to_string(source.folder.join(file)).unwrap_or_else(|_| last.clone())
    };
    let texts = Texts {
        combat: read(codex::FILE, &source.last_read.combat),
        spawns: read(spawns::FILE, &source.last_read.spawns),
    };
    if texts == source.last_read {
        return;
    }
    match Figures::read(&texts) {
        Ok(figures) => {
            *FIGURES.write().unwrap_or_else(PoisonError::into_inner) = Box::leak(Box::new(figures));
            commands.trigger(Notice::Reloaded);
        }
        Err(diagnostics) => {
            error!("{diagnostics}");
            commands.trigger(Notice::BadTables {
                title: t!("notice-bad-figures"),
                details: diagnostics.to_string(),
            });
            if options.headless {
                commands.write_message(AppExit::error());
            }
        }
    }
    source.last_read = texts;
}

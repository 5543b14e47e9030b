//! What the player has set, which lasts from one launch to the next.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{language::Language, options::Options, save::Saves};

const FILE: &str = "settings";

pub fn plugin(app: &mut App) {
    let mut saves = app.world_mut().resource_mut::<Saves>();
    let stored = saves.storage().map(|it| it.read::<Settings>(FILE));
    let stored = stored.and_then(|it| it.inspect_err(|error| warn!("{error}")).ok()?);
    let mut settings = stored.unwrap_or_default();
    let options = app.world().resource::<Options>();
    settings.was_launched_mute = options.mute;
    let chosen = options.lang.or(settings.language);
    app.insert_resource(chosen.unwrap_or_else(Language::of_system));
    app.insert_resource(settings).add_systems(Last, store);
}

#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    is_muted: bool,
    /// `--mute` holds for one launch, and is not stored.
    #[serde(skip)]
    was_launched_mute: bool,
    /// The one chosen on the title screen. Until then the game follows the system.
    pub language: Option<Language>,
}

impl Settings {
    pub fn is_muted(&self) -> bool {
        self.is_muted || self.was_launched_mute
    }

    pub fn set_muted(&mut self, is_muted: bool) {
        self.is_muted = is_muted;
        self.was_launched_mute = false;
    }
}

fn store(settings: Res<Settings>, mut saves: ResMut<Saves>) {
    if settings.is_changed()
        && !settings.is_added()
        && let Some(Err(error)) = saves.storage().map(|it| it.write(FILE, &*settings))
    {
        warn!("{error}");
    }
}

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
    settings.is_muted |= options.mute;
    let chosen = options.lang.or(settings.language);
    app.insert_resource(chosen.unwrap_or_else(Language::of_system));
    app.insert_resource(settings).add_systems(Last, store);
}

#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub is_muted: bool,
    /// The one chosen on the title screen. Until then the game follows the system.
    pub language: Option<Language>,
}

fn store(settings: Res<Settings>, mut saves: ResMut<Saves>) {
    if settings.is_changed()
        && !settings.is_added()
        && let Some(Err(error)) = saves.storage().map(|it| it.write(FILE, &*settings))
    {
        warn!("{error}");
    }
}

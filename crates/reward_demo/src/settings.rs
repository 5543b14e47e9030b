//! What the player has set, which lasts from one launch to the next.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{options::Options, save::Saves};

const FILE: &str = "settings";

pub fn plugin(app: &mut App) {
    let folder = app.world().resource::<Saves>().folder();
    let stored = folder.map(|folder| folder.read::<Settings>(FILE));
    let stored = stored.and_then(|it| it.inspect_err(|error| warn!("{error}")).ok()?);
    let mut settings = stored.unwrap_or_default();
    settings.is_muted |= app.world().resource::<Options>().mute;
    app.insert_resource(settings).add_systems(Last, store);
}

#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub is_muted: bool,
}

fn store(settings: Res<Settings>, saves: Res<Saves>) {
    if settings.is_changed()
        && !settings.is_added()
        && let Some(Err(error)) = saves.folder().map(|it| it.write(FILE, &*settings))
    {
        warn!("{error}");
    }
}

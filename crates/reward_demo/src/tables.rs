//! Gives the plugin the current mode's tables: a preset, under a layer of the demo's own. Both come from
//! files if those are there, and are built in otherwise.

use std::{env, path::PathBuf, sync::OnceLock};

use bevy::prelude::*;
use reward_plugin::{
    prelude::*,
    reward_core::TableReader,
    tables::{TableSource, TableStatus},
};

use crate::{
    language::t,
    mode::{Mode, Screen},
    options::Options,
    perk::Perk,
    save::SaveNow,
    ui::notice::Notice,
};

pub fn plugin(app: &mut App) {
    let options = app.world().resource::<Options>();
    // Each run brings its own seed. Traces let the inspector explain a drop.
    let mut rewards = RewardPlugin::new(source(options, options.mode))
        .with_seed(0)
        .with_data::<Perk>(RewardKind::Curio)
        .with_data::<Perk>(RewardKind::Stat);
    if !options.headless {
        rewards = rewards.with_traces();
    }
    app.add_plugins(rewards)
        .add_observer(switch)
        .add_observer(tell_loaded)
        .add_observer(tell_failed)
        .add_systems(Update, await_tables.run_if(in_state(Screen::Loading)));
}

/// Goes to another mode's title screen.
#[derive(Event)]
pub struct SwitchMode(pub Mode);

/// A mode's tables, within the asset folder.
pub fn folder(mode: Mode) -> String {
    format!("rewards/{}", mode.info().id)
}

/// The nearest `assets` folder with reward tables, from the working folder up.
pub fn assets(options: &Options) -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    match &options.assets {
        _ if options.builtin => None,
        Some(assets) => Some(here.join(assets)),
        None => here
            .ancestors()
            .map(|dir| dir.join("assets"))
            .find(|dir| dir.join("rewards").is_dir()),
    }
}

pub fn asset_plugin(options: &Options) -> AssetPlugin {
    let assets = assets(options);
    AssetPlugin {
        watch_for_changes_override: Some(assets.is_some() && !options.headless),
        file_path: assets.map_or_else(|| "assets".into(), |dir| dir.to_string_lossy().into_owned()),
        ..default()
    }
}

fn source(options: &Options, mode: Mode) -> TableSource {
    let Some(assets) = assets(options).filter(|assets| assets.join(folder(mode)).is_dir()) else {
        return built_in(mode).into();
    };
    let set = TableSource::Path(format!("{}/game.rewards.ron", folder(mode)).into());
    let layer = layer_path(mode);
    if assets.join(&layer).is_file() {
        set.with_layer(layer)
    } else {
        set
    }
}

fn layer_path(mode: Mode) -> String {
    format!("demo/{}.ron", mode.info().id)
}

/// The mode's preset under its layer, as both were when the program was built.
pub fn built_in(mode: Mode) -> Tables {
    static COMPILED: [OnceLock<Tables>; 3] = [const { OnceLock::new() }; _];
    let compile = || {
        let info = mode.info();
        let layer = layer_path(mode);
        let files = [info.preset.files(), &[(layer.as_str(), info.layer)]].concat();
        let reader = TableReader::new("game.rewards.ron").with_layer(&layer);
        crate::content::or_exit(reader.read_from(&files))
    };
    COMPILED[mode as usize].get_or_init(compile).clone()
}

fn switch(switch: On<SwitchMode>, mut options: ResMut<Options>, mut commands: Commands) {
    commands.trigger(SaveNow);
    commands.insert_resource(switch.0);
    // One mode's warrior is not another's.
    options.class = None;
    commands.trigger(SwitchTables::new(source(&options, switch.0)));
    commands.set_state(Screen::Loading);
}

fn await_tables(
    status: Res<TableStatus>,
    options: Res<Options>,
    mut exit: MessageWriter<AppExit>,
    mut commands: Commands,
) {
    if status.loads() > 0 {
        commands.set_state(Screen::Title);
    } else if status.errors().is_some() && options.headless {
        // The plugin has logged why.
        exit.write(AppExit::error());
    }
}

fn tell_loaded(loaded: On<TablesLoaded>, mut commands: Commands) {
    // The inspector tells of its own edits.
    if loaded.is_trial {
        return;
    }
    commands.trigger(if loaded.is_reload {
        Notice::Reloaded
    } else {
        Notice::Loaded
    });
}

fn tell_failed(failed: On<TablesFailed>, mut commands: Commands) {
    if failed.is_trial {
        return;
    }
    let title = if failed.is_reload {
        t!("notice-bad-reload")
    } else {
        t!("notice-bad-tables")
    };
    commands.trigger(Notice::BadTables {
        title,
        details: failed.diagnostics.to_string(),
    });
}

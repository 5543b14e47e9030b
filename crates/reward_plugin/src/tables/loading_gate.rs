//! The asset that a game's loading state waits for in place of the root file.
//!
//! `bevy_asset_loader` answers a file that cannot be read by going to the failure state, and without
//! one it waits for ever. A gate first depends on the root file, and so loads or fails with it. Once
//! it has failed, and a failure state has had time to be entered, it loads again without that.

use std::{io, marker::PhantomData, path::PathBuf};

use bevy::{
    asset::{
        AssetLoader, AssetPath, AsyncReadExt, LoadContext,
        io::{Reader, embedded::EmbeddedAssetRegistry},
    },
    prelude::*,
};

/// The frames from a gate's failure to its second load. A loading state sees the failure in one, and
/// leaves in the next.
const FRAMES_FAILED: u32 = 3;

/// `Root` is the root file's type of asset.
pub(super) fn plugin<Root: Asset>(app: &mut App) {
    app.init_asset::<Gate>()
        .register_asset_loader(GateLoader::<Root>(PhantomData))
        .init_resource::<Gates>()
        .add_systems(
            Last,
            release.run_if(|it: Res<Gates>| !it.waiting.is_empty()),
        );
}

#[derive(Asset, TypePath)]
struct Gate;

/// Loads a gate from an embedded file that holds the root file's path, or nothing.
#[derive(TypePath)]
struct GateLoader<Root>(PhantomData<Root>);

impl<Root: Asset> AssetLoader for GateLoader<Root> {
    type Asset = Gate;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        file: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> io::Result<Gate> {
        let mut root = String::new();
        file.read_to_string(&mut root).await?;
        if !root.is_empty() {
            _ = context.load::<Root>(root);
        }
        Ok(Gate)
    }
}

#[derive(Resource, Default)]
struct Gates {
    opened: u64,
    waiting: Vec<Waiting>,
}

struct Waiting {
    file: PathBuf,
    gate: Handle<Gate>,
    frames_failed: u32,
}

fn asset_path(file: PathBuf) -> AssetPath<'static> {
    AssetPath::from_path_buf(file).with_source("embedded")
}

/// Starts loading a new gate for this root file.
pub(super) fn open(world: &mut World, root: &AssetPath) -> UntypedHandle {
    let file = PathBuf::from(format!(
        "reward_plugin/gate_{}",
        world.resource::<Gates>().opened
    ));
    let files = world.resource::<EmbeddedAssetRegistry>();
    files.insert_asset(file.clone(), &file, root.to_string().into_bytes());
    let gate: Handle<Gate> = world
        .resource::<AssetServer>()
        .load(asset_path(file.clone()));
    let mut gates = world.resource_mut::<Gates>();
    gates.opened += 1;
    gates.waiting.push(Waiting {
        file,
        gate: gate.clone(),
        frames_failed: 0,
    });
    gate.untyped()
}

fn release(mut gates: ResMut<Gates>, server: Res<AssetServer>, files: Res<EmbeddedAssetRegistry>) {
    gates.waiting.retain_mut(|waiting| {
        let state = server.recursive_dependency_load_state(&waiting.gate);
        waiting.frames_failed += u32::from(state.is_failed());
        if waiting.frames_failed == FRAMES_FAILED {
            files.insert_asset(waiting.file.clone(), &waiting.file, Vec::new());
            server.reload(asset_path(waiting.file.clone()));
        }
        !state.is_loaded() && waiting.frames_failed < FRAMES_FAILED
    });
}

//! The settings and the reusable buffers that a session needs beside the run.

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;

use crate::{
    rules::{rule_context::RequestBuffers, sharing::LootSharing},
    words::{good::Good, subject::Subject},
};

/// How a game wants its requests served. None of it is saved.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "bevy",
    derive(Resource, bevy_reflect::Reflect),
    reflect(Resource)
)]
#[non_exhaustive]
pub struct RewardSettings {
    /// Whether levels are gained at once, without waiting for a fight to end.
    pub immediate_level_ups: bool,
    /// The rewards that a kill drops as pickups instead of granting them. A subject without an id
    /// stands for every reward of its kind.
    pub pickups: Vec<Subject>,
    /// Whether each grant carries the path of its roll. That is slow, and changes no reward.
    pub traces: bool,
    /// What a party gets of a kill, and who may collect a pickup.
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub sharing: LootSharing,
}

/// The settings, and buffers that requests reuse. Once the buffers have grown, serving a request
/// need not allocate.
#[derive(Debug, Default)]
pub struct Workspace {
    /// How requests are served.
    pub settings: RewardSettings,
    /// Where the looter of the next request stands. What it drops or has no room for falls there.
    pub position: [f32; 3],
    /// The `owns` of each kind of store that the game has.
    #[doc(hidden)]
    pub store_owns: Vec<fn(Good) -> bool>,
    pub(super) scratch: RequestBuffers,
}

impl Workspace {
    /// Empty buffers, with these settings.
    pub fn new(settings: RewardSettings) -> Self {
        Self {
            settings,
            ..Self::default()
        }
    }
}

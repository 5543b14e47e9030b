//! A live egui inspector for [`reward_plugin`]. It answers "why did I get this?" and "what will I
//! get?" while the game runs, and edits the tables in place. Looking never changes a roll.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_egui::EguiPlugin;
//! use reward_inspector::RewardInspectorPlugin;
//! use reward_plugin::prelude::*;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, EguiPlugin::default(), RewardPlugin::default()))
//!     .add_plugins(RewardInspectorPlugin::default()) // F1 opens it.
//!     .run();
//! ```
//!
//! [`draw_inspector`] puts the panel into a game's own UI, and an [`InspectorTab`] adds to it.
//!
//! The fonts of egui have no Chinese. The feature `chinese_font` builds in one that has, of 4 MB.

mod editor;
#[cfg(feature = "chinese_font")]
mod font;
mod inspector;
mod job;
mod jump;
mod memo;
mod panel;
mod plugin;
mod tab;
mod tabs;
mod typing;
mod view;
mod what_if;
mod widgets;

/// The version of egui that the panel draws with.
pub use bevy_egui::egui;

#[cfg(feature = "chinese_font")]
pub use self::font::add_chinese_font;
pub use self::{
    inspector::Inspector,
    panel::draw_inspector,
    plugin::RewardInspectorPlugin,
    tab::{AddInspectorTab, InspectorTab},
    view::{Revision, View},
};

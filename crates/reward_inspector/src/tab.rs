//! The trait that every tab implements, and how a game adds a tab of its own.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use reward_core::Tables;

use crate::{inspector::Inspector, view::View};

/// One page of the panel. The value holds what the page remembers between frames.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_inspector::{AddInspectorTab, InspectorTab, View, egui};
/// # use reward_plugin::prelude::*;
/// struct Cheats;
///
/// impl InspectorTab for Cheats {
///     fn title(&self) -> &str {
///         "Cheats"
///     }
///
///     fn ui(&mut self, ui: &mut egui::Ui, view: &View) {
///         if let Some(looter) = view.looter()
///             && ui.button("Get rich").clicked()
///         {
///             view.request(Grant::new(looter, Reward::currency("gold", 1000)));
///         }
///     }
/// }
///
/// App::new().add_inspector_tab(Cheats);
/// ```
pub trait InspectorTab: Send + Sync + 'static {
    /// The tab's name in the tab bar.
    fn title(&self) -> &str;

    /// Whether the tab bar lists this tab while these tables are loaded.
    fn applies_to(&self, _tables: &Tables) -> bool {
        true
    }

    /// Draws the tab, inside a vertical scroll area. This is called only while the tab is selected
    /// and tables are loaded, and may be called twice in a frame.
    fn ui(&mut self, ui: &mut Ui, view: &View);
}

/// Adds tabs to the inspector of an [`App`]. Nothing else can implement it.
pub trait AddInspectorTab: sealed::Sealed {
    /// Adds a tab after the others, or replaces the tab that has the same title. Call it before or
    /// after adding the plugin.
    fn add_inspector_tab(&mut self, tab: impl InspectorTab) -> &mut Self;
}

impl AddInspectorTab for App {
    fn add_inspector_tab(&mut self, tab: impl InspectorTab) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Inspector>()
            .add_tab(Box::new(tab));
        self
    }
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for bevy::app::App {}
}

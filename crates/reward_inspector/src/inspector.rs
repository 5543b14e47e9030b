//! The resource that holds the panel's state between frames.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::{tab::InspectorTab, tabs, view::LooterSelection};

/// The state of the panel: whether its window is open, and what it shows. The plugin inserts it.
#[derive(Resource)]
pub struct Inspector {
    open: bool,
    pub(crate) window_rect: Option<egui::Rect>,
    /// Set by `draw_inspector`, and cleared in each frame by the system that turns traces on and
    /// off. It is how that system knows that a docked panel is in view.
    pub(crate) was_drawn: bool,
    /// Whether a field of the panel had the focus when it was last drawn.
    pub(crate) is_typing: bool,
    pub(crate) tabs: Vec<Box<dyn InspectorTab>>,
    pub(crate) selected_tab: usize,
    pub(crate) selection: LooterSelection,
}

impl Default for Inspector {
    fn default() -> Self {
        Self {
            open: false,
            window_rect: None,
            was_drawn: false,
            is_typing: false,
            tabs: tabs::built_in(),
            selected_tab: 0,
            selection: LooterSelection::default(),
        }
    }
}

impl Inspector {
    /// Whether the window is open.
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Opens or closes the window.
    pub fn set_open(&mut self, open: bool) {
        self.open = open;
    }

    /// Where the window was last drawn, in egui's points, for a game that makes room for it. `None`
    /// while it is closed or collapsed.
    pub fn window_rect(&self) -> Option<egui::Rect> {
        self.window_rect.filter(|_| self.open)
    }

    /// Selects the tab with this title, and says whether there is one. While that tab does not
    /// [apply](InspectorTab::applies_to) to the tables, the panel goes back to the first.
    pub fn select_tab(&mut self, title: &str) -> bool {
        let found = self.tab_index(title);
        self.selected_tab = found.unwrap_or(self.selected_tab);
        found.is_some()
    }

    /// Selects the looter that odds, previews and debug actions are for. Before any is selected,
    /// and once the selected one is gone, the panel uses the first looter by id.
    pub fn select_looter(&mut self, looter: Entity) {
        self.selection.looter = Some(looter);
    }

    /// Appends the tab, or replaces the tab that has the same title.
    pub(crate) fn add_tab(&mut self, tab: Box<dyn InspectorTab>) {
        match self.tab_index(tab.title()) {
            Some(at) => self.tabs[at] = tab,
            None => self.tabs.push(tab),
        }
    }

    fn tab_index(&self, title: &str) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.title() == title)
    }
}

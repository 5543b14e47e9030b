//! What the panel remembers.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::{tab::InspectorTab, tabs, view::Focus};

/// The state of the panel: whether its window is open, and what it shows. The plugin inserts it.
#[derive(Resource)]
pub struct Inspector {
    open: bool,
    pub(crate) window: Option<egui::Rect>,
    /// Whether the panel was drawn since the plugin last looked.
    pub(crate) drawn: bool,
    pub(crate) tabs: Vec<Box<dyn InspectorTab>>,
    pub(crate) selected: usize,
    pub(crate) focus: Focus,
}

impl Default for Inspector {
    fn default() -> Self {
        Self {
            open: false,
            window: None,
            drawn: false,
            tabs: tabs::built_in(),
            selected: 0,
            focus: Focus::default(),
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
        self.window.filter(|_| self.open)
    }

    /// Selects the tab with this title, and says whether there is one. While that tab does not
    /// [apply](InspectorTab::applies_to) to the tables, the panel goes back to the first.
    pub fn select_tab(&mut self, title: &str) -> bool {
        let found = self.position(title);
        self.selected = found.unwrap_or(self.selected);
        found.is_some()
    }

    /// Selects the looter that odds, previews and debug actions are for. Until then, and once that
    /// looter is gone, it is the first by id.
    pub fn select_looter(&mut self, looter: Entity) {
        self.focus.looter = Some(looter);
    }

    pub(crate) fn add(&mut self, tab: Box<dyn InspectorTab>) {
        match self.position(tab.title()) {
            Some(at) => self.tabs[at] = tab,
            None => self.tabs.push(tab),
        }
    }

    fn position(&self, title: &str) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.title() == title)
    }
}

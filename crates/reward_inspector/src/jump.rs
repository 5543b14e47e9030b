//! The ways between places in the panel: to what is written, from any tab, and back.

use bevy::prelude::{Resource, World};
use bevy_egui::egui::Ui;
use reward_core::{Id, diagnostic::Place, loot::Location};

use crate::{inspector::Inspector, view::View};

pub(crate) const EDIT_TAB: &str = "Edit";

/// Something that the Edit tab can show.
#[derive(Clone)]
pub(crate) enum Written {
    Table(Id),
    Node(Location),
    Mistake(Place),
    /// A section without ids, such as `tokens`.
    Section(&'static str),
}

/// What the Edit tab is to show when it is next drawn.
#[derive(Resource)]
pub(crate) struct Wanted(pub(crate) Written);

/// Opens the Edit tab there, once the panel is drawn.
pub(crate) fn edit(view: &View, written: Written) {
    view.queue(|world: &mut World| {
        world.insert_resource(Wanted(written));
        world.resource_mut::<Inspector>().select_tab(EDIT_TAB);
    });
}

/// Where a tab is, and where it has been.
pub(crate) struct Trail<T> {
    earlier: Vec<T>,
    here: Option<T>,
}

impl<T> Default for Trail<T> {
    fn default() -> Self {
        Self {
            earlier: Vec::new(),
            here: None,
        }
    }
}

impl<T: Copy + PartialEq + std::fmt::Display> Trail<T> {
    pub(crate) fn here(&self) -> Option<T> {
        self.here
    }

    pub(crate) fn go_to(&mut self, place: T) {
        let left = self.here.replace(place);
        self.earlier.extend(left.filter(|it| *it != place));
    }

    /// Forgets the places that no longer exist.
    pub(crate) fn retain(&mut self, exists: impl Fn(T) -> bool) {
        self.here.take_if(|it| !exists(*it));
        while (self
            .earlier
            .pop_if(|it| !exists(*it) || Some(*it) == self.here))
        .is_some()
        {}
    }

    /// Draws a button that goes back, if there is anywhere to go back to.
    pub(crate) fn back_button(&mut self, ui: &mut Ui) {
        let is_clicked = |place: &mut T| ui.button(format!("Back to {place}")).clicked();
        self.here = self.earlier.pop_if(is_clicked).or(self.here);
    }
}

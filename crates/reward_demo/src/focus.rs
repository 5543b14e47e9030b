//! Which screen is in front, and so takes the player's or the bot's next input.

use bevy::{ecs::system::SystemParam, prelude::*};
use reward_plugin::prelude::*;

use crate::{fight::Fight, menu::Menu, run::Playthrough};

/// From the front to the back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Menu,
    Summary,
    Deck,
    Fight,
    /// The offer that is open.
    Picker(Entity),
    /// The mode's own screens.
    Mode,
}

#[derive(SystemParam)]
pub struct Attention<'w, 's> {
    run: Res<'w, Playthrough>,
    menu: Res<'w, Menu>,
    fight: Option<Res<'w, Fight>>,
    offers: Query<'w, 's, Entity, With<Offer>>,
}

impl Attention<'_, '_> {
    pub fn focus(&self) -> Focus {
        if *self.menu != Menu::Closed {
            Focus::Menu
        } else if self.run.outcome.is_some() {
            Focus::Summary
        } else if self.run.deck.open || self.run.deck.work().is_some() {
            Focus::Deck
        } else if self.fight.is_some() {
            Focus::Fight
        } else {
            self.offers.iter().next().map_or(Focus::Mode, Focus::Picker)
        }
    }
}

/// A run condition: a run is on, and no shared screen covers the mode's own.
pub fn mode_in_front(attention: Option<Attention>) -> bool {
    attention.is_some_and(|attention| attention.focus() == Focus::Mode)
}

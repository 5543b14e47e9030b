//! Prizes for a quick win, which come on top of a room's reward and count in no door's formula.

use bevy::prelude::*;
use reward_plugin::prelude::*;
use serde::{Deserialize, Serialize};

use super::{PLAN, plan::WagerTerms};
use crate::{
    dice::Dice,
    language::{Text, t},
    run::{Playthrough, Tone},
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wager {
    /// A chest waits for the room's fight to end.
    ShutTrove,
    /// The hero fights the chest's keeper.
    Trove,
    /// A rival races the hero for the room's monster.
    Rival,
}

impl Wager {
    /// The wager of a room that may have one, if the tables have its prize.
    pub fn draw(tables: &Tables, dice: &mut Dice) -> Option<Self> {
        [Self::ShutTrove, Self::Rival].into_iter().find(|wager| {
            let terms = wager.terms();
            tables.loot().contains(terms.table) && dice.percent(terms.chance)
        })
    }

    pub fn terms(self) -> &'static WagerTerms {
        match self {
            Self::ShutTrove | Self::Trove => &PLAN.wagers.trove,
            Self::Rival => &PLAN.wagers.rival,
        }
    }

    /// What is at stake in the present fight, if anything.
    pub fn prize(self) -> Option<Text> {
        match self {
            Self::ShutTrove => None,
            Self::Trove => Some(t!("wager-trove")),
            Self::Rival => Some(t!("wager-rival")),
        }
    }
}

/// Pays the wager of a fight that was won in this round, if that was soon enough.
pub fn settle(
    wager: Wager,
    round: u32,
    hero: Entity,
    run: &mut Playthrough,
    commands: &mut Commands,
) {
    let Some(prize) = wager.prize() else { return };
    let terms = wager.terms();
    if round <= terms.rounds {
        run.note(Tone::Good, t!("wager-won", prize));
        commands.trigger(RollTable::new(terms.table).granted_to(hero));
    } else {
        run.note(Tone::Bad, t!("wager-lost", prize));
    }
}

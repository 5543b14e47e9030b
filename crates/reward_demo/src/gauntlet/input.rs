//! What a player does in a room.

use bevy::prelude::*;
use reward_plugin::{door::*, prelude::*};

use super::{Gauntlet, PLAN, Phase, here::Here, signs, wager::Wager};
use crate::run::Playthrough;

pub fn plugin(app: &mut App) {
    app.add_observer(obey);
}

/// What a player can do outside a fight. Each counts from the left.
#[derive(Event, Clone, Copy)]
pub enum RoomInput {
    TakeDoor(usize),
    RerollDoor(usize),
    /// Takes this god's boon first, in a trial.
    Favour(usize),
    OpenShop,
    Buy(usize),
    LeaveShop,
    /// Fights for the room's trove.
    OpenTrove,
    LeaveTrove,
    /// Wears this god's keepsake from now on, or keeps the one that is worn.
    SwapKeepsake(Option<Id>),
}

fn obey(
    input: On<RoomInput>,
    mut gauntlet: ResMut<Gauntlet>,
    mut run: ResMut<Playthrough>,
    here: Here,
    mut commands: Commands,
) {
    run.set_changed();
    let hero = here.hero.entity();
    let door = |slot: usize| here.doors().get(slot).map(|(entity, _)| *entity);
    match (*input, gauntlet.phase) {
        (RoomInput::TakeDoor(slot), Phase::AtTheDoors) if let Some(door) = door(slot) => {
            commands.trigger(TakeDoor::new(door, hero));
        }
        (RoomInput::RerollDoor(slot), Phase::AtTheDoors) if let Some(door) = door(slot) => {
            commands.trigger(RerollDoor::new(door, hero));
        }
        (RoomInput::Favour(slot), Phase::Trial) if let Some(&god) = here.gods().get(slot) => {
            commands.trigger(ClaimRoom::new(hero).from_patron(god));
            gauntlet.phase = Phase::BeforeFight;
        }
        (RoomInput::Buy(slot), Phase::Shopping) if let Some(deal) = here.deals().get(slot) => {
            deal.take(hero, &mut run.deck, &mut commands);
        }
        (RoomInput::OpenTrove, Phase::Trove) => {
            gauntlet.wager = Some(Wager::Trove);
            gauntlet.phase = Phase::BeforeFight;
        }
        (RoomInput::LeaveShop, Phase::Shopping)
        | (RoomInput::LeaveTrove, Phase::Trove)
        | (RoomInput::SwapKeepsake(None), Phase::Keepsakes) => gauntlet.phase = Phase::Leaving,
        (RoomInput::SwapKeepsake(worn), Phase::Keepsakes) => {
            for &god in &PLAN.keepsakes {
                commands.trigger(SetVars::flag(signs::emblem(god), Some(god) == worn));
            }
            gauntlet.keepsakes.extend(worn);
            gauntlet.phase = Phase::Leaving;
        }
        (RoomInput::OpenShop, Phase::AtTheDoors) if here.shop().is_some() => {
            gauntlet.phase = Phase::Shopping;
        }
        _ => {}
    }
}

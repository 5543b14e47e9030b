//! The doors out of a room.

use bevy::prelude::*;
use reward_plugin::{door::ShowDoors, prelude::*};

use super::{Gauntlet, PLAN, Phase, here::Here};
use crate::{
    dice::Dice,
    run::{Finish, Outcome, Playthrough},
};

/// The tag of an item that adds a chaos door to the next fork, and is then used up.
const LURE: &str = "chaos_lure";
const CHAOS: &str = "chaos";
/// As many as the hall has keys for.
pub const MOST_DOORS: usize = 5;

pub fn plugin(app: &mut App) {
    app.add_observer(show_again);
}

/// Shows the doors to the next rooms, or ends the run if there are none.
pub fn show(gauntlet: &Gauntlet, run: &Playthrough, here: &Here, commands: &mut Commands) {
    let Some((_, region, step)) = PLAN.place(gauntlet.depth) else {
        return commands.trigger(Finish(Outcome::Victory));
    };
    let hero = here.hero.entity();
    let step = region.steps[step];
    let mut rooms = PLAN.exits(step, &mut Dice::new(run.seed, gauntlet.depth as u64 + 1));
    // Doors that stand are only shown again, and take no second lure.
    if let Some(lure) = lure(here).filter(|_| here.doors().is_empty() && PLAN.is_fork(step))
        && rooms.len() < MOST_DOORS
        && !rooms.contains(&CHAOS.into())
    {
        rooms.push(CHAOS.into());
        commands.trigger(Spend::new(hero, Reward::item(lure, 1)));
    }
    commands.trigger(ShowDoors::new(hero, region.id, rooms));
}

/// An item of the hero's that calls a chaos door.
pub fn lure(here: &Here) -> Option<Id> {
    let items = &here.hero.catalog().items;
    let is_lure = |id: &Id| {
        items
            .get(*id)
            .is_some_and(|it| it.tags.contains(&LURE.into()))
    };
    here.hero.inventory().iter().map(|(id, _)| id).find(is_lure)
}

/// Tables that could not draw the doors may have been fixed. Doors that stand stay as they are.
fn show_again(_: On<TablesLoaded>, mut gauntlet: If<ResMut<Gauntlet>>) {
    if gauntlet.phase == Phase::AtTheDoors {
        gauntlet.phase = Phase::Leaving;
    }
}

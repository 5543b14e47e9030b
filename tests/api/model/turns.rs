//! Chooses moves, and when they are made.

use bevy::prelude::*;
use reward_plugin::{prelude::*, tables::TableSource};

use super::{
    journal::{self, Reaction},
    moves::{DIRECT_MOVES, DISRUPTIONS, MOVES, Move, report_kills},
    player::Player,
    reloading::Checkpoint,
};

fn make_one_of(player: &mut Player, lists: [&[Move]; 2]) {
    let moves = lists.into_iter().flatten();
    let mut rest = player.below(moves.clone().map(|(weight, _)| weight).sum());
    for (weight, make) in moves {
        match rest.checked_sub(*weight) {
            Some(less) => rest = less,
            None => return make(player),
        }
    }
}

pub fn make_one(player: &mut Player) {
    make_one_of(player, [MOVES, DIRECT_MOVES]);
}

/// Makes a few moves from the observer of one of the next outcomes, or while tables load. If it
/// `saves`, it does so right after them, and returns that.
pub fn make_some_later(p: &mut Player, saves: bool) -> Option<Checkpoint> {
    let tables_load = p.one_in(4);
    (0..3).for_each(|_| report_kills(p));
    p.defers = true;
    (0..=p.below(5)).for_each(|_| make_one_of(p, [MOVES, DISRUPTIONS]));
    let cast = p.memory.cast.clone();
    if saves {
        p.act(move |world| world.insert_resource(Checkpoint::take(world, &cast)));
    }
    p.defers = false;

    let actions = std::mem::take(&mut p.world().resource_mut::<Reaction>().actions);
    if tables_load {
        p.send(SwitchTables::new(TableSource::Broken(
            Tables::from_ron("").unwrap_err(),
        )));
    }
    let outcomes_to_skip = p.below(12);
    p.world().insert_resource(Reaction {
        outcomes_to_skip,
        actions,
    });
    // With too few outcomes or none, the moves are made directly after all.
    p.world().run_schedule(PostUpdate);
    journal::react(p.world());
    if tables_load {
        p.send(SwitchTables::new(p.tables()));
    }
    p.world().remove_resource()
}

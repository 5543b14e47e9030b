//! A million rolls in one request, beside a loop over the core's own roll.

use bevy::prelude::*;
use reward_core::{
    Domain, Stream,
    loot::{Context, Roll},
};
use reward_plugin::prelude::*;

use crate::{Row, timed};

const ROLLS: usize = 1_000_000;

const TABLES: &str = r#"(version: 1, loot: {
    "mine": All([
        Currency("gold", (min: 1, max: 3)),
        Pity(id: "vein", rule: Hard(chance: 0.01, at: 90), hit: Item("ruby"), miss: Table("rock")),
    ]),
    "rock": OneOf([(weight: 6, drop: Item("stone")), (weight: 3, drop: Item("ore")), (weight: 1, drop: Nothing)]),
})"#;

/// Each roll gives 2 gold on average.
fn check(gold: u64) {
    assert!(gold.abs_diff(2 * ROLLS as u64) < 5_000);
}

pub fn row() -> Row {
    let tables = Tables::from_ron(TABLES).unwrap();
    let mut app = App::new();
    app.add_plugins(RewardPlugin::new(tables.clone()).with_seed(7));
    let hero = app.world_mut().spawn(Looter::default()).id();
    let ours = move || {
        let world = app.world_mut();
        let gold = |world: &World| world.get::<Wallet>(hero).unwrap().get("gold");
        let before = gold(world);
        let (nanos, ()) = timed(ROLLS, || {
            world.trigger(RollTable::new("mine").granted_to(hero).times(ROLLS as u64));
            world.flush();
        });
        check(gold(world) - before);
        nanos
    };

    // Each roll has a stream of its own and carries pity on, as ours must. Only the gold is summed.
    let table = Id::new("mine");
    let peer = move || {
        let context = Context::new();
        let mut roll = Roll::new();
        let gold_of = |uses| {
            let stream =
                &mut Stream::keyed(7, const { Domain::new("bench") }, 0.into(), None, uses);
            (tables
                .loot()
                .roll_continuing(table, &context, stream, &mut roll))
            .unwrap();
            roll.drops()[0].amount().unsigned_abs()
        };
        let (nanos, gold) = timed(ROLLS, || (0..ROLLS as u64).map(gold_of).sum());
        check(gold);
        nanos
    };
    Row {
        ours: Box::new(ours),
        peers: vec![Box::new(peer)],
    }
}

//! An idle mine that settles eight hours away in one request, and pays what staying would have.

use std::time::Duration;

use bevy::prelude::*;
use reward_plugin::prelude::*;

const TABLES: &str = r#"(
    version: 1,
    currencies: {"gold": (), "gems": ()},
    items: {"ore": (), "geode": (), "golden_pick": ()},
    levels: (then: (base: 500, step: 500), gives: Currency("gems", 5)),
    loot: {
        "swing": All([
            Exp(1),
            // Each level that is gained on the way raises what the later swings pay.
            Currency("gold", (min: 1, max: 3, per: {"looter:level": 1})),
            Pity(id: "vein", rule: Hard(chance: 0.001, at: 600), hit: Item("geode"), miss: Nothing),
            OneOf([
                (weight: 999, drop: Item("ore")),
                (weight: 1, limit: 1, drop: Item("golden_pick")),
            ]),
        ]),
    },
)"#;

const AWAY: Duration = Duration::from_secs(8 * 60 * 60);
const SWING: Duration = Duration::from_secs(1);

fn settle_time_away(
    In(away): In<Duration>,
    miner: Single<Entity, With<Looter>>,
    mut commands: Commands,
) {
    let swings = away.as_secs() / SWING.as_secs();
    commands.trigger(RollTable::new("swing").granted_to(*miner).times(swings));
}

fn welcome_back(rolled: On<Rolled>) {
    let sums: Vec<_> = rolled.rewards.iter().map(ToString::to_string).collect();
    println!("{} swings while away: {}", rolled.times, sums.join(", "));
}

/// A new mine, and its miner.
fn mine() -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, RewardPlugin::from_ron(TABLES).with_seed(7)));
    let miner = app.world_mut().spawn(Looter::default()).id();
    (app, miner)
}

fn main() -> Result {
    let (mut away, returner) = mine();
    away.add_observer(welcome_back);
    (away.world_mut()).run_system_cached_with(settle_time_away, AWAY)?;

    let (mut present, stayer) = mine();
    let swings = AWAY.as_secs() / SWING.as_secs();
    for _ in 0..swings {
        let world = present.world_mut();
        world.trigger(RollTable::new("swing").granted_to(stayer));
        world.flush();
    }

    type Held<'a> = (&'a Wallet, &'a Inventory, &'a Experience, &'a History);
    let held = away.world().entity(returner).components::<Held>();
    assert_eq!(held, present.world().entity(stayer).components::<Held>());

    // The first ten levels cost 500 + 1,000 + ... + 5,000 = 27,500 of the 28,800 points.
    let (wallet, inventory, experience, _) = held;
    assert_eq!((experience.level(), wallet.get("gems")), (11, 50));
    assert_eq!(inventory.count("golden_pick"), 1);
    assert_eq!(inventory.count("ore"), swings - 1);
    assert!(inventory.count("geode") >= swings / 600, "pity pays");
    println!(
        "level {}, just as if the miner had stayed",
        experience.level()
    );
    Ok(())
}

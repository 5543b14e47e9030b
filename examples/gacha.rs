//! A paid ten-pull with pity, in which a hero that is held already turns into shards.

use bevy::prelude::*;
use reward_plugin::{
    exchange::{Exchange, Exchanged},
    prelude::*,
};

const TABLES: &str = r#"(
    version: 1,
    currencies: {"gems": (kept: true), "shards": (kept: true)},
    items: {"ranger": (kept: true), "sage": (kept: true), "dagger": ()},
    loot: {
        // A hero comes once in 50 pulls, and at the latest with the 10th. The count outlives runs.
        "banner": Pity(
            id: "banner",
            scope: Profile,
            rule: Hard(chance: 0.02, at: 10),
            hit: OneOf([(weight: 1, drop: Table("ranger")), (weight: 1, drop: Table("sage"))]),
            miss: Item("dagger"),
        ),
        "ranger": If(AtLeast("held:ranger", 1), Currency("shards", 25), Item("ranger")),
        "sage": If(AtLeast("held:sage", 1), Currency("shards", 25), Item("sage")),
    },
)"#;

const PRICE: u64 = 160;

fn ten_pull(In(player): In<Entity>, mut commands: Commands) {
    let pull = Exchange::new(player).pay(Reward::currency("gems", PRICE));
    commands.trigger(pull.roll("banner").times(10).because("summoning"));
}

/// The pulls that gave a hero or its shards, in each ten-pull so far.
#[derive(Resource, Default)]
struct Hits(Vec<u64>);

fn reveal(exchanged: On<Exchanged>, mut hits: ResMut<Hits>) {
    let drops = exchanged.drops.iter().flatten();
    let rare: Vec<_> = drops
        .filter(|it| it.id() != Some("dagger".into()))
        .collect();
    let names: Vec<_> = rare.iter().map(ToString::to_string).collect();
    println!("ten-pull: {}", names.join(", "));
    hits.0.push(rare.len() as u64);
}

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, RewardPlugin::from_ron(TABLES).with_seed(7)))
        .init_resource::<Hits>()
        .add_observer(reveal)
        .add_observer(|refused: On<Refused>| println!("refused: {}", refused.reason));
    let world = app.world_mut();
    let gems = Wallet::default().with("gems", 89 * PRICE);
    let player = world.spawn((Looter::default(), gems)).id();
    for _ in 0..9 {
        world.run_system_cached_with(ten_pull, player)?;
    }

    // The ninth was one pull's price short, so none of it was made.
    let hits = &world.resource::<Hits>().0;
    let wallet = world.get::<Wallet>(player).ok_or("no wallet")?;
    assert_eq!((hits.len(), wallet.get("gems")), (8, 9 * PRICE));
    assert!(hits.iter().all(|hits| *hits >= 1), "pity pays in each ten");

    let inventory = world.get::<Inventory>(player).ok_or("no inventory")?;
    let heroes = ["ranger", "sage"].map(|hero| inventory.count(hero));
    assert_eq!(heroes, [1, 1]);
    let duplicates = hits.iter().sum::<u64>() - 2;
    assert_eq!(wallet.get("shards"), 25 * duplicates);
    println!("{duplicates} duplicates became {} shards", 25 * duplicates);
    Ok(())
}

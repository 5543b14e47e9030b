//! A kill as a game has it: a nested table, pity, a gain stat, and an observer of each drop.

use bevy::{platform::collections::HashMap, prelude::*};
use rand::{
    RngExt, SeedableRng,
    distr::{Distribution, weighted::WeightedIndex},
    rngs::Xoshiro256PlusPlus,
};
use reward_plugin::prelude::*;

use crate::{
    Row, Side,
    frames::{self, Sender},
};

const KILLS: usize = 10_000;

const TABLES: &str = r#"(
    version: 1,
    loot: {
        "goblin": All([
            Currency("gold", (min: 2, max: 6)),
            Table("common"),
            Pity(id: "crown", rule: Hard(chance: 0.02, at: 40), hit: Item("crown")),
        ]),
        "common": OneOf([(weight: 5, drop: Nothing), (weight: 3, drop: Item("bread")), (weight: 2, drop: Table("weapons"))]),
        "weapons": OneOf([(weight: 3, drop: Item("sword")), (weight: 1, drop: Item("bow"))]),
    },
)"#;

/// What the observer has been told.
#[derive(Resource, Default)]
struct Told {
    drops: u64,
    amount: u64,
}

impl Told {
    fn add(&mut self, amount: u64) {
        self.drops += 1;
        self.amount += amount;
    }
}

/// Holds both sides to the same means, for one frame. Gold at +50% is 3, 4, 6, 7 or 9; half of the
/// kills drop something common; and pity brings a crown every (1 - 0.98^40) / 0.02 = 27.7 kills.
fn check_told(app: &mut App) {
    let told = std::mem::take(&mut *app.world_mut().resource_mut::<Told>());
    let items = 0.5 + 1.0 / 27.7;
    assert!((told.drops as f64 / KILLS as f64 - (1.0 + items)).abs() < 0.03);
    assert!((told.amount as f64 / KILLS as f64 - (5.8 + items)).abs() < 0.12);
}

fn with_the_plugin() -> Side {
    let mut app = frames::app();
    app.add_plugins(RewardPlugin::from_ron(TABLES).with_seed(7))
        .init_resource::<Told>()
        .add_observer(|granted: On<Granted>, mut told: ResMut<Told>| {
            told.add(granted.reward.amount().unsigned_abs());
        });
    let stats = Stats::default().with_base("gold_gain", 50);
    let hero = app.world_mut().spawn((Looter::default(), stats)).id();
    let goblin = Monster::new(1).with_loot("goblin");
    let monsters = frames::spawn(&mut app, KILLS, goblin.clone());
    let death = move |monster| Defeated::new(monster, hero);
    let mut frame = frames::frame_of_kills(&mut app, Sender::Commands, monsters.clone(), death);
    Box::new(move || {
        for monster in &monsters {
            app.world_mut().entity_mut(*monster).insert(goblin.clone());
        }
        let nanos = frame(&mut app);
        check_told(&mut app);
        nanos
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Loot {
    Gold,
    Bread,
    Sword,
    Bow,
    Crown,
}

#[derive(Component, Clone)]
struct Goblin;

#[derive(Component, Default)]
struct Hero {
    held: HashMap<Loot, u64>,
    gold_gain: u64,
    crown_misses: u32,
}

#[derive(Resource)]
struct Dice {
    rng: Xoshiro256PlusPlus,
    common: WeightedIndex<u32>,
    weapons: WeightedIndex<u32>,
}

#[derive(Event)]
struct Died {
    monster: Entity,
    killer: Entity,
}

#[derive(EntityEvent)]
struct Looted {
    entity: Entity,
    amount: u64,
}

/// The drops of `TABLES`, with no file, replay, ledger, message or guard against paying twice.
fn pay_by_hand(
    died: On<Died>,
    goblins: Query<(), With<Goblin>>,
    mut heroes: Query<&mut Hero>,
    dice: ResMut<Dice>,
    mut commands: Commands,
) {
    let (true, Ok(hero)) = (goblins.contains(died.monster), heroes.get_mut(died.killer)) else {
        return;
    };
    let hero = hero.into_inner();
    let dice = dice.into_inner();
    let entity = died.killer;
    let mut give = |loot, amount| {
        *hero.held.entry(loot).or_default() += amount;
        commands.trigger(Looted { entity, amount });
    };
    let gold = dice.rng.random_range(2..=6);
    give(Loot::Gold, gold * (100 + hero.gold_gain) / 100);
    match dice.common.sample(&mut dice.rng) {
        0 => {}
        1 => give(Loot::Bread, 1),
        _ => give(
            [Loot::Sword, Loot::Bow][dice.weapons.sample(&mut dice.rng)],
            1,
        ),
    }
    hero.crown_misses += 1;
    if hero.crown_misses >= 40 || dice.rng.random_bool(0.02) {
        hero.crown_misses = 0;
        give(Loot::Crown, 1);
    }
}

fn by_hand() -> Side {
    let mut app = frames::app();
    app.init_resource::<Told>()
        .insert_resource(Dice {
            rng: Xoshiro256PlusPlus::seed_from_u64(7),
            common: WeightedIndex::new([5, 3, 2]).unwrap(),
            weapons: WeightedIndex::new([3, 1]).unwrap(),
        })
        .add_observer(pay_by_hand)
        .add_observer(|looted: On<Looted>, mut told: ResMut<Told>| told.add(looted.amount));
    let hero = Hero {
        gold_gain: 50,
        ..default()
    };
    let killer = app.world_mut().spawn(hero).id();
    let monsters = frames::spawn(&mut app, KILLS, Goblin);
    let death = move |monster| Died { monster, killer };
    let mut frame = frames::frame_of_kills(&mut app, Sender::Commands, monsters, death);
    Box::new(move || {
        let nanos = frame(&mut app);
        check_told(&mut app);
        nanos
    })
}

pub fn row() -> Row {
    Row {
        ours: with_the_plugin(),
        peers: vec![by_hand()],
    }
}

//! Counts allocations. It is a binary of its own because it replaces the global allocator.

use allocation_counter::measure;
use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use reward_core::{
    Stream,
    loot::{Context, Roll},
};
use reward_plugin::{looter::Health, prelude::*};

const KILLS_A_FRAME: u32 = 1_000;

/// An app that spawns, kills and despawns monsters in every frame, all on the counted thread.
fn slaughter() -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins(RewardPlugin::default().with_seed(7));
    let hero = app
        .world_mut()
        .spawn((Looter::default(), Health::default()))
        .id();
    app.add_systems(Update, move |mut commands: Commands| {
        for level in (1..=10).cycle().take(KILLS_A_FRAME as usize) {
            let monster = commands
                .spawn((Monster::new(level), StoredChest::default()))
                .id();
            commands.trigger(Defeated::new(monster, hero));
            commands.entity(monster).despawn();
        }
        commands.trigger(FightEnded::new(hero));
    });
    // Long enough for every level to be gained, every item found and every buffer grown.
    (0..30).for_each(|_| app.update());
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    (0..3).for_each(|_| app.update());
    (app, hero)
}

#[test]
fn a_warm_roll_allocates_nothing() {
    let tables = Preset::Dungeon.tables();
    let vars = Vars::new().with("floor", 2);
    let context = Context::new().with_vars(&vars);
    let mut stream = Stream::new(1);
    let mut roll = Roll::new();
    let mut roll_every_table = |times| {
        for table in tables.loot().names().cycle().take(times) {
            tables
                .loot()
                .roll(table, &context, &mut stream, &mut roll)
                .unwrap();
        }
    };
    assert!(
        measure(|| roll_every_table(20_000)).count_total > 0,
        "the counter works"
    );
    assert_eq!(measure(|| roll_every_table(5_000)).count_total, 0);
}

#[test]
fn a_formula_allocates_nothing() {
    let tables = Tables::from_ron(
        r#"(version: 1, loot: {"t": Chance("50% + x / 9", Item("a", "pick(1d2, 1, 2d6, x + 1)"),
            OneOf([(weight: "sqrt(x + 2)", when: "x < 2 or on", drop: Exp((min: 1, max: "x + 9")))]))})"#,
    )
    .unwrap();
    let table = Id::new("t");
    let mut stream = Stream::new(1);
    let mut roll = Roll::new();
    let mut roll_often = || {
        for _ in 0..100 {
            (tables
                .loot()
                .roll(table, &Context::new(), &mut stream, &mut roll))
            .unwrap();
            assert_eq!(roll.drops().len(), 1);
        }
    };
    roll_often();
    assert_eq!(measure(roll_often).count_total, 0);
}

#[test]
fn a_warm_kill_allocates_nothing() {
    let (mut app, hero) = slaughter();
    let monsters: Vec<_> = (0..KILLS_A_FRAME)
        .map(|_| {
            app.world_mut()
                .spawn((Monster::new(4), StoredChest::default()))
                .id()
        })
        .collect();
    let world = app.world_mut();
    world.run_schedule(First);
    let before = world.get::<History>(hero).unwrap().kills();
    let counted = measure(|| {
        monsters
            .iter()
            .for_each(|monster| world.trigger(Defeated::new(*monster, hero)));
        world.run_schedule(PostUpdate);
    });
    assert_eq!(
        world.get::<History>(hero).unwrap().kills() - before,
        KILLS_A_FRAME.into()
    );
    assert_eq!(counted.count_total, 0);
}

#[test]
fn memory_does_not_grow_with_the_rolls_of_one_request() {
    // The first is only summed. The second reads what it grants, so each roll is served singly.
    let tables = r#"(version: 1, loot: {"summed": Currency("gold", 1),
        "singly": If(AtLeast("wallet:gold", 0), Currency("gold", 1))})"#;
    let mut app = App::new();
    let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
    let hero = world.spawn(Looter::default()).id();
    for table in ["summed", "singly"] {
        let counted = measure(|| {
            world.trigger(RollTable::new(table).granted_to(hero).times(100_000));
            world.flush();
        });
        assert!(counted.bytes_max < 64 << 10, "{table}: {counted:?}");
    }
    assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 200_000);
}

/// `REWARD_KILLS=10000000` gives the long run.
#[test]
fn memory_stays_flat() {
    let kills = std::env::var("REWARD_KILLS").map_or(20_000, |kills| kills.parse().unwrap());
    let (mut app, hero) = slaughter();
    let counted = measure(|| (0..kills / KILLS_A_FRAME).for_each(|_| app.update()));
    assert!(app.world().get::<History>(hero).unwrap().kills() > kills.into());
    assert!(counted.bytes_max < 16 << 10, "{counted:?}");
}

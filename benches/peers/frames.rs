//! Whole frames of a Bevy app.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use reward_plugin::{ledger::Ledger, prelude::*};

use crate::{Row, Side, timed};

/// Whom the next frame reports dead, and to whom.
#[derive(Resource)]
struct Victims {
    hero: Entity,
    monsters: Vec<Entity>,
}

fn app() -> App {
    let mut app = App::new();
    // As in a game, every frame has a fixed tick, and so clears old messages.
    app.add_plugins(MinimalPlugins)
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app
}

fn game(monsters: usize) -> (App, Victims) {
    let mut app = app();
    app.add_plugins(RewardPlugin::default().with_seed(7));
    let hero = app.world_mut().spawn(Looter::default()).id();
    let monsters = (0..monsters)
        .map(|_| app.world_mut().spawn(Monster::new(1)).id())
        .collect();
    (app, Victims { hero, monsters })
}

fn paying(count: usize) -> Side {
    let (mut app, victims) = game(count);
    let hero = victims.hero;
    let monsters = victims.monsters.clone();
    app.insert_resource(victims).add_systems(
        Update,
        |victims: Res<Victims>, mut commands: Commands| {
            for monster in &victims.monsters {
                commands.trigger(Defeated::new(*monster, victims.hero));
            }
        },
    );
    Box::new(move || {
        for (level, monster) in (1..=10).cycle().zip(&monsters) {
            app.world_mut()
                .entity_mut(*monster)
                .insert(Monster::new(level));
        }
        let standing = |app: &App| {
            (
                app.world().get::<Wallet>(hero).unwrap().get("gold"),
                app.world().resource::<Ledger>().recorded(),
            )
        };
        let before = standing(&app);
        let (nanos, ()) = timed(count, || app.update());
        let after = standing(&app);
        // The mean over the ten levels is 12.7 gold, and each kill grants twice.
        assert!(((after.0 - before.0) as f64 / count as f64 - 12.7).abs() < 0.1);
        assert_eq!(after.1 - before.1, 2 * count as u64);
        nanos
    })
}

fn bare_observer(count: usize) -> Side {
    #[derive(Component)]
    struct Purse(u64);

    #[derive(Event)]
    struct Died(Entity);

    let mut app = app();
    let hero = app.world_mut().spawn(Purse(0)).id();
    app.add_observer(|died: On<Died>, mut purses: Query<&mut Purse>| {
        purses.get_mut(died.0).unwrap().0 += 1;
    });
    app.add_systems(Update, move |mut commands: Commands| {
        (0..count).for_each(|_| commands.trigger(Died(hero)));
    });
    Box::new(move || {
        let purse = |app: &App| app.world().get::<Purse>(hero).unwrap().0;
        let before = purse(&app);
        let (nanos, ()) = timed(count, || app.update());
        assert_eq!(purse(&app) - before, count as u64);
        nanos
    })
}

fn resting(monsters: usize) -> Side {
    const FRAMES: usize = 200;
    let (mut app, _) = game(monsters);
    Box::new(move || {
        let (nanos, ()) = timed(FRAMES, || (0..FRAMES).for_each(|_| app.update()));
        assert_eq!(
            app.world_mut()
                .query::<&Monster>()
                .iter(app.world())
                .count(),
            monsters
        );
        nanos
    })
}

pub fn kills() -> Row {
    Row {
        ours: paying(10_000),
        peers: vec![bare_observer(10_000)],
    }
}

pub fn kills_10x() -> Row {
    Row {
        ours: paying(100_000),
        peers: vec![paying(10_000)],
    }
}

pub fn idle() -> Row {
    Row {
        ours: resting(100_000),
        peers: vec![resting(0)],
    }
}

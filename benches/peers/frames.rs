//! Whole frames of a Bevy app.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use reward_plugin::{ledger::Ledger, prelude::*};

use crate::{Row, Side, timed};

/// How a game reports its kills.
#[derive(Clone, Copy, PartialEq)]
pub enum Sender {
    /// From a system.
    Commands,
    /// By `World::trigger`, ahead of the frame.
    World,
}

pub fn app() -> App {
    let mut app = App::new();
    // As in a game, every frame has a fixed tick, and so clears old messages.
    app.add_plugins(MinimalPlugins)
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app
}

/// Returns what plays one frame in which `death` is triggered for each of the `monsters`, and gives
/// the nanoseconds for each.
pub fn frame_of_kills<E: for<'a> Event<Trigger<'a>: Default>>(
    app: &mut App,
    sender: Sender,
    monsters: Vec<Entity>,
    death: impl Fn(Entity) -> E + Copy + Send + Sync + 'static,
) -> impl FnMut(&mut App) -> f64 + 'static {
    if sender == Sender::Commands {
        let monsters = monsters.clone();
        app.add_systems(Update, move |mut commands: Commands| {
            monsters.iter().for_each(|it| commands.trigger(death(*it)));
        });
    }
    move |app| {
        let frame = || {
            if sender == Sender::World {
                let world = app.world_mut();
                monsters.iter().for_each(|it| world.trigger(death(*it)));
            }
            app.update();
        };
        timed(monsters.len(), frame).0
    }
}

pub fn spawn(app: &mut App, count: usize, monster: impl Bundle + Clone) -> Vec<Entity> {
    let spawn = |_| app.world_mut().spawn(monster.clone()).id();
    (0..count).map(spawn).collect()
}

fn game() -> (App, Entity) {
    let mut app = app();
    app.add_plugins(RewardPlugin::default().with_seed(7));
    let hero = app.world_mut().spawn(Looter::default()).id();
    (app, hero)
}

fn paying(count: usize, sender: Sender) -> Side {
    let (mut app, hero) = game();
    let monsters = spawn(&mut app, count, Monster::new(1));
    let death = move |monster| Defeated::new(monster, hero);
    let mut frame = frame_of_kills(&mut app, sender, monsters.clone(), death);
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
        let nanos = frame(&mut app);
        let after = standing(&app);
        // The mean over the ten levels is 12.7 gold, and each kill grants twice.
        assert!(((after.0 - before.0) as f64 / count as f64 - 12.7).abs() < 0.1);
        assert_eq!(after.1 - before.1, 2 * count as u64);
        nanos
    })
}

fn bare_observer(count: usize, sender: Sender) -> Side {
    #[derive(Component)]
    struct Purse(u64);

    #[derive(Event)]
    struct Died(Entity);

    let mut app = app();
    let hero = app.world_mut().spawn(Purse(0)).id();
    app.add_observer(|died: On<Died>, mut purses: Query<&mut Purse>| {
        purses.get_mut(died.0).unwrap().0 += 1;
    });
    let mut frame = frame_of_kills(&mut app, sender, vec![hero; count], Died);
    Box::new(move || {
        let purse = |app: &App| app.world().get::<Purse>(hero).unwrap().0;
        let before = purse(&app);
        let nanos = frame(&mut app);
        assert_eq!(purse(&app) - before, count as u64);
        nanos
    })
}

fn resting(monsters: usize) -> Side {
    const FRAMES: usize = 200;
    let (mut app, _) = game();
    spawn(&mut app, monsters, Monster::new(1));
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

pub fn kills(sender: Sender) -> Row {
    Row {
        ours: paying(10_000, sender),
        peers: vec![bare_observer(10_000, sender)],
    }
}

pub fn kills_10x() -> Row {
    Row {
        ours: paying(100_000, Sender::Commands),
        peers: vec![paying(10_000, Sender::Commands)],
    }
}

pub fn idle() -> Row {
    Row {
        ours: resting(100_000),
        peers: vec![resting(0)],
    }
}

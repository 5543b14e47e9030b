//! Milestones pay as the waves go by, and quests count what happens.

use bevy::prelude::*;
use reward_plugin::{milestone::ReachCount, prelude::*, quest::BeginDay};

const TABLES: &str = r#"(
    version: 1,
    milestones: {
        "pay_day": (counter: "wave", at: 2, gives: Currency("gold", 10)),
        "ogre": (counter: "wave", at: 3, gives: Custom("ogre")),
    },
    monsters: {"ogre": (loot: "ogre")},
    loot: {"ogre": Currency("gold", 25)},
    quests: {
        "login": (kind: Daily, counts: Days, gives: Currency("keys", 1)),
        "ogre_slayer": (counts: KillsOf("ogre"), gives: Currency("gold", 100)),
        "survivor": (counts: Highest("wave"), goal: 10, gives: Currency("gold", 500)),
    },
)"#;

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, RewardPlugin::from_ron(TABLES).with_seed(7)))
        .add_observer(|granted: On<Granted>| println!("{}: {}", granted.source, granted.reward))
        .add_observer(fight_the_ogre);
    let world = app.world_mut();
    let hero = world.spawn(Looter::default()).id();

    // The game says what day it is. Turning the clock back pays no second key.
    for day in [20, 19, 20] {
        world.trigger(BeginDay::new(hero, day));
    }
    // Waves may be skipped: each milestone on the way still pays, once.
    for wave in [1, 4, 4] {
        world.trigger(ReachCount::new(hero, "wave", wave));
    }
    app.update();

    let (wallet, history) = app
        .world()
        .entity(hero)
        .get_components::<(&Wallet, &History)>()?;
    assert_eq!((wallet.get("keys"), wallet.get("gold")), (1, 10 + 25 + 100));
    for (id, quest) in app.world().resource::<Tables>().quests().iter() {
        let progress = quest.progress(history);
        println!("{id}: {} of {}", progress.count, progress.goal);
        assert_eq!(progress.done, id != "survivor");
    }
    Ok(())
}

/// A `Custom` drop is the tables' word to the game. This hero wins at once.
fn fight_the_ogre(granted: On<Granted>, mut commands: Commands) {
    if granted.reward == Reward::custom("ogre", 1) {
        let ogre = commands.spawn(Monster::new(1).of_kind("ogre")).id();
        commands.trigger(Defeated::new(ogre, granted.looter));
    }
}

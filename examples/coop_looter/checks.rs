//! What must hold in this game. A game of your own needs none of it.

use bevy::prelude::*;
use reward_plugin::prelude::*;

use crate::{Backpack, GHOULS_A_LEVEL, LEVELS, Vitality, magic_find};

/// What each kill paid a player, in order.
#[derive(Component, Default)]
struct Hauls(Vec<Haul>);

#[derive(Clone, Debug, PartialEq)]
struct Haul {
    item_level: u32,
    drops: Vec<Reward>,
}

pub fn plugin(app: &mut App) {
    app.register_required_components::<Backpack, Hauls>()
        .add_observer(|refused: On<Refused>| panic!("{:?}", refused.event()))
        .add_observer(note_kill)
        .add_observer(|it: On<PickupDropped>, players: Query<&mut Hauls>| {
            note_drop(it.looter, &it.reward, players);
        })
        .add_observer(|it: On<Granted>, players: Query<&mut Hauls>| {
            if it.reward.kind() != RewardKind::Custom {
                note_drop(it.looter, &it.reward, players);
            }
        });
}

fn note_drop(player: Entity, drop: &Reward, mut players: Query<&mut Hauls>) {
    let mut hauls = players.get_mut(player).unwrap();
    hauls.0.last_mut().unwrap().drops.push(drop.clone());
}

fn note_kill(kill: On<KillSettled>, mut players: Query<&mut Hauls>) {
    let mut hauls = players.get_mut(kill.looter).unwrap();
    let is_lich = hauls.0.len() as u32 % (GHOULS_A_LEVEL + 1) == GHOULS_A_LEVEL;
    hauls.0.push(Haul {
        item_level: kill.level + if is_lich { 10 } else { 0 },
        drops: Vec::new(),
    });
}

pub fn verify(together: &mut App, alone: &mut App) {
    let world = together.world_mut();
    world.run_system_cached(drops_keep_to_the_tables).unwrap();
    world.run_system_cached(own_types_got_their_share).unwrap();
    world.run_system_cached(a_ring_raises_the_odds).unwrap();
    world.run_system_cached(each_has_the_achievement).unwrap();

    // Each has a roll of their own, which company does not change.
    assert_ne!(hauls_of("Ada", together), hauls_of("Bram", together));
    assert_eq!(hauls_of("Bram", alone), hauls_of("Bram", together));
}

fn hauls_of(name: &str, app: &mut App) -> Vec<Haul> {
    let mut players = app.world_mut().query::<(&Looter, &Hauls)>();
    let player = players.iter(app.world()).find(|(it, _)| it.id() == name);
    player.unwrap().1.0.clone()
}

fn drops_keep_to_the_tables(players: Query<&Hauls>) {
    for Hauls(hauls) in &players {
        assert_eq!(hauls.len() as u32, LEVELS * (GHOULS_A_LEVEL + 1));
        assert_eq!(hauls.iter().map(|it| it.drops.len()).max(), Some(4));
        // The item level reaches the classes three and four tables down, and the gold.
        for (weapon, from) in [("club", 1), ("sabre", 10), ("runeblade", 20)] {
            let weapon = Reward::custom(weapon, 1);
            let found = hauls.iter().filter(|it| it.drops.contains(&weapon));
            assert!(
                found.map(|it| it.item_level).min() >= Some(from),
                "{weapon}"
            );
        }
        for haul in hauls {
            for gold in haul
                .drops
                .iter()
                .filter(|it| it.id() == Some("gold".into()))
            {
                assert!((1..=4).contains(&(gold.amount() - 2 * i64::from(haul.item_level))));
            }
        }
    }
}

fn own_types_got_their_share(players: Query<(&Hauls, &Vitality, &Backpack, &Inventory)>) {
    for (hauls, vitality, backpack, inventory) in &players {
        let drops = hauls.0.iter().flat_map(|it| &it.drops);
        let weapons = drops.filter(|it| it.kind() == RewardKind::Custom);
        let mut lists = [weapons.filter_map(Reward::id).collect(), backpack.0.clone()];
        lists.iter_mut().for_each(|list| list.sort());
        assert_eq!(lists[0], lists[1]);
        assert_eq!(inventory.iter().count(), 0);
        assert!(vitality.0 > 10, "without heals, 100 - 15 x 6 would be left");
    }
}

fn a_ring_raises_the_odds(players: Query<(Entity, &Inventory)>, rewards: Rewards) {
    for (player, inventory) in &players {
        let bonus = magic_find(inventory.gear().equipped("ring").unwrap()) as f64;
        let odds = rewards.of(player).unwrap().odds("equipment").unwrap();
        let rare = odds.chance(Subject::new(RewardKind::Gear, "rare_ring"));
        // Half of all equipment is rings, and without magic find one ring in ten is rare.
        assert!(bonus > 0.0);
        assert!((rare - 0.5 * (10.0 + bonus / 2.0) / (100.0 + bonus)).abs() < 1e-9);
    }
}

fn each_has_the_achievement(players: Query<Entity, With<Looter>>, rewards: Rewards) {
    let mut views = players.iter().map(|player| rewards.of(player).unwrap());
    assert!(views.all(|it| it.profile().has_achievement("crypt_cleared")));
    assert_eq!(rewards.peek().unwrap().profile.achievements().count(), 0);
}

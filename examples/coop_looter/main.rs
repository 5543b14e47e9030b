//! A co-op looter: nested treasure classes with an item level and a cap on drops, magic find from
//! gear, personal loot and achievements for each player, and the game's own health and list of weapons.

mod checks;

use bevy::prelude::*;
use reward_plugin::{
    gear::{EquipGear, Piece},
    player::{LoadPlayer, PlayerSave},
    prelude::*,
    sharing::LootSharing,
};

/// The game's own health.
#[derive(Component)]
struct Vitality(u64);

/// The game's own inventory, with a place for each weapon.
#[derive(Component, Default)]
struct Backpack(Vec<Id>);

const FULL_VITALITY: u64 = 100;
const LEVELS: u32 = 15;
const GHOULS_A_LEVEL: u32 = 4;

fn main() {
    let mut together = play(&["Ada", "Bram"]);
    together.world_mut().run_system_cached(report).unwrap();
    checks::verify(&mut together, &mut play(&["Bram"]));
}

fn play(party: &[&str]) -> App {
    let rewards = RewardPlugin::from_ron(include_str!("game.rewards.ron"))
        .with_seed(7)
        .with_sharing(LootSharing::Personal)
        .with_pickups([RewardKind::Custom]);
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, rewards, checks::plugin))
        .add_systems(Update, (walk_over_all_loot, clear_level).chain())
        .add_observer(take_what_drops)
        .add_observer(wear_the_luckier_ring);
    for &name in party {
        // Each has a profile of their own. The id goes into their rolls, so their luck is their own too.
        app.world_mut()
            .trigger(LoadPlayer::new(PlayerSave::new(name)));
        let player = (Looter::new(name), Vitality(FULL_VITALITY));
        app.world_mut().spawn((player, Backpack::default()));
    }
    for _ in 0..LEVELS {
        app.update();
    }
    app.world_mut()
        .run_system_cached(walk_over_all_loot)
        .unwrap();
    app
}

/// Stands in for the fighting: each frame, the party is hurt and clears one level of the crypt.
fn clear_level(
    mut level: Local<u32>,
    mut players: Query<(Entity, &mut Vitality)>,
    mut commands: Commands,
) {
    *level += 1;
    let mut party = Vec::new();
    for (player, mut vitality) in &mut players {
        vitality.0 = vitality.0.saturating_sub(6);
        party.push(player);
    }
    let ghouls = (0..GHOULS_A_LEVEL).map(|_| "ghoul");
    for kind in ghouls.chain(["lich"]) {
        let monster = commands.spawn(Monster::new(*level).of_kind(kind)).id();
        commands.trigger(Defeated::new(monster, party[0]).shared_with(party.clone()));
        commands.entity(monster).despawn();
    }
    if *level == LEVELS {
        (party.iter()).for_each(|player| commands.trigger(Achieve::new(*player, "crypt_cleared")));
    }
}

/// Weapons fall to the ground, and each player is shown only their own.
fn walk_over_all_loot(
    players: Query<(Entity, &Looter)>,
    pickups: Query<(Entity, &Pickup)>,
    mut commands: Commands,
) {
    for (player, looter) in &players {
        for (entity, _) in pickups.iter().filter(|(_, it)| it.is_for(looter.id())) {
            commands.trigger(Collect::new(entity, player));
        }
    }
}

/// All that joins the plugin to the game's own types.
fn take_what_drops(granted: On<Granted>, mut players: Query<(&mut Vitality, &mut Backpack)>) {
    let Ok((mut vitality, mut backpack)) = players.get_mut(granted.looter) else {
        return;
    };
    match granted.reward {
        Reward::Heal { amount, .. } => vitality.0 = FULL_VITALITY.min(vitality.0 + amount),
        Reward::Custom { id, count, .. } => backpack.0.extend((0..count).map(|_| id)),
        _ => {}
    }
}

fn magic_find(ring: &Piece) -> i64 {
    ring.affix("magic_find").map_or(0, |affix| affix.flat)
}

/// A worn ring's affixes count in `Stats`, which the tables read as `stat:magic_find`.
fn wear_the_luckier_ring(granted: On<Granted>, players: Query<&Stats>, mut commands: Commands) {
    if let Some(ring) = granted.reward.piece()
        && let Ok(stats) = players.get(granted.looter)
        && magic_find(ring) > stats.get("magic_find")
    {
        commands.trigger(EquipGear::new(granted.looter, ring.id()));
    }
}

fn report(players: Query<(&Looter, &Vitality, &Backpack, &Wallet, &Inventory)>) {
    for (looter, vitality, backpack, wallet, inventory) in &players {
        let (name, gold) = (looter.id(), wallet.get("gold"));
        println!("{name} leaves with {} vitality and {gold} gold", vitality.0);
        for weapon in ["club", "sabre", "runeblade"] {
            let count = backpack.0.iter().filter(|it| **it == weapon).count();
            println!("  {count} x {weapon}");
        }
        if let Some(ring) = inventory.gear().equipped("ring") {
            let found = inventory.gear().pieces().len();
            println!("  {found} rings, and wears: {ring}");
        }
    }
}

//! The bot's descent: it wears its best gear, goes down to the first boss, and retreats.

use bevy::prelude::*;
use reward_plugin::gear::{EquipGear, Piece, SellGear};

use super::{
    Abyss,
    descent::Onward,
    spoils::{self, Drops},
    tactics,
    turn::Give,
};
use crate::{bot::BotTurn, focus::mode_in_front, hero::Hero, options::Options};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        act.in_set(BotTurn)
            .before(crate::bot::act)
            .run_if(resource_exists::<Abyss>)
            .run_if(mode_in_front),
    );
}

fn act(
    mut abyss: ResMut<Abyss>,
    hero: Hero,
    drops: Drops,
    options: Res<Options>,
    mut commands: Commands,
) {
    let gear = hero.inventory().gear();
    let upgrade = gear.pieces().find(|piece| {
        gear.equipped(piece.slot())
            .is_none_or(|worn| rating(piece) > rating(worn))
    });
    let open = hero
        .tables
        .depth()
        .and_then(|depth| depth.deepest_open(hero.experience().level()))
        .unwrap_or(u32::MAX);
    let spare = gear.pieces().find(|piece| !gear.is_equipped(piece.id()));
    match (upgrade, &abyss.battle) {
        (Some(piece), _) => commands.trigger(EquipGear::new(hero.entity(), piece.id())),
        _ if let Some(spare) = spare
            && spoils::room_for_gear(&hero) == 0 =>
        {
            commands.trigger(SellGear::new(hero.entity(), spare.id()));
        }
        (_, Some(battle)) if !abyss.cleared => {
            commands.trigger(Give(tactics::choose(battle, &drops.worth_fetching(&hero))));
        }
        (_, Some(battle)) if battle.threat.boss_floor || battle.threat.floor >= open => {
            commands.trigger(Onward::Retreat);
        }
        _ => commands.trigger(Onward::Deeper),
    }
    if let (true, Some(battle)) = (options.headless, &mut abyss.battle) {
        battle.cues.clear();
    }
}

/// Roughly how much a piece helps in a fight.
fn rating(piece: &Piece) -> u32 {
    let weight = |id: &str| match id {
        "lifesteal" => 8,
        "atk" | "max_hp" | "armor" => 3,
        "crit_chance" | "break" | "frost" => 2,
        _ => 1,
    };
    let affixes = piece.affixes().iter();
    let levels: u32 = affixes
        .map(|affix| affix.level * weight(affix.id.as_str()))
        .sum();
    levels + 20 * u32::from(piece.is_unique())
}

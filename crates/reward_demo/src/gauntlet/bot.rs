//! How the bot picks its doors and spends its gold.

use bevy::prelude::*;
use reward_plugin::{door::Door, prelude::*};

use super::{Gauntlet, PLAN, Phase, here::Here, input::RoomInput};
use crate::{
    bot::{self, BotTurn},
    focus::mode_in_front,
    run::{Finish, Outcome, Playthrough},
};

/// A door of the run's own store that is worth less than this is rerolled.
const POOR: i32 = 35;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        act.in_set(BotTurn).before(bot::act).run_if(mode_in_front),
    );
}

fn act(gauntlet: If<Res<Gauntlet>>, here: Here, run: Res<Playthrough>, mut commands: Commands) {
    let hero = &here.hero;
    let is_hurt = hero.health() * 2 < hero.max_health();
    let input = match gauntlet.phase {
        Phase::Trial => RoomInput::Favour(0),
        Phase::Trove if hero.health() * 4 > hero.max_health() * 3 => RoomInput::OpenTrove,
        Phase::Trove => RoomInput::LeaveTrove,
        Phase::Keepsakes => RoomInput::SwapKeepsake(PLAN.keepsakes.get(gauntlet.room().0).copied()),
        Phase::Shopping => {
            let wanted = here
                .deals()
                .into_iter()
                .enumerate()
                .filter_map(|(slot, deal)| {
                    let reward = deal.order.and(deal.reward)?;
                    let worth = match reward.kind() {
                        RewardKind::HealPercent if hero.health() * 3 > hero.max_health() * 2 => {
                            return None;
                        }
                        RewardKind::HealPercent => 100,
                        RewardKind::Offer => 60,
                        _ => bot::worth(&reward, hero, &run),
                    };
                    Some((worth, slot))
                });
            wanted
                .max()
                .map_or(RoomInput::LeaveShop, |(_, slot)| RoomInput::Buy(slot))
        }
        Phase::AtTheDoors => {
            let doors = here.doors().into_iter().enumerate();
            match doors
                .map(|(slot, (_, door))| (worth(door, is_hurt), slot, door))
                .max_by_key(|it| (it.0, it.1))
            {
                Some((..POOR, slot, door))
                    if door.rerollable
                        && !door.steered
                        && door.rerolls == 0
                        && here.can_reroll(slot) =>
                {
                    RoomInput::RerollDoor(slot)
                }
                Some((_, slot, _)) => RoomInput::TakeDoor(slot),
                None => return commands.trigger(Finish(Outcome::Retreat)),
            }
        }
        _ => return,
    };
    commands.trigger(input);
}

fn worth(door: &Door, is_hurt: bool) -> i32 {
    let worth = match door.reward.map_or("", Id::as_str) {
        "story" | "heal" | "nectar" if is_hurt => 90,
        "trial" if is_hurt => 30,
        "trial" => 80,
        "hammer" => 70,
        "boon" => 60,
        "pomegranate" | "chaos" => 55,
        "heart" | "story" => 45,
        "gold" | "shop" => 30,
        "keys" => 20,
        _ => 10,
    };
    // It seldom gets through a challenge unhurt.
    worth * door.times as i32
        / if PLAN.interior(door.room).unhurt {
            3
        } else {
            1
        }
}

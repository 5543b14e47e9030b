//! How the bot fights. The player can borrow it too.

use super::{
    battle::{AllyKind, Battle, Order, gap},
    codex::Skill,
};
use crate::grid::Tile;

/// The summons that it keeps up, as far as its slots go.
const RETINUE: [AllyKind; 4] = [
    AllyKind::Minion,
    AllyKind::FrostTower,
    AllyKind::Healer,
    AllyKind::Turret,
];

/// The next order, given where drops lie. It is always one that can be carried out.
pub fn choose(battle: &Battle, drops: &[Tile]) -> Order {
    let threatened = battle
        .seen()
        .any(|foe| gap(foe.at, battle.hero.at) <= foe.reach.max(3.0));
    dodge(battle)
        .or_else(|| errand(battle, drops, if threatened { 3.0 } else { 8.0 }))
        .or_else(|| summon(battle))
        .or_else(|| cast(battle))
        .or_else(|| battle.hunt())
        .or_else(|| errand(battle, drops, f32::MAX))
        .unwrap_or(Order::Wait)
}

/// Steps out of marked ground, if there is time to get clear.
fn dodge(battle: &Battle) -> Option<Order> {
    let blast = battle.blasts.iter().find(|blast| {
        let inside = blast.radius - gap(blast.at, battle.hero.at);
        inside >= 0.0 && inside < blast.lands.left(battle.clock).ceil()
    })?;
    battle.step_away(blast.at).map(Order::Step)
}

/// Heads for the nearest crystal that it can break, circle or drop within `range`.
fn errand(battle: &Battle, drops: &[Tile], range: f32) -> Option<Order> {
    let crystals = battle.crystals.iter().filter(|_| battle.build.cores > 0);
    let circles = battle.circles.iter().map(|circle| &circle.fallen.at);
    let goals = crystals
        .chain(circles)
        .chain(drops)
        .map(|&goal| (gap(goal, battle.hero.at), goal));
    let (_, goal) = goals
        .filter(|(gap, _)| *gap <= range && *gap > 0.0)
        .min_by(|a, b| a.0.total_cmp(&b.0))?;
    battle.step_toward(goal).map(Order::Step)
}

fn summon(battle: &Battle) -> Option<Order> {
    battle.can_summon().ok()?;
    let missing = RETINUE
        .into_iter()
        .find(|&kind| battle.summons().all(|ally| ally.kind != kind))?;
    (battle.summons().count() < battle.build.summon_slots).then_some(Order::Summon(missing))
}

fn cast(battle: &Battle) -> Option<Order> {
    let slots = 0..battle.build.skills().len();
    let rated = slots.filter_map(|slot| Some((worth(battle, battle.castable(slot).ok()?), slot)));
    rated
        .max()
        .filter(|(worth, _)| *worth > 100)
        .map(|(_, slot)| Order::Cast(slot))
}

/// What a skill would do now, where a plain attack is 100.
fn worth(battle: &Battle, skill: &Skill) -> u32 {
    let hero = &battle.hero;
    let attackers = battle
        .foes
        .iter()
        .filter(|foe| gap(foe.at, hero.at) <= foe.reach)
        .count() as u32;
    let hurt = hero.health * 2 < battle.build.max_health;
    match skill.aim {
        Some(aim) => {
            let open = |index: &&usize| !battle.runs(battle.foes[**index].state.warded);
            let victims = battle.victims(aim).iter().filter(open).count() as u32;
            skill.power * victims.max(u32::from(skill.dash > 0))
        }
        None if hurt => 130 * attackers,
        None => 40 * attackers,
    }
}

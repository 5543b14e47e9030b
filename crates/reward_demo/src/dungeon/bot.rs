//! How the bot explores. It knows only what the fog has shown.

use bevy::prelude::*;

use super::{
    Dungeon,
    encounter::{Visit, VisitInput},
    floor::{Role, Thing, What},
    sites::Sites,
    walk::WalkTo,
};
use crate::{
    bot::{self, BotTurn, worth},
    deck::CardWork,
    focus::mode_in_front,
    grid::Tile,
    run::{Finish, Outcome, Playthrough},
};

/// The bot keeps at least this many cards.
const THINNEST_DECK: usize = 8;
/// Stops a building that is free for ever from holding the bot.
const MOST_VISITS: u32 = 12;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        act.in_set(BotTurn).after(bot::act).run_if(mode_in_front),
    );
}

fn act(dungeon: If<Res<Dungeon>>, sites: Sites, run: Res<Playthrough>, mut commands: Commands) {
    match &dungeon.visit {
        Some(Visit::Counter(slot)) => {
            let deal = dungeon
                .floor
                .thing(*slot)
                .and_then(|thing| best_deal(thing, &sites, &run));
            commands.trigger(deal.map_or(VisitInput::Leave, VisitInput::Take));
        }
        Some(Visit::Chest(_)) => commands.trigger(VisitInput::Leave),
        None if dungeon.path.is_empty() => match goal(&dungeon, &sites, &run) {
            Some(tile) => commands.trigger(WalkTo(tile)),
            None => commands.trigger(Finish(Outcome::Retreat)),
        },
        None => {}
    }
}

/// Where to go next: loot, then the unknown, then the weakest monster, then the stairs.
fn goal(dungeon: &Dungeon, sites: &Sites, run: &Playthrough) -> Option<Tile> {
    let floor = &dungeon.floor;
    let routes = floor.routes();
    let known = floor
        .things
        .iter()
        .filter(|thing| floor.fog.is_seen(thing.at));
    let mut near: Vec<_> = known
        .filter_map(|thing| Some((routes.distance(thing.at)?, thing)))
        .collect();
    near.sort_by_key(|(distance, thing)| (*distance, thing.slot.0));
    let near = || near.iter().map(|(_, thing)| *thing);

    let looks_like_loot = |thing: &&Thing| match thing.what {
        What::Building(_) => thing.visits == 0 && !sites.heals(thing),
        What::Monster { role, .. } => role == Role::Mimic,
        What::Stairs => false,
    };
    let frontier = || {
        let edge = |tile: &Tile| {
            floor.thing_at(*tile).is_none()
                && floor.fog.is_seen(*tile)
                && tile
                    .neighbors()
                    .iter()
                    .any(|&next| !floor.fog.is_seen(next))
        };
        routes.nearest_first().skip(1).find(edge)
    };
    let errand = || {
        near().find(|thing| thing.visits < MOST_VISITS && best_deal(thing, sites, run).is_some())
    };
    let prey = || {
        let danger = |thing: &Thing| match thing.what {
            What::Monster { level, role, .. } => Some((role == Role::Boss, level)),
            _ => None,
        };
        near()
            .filter(|thing| danger(thing).is_some())
            .min_by_key(|thing| danger(thing))
    };
    let stairs = || near().find(|thing| thing.what == What::Stairs);
    (near().find(looks_like_loot).map(|thing| thing.at))
        .or_else(frontier)
        .or_else(|| errand().or_else(prey).or_else(stairs).map(|thing| thing.at))
}

/// The ware or option that is most worth its price, if any is.
fn best_deal(thing: &Thing, sites: &Sites, run: &Playthrough) -> Option<usize> {
    let hero = &sites.hero;
    let hurt = hero.health() * 10 < hero.max_health() * 7;
    if sites.uses(thing) >= u64::from(MOST_VISITS) {
        return None;
    }
    let deals = sites
        .deals(thing)
        .into_iter()
        .enumerate()
        .filter(|(_, deal)| deal.order.is_some());
    let gain = deals.map(|(index, deal)| {
        let worth = match &deal.reward {
            _ if deal.heals() && hurt => 100,
            _ if deal.heals() => 0,
            Some(reward) => match CardWork::of(reward) {
                Some(CardWork::Upgrade) => 35,
                Some(CardWork::Remove) if run.deck.cards.len() > THINNEST_DECK => 30,
                Some(CardWork::Remove) => 0,
                None => worth(reward, hero, run),
            },
            None => 0,
        };
        (index, worth - deal.price.min(100_000) as i64 / 2)
    });
    gain.filter(|(_, gain)| *gain > 0)
        .max_by_key(|(_, gain)| *gain)
        .map(|(index, _)| index)
}

//! Everything that a game may do, rightly or not.
//!
//! A move takes all its choices from the player's dice, and never from an entity's bits or a query's
//! order, so that both players make the same one.

use bevy::prelude::*;
use reward_plugin::{
    contract::{ReleaseContract, SignContract},
    depth::EnterFloor,
    door::{ClaimRoom, Door, ForfeitRoom, RerollDoor, ShowDoors, TakeDoor},
    gear::{DiscardGear, EquipGear, Piece, PieceId, ReforgeGear, SellGear, UnequipGear},
    level::Died,
    looter::Health,
    milestone::{AddCount, ReachCount},
    prelude::*,
    quest::BeginDay,
};

use super::{
    books::IDS,
    journal::Journal,
    player::{Part, Player},
    reloading::save_and_request_load,
    trades,
};

/// A move, with its weight.
pub type Move = (u64, fn(&mut Player));

/// The moves that may also be made from an observer, or while tables load.
pub const MOVES: &[Move] = &[
    (3, despawn_something),
    (4, fidget),
    (10, report_kills),
    (6, fight),
    (8, grant),
    (4, spend),
    (4, roll),
    (2, set_vars),
    (5, chest),
    (8, shop),
    (5, service),
    (3, building),
    (14, offer),
    (8, pickup),
    (3, adventure),
    (20, door),
    (6, gear),
    (3, count),
    (3, descend),
    (3, contract),
    (1, turn_run),
    (5, trades::gather),
    (7, trades::sell),
    (5, trades::exchange),
    (4, trades::give),
    (4, trades::drop_goods),
];

/// The moves whose result the game must see at once.
pub const DIRECT_MOVES: &[Move] = &[
    (10, Player::frame),
    (10, spawn_something),
    (2, clone_something),
    (2, spawn_looter),
    (5, kill_pooled_monster),
    (1, reload),
    (3, trades::collect_and_count),
];

/// Those that matter most in company with others.
pub const DISRUPTIONS: &[Move] = &[
    (8, despawn_something),
    (6, turn_run),
    (4, |p| p.act(save_and_request_load)),
];

fn monster(p: &mut Player) -> Monster {
    let monster = Monster::new(p.below(12) as u32);
    let tables = p.tables();
    match p.below(8) {
        0..3 => monster,
        3 => monster.with_loot(p.id(tables.loot().names())),
        _ => monster.of_kind(p.id(tables.monsters().ids())),
    }
}

fn spawn_something(p: &mut Player) {
    if p.crowd() > 14 {
        return despawn_something(p);
    }
    let tables = p.tables();
    let part = match p.below(4) {
        0 => Part::Monster(monster(p)),
        1 => Part::Chest(p.id(tables.loot().names())),
        2 => Part::Shop(p.id(tables.shops().ids())),
        _ => Part::Service(p.id(tables.services().ids())),
    };
    p.spawn(part);
}

fn despawn_something(p: &mut Player) {
    let entity = match p.one_in(4) && p.looters().len() > 1 {
        true => p.looter(),
        false => p.actor(|part| !matches!(part, Part::Looter(_))).entity,
    };
    p.despawn(entity);
}

fn clone_something(p: &mut Player) {
    let original = p.actor(|part| !matches!(part, Part::Looter(_)));
    if p.crowd() <= 14 && !matches!(original.part, Part::Looter(_)) {
        p.spawn_clone(&original);
    }
}

fn fidget(p: &mut Player) {
    let actor = p.actor(|_| true).entity;
    p.fidget(actor);
}

/// Uses a building as each kind of thing, and despawns it.
fn building(p: &mut Player) {
    let tables = p.tables();
    let building = (
        Building::new(p.id(tables.buildings().ids())),
        RollKey::from(p.below(u64::MAX)),
    );
    let looter = p.looter();
    p.act(move |world| {
        let entity = world.spawn(building).id();
        world.trigger(OpenChest::new(entity, looter));
        world.trigger(UseService::new(entity, looter));
        world.trigger(Defeated::new(entity, looter));
        world.despawn(entity);
    });
}

fn spawn_looter(p: &mut Player) {
    let taken: Vec<_> = p
        .looters()
        .into_iter()
        .filter_map(|it| p.get::<Looter>(it))
        .collect();
    let free = IDS
        .map(Looter::new)
        .into_iter()
        .filter(|it| !taken.contains(it));
    if let Some(looter) = p.any(free) {
        // The books of a looter that was told nothing yet are opened as it is spawned.
        p.frame();
        let entity = p.spawn(Part::Looter(looter.id())).entity;
        // What a save has kept to tell it waits for the other looters, or for the end of the frame.
        let world = p.world();
        if !world
            .resource::<Journal>()
            .books
            .agree_with(world.entity(entity))
        {
            p.frame();
        }
    }
}

/// These stay in the queue, for the next move or a save to find.
pub fn report_kills(p: &mut Player) {
    for _ in 0..=p.below(3) {
        let multiplier = p
            .any([1.0, 1.0, 1.0, 0.7, 2.5, 0.0, -1.0, f32::NAN])
            .unwrap();
        let body = (monster(p), GoldMult(multiplier), StoredChest::default());
        let reports: Vec<_> = (0..=p.below(2)).map(|_| [p.looter(), p.looter()]).collect();
        p.act(|world| {
            let monster = world.spawn(body).id();
            for [first, second] in reports {
                world.trigger(Defeated::new(monster, first).shared_with([second]));
            }
            world.despawn(monster);
        });
    }
}

fn kill_pooled_monster(p: &mut Player) {
    let monster = p.actor(|part| matches!(part, Part::Monster(_)));
    let looter = p.looter();
    p.frame();
    p.ask_once(
        ("monster", monster.serial),
        Defeated::new(monster.entity, looter),
    );
    if p.one_in(3) {
        p.rearm(monster.entity);
    }
}

fn fight(p: &mut Player) {
    let looter = p.looter();
    if p.one_in(3) {
        p.ask(FightBegan::new(looter));
        let damage = p.below(15);
        if let Some(mut health) = p.world().get_mut::<Health>(looter) {
            health.damage(damage);
        }
    } else {
        p.send(FightEnded::new(looter));
    }
}

pub fn reward(p: &mut Player) -> Reward {
    let tables = p.tables();
    let amount = p.any([0, 1, 2, 7, 60, 400, 1 << 40]).unwrap();
    let catalog = tables.catalog();
    match p.below(10) {
        0..5 => Reward::currency(p.id(catalog.currencies.ids()), amount),
        5 => Reward::item(p.id(catalog.items.ids()), amount),
        6 => Reward::curio(p.id(catalog.curios.ids())),
        7 => Reward::exp(amount.min(400)),
        8 => Reward::stat(p.id(catalog.stats.ids()), amount as i64 - 5),
        _ => Reward::heal_percent(amount),
    }
}

fn grant(p: &mut Player) {
    let request = Grant::new(p.looter(), reward(p));
    p.ask(request);
}

fn spend(p: &mut Player) {
    let request = Spend::new(p.looter(), reward(p));
    let request = if p.one_in(3) {
        request.and(reward(p))
    } else {
        request
    };
    p.ask(request);
}

fn roll(p: &mut Player) {
    let tables = p.tables();
    let request = RollTable::new(p.id(tables.loot().names()));
    let request = match p.below(5) {
        0 => request,
        1 => request.for_looter(p.looter()),
        2 => request.granted_to(p.looter()).with_key(p.below(3)),
        3 => request.granted_to(p.looter()).times(30),
        _ => request.granted_to(p.looter()),
    };
    p.ask(request);
}

fn set_vars(p: &mut Player) {
    let tables = p.tables();
    let request = match p.one_in(2) {
        true => SetVars::var(p.id(tables.variables().ids()), p.below(6) as i64 - 1),
        false => SetVars::flag(p.id(tables.flags().ids()), p.one_in(2)),
    };
    let request = if p.one_in(2) {
        request.for_looter(p.looter())
    } else {
        request
    };
    p.ask(request);
}

fn chest(p: &mut Player) {
    let chest = p.actor(|part| matches!(part, Part::Chest(_)));
    let looter = p.looter();
    match p.one_in(3) {
        true => _ = p.ask(FillChest::new(chest.entity, looter)),
        false => p.ask_once(
            ("chest", chest.serial),
            OpenChest::new(chest.entity, looter),
        ),
    }
}

fn shop(p: &mut Player) {
    let shop = p.actor(|part| matches!(part, Part::Shop(_)));
    let looter = p.looter();
    let stock = p
        .world()
        .get::<Stock>(shop.entity)
        .map(|stock| stock.to_vec());
    let Some(ware) = p.any(stock.unwrap_or_default()) else {
        p.ask(StockShop::new(shop.entity, looter));
        return;
    };
    if p.one_in(8) {
        return p.despawn(ware);
    }
    let slot = p.get::<Ware>(ware).unwrap().slot;
    for _ in 0..=p.below(2) {
        p.ask_once(("ware", shop.serial, slot), Buy::new(ware, looter));
    }
}

fn service(p: &mut Player) {
    let service = p.actor(|part| matches!(part, Part::Service(_)));
    let tables = p.tables();
    let request = UseService::new(service.entity, p.looter());
    let info = p
        .get::<Service>(service.entity)
        .and_then(|it| tables.services().get(it.id));
    let Some(info) = info else {
        p.ask(request);
        return;
    };
    let request = request.with_option(p.id(info.options.ids()));
    match info.uses {
        Some(1) => p.ask_once(("service", service.serial), request),
        _ => _ = p.ask(request),
    }
}

fn offer(p: &mut Player) {
    let looter = p.looter();
    let tables = p.tables();
    let open = p.world().get::<CurrentOffer>(looter).map(|offer| **offer);
    let Some(offer) = open.filter(|_| !p.one_in(8)) else {
        let request = match p.one_in(2) {
            true => OpenOffer::tokens(looter),
            false => OpenOffer::table(looter, p.id(tables.loot().names())),
        };
        p.ask(request);
        return;
    };
    let receipt = (
        "offer",
        p.get::<Looter>(looter),
        p.get::<Offer>(offer).unwrap().number(),
    );
    for _ in 0..=p.below(2) {
        let choice = p.below(4) as usize;
        match p.below(9) {
            0 => p.ask_once(receipt, SkipOffer::new(offer)),
            1 | 2 => _ = p.ask(RerollOffer::new(offer)),
            3 => _ = p.ask(BanishChoice::new(offer, choice)),
            4 => p.despawn(offer),
            _ => p.ask_once(receipt, PickChoice::new(offer, choice)),
        }
    }
}

fn pickup(p: &mut Player) {
    let Some((number, pickup)) = p.numbered(|pickup: &Pickup| pickup.number) else {
        return;
    };
    for _ in 0..=p.below(2) {
        let looter = p.looter();
        match p.one_in(8) {
            true => p.despawn(pickup),
            false => p.ask_once(("pickup", number), Collect::new(pickup, looter)),
        }
    }
}

fn adventure(p: &mut Player) {
    let looter = p.actor(|part| matches!(part, Part::Looter(_)));
    let tables = p.tables();
    let floor = p.below(5) as u32;
    let id = p.id(tables.achievements().ids());
    match p.one_in(3) {
        true => p.ask_once(("achievement", id), Achieve::new(looter.entity, id)),
        false => p.ask_once(
            ("floor", looter.serial, floor),
            ClearFloor::new(looter.entity, floor),
        ),
    }
}

fn door(p: &mut Player) {
    let looter = p.looter();
    let tables = p.tables();
    let Some(rules) = tables.doors() else { return };
    let door = p.numbered(|door: &Door| door.number);
    match (door, p.below(8)) {
        (Some((_, door)), 0 | 1) => _ = p.ask(RerollDoor::new(door, looter)),
        (Some((number, door)), 2..5) => p.ask_once(("door", number), TakeDoor::new(door, looter)),
        (None, 0..5) => {
            let rooms = [(); 2].map(|()| p.id(rules.rooms.ids()));
            let region = p.id(rules.regions.ids());
            p.ask(ShowDoors::new(looter, region, rooms));
        }
        (_, 5) => _ = p.ask(ForfeitRoom::new(looter)),
        _ => {
            let room = p.world().resource::<Run>().route().room();
            let door = room.map(|room| (room.door().number, room.door().patrons.len()));
            let receipt = ("room", door, p.get::<Looter>(looter));
            match door {
                Some((_, 2..)) => _ = p.ask(ClaimRoom::new(looter)),
                _ => p.ask_once(receipt, ClaimRoom::new(looter)),
            }
        }
    }
}

fn gear(p: &mut Player) {
    let looter = p.looter();
    let inventory = p.get::<Inventory>(looter).unwrap_or_default();
    let piece = p
        .any(inventory.gear().pieces())
        .map_or(PieceId(0), Piece::id);
    match p.below(8) {
        0 => p.ask(SellGear::new(looter, piece)),
        1 => p.ask(DiscardGear::new(looter, piece)),
        2 | 3 => p.ask(UnequipGear::new(looter, piece)),
        4 | 5 => p.ask(ReforgeGear::new(looter, piece)),
        _ => p.ask(EquipGear::new(looter, piece)),
    };
}

fn count(p: &mut Player) {
    let looter = p.looter();
    let tables = p.tables();
    let number = p.below(6);
    let counter = p.id(tables.milestones().iter().map(|(_, it)| it.counter));
    match p.below(3) {
        0 => p.ask(AddCount::new(looter, counter, number)),
        1 => p.ask(ReachCount::new(looter, counter, number)),
        _ => p.ask(BeginDay::new(looter, number)),
    };
}

fn descend(p: &mut Player) {
    let looter = p.looter();
    let floor = p.below(15) as u32;
    match p.one_in(3) {
        true => p.ask(Died::new(looter)),
        false => p.ask(EnterFloor::new(looter, floor)),
    };
}

fn contract(p: &mut Player) {
    let looter = p.looter();
    let tables = p.tables();
    let id = p.id(tables.catalog().curios.ids().take(6));
    p.ask(SignContract::new(looter, id));
    for _ in 0..p.below(3) {
        p.ask(ReleaseContract::new(looter, id));
    }
}

fn turn_run(p: &mut Player) {
    let seed = p.below(100);
    match p.world().resource::<Run>().is_over() == p.one_in(5) {
        true => p.send(EndRun::new()),
        false => p.send(StartRun::new(seed)),
    }
}

/// Takes up an edit, the clean files, or now and then another game's, which lack most ids.
fn reload(p: &mut Player) {
    let tables = match p.below(6) {
        0 => p.any(Preset::ALL).unwrap().tables(),
        1..3 => p.setup.edited.clone(),
        _ => p.setup.tables.clone(),
    };
    p.switch(tables);
}

//! A deck builder: three different cards after each fight with pity for rare ones, potions whose
//! chance moves up and down, relics that never repeat, and a shop with a sale.

mod checks;

use bevy::prelude::*;
use reward_plugin::prelude::*;

#[derive(Event, Clone, Copy, Debug)]
enum Room {
    Thug,
    Elite,
    Merchant,
}

const MAP: [Room; 12] = {
    use Room::*;
    [
        Thug, Thug, Elite, Thug, Merchant, Elite, Thug, Elite, Thug, Merchant, Elite, Thug,
    ]
};

fn main() {
    let rewards = RewardPlugin::from_ron(include_str!("game.rewards.ron")).with_seed(7);
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, rewards, checks::plugin))
        .add_observer(enter)
        .add_observer(choose_card)
        .add_observer(buy_the_bargain)
        .add_observer(|granted: On<Granted>| {
            if granted.reward.kind() != RewardKind::Offer {
                println!("  gains {}", granted.reward);
            }
        });
    app.world_mut().spawn(Looter::default());
    for room in MAP {
        app.world_mut().trigger(room);
        app.world_mut().flush();
        app.update();
    }
    app.world_mut().run_system_cached(checks::verify).unwrap();
}

fn enter(room: On<Room>, hero: Single<Entity, With<Looter>>, mut commands: Commands) {
    println!("{:?}", *room);
    let foe = match *room {
        Room::Thug => "thug",
        Room::Elite => "elite",
        Room::Merchant => {
            let shop = commands.spawn(Shop::new("merchant")).id();
            commands.trigger(StockShop::new(shop, *hero));
            return;
        }
    };
    // A real game plays its cards here. This hero always wins.
    let foe = commands.spawn(Monster::new(1).of_kind(foe)).id();
    commands.trigger(Defeated::new(foe, *hero));
    commands.entity(foe).despawn();
    commands.trigger(FightEnded::new(*hero));
}

/// A card's rarity, from the tables' catalogue.
fn tier(card: &Reward, tables: &Tables) -> Option<u32> {
    tables.catalog().items.get(card.id()?)?.tier
}

/// Stands in for the reward screen: takes the rarest card, unless all are common.
fn choose_card(opened: On<OfferOpened>, tables: Res<Tables>, mut commands: Commands) {
    let shown: Vec<_> = opened.choices.iter().map(ToString::to_string).collect();
    println!("  is offered {}", shown.join(", "));
    let tiers = opened.choices.iter().map(|it| tier(it.reward(), &tables));
    match tiers.enumerate().max_by_key(|(_, tier)| *tier) {
        Some((rarest, Some(2..))) => commands.trigger(PickChoice::new(opened.offer, rarest)),
        _ => commands.trigger(SkipOffer::new(opened.offer)),
    }
}

/// Stands in for the shop screen, where each ware is an entity to hang a button on.
fn buy_the_bargain(
    stocked: On<ShopStocked>,
    wares: Query<(Entity, &Ware)>,
    mut commands: Commands,
) {
    for (entity, ware) in wares.iter_many(&stocked.wares) {
        print!("  sees {} for {}", ware.reward, ware.price);
        if ware.is_on_sale() {
            print!(", down from {}", ware.full_price);
            commands.trigger(Buy::new(entity, stocked.looter));
        }
        println!();
    }
}
